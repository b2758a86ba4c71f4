//! The growth that a series shows, apart from any claim.

use std::fmt;

use serde::Serialize;

/// What a [`Growth`] estimates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Scale {
    /// The `a` of `n^a`.
    Exponent,
    /// The `c` of `c^n`.
    Base,
}

/// The exponent or base of the leading term, with its 90% interval.
///
/// Slower factors are folded in: `n log n` measures as about `n^1.1`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Growth {
    /// Whether the figures are exponents or bases.
    pub scale: Scale,
    /// The best estimate.
    pub estimate: f64,
    /// The lower and the upper end of the interval.
    pub interval: (f64, f64),
}

impl Growth {
    /// Writes the figures with `factor`, such as ` log n`, after the estimate.
    pub(crate) fn write(&self, n: char, factor: &str) -> String {
        // Keeps a figure that rounds to zero from being printed as `-0.00`.
        let unsigned = |figure: f64| if figure.abs() < 0.005 { 0.0 } else { figure };
        let [estimate, low, high] = [self.estimate, self.interval.0, self.interval.1].map(unsigned);
        match self.scale {
            Scale::Exponent => format!("{n}^{estimate:.2}{factor} ({low:.2} to {high:.2})"),
            Scale::Base => format!("{estimate:.3}^{n}{factor} ({low:.3} to {high:.3})"),
        }
    }
}

impl fmt::Display for Growth {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.write('n', ""))
    }
}
