//! McIlroy's adversary, from "A Killer Adversary for Quicksort" (1999).
//!
//! It runs a function on items whose values are not yet decided, and decides each as late and as
//! badly as it can. The values that it ends with make the function repeat the same comparisons.

use serde::{Deserialize, Serialize};

use crate::source::{Syntax, quoted};

/// The adversary of one Python function that only compares its items.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Adversary {
    /// The function, as `FILE:FUNCTION` or `MODULE:FUNCTION`.
    pub target: String,
}

impl Adversary {
    pub(crate) const DESCRIPTION: &str =
        "n integers, in the order that McIlroy's adversary builds against the function";

    pub(crate) fn generator(&self, syntax: Syntax) -> Option<String> {
        let source = include_str!("adversary.py");
        (syntax == Syntax::Python)
            .then(|| source.replacen("\"FILE:FUNCTION\"", &quoted(&self.target), 1))
    }
}
