//! One point in one child process.

pub mod child;
pub mod message;
mod output;
pub mod parent;
pub mod probe;
mod session;
pub mod shell;
mod system;
