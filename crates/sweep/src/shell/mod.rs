//! Lines for the shell: their syntax, the values that are filled into them, and their pipes.

pub(crate) mod fill;
pub(crate) mod pipes;
mod syntax;
