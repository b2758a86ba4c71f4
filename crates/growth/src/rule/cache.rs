//! How much of a rise in the cost of an item the caches can explain.

use crate::data::by_size_then_value;

/// The memory that a program has in use at each size.
#[derive(Clone, Debug)]
pub(crate) struct Memory {
    /// Pairs of size and bytes, in rising order.
    pairs: Vec<(f64, f64)>,
}

impl Memory {
    /// Nothing, if no pair is a positive size with a number of bytes.
    pub(crate) fn new(pairs: impl IntoIterator<Item = (f64, f64)>) -> Option<Self> {
        let is_sound =
            |&(n, bytes): &(f64, f64)| n > 0.0 && bytes >= 0.0 && (n + bytes).is_finite();
        let mut pairs = Vec::from_iter(pairs.into_iter().filter(is_sound));
        pairs.sort_by(by_size_then_value);
        (!pairs.is_empty()).then_some(Self { pairs })
    }
}
