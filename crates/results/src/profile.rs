//! Where the cost of one point goes, function by function.

use std::collections::BTreeMap;

use thetalab_growth::internal::{FunctionCost, PartCosts, drop_negligible};

use crate::metric::Metric;
use crate::row::Row;

/// The tally in which a profiler tells how many samples it took.
const SAMPLES: &str = "samples";

/// The costs of one variant's functions on one input. It is a measurement, like a row.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile {
    /// The study's name.
    pub study: String,
    /// The experiment's id.
    pub experiment: String,
    /// The variant's name.
    pub variant: String,
    /// The input's size.
    pub size: f64,
    /// The input's other parameters.
    pub parameters: BTreeMap<String, String>,
    /// The seed that the input was made from.
    pub seed: u64,
    /// The name of the probe that took it.
    pub probe: String,
    /// The cost of the whole run.
    pub total: f64,
    /// How many samples the costs rest on, if they were sampled.
    pub samples: Option<u64>,
    /// One entry for each function that is not negligible.
    pub functions: Vec<FunctionCost>,
}

impl Profile {
    /// The profile that was taken with a row, less the functions with a negligible share of the cost.
    pub fn of(row: &Row, mut functions: Vec<FunctionCost>) -> Self {
        let total = drop_negligible(&mut functions);
        let samples = row.reading.value(&Metric::Tally(SAMPLES.into())).map(|count| count as u64);
        let Row { study, experiment, variant, size, parameters, seed, probe, .. } = row.clone();
        Self {
            study,
            experiment,
            variant,
            size,
            parameters,
            seed,
            probe,
            total,
            samples,
            functions,
        }
    }

    /// Whether it was taken with a row of its variant.
    pub(crate) fn is_of(&self, row: &Row) -> bool {
        (self.size, self.seed, &self.probe) == (row.size, row.seed, &row.probe)
            && self.parameters == row.parameters
    }

    /// A count, split by function.
    pub fn parts(&self, total: f64) -> PartCosts {
        PartCosts::by_function(total, &self.functions)
    }

    /// Whether both are of the same variant, input and probe.
    pub(crate) fn is_same_point(&self, other: &Self) -> bool {
        (self.size, self.seed, &self.parameters) == (other.size, other.seed, &other.parameters)
            && (&self.study, &self.experiment) == (&other.study, &other.experiment)
            && (&self.variant, &self.probe) == (&other.variant, &other.probe)
    }
}
