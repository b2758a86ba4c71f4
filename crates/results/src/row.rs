//! One measurement.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::hash::Hash;

use serde::{Deserialize, Serialize};

use crate::metric::Metric;

/// Timing and counting are separate runs, so that counting costs the clock nothing.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Operations and space.
    Count,
    /// Seconds. A whole command also gives its memory, and its count if it reports one.
    #[default]
    Time,
}

/// How a measurement ended. Only `Ok` rows are ever fitted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// It finished, and its answer passed every check.
    #[default]
    Ok,
    /// It was stopped at the time cap. The row's seconds are a lower bound.
    Timeout,
    /// It was stopped at the memory cap. The row's space is a lower bound.
    OutOfMemory,
    /// It panicked, was killed by a signal or exited with an error.
    Failed,
    /// Its answer failed its check, or differs from the other variants'.
    WrongAnswer,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Ok => "ok",
            Self::Timeout => "timed out",
            Self::OutOfMemory => "ran out of memory",
            Self::Failed => "failed",
            Self::WrongAnswer => "gave a wrong answer",
        })
    }
}

/// What one child process found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reading {
    /// How it ended.
    pub status: Status,
    /// Seconds for one call.
    pub seconds: Option<f64>,
    /// Counted operations.
    pub operations: Option<f64>,
    /// Peak heap, apart from the input.
    pub heap_bytes: Option<u64>,
    /// Peak stack.
    pub stack_bytes: Option<u64>,
    /// A command's peak resident memory.
    pub resident_bytes: Option<u64>,
    /// Every further value by its name: the meter's tallies, and what a probe declares.
    pub tallies: Vec<(String, f64)>,
    /// The digest that variants must agree on, or empty.
    pub answer: String,
    /// What went wrong or, of a command that shows no work, the end of its standard error.
    pub detail: String,
}

impl Reading {
    /// A reading with no values yet.
    #[doc(hidden)]
    pub fn ended(status: Status, detail: impl Into<String>) -> Self {
        Self { status, detail: detail.into(), ..Self::default() }
    }

    /// The value of one metric, if it was recorded.
    pub fn value(&self, metric: &Metric) -> Option<f64> {
        match metric {
            Metric::Seconds => self.seconds,
            Metric::Operations => self.operations,
            Metric::Space => {
                let own =
                    self.heap_bytes.map(|heap| heap as f64 + self.stack_bytes.unwrap_or(0) as f64);
                own.or(self.resident_bytes.map(|bytes| bytes as f64))
            }
            Metric::Tally(kind) => {
                self.tallies.iter().find(|(name, _)| name == kind).map(|&(_, value)| value)
            }
        }
    }
}

/// One line of `results.csv`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// The study's name.
    pub study: String,
    /// The experiment's id.
    pub experiment: String,
    /// The variant's name.
    pub variant: String,
    /// The input's size, n.
    pub size: f64,
    /// The input's other parameters by name: a second size, or the family of inputs.
    pub parameters: BTreeMap<String, String>,
    /// The name of the probe that measured it.
    pub probe: String,
    /// Timed or counted.
    pub mode: Mode,
    /// Which repeat this is, from 0.
    pub repeat: u32,
    /// What was found.
    pub reading: Reading,
    /// The seed that the input was made from.
    pub seed: u64,
    /// The id of the environment that measured it: one build on one machine.
    pub environment: String,
    /// The whole child process's seconds, which is what the budget pays.
    pub wall_seconds: f64,
}

impl Row {
    /// A row with no reading yet.
    #[doc(hidden)]
    pub fn new(study: &str, experiment: &str, variant: &str, size: f64) -> Self {
        let [study, experiment, variant] = [study, experiment, variant].map(String::from);
        Self { study, experiment, variant, size, ..Self::default() }
    }

    /// Whether it is of this variant in this experiment.
    #[doc(hidden)]
    pub fn is_of(&self, study: &str, experiment: &str, variant: &str) -> bool {
        self.variant == variant && self.experiment == experiment && self.study == study
    }

    /// With the seed, this names the input.
    pub(crate) fn input(&self) -> impl Eq + Hash {
        (&self.study, &self.experiment, self.size.to_bits(), &self.parameters)
    }

    /// What the repeats of a measurement have in common.
    pub(crate) fn point(&self) -> impl Eq + Hash {
        (self.input(), &self.variant)
    }
}

/// Numbers the rows of each point from 0.
pub(crate) fn number_repeats(rows: &mut [Row]) {
    let mut seen = HashMap::new();
    let count = |key| *seen.entry(key).and_modify(|count| *count += 1).or_insert(0);
    let repeats: Vec<_> =
        rows.iter().map(|row| (row.point(), &row.probe, &row.environment)).map(count).collect();
    drop(seen);
    rows.iter_mut().zip(repeats).for_each(|(row, repeat)| row.repeat = repeat);
}
