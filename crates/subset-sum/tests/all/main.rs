//! Integration tests. They share one binary, so that what they have in common is compiled once.

mod choices;
mod queries;
mod variants;
