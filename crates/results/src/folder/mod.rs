//! The result folder on disk.

mod extension;
pub(crate) mod figure_flags;
pub(crate) mod files;
mod journal;
mod lone_rows;
mod merge;
pub(crate) mod store;
mod stored;
