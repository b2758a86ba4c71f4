//! Where a cost goes, function by function.

pub(crate) mod blame;
pub mod callgrind;
mod shares;

use crate::parts::table::PartCosts;

/// A function with no more than this share of the cost is left out of a profile.
const NEGLIGIBLE: f64 = 1e-4;

/// What one function cost.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
    #[cfg_attr(feature = "serde", serde(default))]
    pub line: Option<SourceLine>,
}

/// The costs of the functions at one size.
#[derive(Clone, Copy, Debug)]
pub struct SizeProfile<'a> {
    /// The input's size.
    pub size: f64,
    /// The cost of the whole run.
    pub total: f64,
    /// How many samples the costs rest on, if they were sampled.
    pub samples: Option<u64>,
    /// One entry for each function that is not negligible.
    pub functions: &'a [FunctionCost],
}

impl<'a> SizeProfile<'a> {
    /// What a function of another profile cost in this one.
    fn cost_of(&self, other: &FunctionCost) -> Option<&'a FunctionCost> {
        self.functions.iter().find(|it| {
            it.inclusive > 0.0 && it.function == other.function && it.location == other.location
        })
    }
}

/// A line of a function's source.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SourceLine {
    /// Its number in the file.
    pub number: u32,
    /// The built-in that does most of its work, such as `list.pop`.
    #[cfg_attr(feature = "serde", serde(default))]
    pub builtin: Option<String>,
}

/// Leaves out the functions with a negligible share of the cost. Returns the cost of the whole run.
pub fn drop_negligible(functions: &mut Vec<FunctionCost>) -> f64 {
    let outermost = functions.iter().map(|it| it.inclusive).fold(0.0, f64::max);
    let total = outermost.max(functions.iter().map(|it| it.own).sum());
    let is_kept = |cost: &FunctionCost| cost.inclusive > NEGLIGIBLE * total;
    let mut places = 0..;
    let places = Vec::from_iter(functions.iter().map(|it| is_kept(it).then(|| places.next())?));
    functions.retain(is_kept);
    for function in functions {
        function.callees = function.callees.iter().filter_map(|&old| *places.get(old)?).collect();
    }
    total
}

impl PartCosts {
    /// A count, split by function.
    pub fn by_function(total: f64, functions: &[FunctionCost]) -> Self {
        let parts = functions.iter().map(|cost| (cost.function.clone(), cost.own));
        Self { total, parts: parts.collect() }
    }
}
