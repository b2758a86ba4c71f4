//! The commands that belong to no single problem.

mod baseline;
mod claims;
mod detail;
pub mod figures;
pub mod fit;
mod imported;
pub mod list;
mod list_inputs;
pub mod measure;
mod publish;
pub mod report;
pub mod run;
mod stored;
