//! The verdict on a claim, with its grounds.

use serde::Serialize;

use crate::claim::{Bound, Claim, Verdict};
use crate::class::Class;
use crate::measured::Growth;
use crate::model::Model;
use crate::reason;
use crate::series::Series;

/// A verdict with its grounds.
#[derive(Clone, Debug, PartialEq, Serialize)]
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
    #[serde(skip)]
    figure: Option<String>,
}

impl Judgement {
    /// The figure that decided, in a few words: `exactly n²`, or `n^1.01 log n (0.97 to 1.05)`.
    pub fn figure(&self) -> Option<String> {
        self.figure.clone()
    }
}

/// Confirms or refutes a claim over the measured range, or says why it cannot.
pub fn judge(series: &Series, claim: &Claim) -> Judgement {
    let (class, n) = (claim.class, claim.class.variable);
    let flaw = series.flaw.map(|flaw| reason::of_flaw(flaw, series.range(), class));
    let mut judgement = Judgement {
        verdict: Verdict::Inconclusive,
        reason: flaw.clone().unwrap_or_default(),
        measured: None,
        range: series.range(),
        leading_term: None,
        model: None,
        needs_a_count: series.kind.is_timed(),
        figure: None,
    };
    let Some(analysis) = series.analysis.as_ref().map(|found| found.given(class)) else {
        return judgement;
    };
    let sides = analysis.sides(class);
    let is_match = flaw.is_none() && sides.verdict(Bound::Tight) == Verdict::Confirmed;
    let measured = analysis.growth(class.is_exponential(), None, Class::ONE);
    if flaw.is_none() {
        judgement.verdict = sides.verdict(claim.bound);
        let excess = analysis.fit.slope(analysis.classes(false)[0]) - analysis.fit.slope(class);
        judgement.needs_a_count &= match judgement.verdict {
            Verdict::Refuted => sides.faster && excess < 1.0,
            verdict => verdict == Verdict::Inconclusive,
        };
        judgement.reason = reason::of_verdict(&analysis, claim, sides);
        judgement.leading_term = analysis.leading_term().map(|lead| lead.rounded().in_variable(n));
    }
    // The claim's slower factors are shown apart, so that what is left compares with the claim's.
    let factor = match class.is_exponential() {
        true => Class { rate: 0.0, ..class },
        false => Class { power: 0.0, ..class },
    };
    judgement.figure = Some(match judgement.leading_term {
        Some(lead) => format!("exactly {lead}"),
        None if is_match && factor != Class::ONE => {
            analysis.growth(class.is_exponential(), None, factor).write(n, &format!(" {factor}"))
        }
        None => measured.write(n, ""),
    });
    let fitted = if is_match { class } else { analysis.best_class().in_variable(n) };
    Judgement { measured: Some(measured), model: Some(analysis.model(fitted)), ..judgement }
}
