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
    /// One entry a function.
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
    /// How often it was called.
    pub calls: u64,
    /// The cost of its own code.
    pub own: f64,
    /// That and the cost of all that it called.
    pub inclusive: f64,
}
