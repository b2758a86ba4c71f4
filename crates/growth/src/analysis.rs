//! A series' exact formula or fit, and all that is read off it: sides, figures and the model.

use crate::claim::{Bound, Verdict};
use crate::class::Class;
use crate::data::Data;
use crate::measured::{Growth, Scale};
use crate::model::{Model, Uncertainty};
use crate::rule::cache::Memory;
use crate::rule::constants::MIN_SIZES;
use crate::rule::curve::Curve;
use crate::rule::exact;
use crate::rule::fit::Fit;
use crate::rule::interval::{Family, Interval};
use crate::rule::rise;
use crate::rule::sides::{Sides, allowance};
use crate::term::Term;
use crate::textbook::TEXTBOOK;

/// A fitted exponent or base names a class to two decimals, since the data seldom tell a third.
const HUNDREDTHS: f64 = 100.0;

#[derive(Clone, Debug)]
pub(crate) struct Analysis {
    pub(crate) data: Data,
    pub(crate) fit: Fit,
    pub(crate) exact: Option<Vec<Term>>,
    memory: Option<Memory>,
}

impl Analysis {
    pub(crate) fn new(data: Data) -> Option<Self> {
        let exact = may_be_exact(&data).then(|| exact::find(&data.points)).flatten();
        Some(Self { fit: Fit::new(&data)?, exact, data, memory: None })
    }

    /// The same, with the memory that was in use at each size.
    pub(crate) fn with_memory(self, bytes: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self { memory: Memory::new(bytes), ..self }
    }

    /// Whether the cost, divided by `class`, still rises at the largest sizes.
    pub(crate) fn is_still_rising(&self, class: Class) -> bool {
        let fitted = || rise::is_still_rising(&self.data, &self.fit, class);
        self.leading_term().map_or_else(fitted, |lead| lead.compare(class).is_gt())
    }

    /// The same, after also trying exact formulas that are led by the claimed class or one near it.
    pub(crate) fn given(&self, class: Class) -> Self {
        let near = || may_be_exact(&self.data).then(|| exact::find_near(&self.data.points, class));
        Self { exact: self.exact.clone().or_else(|| near().flatten()), ..self.clone() }
    }

    pub(crate) fn leading_term(&self) -> Option<Class> {
        Some(self.exact.as_ref()?[0].class)
    }

    pub(crate) fn sides(&self, class: Class) -> Sides {
        match self.leading_term() {
            Some(lead) => Sides::only(lead.compare(class)),
            None => Sides::of(&self.data, &self.fit, class),
        }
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

    /// The class to write the formula in: a confirmed textbook class, or else the nearest one inside
    /// the interval, or else the fitted power or base itself.
    pub(crate) fn best_class(&self) -> Class {
        if let Some(lead) = self.leading_term() {
            return TEXTBOOK
                .iter()
                .copied()
                .find(|class| class.compare(lead).is_eq())
                .unwrap_or(lead);
        }
        let mut nearest: Option<(Class, f64)> = None;
        for (class, verdict) in self.not_refuted() {
            if verdict == Verdict::Confirmed {
                return class;
            }
            let Some(distance) = self.distance(class) else { continue };
            if nearest.is_none_or(|(_, least)| distance < least) {
                nearest = Some((class, distance));
            }
        }
        nearest.map_or_else(|| self.fitted_class(), |(class, _)| class)
    }

    /// How far a class's slope is from the estimate, if it is inside the interval.
    fn distance(&self, class: Class) -> Option<f64> {
        let classes = self.classes(Family::of(class));
        let Interval { low, best, high } =
            classes.map(|end| self.fit.slope(end) - self.fit.slope(class));
        let is_inside = Family::of(classes.best) == Family::of(class) && low * high <= 0.0;
        // A rare class may fit by chance. Adding the interval's width to its distance puts it behind
        // every whole power with at most one logarithm.
        let is_rare = class.power.fract() != 0.0 || class.logs > 1.0 || class.log_logs != 0.0;
        is_inside.then_some(best.abs() + if is_rare { high - low } else { 0.0 })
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
