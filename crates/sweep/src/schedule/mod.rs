//! The schedules, which decide what to sample next, and the recorder that keeps what they get.

mod climb;
mod counting;
mod optional_counts;
mod pairs;
mod policy;
mod profiling;
mod progress;
mod recorder;
mod reuse;
pub(crate) mod run;
mod search;
mod searching;
pub(crate) mod settings;
mod so_far;
mod timing;
mod worst_case;
