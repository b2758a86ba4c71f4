//! From evidence to one result a claim, and from those to an exit code.

pub mod blame;
pub mod gate;
mod judge;
pub mod result;
