//! How a variant is measured, as data. The probes themselves are in `thetalab-sweep`.

use crate::metric::{Metric, Quantity};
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

impl PlannedProbe {
    /// What stands for the probe of somebody else's table, which has this one quantity.
    pub(crate) fn imported(quantity: Quantity) -> Self {
        let role = if quantity.metric == Metric::Seconds { Role::Timing } else { Role::Counting };
        // Like the tally of a meter, an imported one is only judged and drawn if a claim speaks of it.
        let is_tally = matches!(quantity.metric, Metric::Tally(_));
        let quantities = if is_tally { Vec::new() } else { vec![quantity] };
        Self { name: "imported".into(), label: None, role, quantities }
    }
}

/// The part that a probe plays in a sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Its values repeat, so each size is run once a seed, and several may run side by side.
    Counting,
    /// It counts before the clock runs, at sizes of its own. Its counts decide a claim about time
    /// where they can be had, and its failure fails nothing.
    OptionalCounting,
    /// The same for a count that misses some of the work, and so is only a lower bound.
    PartialCounting,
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
        if self == Self::Counting || self.is_optional() { Mode::Count } else { Mode::Time }
    }

    /// Whether it counts beside the clock, which goes on alone if it fails.
    pub fn is_optional(self) -> bool {
        matches!(self, Self::OptionalCounting | Self::PartialCounting)
    }
}
