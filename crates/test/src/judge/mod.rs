//! Which runs to ask for, and what they say of a claim. The rules themselves are `thetalab-growth`'s.
//!
//! An error here is a sentence that says why there is no verdict.

mod blame;
mod climb;
mod counts;
mod decide;
mod input_drop;
pub(crate) mod space;
#[cfg(test)]
mod tests;
pub(crate) mod time;
mod times;
