//! The verdict on a claim, with its grounds.

use crate::analysis::Analysis;
use crate::claim::{Bound, Claim, Verdict};
use crate::class::Class;
use crate::measured::{Figure, Growth};
use crate::model::Model;
use crate::notation::Notation;
use crate::parts::SteepPart;
use crate::parts::breakdown::Breakdown;
use crate::reason;
use crate::rule::interval::Family;
use crate::rule::sides::Sides;
use crate::series::Series;

/// Linear work that misses the caches can climb by up to this power of `n` for a while.
const MOST_FROM_CACHES: f64 = 1.0;

/// A verdict with its grounds.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Judgement {
    /// Whether the claim stands.
    pub verdict: Verdict,
    /// Why, in a sentence or two. If the verdict is inconclusive, also what would settle it.
    pub reason: String,
    /// The growth that was measured, unless the series cannot be fitted.
    pub measured: Option<Growth>,
    /// The smallest and the largest size measured.
    pub range: Option<(f64, f64)>,
    /// The leading term of the exact formula that the values follow, if the verdict rests on one.
    pub leading_term: Option<Class>,
    /// The fitted formula: in the claimed class if the data match it, or else in the best one.
    pub model: Option<Model>,
    /// Whether a count could settle what the clock cannot: the verdict is inconclusive, or refuted by
    /// no more than linear work can climb as it leaves the caches.
    pub needs_a_count: bool,
    /// Whether the cost, divided by the claimed class, still rises at the largest sizes. It is false
    /// if the series cannot be fitted.
    #[doc(hidden)]
    #[cfg_attr(feature = "serde", serde(skip))]
    pub is_still_rising: bool,
    /// The parts that outgrow the claimed class, worst first, if the counts are split into parts.
    #[doc(hidden)]
    #[cfg_attr(feature = "serde", serde(skip))]
    pub parts: Vec<SteepPart>,
    #[cfg_attr(feature = "serde", serde(skip))]
    figure: Option<Figure>,
}

impl Judgement {
    /// The figure that decided, in a few words: `exactly n²`, or `n^1.01 log n (0.97 to 1.05)`.
    #[doc(hidden)]
    pub fn figure(&self) -> Option<String> {
        self.figure_in(Notation::Text)
    }

    /// The same in a notation.
    #[doc(hidden)]
    pub fn figure_in(&self, notation: Notation) -> Option<String> {
        self.figure.map(|figure| figure.write(notation))
    }
}

/// Confirms or refutes a claim over the measured range, or says why it cannot.
pub fn judge(series: &Series, claim: &Claim) -> Judgement {
    let evidence = Evidence::new(series, claim.class);
    evidence.with_figures(evidence.decide(claim.bound))
}

/// A verdict without the figures that are shown beside it.
pub(crate) struct Decision {
    pub(crate) verdict: Verdict,
    pub(crate) reason: String,
    pub(crate) needs_a_count: bool,
}

/// A series as it bears on one class.
pub(crate) struct Evidence<'a> {
    series: &'a Series,
    class: Class,
    /// Nothing, if the series cannot be fitted.
    analysis: Option<Analysis>,
    /// The parts, if they decide.
    parts: Option<&'a Breakdown>,
    /// Where the true growth may lie. Nothing, if the series has a flaw.
    sides: Option<Sides>,
}

impl<'a> Evidence<'a> {
    pub(crate) fn new(series: &'a Series, class: Class) -> Self {
        let analysis = series.analysis.as_ref().map(|analysis| analysis.given(class));
        let sound = analysis.as_ref().filter(|_| series.flaw.is_none());
        let parts = sound.and_then(|analysis| series.deciding_parts(analysis));
        let sides = match parts {
            Some(parts) => Some(parts.sides(class)),
            None => sound.map(|analysis| analysis.sides(class)),
        };
        Self { series, class, analysis, parts, sides }
    }

    /// Gives the verdict on the class as this bound.
    fn decide(&self, bound: Bound) -> Decision {
        let Self { series, class, .. } = *self;
        let (Some(analysis), Some(sides)) = (&self.analysis, self.sides) else {
            let reason = series.flaw.map(|flaw| reason::of_flaw(flaw, series.range(), class));
            return Decision {
                verdict: Verdict::Inconclusive,
                reason: reason.unwrap_or_default(),
                needs_a_count: series.kind.is_timed(),
            };
        };
        let verdict = sides.verdict(bound);
        if let Some(parts) = self.parts {
            let reason = parts.reason(&Claim { bound, class });
            return Decision { verdict, reason, needs_a_count: false };
        }
        let excess = analysis.fit.slope(analysis.classes(Family::Polynomial).low)
            - analysis.fit.slope(class);
        let is_open = match verdict {
            Verdict::Confirmed => false,
            Verdict::Refuted => sides.faster && excess < MOST_FROM_CACHES,
            Verdict::Inconclusive => true,
        };
        Decision {
            verdict,
            reason: reason::of_verdict(analysis, &Claim { bound, class }, sides),
            needs_a_count: series.kind.is_timed() && is_open,
        }
    }

    /// Reads the figures off the series and sets them beside a decision. They do not depend on it.
    pub(crate) fn with_figures(&self, decision: Decision) -> Judgement {
        let analysis = self.analysis.as_ref();
        Judgement {
            verdict: decision.verdict,
            reason: decision.reason,
            needs_a_count: decision.needs_a_count,
            is_still_rising: analysis.is_some_and(|analysis| analysis.is_still_rising(self.class)),
            range: self.series.range(),
            measured: analysis.map(|analysis| self.growth(analysis, Class::ONE)),
            leading_term: self.leading_term(),
            model: analysis.map(|analysis| self.model(analysis)),
            parts: self.steep_parts(),
            figure: analysis.map(|analysis| self.figure(analysis)),
        }
    }

    /// Whether the series grows neither faster nor more slowly than the class.
    fn is_match(&self) -> bool {
        self.sides.is_some_and(|sides| sides.verdict(Bound::Tight) == Verdict::Confirmed)
    }

    /// Parts are only named where the whole is known to grow faster than the class.
    fn steep_parts(&self) -> Vec<SteepPart> {
        let is_faster = self.sides.is_some_and(|it| it.verdict(Bound::Upper) == Verdict::Refuted);
        let breakdown = self.series.breakdown.as_ref().filter(|_| is_faster);
        breakdown.map(|parts| parts.steep_parts(self.class)).unwrap_or_default()
    }

    fn leading_term(&self) -> Option<Class> {
        let sound = self.analysis.as_ref().filter(|_| self.series.flaw.is_none())?;
        Some(sound.leading_term()?.rounded().in_variable(self.class.variable))
    }

    /// The measured growth, once the cost is divided by `factor`.
    fn growth(&self, analysis: &Analysis, factor: Class) -> Growth {
        match self.parts {
            Some(parts) => parts.growth(factor),
            None => analysis.growth(Family::of(self.class), factor),
        }
    }

    fn model(&self, analysis: &Analysis) -> Model {
        if let Some(parts) = self.parts {
            return parts.model(self.class.variable);
        }
        let class = if self.is_match() { self.class } else { analysis.best_class() };
        analysis.model(class.in_variable(self.class.variable))
    }

    fn figure(&self, analysis: &Analysis) -> Figure {
        if let Some(lead) = self.leading_term() {
            return Figure::Exact(lead);
        }
        // The slower factors of a class that matches are shown apart, so that the exponent or base
        // that is left can be compared with the class's own.
        let factor = match self.class {
            _ if !self.is_match() => Class::ONE,
            class if class.is_exponential() => Class { rate: 0.0, ..class },
            class => Class { power: 0.0, ..class },
        };
        let growth = self.growth(analysis, factor);
        Figure::Fitted { growth, variable: self.class.variable, factor }
    }
}
