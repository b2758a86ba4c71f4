//! One way of doing a job: what runs, how it is measured, and at which sizes.

use super::ladder::rising;
use super::probe::{PlannedProbe, Role};
use super::subject::Subject;
use crate::metric::Metric;
use crate::row::{Row, Status};

/// One way of doing the job, and the sizes at which it is measured. Get one from
/// `thetalab_sweep::Workload::variant`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Variant {
    /// The name in rows and legends.
    pub name: String,
    /// The fixed ladder on which operations and space are counted.
    pub counted: Vec<u64>,
    /// The ladder that timing climbs.
    pub timed: Vec<u64>,
    /// What runs.
    #[doc(hidden)]
    pub subject: Subject,
    /// How it is measured. A program's first probe gives its time.
    #[doc(hidden)]
    pub probes: Vec<PlannedProbe>,
    /// A command that runs before each measurement, outside the clock.
    #[doc(hidden)]
    pub setup: Option<String>,
    /// Whether its output must equal that of the other programs on the same input.
    #[doc(hidden)]
    pub compare_output: bool,
    /// Whether its output is the right one, whatever the others print.
    #[doc(hidden)]
    pub is_reference: bool,
    /// Whether the cost of each of its functions is recorded too.
    #[doc(hidden)]
    pub blame: bool,
}

impl Variant {
    /// A variant with no sizes yet.
    #[doc(hidden)]
    pub fn new(name: impl Into<String>, subject: Subject, probes: Vec<PlannedProbe>) -> Self {
        Self { name: name.into(), subject, probes, ..Self::default() }
    }

    /// Sets the sizes at which operations and space are counted. Every run counts all of them, so
    /// keep them cheap, and pick sizes on which the algorithm's rounding is exact.
    pub fn counted(self, sizes: impl IntoIterator<Item = u64>) -> Self {
        Self { counted: rising(sizes), ..self }
    }

    /// Sets the sizes that timing climbs while the budget lasts. End where memory would.
    pub fn timed(self, sizes: impl IntoIterator<Item = u64>) -> Self {
        Self { timed: rising(sizes), ..self }
    }

    /// The metric that its time is told in. It decides a claim too, unless optional counts do.
    #[doc(hidden)]
    pub fn time_metric(&self) -> Metric {
        match self.subject {
            Subject::Code(_) if self.counted.is_empty() => Metric::Seconds,
            Subject::Code(_) => Metric::Operations,
            _ => {
                let first = self.probes.first().and_then(|probe| probe.quantities.first());
                first.map_or(Metric::Seconds, |quantity| quantity.metric.clone())
            }
        }
    }

    /// Its first probe in this role.
    #[doc(hidden)]
    pub fn probe(&self, role: Role) -> Option<&PlannedProbe> {
        self.probes.iter().find(|probe| probe.role == role)
    }

    /// The probes that count beside its clock, the most telling first.
    #[doc(hidden)]
    pub fn optional_probes(&self) -> impl Iterator<Item = &PlannedProbe> {
        self.probes.iter().filter(|probe| probe.role.is_optional())
    }

    /// The metric for a claim about its time. A claim about operations takes the best count at hand.
    #[doc(hidden)]
    pub fn claimed_time_metric(&self) -> Metric {
        self.optional_probes().next().map_or_else(|| self.time_metric(), |_| Metric::Operations)
    }

    /// Whether this is a row of an optional probe that did not end well. It says nothing of the variant.
    pub(crate) fn is_lost_count(&self, row: &Row) -> bool {
        row.reading.status != Status::Ok && self.role_of(&row.probe).is_some_and(Role::is_optional)
    }

    /// The role of the probe of this name.
    pub(crate) fn role_of(&self, probe: &str) -> Option<Role> {
        self.probes.iter().find(|known| known.name == probe).map(|known| known.role)
    }
}
