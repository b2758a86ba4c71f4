//! The rule: an exact formula where counts have one, and otherwise one fit for all noisy data.
//!
//! `docs/method.md` gives the method in full.

pub(crate) mod cache;
pub(crate) mod clock;
pub(crate) mod constants;
pub(crate) mod curve;
pub(crate) mod exact;
pub(crate) mod fit;
pub(crate) mod interval;
pub(crate) mod noise;
pub(crate) mod rise;
pub(crate) mod sides;
pub(crate) mod simplicity;
