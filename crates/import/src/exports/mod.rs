//! What the readers of benchmark tools share: from a tool's results to series.

mod benchmark;
mod export;
mod grouping;
mod json;
mod names;
mod runs;
mod source;
mod summary;
mod thousands;

pub(crate) use benchmark::{Benchmark, MAX_PARAMETERS, Parameter, join_repeats, tidy};
pub(crate) use export::{Export, numbers, parameter_text, seconds_in, unit_text, within_limit};
pub(crate) use json::{Json, parse_json};
pub(crate) use names::read_names;
pub(crate) use source::{Source, after_margin, numbered_lines};
pub(crate) use summary::Summary;
