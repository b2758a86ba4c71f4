//! What to measure and what is claimed about it.

pub(crate) mod claim;
pub(crate) mod experiment;
pub(crate) mod grid;
pub(crate) mod input;
pub mod ladder;
pub(crate) mod manifest;
pub(crate) mod probe;
pub(crate) mod shard;
pub(crate) mod study;
pub(crate) mod subject;
pub(crate) mod variant;
