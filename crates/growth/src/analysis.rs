//! A series' exact formula or fit, and all that is read off it: sides, figures and the model.

use std::cmp::Ordering;

use crate::claim::{Bound, Verdict};
use crate::class::Class;
use crate::data::Data;
use crate::measured::{Growth, Scale};
use crate::model::{Model, Uncertainty};
use crate::rule::cache::{Memory, UNSEEN_RISE};
use crate::rule::clock::{Clock, Doubt, Finding};
use crate::rule::constants::{ALLOWANCE, CLIFF, MIN_SIZES, MIN_SPAN};
use crate::rule::curve::Curve;
use crate::rule::exact;
use crate::rule::fit::Fit;
use crate::rule::interval::{Family, Interval};
use crate::rule::rise;
use crate::rule::sides::{Sides, allowance};
use crate::rule::simplicity::{Candidate, simplest};
use crate::term::Term;
use crate::textbook::TEXTBOOK;

/// A fitted exponent or base names a class to two decimals, since the data seldom tell a third.
const HUNDREDTHS: f64 = 100.0;

#[derive(Clone, Debug)]
pub(crate) struct Analysis {
    pub(crate) data: Data,
    pub(crate) fit: Fit,
    pub(crate) exact: Option<Vec<Term>>,
    clock: Clock,
    /// The largest sizes alone, if a time levels off there after a rise that caches may have caused.
    plateau: Option<Box<Self>>,
    /// Whether these are such sizes of a longer series.
    pub(crate) is_plateau: bool,
}

impl Analysis {
    pub(crate) fn new(data: Data) -> Option<Self> {
        let exact = may_be_exact(&data).then(|| exact::find(&data.points)).flatten();
        Some(Self {
            fit: Fit::new(&data)?,
            exact,
            data,
            clock: Clock::default(),
            plateau: None,
            is_plateau: false,
        })
    }

    /// The same, with the memory that was in use at each size.
    pub(crate) fn with_memory(self, bytes: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let memory = Memory::new(bytes).filter(|_| self.data.is_timed());
        let plateau = memory.as_ref().and_then(|memory| self.find_plateau(memory)).map(Box::new);
        Self { clock: Clock::new(memory), plateau, ..self }
    }

    /// The fewest of the largest sizes that can bear a verdict, if they are plainly flatter than the
    /// whole. They are not picked by their costs, because noise would then pick a flat stretch.
    fn find_plateau(&self, memory: &Memory) -> Option<Self> {
        let Data { kind, points } = &self.data;
        let starts = &points[..=points.len().checked_sub(MIN_SIZES)?];
        let start = starts.iter().rposition(|point| point.n * MIN_SPAN <= self.data.last().n)?;
        if !memory.may_miss_at(points[start].n) {
            return None;
        }
        let top = Self::new(Data { kind: *kind, points: points[start..].to_vec() })?;
        let (whole, Growth { estimate, interval: (_, high), .. }) =
            (self.exponent(), top.exponent());
        let is_flatter = high < whole.estimate && estimate < whole.estimate - ALLOWANCE / 2.0;
        is_flatter.then(|| Self {
            clock: Clock::new(Some(memory.clone())),
            is_plateau: true,
            ..top
        })
    }

    /// The sizes on which a class is judged: the plateau if that is no faster than the class, or else all.
    fn deciding(&self, class: Class) -> &Self {
        let is_slower = || self.own_finding(class).sides == Sides::only(Ordering::Less);
        match &self.plateau {
            Some(plateau) if !plateau.sides(class).faster && !is_slower() => plateau,
            _ => self,
        }
    }

    /// Whether the cost, divided by `class`, still rises at the largest sizes.
    pub(crate) fn is_still_rising(&self, class: Class) -> bool {
        let fitted = || rise::is_still_rising(&self.data, &self.fit, class);
        self.leading_term().map_or_else(fitted, |lead| lead.compare(class).is_gt())
    }

    /// The analysis that judges a claimed class. For counts, it has also tried exact formulas that
    /// are led by that class or one near it.
    pub(crate) fn given(&self, class: Class) -> Self {
        let near = || may_be_exact(&self.data).then(|| exact::find_near(&self.data.points, class));
        Self {
            exact: self.exact.clone().or_else(|| near().flatten()),
            ..self.deciding(class).clone()
        }
    }

    pub(crate) fn leading_term(&self) -> Option<Class> {
        Some(self.exact.as_ref()?[0].class)
    }

    pub(crate) fn sides(&self, class: Class) -> Sides {
        self.finding(class).sides
    }

    pub(crate) fn finding(&self, class: Class) -> Finding {
        self.deciding(class).own_finding(class)
    }

    /// What all the sizes together say of a class.
    fn own_finding(&self, class: Class) -> Finding {
        let sides = match self.leading_term() {
            Some(lead) => Sides::only(lead.compare(class)),
            None if self.data.is_timed() => {
                return self.clock.finding(&self.data, &self.fit, class);
            }
            None => Sides::of(&self.data, &self.fit, class),
        };
        Finding { sides, doubt: None }
    }

    /// The classes that the leading term may have, from `family` unless the other fits far better.
    pub(crate) fn classes(&self, family: Family) -> Interval<Class> {
        let fitted = || self.fit.interval_of(family).map(|curve| curve.class);
        self.leading_term().map_or_else(fitted, Interval::exactly)
    }

    /// The base of the leading term if that is exponential, or else its exponent, once it is
    /// divided by `factor`.
    pub(crate) fn growth(&self, family: Family, factor: Class) -> Growth {
        let classes = self.classes(family);
        let scale = if classes.best.is_exponential() { Scale::Base } else { Scale::Exponent };
        self.growth_as(scale, classes, factor)
    }

    /// The exponent of the leading term, even if that is exponential.
    pub(crate) fn exponent(&self) -> Growth {
        self.growth_as(Scale::Exponent, self.classes(Family::Polynomial), Class::ONE)
    }

    fn growth_as(&self, scale: Scale, classes: Interval<Class>, factor: Class) -> Growth {
        let Interval { low, best, high } = classes.map(|class| {
            let slope = self.fit.slope(class) - self.fit.slope(factor);
            match scale {
                Scale::Exponent => slope,
                Scale::Base => (slope / self.fit.slope(Class::EXP)).exp(),
            }
        });
        Growth { scale, estimate: best, interval: (low, high) }
    }

    /// The textbook classes that are not refuted, with their verdicts as tight claims.
    pub(crate) fn not_refuted(&self) -> impl Iterator<Item = (Class, Verdict)> {
        let judged = TEXTBOOK.iter().map(|&class| (class, self.sides(class).verdict(Bound::Tight)));
        judged.filter(|&(_, verdict)| verdict != Verdict::Refuted)
    }

    /// The class to write the formula in: the simplest textbook class that the fit allows, or else
    /// the fitted power or base itself.
    pub(crate) fn best_class(&self) -> Class {
        if let Some(lead) = self.leading_term() {
            return TEXTBOOK
                .iter()
                .copied()
                .find(|class| class.compare(lead).is_eq())
                .unwrap_or(lead);
        }
        if let Some(class) = self.plateau.as_ref().map(|plateau| plateau.best_class())
            && self.sides(class).same
        {
            return class;
        }
        let candidates = TEXTBOOK.iter().filter_map(|&class| self.candidate(class));
        let named =
            self.before_a_late_rise().or_else(|| simplest(candidates, self.data.is_timed()));
        named.unwrap_or_else(|| self.fitted_class())
    }

    /// Nothing, if the fit rules the class out, or bends like the other family. The clock's doubts
    /// play no part: they withhold a verdict, and do not make a class fit.
    fn candidate(&self, class: Class) -> Option<Candidate> {
        let verdict = Sides::of(&self.data, &self.fit, class).verdict(Bound::Tight);
        let best = self.classes(Family::of(class)).best;
        (verdict != Verdict::Refuted && Family::of(best) == Family::of(class)).then(|| Candidate {
            class,
            is_confirmed: verdict == Verdict::Confirmed,
            excess: self.fit.slope(class) - self.fit.slope(best),
        })
    }

    /// A time that steepens only at its largest sizes is fitted with its true class as the lower-order
    /// term. This is that class, if the leading term adds less than a cliff could, or than caches
    /// do at any size where the data outgrow them.
    fn before_a_late_rise(&self) -> Option<Class> {
        let Curve { class, parts, .. } = self.fit.interval_of(Family::Polynomial).best;
        let lower = Class::N.pow((class.power - 1.0).round());
        let is_late = self.data.is_timed() && parts.lead < CLIFF * parts.lower;
        let may_be_cached = || {
            parts.lead < UNSEEN_RISE * parts.lower
                && self.own_finding(lower).doubt == Some(Doubt::Caches)
        };
        (is_late && self.candidate(lower).is_some() || may_be_cached()).then_some(lower)
    }

    /// The class of the measured exponent or base.
    fn fitted_class(&self) -> Class {
        let Growth { scale, estimate, .. } = self.growth(Family::Polynomial, Class::ONE);
        let estimate = (estimate * HUNDREDTHS).round() / HUNDREDTHS;
        match scale {
            Scale::Base if estimate > 1.0 => Class { rate: estimate.ln(), ..Class::ONE },
            Scale::Base => self.classes(Family::Exponential).best,
            Scale::Exponent => Class::N.pow(estimate),
        }
    }

    pub(crate) fn curve(&self, class: Class) -> Curve {
        Curve::fit(&self.data, &self.fit.noise, class)
    }

    /// The exact formula, or else the best one led by `class`, in that class's letter.
    pub(crate) fn model(&self, class: Class) -> Model {
        let (mut terms, uncertainty) = match &self.exact {
            Some(terms) => (terms.clone(), Uncertainty::default()),
            None => (self.curve(class).terms(), self.uncertainty(class)),
        };
        terms.iter_mut().for_each(|term| term.class.variable = class.variable);
        Model { terms, exact: self.exact.is_some(), uncertainty }
    }

    fn uncertainty(&self, class: Class) -> Uncertainty {
        let Self { data, fit, .. } = self;
        let curves = fit.interval_of(Family::of(class));
        let slope = fit.slope(class);
        Uncertainty {
            extremes: vec![curves.low.terms(), curves.high.terms()],
            largest_size: data.last().n,
            scatter: fit.t * fit.noise.scatter.hypot(data.last().error),
            drift: fit.t * fit.noise.drift,
            allowance: allowance(data, slope) / slope.max(1.0),
        }
    }
}

fn may_be_exact(data: &Data) -> bool {
    data.kind.is_count() && data.points.len() >= MIN_SIZES
}
