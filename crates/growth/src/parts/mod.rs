//! Judges counts by parts: a sum grows as its fastest-growing part.
//!
//! `docs/counts.md` gives the method in full.

pub(crate) mod breakdown;
mod constants;
mod doubt;
mod figures;
mod part;
mod reason;
mod rises;
pub(crate) mod sizes;
pub(crate) mod table;

use crate::class::Class;

/// A part that outgrows the claimed class.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct SteepPart {
    /// The function's name, as it was given.
    pub name: String,
    /// The simplest class that its costs allow.
    pub class: Class,
    /// Its cost at each size that was judged.
    pub costs: Vec<(f64, f64)>,
    /// Its measured power of `n`.
    pub power: f64,
    /// Its share of the total at the largest size.
    pub share: f64,
    /// The size at which it would be half of the total: the largest, if it already is. It is
    /// infinite if that is past any size that could be run.
    pub dominates_at: f64,
}
