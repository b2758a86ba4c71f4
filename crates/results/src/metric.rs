//! What is measured: its name, its unit, and how far its values can be trusted.

use serde::{Deserialize, Serialize};
use thetalab_growth::Kind;

/// The name of a quantity that grows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Metric {
    /// Wall-clock seconds.
    Seconds,
    /// The meter's ticks.
    Operations,
    /// Peak bytes: heap and stack apart from the input, or a whole process's resident memory.
    Space,
    /// Any other: one of the meter's tallies, or a metric that the experiment declares.
    Tally(String),
}

impl Metric {
    /// The tally or declared metric of this name.
    pub fn tally(kind: impl Into<String>) -> Self {
        Self::Tally(kind.into())
    }
}

/// What a metric is in one experiment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quantity {
    /// Its name in rows and claims.
    pub metric: Metric,
    /// Its name for people.
    pub label: String,
    /// How its values are written.
    pub unit: Unit,
    /// How they are judged.
    pub kind: Kind,
    /// A sentence that says how they are measured.
    pub method: String,
}

impl Quantity {
    /// Describes a metric.
    pub fn new(metric: Metric, label: impl Into<String>, unit: Unit, kind: Kind) -> Self {
        Self { metric, label: label.into(), unit, kind, method: String::new() }
    }

    /// Says how its values are measured.
    pub fn method(self, method: impl Into<String>) -> Self {
        Self { method: method.into(), ..self }
    }

    /// What a metric is for Rust code, and where nothing else is said of it.
    pub fn usual(metric: &Metric) -> Self {
        const COUNTED: &str = "Counted where the work is done.";
        let (label, unit, kind, method) = match metric {
            Metric::Seconds => ("time", Unit::Seconds, Kind::Timings, "Time for one call."),
            Metric::Operations => ("operations", Unit::Count, Kind::Counts, COUNTED),
            Metric::Tally(name) => (name.as_str(), Unit::Count, Kind::Counts, COUNTED),
            Metric::Space => {
                let method = "Peak heap and stack, apart from the input.";
                ("peak space", Unit::Bytes, Kind::Counts, method)
            }
        };
        Self::new(metric.clone(), label, unit, kind).method(method)
    }

    /// The wall-clock time of a whole process.
    pub fn process_time() -> Self {
        Self::new(Metric::Seconds, "time", Unit::Seconds, Kind::ProcessTime)
            .method("Wall-clock time of the whole process.")
    }

    /// The peak resident memory of a whole process.
    pub fn process_memory() -> Self {
        Self::new(Metric::Space, "peak memory", Unit::Bytes, Kind::ProcessMemory)
            .method("Peak resident memory of the whole process.")
    }
}

/// What a number is, so that it can be written for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    /// A plain number.
    Count,
    /// Seconds, written like `1.5 ms`.
    Seconds,
    /// Bytes, written like `4 MiB`.
    Bytes,
    /// A factor, written like `30×`.
    Ratio,
    /// A share of 1, written like `25%`.
    Share,
}
