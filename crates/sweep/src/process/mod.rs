//! The child processes in which all measuring is done, and what holds them to their caps.

pub(crate) mod child;
pub(crate) mod message;
pub(crate) mod output;
pub(crate) mod parent;
mod session;
pub(crate) mod system;
mod tail;
