//! Decides which point comes next, and has it measured.

mod climb;
mod counting;
pub mod run;
mod sampler;
pub mod settings;
mod timing;
