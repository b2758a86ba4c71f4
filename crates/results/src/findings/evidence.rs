//! The evidence on a claim that is not one of growth, and the verdict that follows from it.

use std::ops::{Bound, RangeBounds};

use serde::{Deserialize, Serialize};
use thetalab_growth::Verdict;

/// What a search or a tournament found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Evidence {
    /// So many `cases` were tried. One of them among the `counterexamples` refutes the claim.
    Search { cases: u64, counterexamples: u64 },
    /// A figure lies in `interval`, if that is known, and is `claimed` to lie within these bounds.
    Estimate { interval: Option<[f64; 2]>, claimed: (Bound<f64>, Bound<f64>) },
    /// So many `trials` went `in_favour` or against. A `decisive` number either way settles it.
    SignTest { trials: usize, in_favour: usize, decisive: usize },
    /// All of these must hold.
    All(Vec<Evidence>),
}

impl Evidence {
    /// A figure that is known to lie in `interval`.
    pub fn estimate(interval: Option<[f64; 2]>, claimed: impl RangeBounds<f64>) -> Self {
        Self::Estimate {
            interval: interval.filter(|ends| ends.iter().all(|end| end.is_finite())),
            claimed: (claimed.start_bound().cloned(), claimed.end_bound().cloned()),
        }
    }

    /// A figure that is known exactly.
    pub fn exact(value: f64, claimed: impl RangeBounds<f64>) -> Self {
        Self::estimate(Some([value; 2]), claimed)
    }

    /// The bounds of a figure that is claimed to be more than `least`.
    pub fn above(least: f64) -> impl RangeBounds<f64> {
        (Bound::Excluded(least), Bound::Unbounded)
    }

    /// What the evidence says of its claim.
    pub fn verdict(&self) -> Verdict {
        let (holds, fails) = match *self {
            Self::Search { cases, counterexamples } => (cases > 0, counterexamples > 0),
            Self::Estimate { interval: None, .. } => (false, false),
            Self::Estimate { interval: Some([low, high]), claimed } => (
                claimed.contains(&low) && claimed.contains(&high),
                !(claimed.0, Bound::Unbounded).contains(&high)
                    || !(Bound::Unbounded, claimed.1).contains(&low),
            ),
            Self::SignTest { trials, in_favour, decisive } => {
                (in_favour >= decisive, trials.saturating_sub(in_favour) >= decisive)
            }
            Self::All(ref parts) => return jointly(parts.iter().map(Self::verdict)),
        };
        match (holds, fails) {
            (_, true) => Verdict::Refuted,
            (true, _) => Verdict::Confirmed,
            _ => Verdict::Inconclusive,
        }
    }
}

/// The verdict on several things at once: refuted if any is, and confirmed if all of some are.
pub fn jointly(verdicts: impl IntoIterator<Item = Verdict>) -> Verdict {
    let worst = verdicts.into_iter().min_by_key(|verdict| match verdict {
        Verdict::Refuted => 0,
        Verdict::Inconclusive => 1,
        Verdict::Confirmed => 2,
    });
    worst.unwrap_or(Verdict::Inconclusive)
}

#[cfg(test)]
mod tests {
    use Verdict::{Confirmed, Inconclusive, Refuted};

    use super::*;

    #[test]
    fn each_kind_of_evidence_can_go_each_way() {
        let search = |(cases, counterexamples)| Evidence::Search { cases, counterexamples };
        let lead = |interval| Evidence::estimate(interval, Evidence::above(0.0));
        let signs = |in_favour| Evidence::SignTest { trials: 60, in_favour, decisive: 39 };
        for evidence in [
            [(9, 0), (9, 1), (0, 0)].map(search),
            [Some([1.0, 2.0]), Some([-2.0, -1.0]), Some([0.0, 1.0])].map(lead),
            [1.0, 1.1, f64::NAN].map(|value| Evidence::exact(value, 0.5..=1.0)),
            [39, 21, 38].map(signs),
            [vec![signs(60)], vec![signs(30), signs(0)], vec![]].map(Evidence::All),
        ] {
            assert_eq!(evidence.map(|it| it.verdict()), [Confirmed, Refuted, Inconclusive]);
        }
    }
}
