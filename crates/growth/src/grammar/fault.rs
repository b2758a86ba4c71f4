//! What can be wrong with a typed class.

/// Longer than any real claim, and short enough to bound the parser's recursion.
pub(super) const MAX_CHARS: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("it is longer than {MAX_CHARS} characters")]
    TooLong,
    #[error("it ends too early")]
    EndsEarly,
    #[error("'{0}' is out of place")]
    Unexpected(String),
    #[error("it names two sizes, {0} and {1} (hold one fixed and claim the growth in the other)")]
    TwoSizes(char, char),
    #[error("it names {2}, where the sizes are {0} and {1}")]
    ThirdSize(char, char, char),
    #[error("it can be read in two ways (add brackets, as in {0})")]
    Ambiguous(&'static str),
    #[error("no finite range of sizes can show a little-o or little-omega bound (use O or Omega)")]
    Strict,
    #[error("it is not positive and finite")]
    NotPositive,
    #[error("it is not a product of powers of n, log n, log log n, c^n, n! and n^n")]
    Unsupported,
}
