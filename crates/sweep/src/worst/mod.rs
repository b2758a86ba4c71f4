//! The search for the shape of input on which a program's time grows fastest. `docs/worst.md`
//! gives the method.
//!
//! It only proposes. The shape that it finds is then measured and judged like any other input, so
//! its quick and noisy trials can waste time, but can refute nothing.

pub(crate) mod acceptance;
pub(crate) mod bench;
mod climb;
pub(crate) mod saving;
pub(crate) mod search;
pub(crate) mod sources;
#[cfg(test)]
mod tests;
pub(crate) mod trial;
