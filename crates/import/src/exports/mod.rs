//! What the readers of benchmark tools share: from a tool's results to series.

mod benchmark;
mod export;
mod grouping;
mod json;
mod source;

pub(crate) use benchmark::{Benchmark, MAX_PARAMETERS, Parameter, tidy};
pub(crate) use export::{Export, numbers, parameter_text, seconds_in, unit_text, within_limit};
pub(crate) use json::{Json, parse_json};
pub(crate) use source::{Source, numbered_lines};
