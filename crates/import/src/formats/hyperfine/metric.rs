//! What hyperfine measures, and in which units.

use thetalab_sheet::Cell;

use crate::exports::{Benchmark, Export, Source};
use crate::units::Unit;
use crate::{Error, Measure};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Metric {
    /// Its name in JSON and CSV, and for `--value`.
    pub key: &'static str,
    /// Its name on the console and in Markdown.
    pub label: &'static str,
    quantity: Quantity,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Quantity {
    Time,
    Memory,
    /// A count that is nearly the same on every run.
    SteadyCount,
    /// A count that depends on the machine's state, as a time does.
    NoisyCount,
}

pub(super) const WALL_CLOCK: Metric = Metric::new("time_wall_clock", "Wall Time", Quantity::Time);
pub(super) const MEMORY: Metric = Metric::new("memory_peak_resident", "Memory", Quantity::Memory);
pub(super) const METRICS: [Metric; 10] = [
    WALL_CLOCK,
    Metric::new("time_cpu", "CPU time", Quantity::Time),
    Metric::new("time_user", "User time", Quantity::Time),
    Metric::new("time_system", "System time", Quantity::Time),
    MEMORY,
    Metric::new("instructions", "Instructions", Quantity::SteadyCount),
    Metric::new("cpu_cycles", "CPU cycles", Quantity::NoisyCount),
    Metric::new("cache_references", "Cache references", Quantity::NoisyCount),
    Metric::new("cache_misses", "Cache misses", Quantity::NoisyCount),
    Metric::new("branch_misses", "Branch misses", Quantity::NoisyCount),
];

impl Metric {
    const fn new(key: &'static str, label: &'static str, quantity: Quantity) -> Self {
        Self { key, label, quantity }
    }

    /// The one of `metrics` that `--value` names, or else the first.
    pub(super) fn choose(source: &Source, metrics: &[Self]) -> Result<Self, Error> {
        let key = source.metric(&Vec::from_iter(metrics.iter().map(|metric| metric.key)))?;
        Ok(METRICS.into_iter().find(|metric| metric.key == key).unwrap_or(WALL_CLOCK))
    }

    /// The metric as it is shown to people. A count that is rounded to `2.1 M` is no longer exact.
    pub(super) fn rounded(self) -> Self {
        match self.quantity {
            Quantity::SteadyCount => Self { quantity: Quantity::NoisyCount, ..self },
            _ => self,
        }
    }

    /// The seconds, bytes or events in one `unit`. A counter's `B` is a billion.
    pub(super) fn scale(self, unit: &str) -> Result<f64, Error> {
        let scale = match (self.quantity, Unit::parse(unit)) {
            (Quantity::Time, Some(Unit::Seconds(scale))) => Some(scale),
            (Quantity::Memory, Some(Unit::Bytes(scale))) => Some(scale),
            (Quantity::Time | Quantity::Memory, _) => None,
            _ => match unit {
                "" | "count" => Some(1.0),
                "k" => Some(1e3),
                "M" => Some(1e6),
                "B" => Some(1e9),
                _ => None,
            },
        };
        scale.ok_or_else(|| Error::NotTime { unit: unit.to_owned() })
    }

    /// The same, with an error that names the line.
    pub(super) fn scale_in(self, unit: Cell) -> Result<f64, Error> {
        let complaint = |_| unit.error(format!("is no unit of {}", self.key)).into();
        self.scale(unit.text()).map_err(complaint)
    }

    pub(super) fn export(self, format: &'static str, benchmarks: Vec<Benchmark>) -> Export {
        let label = self.key.replace('_', " ");
        let measure = match self.quantity {
            Quantity::Time => Measure::ProcessSeconds,
            Quantity::Memory => Measure::Memory,
            Quantity::SteadyCount => Measure::ProcessCounts(label),
            Quantity::NoisyCount => Measure::ProcessOther(label),
        };
        Export { measure, ..Export::new(format, self.key, benchmarks) }
    }
}
