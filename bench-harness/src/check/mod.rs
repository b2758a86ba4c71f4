//! `thetalab check`: a user's solver against ours, for any problem.

pub mod command;
mod reference;
mod shrink;
mod timing;
mod trial;

pub use reference::{Reference, Timing, each_replaced, each_without, smaller_numbers};
