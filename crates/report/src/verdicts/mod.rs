//! The verdicts in words, and the forms of their table beside the page.

pub(crate) mod blame;
pub(crate) mod comparisons;
pub(crate) mod costs;
pub(crate) mod json;
pub(crate) mod latex;
pub(crate) mod records;
pub(crate) mod standings;
pub(crate) mod summary;
pub(crate) mod terminal;
pub(crate) mod tex;
pub(crate) mod words;
pub(crate) mod worst;
