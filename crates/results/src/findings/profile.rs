//! Where the cost of one point goes, function by function.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The costs of one variant's functions on one input.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Profile {
    /// The experiment's id.
    pub experiment: String,
    /// The variant's name.
    pub variant: String,
    /// The input's size.
    pub size: f64,
    /// The input's other parameters.
    pub parameters: BTreeMap<String, String>,
    /// What the costs count, such as `instructions`.
    pub metric: String,
    /// The cost of the whole run.
    pub total: f64,
    /// One entry for each function that is not negligible.
    pub functions: Vec<FunctionCost>,
}

/// What one function cost.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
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
}

impl Profile {
    /// The profile of these functions, less those with a negligible share of the cost.
    pub fn of(mut functions: Vec<FunctionCost>) -> Self {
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
        Self { total, functions, ..Self::default() }
    }
}
