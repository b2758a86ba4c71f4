//! The commands that belong to no single problem.

mod difference;
pub mod fit;
pub mod list;
pub mod measure;
mod publish;
pub mod report;
pub mod run;
pub mod sweeping;
