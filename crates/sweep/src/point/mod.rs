//! One point in one child process.

mod callgrind;
pub mod child;
pub mod message;
mod output;
pub mod parent;
pub mod probe;
mod python;
mod session;
pub mod shell;
mod system;
pub mod valgrind;
