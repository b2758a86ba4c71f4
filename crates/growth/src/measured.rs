//! The growth that a series shows, apart from any claim.

use std::fmt;

use crate::class::Class;
use crate::notation::{Notation, product};

/// What a [`Growth`] estimates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Scale {
    /// The `a` of `n^a`.
    Exponent,
    /// The `c` of `c^n`.
    Base,
}

/// The exponent or base of the leading term, with its 90% interval.
///
/// Slower factors are folded in: `n log n` measures as about `n^1.1`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Growth {
    /// Whether the figures are exponents or bases.
    pub scale: Scale,
    /// The best estimate.
    pub estimate: f64,
    /// The lower and the upper end of the interval.
    pub interval: (f64, f64),
}

impl Growth {
    /// Writes the figures in the letter `variable`, times `factor`.
    fn write(&self, variable: char, factor: Class, notation: Notation) -> String {
        let decimals = match self.scale {
            Scale::Exponent => 2,
            Scale::Base => 3,
        };
        let number = |figure: f64| {
            // Keeps a figure that rounds to zero from being printed as `-0.00`.
            let figure = if figure.abs() < 0.005 { 0.0 } else { figure };
            format!("{figure:.decimals$}")
        };
        let (n, estimate) = (variable.to_string(), number(self.estimate));
        let text = match self.scale {
            Scale::Exponent if factor == Class::ONE => notation.power(&n, &estimate),
            Scale::Exponent => {
                product(&notation.power(&n, &estimate), " ", &factor.written_in(notation))
            }
            Scale::Base => factor.around(Some(&notation.power(&estimate, &n)), notation),
        };
        let (low, high) = self.interval;
        let interval = [number(low), number(high)].join(&notation.words(" to "));
        format!("{text}{}({interval})", notation.gap())
    }
}

impl fmt::Display for Growth {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.write('n', Class::ONE, Notation::Text))
    }
}

/// The figure that decided a verdict.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Figure {
    /// The leading term of an exact formula.
    Exact(Class),
    /// The growth that is left once the cost is divided by `factor`.
    Fitted { growth: Growth, variable: char, factor: Class },
}

impl Figure {
    pub(crate) fn write(&self, notation: Notation) -> String {
        match *self {
            Self::Exact(lead) => notation.words("exactly ") + &lead.written_in(notation),
            Self::Fitted { growth, variable, factor } => growth.write(variable, factor, notation),
        }
    }
}

#[cfg(test)]
#[test]
fn a_factor_stands_where_people_write_it() {
    for (scale, factor, written) in [
        (Scale::Base, "1", "2.000^n"),
        (Scale::Base, "1 / sqrt n", "2.000^n / √n"),
        (Scale::Base, "n", "n · 2.000^n"),
        (Scale::Base, "n / log n", "n · 2.000^n / log n"),
        (Scale::Exponent, "log n", "n^2.00 log n"),
        (Scale::Exponent, "1 / log n", "n^2.00 / log n"),
    ] {
        let growth = Growth { scale, estimate: 2.0, interval: (1.0, 3.0) };
        let text = growth.write('n', factor.parse().unwrap(), Notation::Text);
        assert!(text.starts_with(&format!("{written} (1.00")), "{text}");
    }
}
