//! From evidence to one result a claim, and from those to an exit code.

pub mod blame;
pub mod comparison;
mod doubts;
pub mod gate;
mod judge;
pub mod result;
