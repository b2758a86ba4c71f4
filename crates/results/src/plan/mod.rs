//! What to measure and what is claimed about it.

pub mod claim;
pub mod command;
pub mod experiment;
pub mod extension;
pub mod grid;
pub mod ladder;
pub mod manifest;
pub mod shard;
pub mod study;
