//! Lines for the shell: their syntax, the values that are filled into them, and their parts that fail.

pub(crate) mod fill;
mod syntax;
pub(crate) mod watch;
