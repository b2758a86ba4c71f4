//! Two series side by side: how much more one costs, and whether it is in another class.
//!
//! `docs/compare.md` gives the method in full.

pub(crate) mod comparison;
mod rank_sum;
pub(crate) mod ratio;
