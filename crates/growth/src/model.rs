//! A fitted formula with its constants, and what it predicts.

use crate::class::Class;
use crate::notation::{Notation, Summand};
use crate::term::Term;

/// The formula that describes a series.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Model {
    /// The leading term first.
    pub terms: Vec<Term>,
    /// Whether the counts follow it without any error.
    pub exact: bool,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) uncertainty: Uncertainty,
}

/// What widens a prediction. An exact formula has none.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Uncertainty {
    /// The slowest-growing and the fastest-growing formula that the data allow.
    pub(crate) extremes: Vec<Vec<Term>>,
    /// The largest size measured.
    pub(crate) largest_size: f64,
    /// Half the width of an interval's logarithm, from each size's own noise.
    pub(crate) scatter: f64,
    /// The same from drift, each time that the cost grows e-fold.
    pub(crate) drift: f64,
    /// Past the largest size, a machine may add this power of the factor by which the cost grows.
    pub(crate) allowance: f64,
}

/// The cost to expect at a size.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Prediction {
    /// The size that was asked for.
    pub size: f64,
    /// What the formula gives. It is infinite past the range of floating-point numbers.
    pub value: f64,
    /// Where the cost should lie, unless something new happens between the measured sizes and this.
    pub interval: (f64, f64),
}

impl Model {
    /// What the formula gives at a size.
    #[doc(hidden)]
    pub fn at(&self, size: f64) -> f64 {
        sum(&self.terms, size)
    }

    /// The cost at a size, with an interval that holds every formula that the data allow, the
    /// noise, and for times what a machine may add beyond the measured sizes.
    #[doc(hidden)]
    pub fn predict(&self, size: f64) -> Prediction {
        let Uncertainty { extremes, largest_size, scatter, drift, allowance } = &self.uncertainty;
        let value = self.at(size);
        if self.exact || value.is_infinite() {
            return Prediction { size, value, interval: (value, value) };
        }
        let values = || extremes.iter().map(|terms| sum(terms, size));
        let e_folds_past = (value / self.at(*largest_size)).ln();
        let noise = scatter.hypot(drift * e_folds_past.abs().sqrt()).exp();
        let low = values().fold(value, f64::min) / noise;
        let high =
            values().fold(value * (allowance * e_folds_past.max(0.0)).exp(), f64::max) * noise;
        Prediction { size, value, interval: (low, high) }
    }

    /// The formula as text, such as `0.21 s + 3.1 ns · n²`. `write` gives a constant its unit.
    #[doc(hidden)]
    pub fn formula(&self, write: impl Fn(f64) -> String) -> String {
        self.formula_in(Notation::Text, write)
    }

    /// The same in a notation, which `write` must use too.
    #[doc(hidden)]
    pub fn formula_in(&self, notation: Notation, write: impl Fn(f64) -> String) -> String {
        let mut terms = self.terms.clone();
        // A measured cost is written from its start-up on, and an exact one from its leading term.
        if !self.exact {
            terms.reverse();
        }
        let mut sum = Vec::new();
        for Term { class, coefficient, load_factor } in &terms {
            let class = load_factor.map_or(*class, |_| class.in_variable('P')).rounded();
            let written = (class != Class::ONE).then(|| class.written_in(notation));
            sum.push(Summand { coefficient: *coefficient, class: written, is_difference: false });
        }
        let mut text = notation.sum(sum, write);
        if let Some(Term { class, load_factor: Some(load), .. }) = terms.first() {
            let divided = if *load < 1.0 { format!(" / {load:.3}") } else { String::new() };
            text += &format!(
                "{}P{}{}{divided}{}",
                notation.words(", where "),
                notation.words(" is "),
                class.variable,
                notation.words(" rounded up to a power of two"),
            );
        }
        text
    }
}

fn sum(terms: &[Term], size: f64) -> f64 {
    // Where the leading term overflows, a negative one must not turn the sum into NaN.
    let lead = terms[0].at(size);
    if lead.is_infinite() { lead } else { terms.iter().map(|term| term.at(size)).sum() }
}
