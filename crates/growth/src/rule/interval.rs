//! An estimate with its two ends, and the families of curves that each have one.

use crate::class::Class;

/// Of all that the data allow: the slowest-growing, the best-fitting and the fastest-growing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interval<T> {
    pub(crate) low: T,
    pub(crate) best: T,
    pub(crate) high: T,
}

impl<T: Copy> Interval<T> {
    /// The interval that holds only `value`.
    pub(crate) fn exactly(value: T) -> Self {
        Self { low: value, best: value, high: value }
    }

    pub(crate) fn map<U>(&self, convert: impl Fn(T) -> U) -> Interval<U> {
        Interval { low: convert(self.low), best: convert(self.best), high: convert(self.high) }
    }
}

/// The two families of leading terms, the slower first. Each is fitted on its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Family {
    /// Powers of `log n` and of `n`.
    Polynomial,
    /// Powers of `2^n` and of `n!`.
    Exponential,
}

impl Family {
    pub(crate) fn of(class: Class) -> Self {
        if class.is_exponential() { Self::Exponential } else { Self::Polynomial }
    }
}
