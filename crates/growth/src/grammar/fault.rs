//! What can be wrong with a typed class.

use std::fmt;

/// Longer than any real claim, and short enough to bound the parser's recursion.
pub(super) const MAX_CHARS: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    TooLong,
    EndsEarly,
    Unexpected(String),
    TwoSizes(char, char),
    ThirdSize(char, char, char),
    Ambiguous(&'static str),
    Strict,
    NotPositive,
    Unsupported,
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLong => write!(formatter, "it is longer than {MAX_CHARS} characters"),
            Self::EndsEarly => write!(formatter, "it ends too early"),
            Self::Unexpected(token) => write!(formatter, "'{token}' is out of place"),
            Self::TwoSizes(first, second) => write!(
                formatter,
                "it names two sizes, {first} and {second} (hold one fixed and claim the growth in \
                 the other)"
            ),
            Self::ThirdSize(first, second, third) => {
                write!(formatter, "it names {third}, where the sizes are {first} and {second}")
            }
            Self::Ambiguous(example) => {
                write!(formatter, "it can be read in two ways (add brackets, as in {example})")
            }
            Self::Strict => write!(
                formatter,
                "no finite range of sizes can show a little-o or little-omega bound (use O or Omega)"
            ),
            Self::NotPositive => write!(formatter, "it is not positive and finite"),
            Self::Unsupported => write!(
                formatter,
                "it is not a product of powers of n, log n, log log n, c^n, n! and n^n"
            ),
        }
    }
}
