//! Decides which point comes next, and has it measured.

mod climb;
mod counting;
mod pairs;
mod profiling;
pub mod run;
mod sampler;
mod search;
mod searching;
pub mod settings;
mod timing;
