//! Integration tests. They share one binary, so that what they have in common is compiled once.

mod clock;
mod comparisons;
mod grammar;
mod laws;
mod parts;
mod parts_laws;
mod two_sizes;
mod verdicts;
