//! The result folder on disk.

pub mod files;
mod journal;
mod merge;
pub mod store;
mod table;
