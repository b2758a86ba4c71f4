//! Why bytes are not a usable book.

use thiserror::Error;

use crate::Rule;
use crate::board::Grid;

/// The format that is written, and the only one that is read.
pub(super) const VERSION: u8 = 1;

/// Why bytes are not a usable book.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum BookError {
    /// The bytes do not start like a book.
    #[error("it is not a book of coin positions")]
    NotABook,
    /// Another version of the format.
    #[error("it is a book in format {0}, and this version reads only format {VERSION}")]
    Version(u8),
    /// The checksum or the layout is wrong.
    #[error("the book is damaged: {0}")]
    Damaged(&'static str),
    /// The positions are those of another game.
    #[error("the book is for {} boards under {}, not {} boards under {}", found.0, found.1, wanted.0, wanted.1)]
    OtherGame {
        /// The book's grid and rule.
        found: (Grid, Rule),
        /// The grid and rule being played.
        wanted: (Grid, Rule),
    },
    /// Two books give one position different outcomes, so one of them is wrong.
    #[error("the book contradicts what has been solved since it was read")]
    Contradiction,
}
