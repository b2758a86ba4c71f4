//! A series' exact formula or fit, and all that is read off it: sides, figures and the model.

use crate::claim::{Bound, Verdict};
use crate::class::Class;
use crate::data::Data;
use crate::measured::{Growth, Scale};
use crate::model::{Doubt, Model};
use crate::rule::constants::MIN_SIZES;
use crate::rule::curve::Curve;
use crate::rule::exact;
use crate::rule::fit::Fit;
use crate::rule::sides::{Sides, allowance};
use crate::term::Term;
use crate::textbook::TEXTBOOK;

#[derive(Clone, Debug)]
pub(crate) struct Analysis {
    pub data: Data,
    pub fit: Fit,
    pub exact: Option<Vec<Term>>,
}

impl Analysis {
    pub fn new(data: Data) -> Option<Self> {
        let exact = may_be_exact(&data).then(|| exact::find(&data.points)).flatten();
        Some(Self { fit: Fit::new(&data)?, exact, data })
    }

    /// The same, with any exact formula that only the claimed class could have suggested.
    pub fn given(&self, class: Class) -> Self {
        let near = || may_be_exact(&self.data).then(|| exact::find_near(&self.data.points, class));
        Self { exact: self.exact.clone().or_else(|| near().flatten()), ..self.clone() }
    }

    pub fn leading_term(&self) -> Option<Class> {
        Some(self.exact.as_ref()?[0].class)
    }

    pub fn sides(&self, class: Class) -> Sides {
        match self.leading_term() {
            Some(lead) => Sides::only(lead.compare(class)),
            None => Sides::of(&self.data, &self.fit, class),
        }
    }

    /// The leading term's class: the least, the best and the most that the data allow.
    pub fn classes(&self, exponential: bool) -> [Class; 3] {
        let fitted = || self.fit.interval_of(exponential).map(|curve| curve.class);
        self.leading_term().map_or_else(fitted, |lead| [lead; 3])
    }

    /// The exponent or base of the leading term, once it is divided by `factor`.
    pub fn growth(&self, exponential: bool, scale: Option<Scale>, factor: Class) -> Growth {
        let classes = self.classes(exponential);
        let natural = if classes[1].is_exponential() { Scale::Base } else { Scale::Exponent };
        let scale = scale.unwrap_or(natural);
        let [low, estimate, high] = classes.map(|class| {
            let slope = self.fit.slope(class) - self.fit.slope(factor);
            match scale {
                Scale::Exponent => slope,
                Scale::Base => (slope / self.fit.slope(Class { rate: 1.0, ..Class::ONE })).exp(),
            }
        });
        Growth { scale, estimate, interval: (low, high) }
    }

    /// The textbook classes that are not refuted, with their verdicts as tight claims.
    pub fn standing(&self) -> impl Iterator<Item = (Class, Verdict)> {
        let judged = TEXTBOOK.iter().map(|&class| (class, self.sides(class).verdict(Bound::Tight)));
        judged.filter(|&(_, verdict)| verdict != Verdict::Refuted)
    }

    /// The class to write the formula in: a confirmed textbook class, or else the nearest one inside
    /// the interval, or else the fitted power or base itself.
    pub fn best_class(&self) -> Class {
        if let Some(lead) = self.leading_term() {
            return TEXTBOOK
                .iter()
                .copied()
                .find(|class| class.compare(lead).is_eq())
                .unwrap_or(lead);
        }
        let gap = |class: Class| {
            let classes = self.classes(class.is_exponential());
            let [low, best, high] = classes.map(|end| self.fit.slope(end) - self.fit.slope(class));
            let is_inside =
                classes[1].is_exponential() == class.is_exponential() && low * high <= 0.0;
            // A rare class fits by chance, so a whole power with at most one logarithm goes first.
            let is_rare = class.power.fract() != 0.0 || class.logs > 1.0 || class.log_logs != 0.0;
            is_inside.then_some(best.abs() + if is_rare { high - low } else { 0.0 })
        };
        let ranked = self.standing().filter_map(|(class, verdict)| match verdict {
            Verdict::Confirmed => Some((-1.0, class)),
            _ => Some((gap(class)?, class)),
        });
        let fitted = || {
            let Growth { scale, estimate, .. } = self.growth(false, None, Class::ONE);
            let estimate = (estimate * 100.0).round() / 100.0;
            match scale {
                Scale::Base if estimate > 1.0 => Class { rate: estimate.ln(), ..Class::ONE },
                Scale::Base => self.classes(true)[1],
                Scale::Exponent => Class::N.pow(estimate),
            }
        };
        ranked.min_by(|a, b| a.0.total_cmp(&b.0)).map_or_else(fitted, |(_, class)| class)
    }

    pub fn curve(&self, class: Class) -> Curve {
        Curve::fit(&self.data, &self.fit.noise, class)
    }

    /// The exact formula, or else the best one led by `class`, in that class's letter.
    pub fn model(&self, class: Class) -> Model {
        let (mut terms, doubt) = match &self.exact {
            Some(terms) => (terms.clone(), Doubt::default()),
            None => {
                let [slowest, _, fastest] = self.fit.interval_of(class.is_exponential());
                let (noise, last) = (&self.fit.noise, self.data.last());
                let doubt = Doubt {
                    extremes: vec![slowest.terms(), fastest.terms()],
                    top: last.n,
                    scatter: self.fit.t * noise.scatter.hypot(last.error),
                    drift: self.fit.t * noise.drift,
                    allowance: allowance(&self.data, self.fit.slope(class))
                        / self.fit.slope(class).max(1.0),
                };
                (self.curve(class).terms(), doubt)
            }
        };
        terms.iter_mut().for_each(|term| term.class.variable = class.variable);
        Model { terms, exact: self.exact.is_some(), doubt }
    }
}

fn may_be_exact(data: &Data) -> bool {
    data.kind.is_count() && data.points.len() >= MIN_SIZES
}
