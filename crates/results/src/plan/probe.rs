//! How a variant is measured, as data. The probes themselves are in `thetalab-sweep`.

use crate::metric::Quantity;
use crate::row::Mode;

/// One way in which a variant is measured. It says all that judging its rows needs to know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlannedProbe {
    /// The probe's name, which its rows carry.
    pub name: String,
    /// The word before the number, for a probe that reads what the subject prints.
    pub label: Option<String>,
    /// When it runs.
    pub role: Role,
    /// What it measures. The first is what it is there for.
    pub quantities: Vec<Quantity>,
}

/// The part that a probe plays in a sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Its values repeat, so each size is run once a seed, and several may run side by side.
    Counting,
    /// It reads a clock, so each size is repeated, and nothing else runs meanwhile.
    Timing,
    /// It runs once a seed at each size that another probe has finished.
    Companion,
    /// It gives the cost of each function, at a few of the finished sizes. It decides no verdict.
    Profiling,
}

impl Role {
    /// The mode of the rows of such a probe.
    pub fn mode(self) -> Mode {
        if self == Self::Counting { Mode::Count } else { Mode::Time }
    }
}
