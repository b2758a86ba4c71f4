//! Reports on made-up measurements, checked through the files that a user gets.

mod figures;
mod pictures;
mod support;
mod tables;
mod verdicts;
