//! What is measured: its name, its unit, and how far its values can be trusted.

use serde::{Deserialize, Serialize};
use thetalab_growth::{Kind, Series, TwoSizeSeries};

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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Quantity {
    /// Its name in rows and claims.
    pub metric: Metric,
    /// Its name for people.
    pub label: String,
    /// How its values are written.
    pub unit: Unit,
    /// How they are judged.
    pub kind: MetricKind,
}

impl Quantity {
    /// Describes a metric.
    pub fn new(metric: Metric, label: impl Into<String>, unit: Unit, kind: MetricKind) -> Self {
        Self { metric, label: label.into(), unit, kind }
    }
}

/// How a metric's values come about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum MetricKind {
    /// The same on every run and machine, like operations or allocated bytes.
    ExactCount,
    /// All but the same on every run, and with a start-up: the instructions of a process.
    NearlyExactCount,
    /// The time of one call.
    CallTime,
    /// The time of a whole process, with its start-up.
    ProcessTime,
    /// The resident memory of a whole process.
    Memory,
}

impl MetricKind {
    /// Fits `(size, value)` samples of this kind.
    pub fn series(self, samples: impl IntoIterator<Item = (f64, f64)>) -> Series {
        Series::new(self.growth_kind(), samples)
    }

    pub(crate) fn two_size_series(
        self,
        letters: [char; 2],
        samples: Vec<([f64; 2], f64)>,
    ) -> TwoSizeSeries {
        TwoSizeSeries::new(self.growth_kind(), letters, samples)
    }

    /// How values of this kind are judged.
    pub fn growth_kind(self) -> Kind {
        match self {
            Self::ExactCount => Kind::Counts,
            Self::NearlyExactCount => Kind::ProcessCounts,
            Self::CallTime => Kind::Timings,
            Self::ProcessTime => Kind::ProcessTime,
            Self::Memory => Kind::ProcessMemory,
        }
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
