//! What the caller says about a file, where its contents leave a choice.

/// What a column or a parameter of sizes is called, the likeliest first.
pub const SIZE_NAMES: &[&str] =
    &["n", "size", "input size", "problem size", "length", "len", "elements", "items", "rows"];

/// How to read a file. A column is given by its name, or by its number from 1. By default all of
/// them are inferred.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The column of sizes, or the parameter of an export that is the size.
    pub size: Option<String>,
    /// A table's columns of values.
    pub value: Vec<String>,
    /// The columns whose entries split a table's rows into series.
    pub by: Vec<String>,
    /// Whether a table's values are exact counts, not timings.
    pub counts: bool,
}
