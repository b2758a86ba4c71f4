//! Judges counts by parts: a sum grows as its fastest-growing part.
//!
//! `docs/counts.md` gives the method in full.

#[expect(dead_code)]
pub(crate) mod table;

use serde::Serialize;

use crate::class::Class;

/// A part that outgrows the claimed class.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SteepPart {
    /// The function's name, as it was given.
    pub name: String,
    /// The simplest class that its costs allow.
    pub class: Class,
    /// Its measured power of `n`.
    pub power: f64,
    /// Its share of the total at the largest size.
    pub share: f64,
    /// The size at which it would be half of the total: at most the largest, if it already is.
    pub dominates_at: f64,
}
