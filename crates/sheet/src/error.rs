//! What can be wrong with a file, and where.

use std::fmt;

/// The most fields that one row may have.
pub const MAX_COLUMNS: usize = 1 << 22;

/// A fault in a user's text. It prints as `line 3: 'five' is not a number; …`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// The line, from 1, unless the fault is the whole file's or the text came from no file.
    pub line: Option<usize>,
    /// The offending text, shortened and safe to print, if there is one.
    pub value: Option<String>,
    /// What is wrong and what to do.
    pub cause: Cause,
}

/// What is wrong. Each message continues a sentence that starts with the value, if there is one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The bytes are not text; this is what they seem to be.
    #[error("this is {0}, not text; save or export it as CSV or plain text in UTF-8")]
    Binary(&'static str),
    /// A quoted field runs to the end of the file.
    #[error("opens a quote that is never closed; close it or remove it")]
    OpenQuote,
    /// A row is wider than [`MAX_COLUMNS`].
    #[error("a row may have at most {MAX_COLUMNS} fields; break it into lines")]
    TooWide,
    /// A row's cells cannot be matched with the columns.
    #[error(
        "has {found} fields where {expected} are expected; fill in or remove fields, and put \
         quotes around any value that contains the separator"
    )]
    Ragged {
        /// The fields of this row.
        found: usize,
        /// The fields of the header, or of a grid's first row.
        expected: usize,
    },
    /// There is text, but no data.
    #[error("is not a number, and no row of numbers follows it")]
    NoData,
    /// No line names the columns.
    #[error("no line names the columns; add a header above the data{0}")]
    NoHeader(String),
    /// The header lacks a column.
    #[error("has no column '{name}'; {advice}")]
    NoColumn {
        /// The column's usual name.
        name: String,
        /// A near miss, or what to add.
        advice: String,
    },
    /// Two columns answer to one name.
    #[error("has more than one column '{0}'; rename or remove all but one")]
    RepeatedColumn(String),
    /// A cell that must hold a number is empty. The column counts from 1.
    #[error("column {0} is empty where a number is expected; fill it in or remove the row")]
    Empty(usize),
    /// A cell that must hold a number holds something else.
    #[error("is not a number; correct it or remove it")]
    NotANumber,
    /// A whole number is expected.
    #[error("is not a whole number; round it")]
    NotWhole,
    /// The number does not fit the type asked for.
    #[error("is too large or has too many digits; round it or use another unit")]
    OutOfRange,
    /// The text has two readings, and nothing else in the file settles it.
    #[error("is ambiguous; write {0} or {1}, whichever is meant")]
    Ambiguous(String, String),
    /// The number is written with the other decimal mark than this, its neighbours'.
    #[error("does not fit the decimal {0} of the other numbers; write them all the same way")]
    MixedMarks(crate::DecimalMark),
    /// A fault that the caller found in a cell or a row.
    #[error("{0}")]
    Other(String),
}

impl Error {
    /// Line 0 stands for none.
    pub(crate) fn new(line: usize, value: &str, cause: Cause) -> Self {
        let value = (!value.is_empty()).then(|| excerpt(value));
        Self { line: (line > 0).then_some(line), value, cause }
    }
}

/// The start of `text`, with nothing in it that a terminal would obey.
pub(crate) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 120;
    let mut characters = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut shown: String = characters.by_ref().take(SHOWN).collect();
    shown.extend(characters.next().map(|_| '…'));
    shown
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        if let Some(value) = &self.value {
            write!(f, "'{value}' ")?;
        }
        self.cause.fmt(f)
    }
}

impl std::error::Error for Error {}
