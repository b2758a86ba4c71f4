//! One term of a formula.

use crate::class::Class;

/// A class times a constant. Logarithms are to base 2.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Term {
    /// How the term grows.
    pub class: Class,
    /// The constant, in the unit of the values.
    pub coefficient: f64,
    /// If set, the term is in the size divided by this and rounded up to a power of two.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub load_factor: Option<f64>,
}

impl Term {
    pub(crate) fn of(class: Class) -> Self {
        Self { class, coefficient: 1.0, load_factor: None }
    }

    /// The term of this class that is worth `value` at size `n`.
    pub(crate) fn through(class: Class, n: f64, value: f64) -> Self {
        Self { coefficient: (value.ln() - class.ln_at(n)).exp(), ..Self::of(class) }
    }

    pub(crate) fn ln_shape(&self, n: f64) -> f64 {
        self.class.ln_at(self.load_factor.map_or(n, |load| (n / load).log2().ceil().exp2()))
    }

    pub(crate) fn at(&self, n: f64) -> f64 {
        (self.coefficient.abs().ln() + self.ln_shape(n)).exp().copysign(self.coefficient)
    }
}
