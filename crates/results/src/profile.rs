//! Where the cost of one point goes, function by function.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use thetalab_growth::internal::PartCosts;

use crate::row::Row;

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
    /// One entry for each function that is not negligible.
    pub functions: Vec<FunctionCost>,
}

/// What one function cost.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FunctionCost {
    /// Its name.
    pub function: String,
    /// Its file and line, or its library.
    pub location: String,
    /// How often it was called, apart from its own recursion.
    pub calls: u64,
    /// The cost of its own code.
    pub own: f64,
    /// That and the cost of all that it called.
    pub inclusive: f64,
    /// Whether it belongs to the system or the language, and so to neither the user nor a package.
    pub system: bool,
    /// The functions that it calls, by their place in the profile.
    pub callees: Vec<usize>,
    /// Its dearest line, if the probe can tell.
    #[serde(default)]
    pub line: Option<SourceLine>,
}

/// A line of a function's source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceLine {
    /// Its number in the file.
    pub number: u32,
    /// The built-in that does most of its work, such as `list.pop`.
    #[serde(default)]
    pub builtin: Option<String>,
}

impl Profile {
    /// The profile that was taken with a row, less the functions with a negligible share of the cost.
    pub fn of(row: &Row, mut functions: Vec<FunctionCost>) -> Self {
        const NEGLIGIBLE: f64 = 1e-4;
        let outermost = functions.iter().map(|it| it.inclusive).fold(0.0, f64::max);
        let total = outermost.max(functions.iter().map(|it| it.own).sum());
        let is_kept = |cost: &FunctionCost| cost.inclusive > NEGLIGIBLE * total;
        let mut places = 0..;
        let places = Vec::from_iter(functions.iter().map(|it| is_kept(it).then(|| places.next())?));
        functions.retain(is_kept);
        for function in &mut functions {
            function.callees =
                function.callees.iter().filter_map(|&old| *places.get(old)?).collect();
        }
        let Row { study, experiment, variant, size, parameters, seed, probe, .. } = row.clone();
        Self { study, experiment, variant, size, parameters, seed, probe, total, functions }
    }

    /// Whether it was taken with a row of its variant.
    pub(crate) fn is_of(&self, row: &Row) -> bool {
        (self.size, self.seed, &self.probe) == (row.size, row.seed, &row.probe)
            && self.parameters == row.parameters
    }

    /// A count, split by function.
    pub fn parts(&self, total: f64) -> PartCosts {
        let parts = self.functions.iter().map(|cost| (cost.function.clone(), cost.own));
        PartCosts { total, parts: parts.collect() }
    }

    /// Whether both are of the same variant, input and probe.
    pub(crate) fn is_same_point(&self, other: &Self) -> bool {
        (self.size, self.seed, &self.parameters) == (other.size, other.seed, &other.parameters)
            && (&self.study, &self.experiment) == (&other.study, &other.experiment)
            && (&self.variant, &self.probe) == (&other.variant, &other.probe)
    }
}
