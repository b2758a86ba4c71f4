//! Costs in two sizes. Along a line through the measured points there is one size left, and the
//! claim is one class, so the one-size rule decides.
//!
//! `docs/compare.md` gives the method in full.

pub(crate) mod claim;
pub(crate) mod judge;
pub(crate) mod line;
pub(crate) mod model;
pub(crate) mod series;
