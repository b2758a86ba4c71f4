//! A class, the side from which it is said to bound the cost, and the verdict on that.

use std::fmt;

use crate::class::Class;

/// How a claim's class is said to relate to the cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// `Θ`: the cost grows neither faster nor slower.
    Tight,
    /// `O`: the cost grows no faster.
    Upper,
    /// `Ω`: the cost grows no slower.
    Lower,
}

/// A statement such as `Θ(n log n)` or `O(2^n)`. A bare class is a tight claim.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Claim {
    /// Which sides are claimed.
    pub bound: Bound,
    /// The claimed rate of growth.
    pub class: Class,
}

/// What the measurements say of a claim, over the measured range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Verdict {
    /// The cost grows as claimed.
    Confirmed,
    /// The cost does not grow as claimed.
    Refuted,
    /// These measurements cannot tell.
    Inconclusive,
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Confirmed => "confirmed",
            Self::Refuted => "refuted",
            Self::Inconclusive => "inconclusive",
        })
    }
}
