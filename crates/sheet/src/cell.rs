//! One field, and the values that it can be read as.

use std::fmt;

use crate::decimal::Decimal;
use crate::names::same_name;
use crate::number::{Digits, Written};
use crate::text::trim;
use crate::{Cause, DecimalMark, Error};

/// One field, borrowed from the text, without its padding and outer quotes.
///
/// The methods that read a number fail if the cell is empty, is no number with that decimal mark,
/// or does not fit the type. `NaN` and infinities are not numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell<'a> {
    pub(crate) text: &'a str,
    pub(crate) line: usize,
    pub(crate) column: usize,
}

impl<'a> Cell<'a> {
    /// A cell from no file, such as the value of a flag. Its errors name no line.
    #[doc(hidden)]
    pub fn new(text: &'a str) -> Self {
        Self { text: trim(text), line: 0, column: 0 }
    }

    /// A cell that the caller has cut out of a line, both numbered as [`line`](Self::line) and
    /// [`column`](Self::column) are.
    #[doc(hidden)]
    pub fn at(text: &'a str, line: usize, column: usize) -> Self {
        Self { text: trim(text), line, column }
    }

    /// The text. A quote inside a quoted field is still doubled here, but not when displayed.
    #[inline]
    pub fn text(self) -> &'a str {
        self.text
    }

    /// The line on which its row starts, from 1.
    pub fn line(self) -> usize {
        self.line
    }

    /// Its place in its row, from 0.
    pub fn column(self) -> usize {
        self.column
    }

    /// Whether there is no text.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.text.is_empty()
    }

    /// Whether this is `word`, apart from case, spacing and punctuation.
    #[inline]
    pub fn is(self, word: &str) -> bool {
        match (self.text.as_bytes(), word.as_bytes()) {
            // The quick answer for the numbers of a large grid.
            ([b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..], [b'a'..=b'z', ..]) => false,
            _ => self.text.eq_ignore_ascii_case(word) || same_name(self.text, word),
        }
    }

    /// Whether this is a number, without a unit, with one decimal mark or the other.
    pub fn is_number(self) -> bool {
        Written::parse(self.text).is_some_and(|written| {
            let fits = |mark| written.read(mark).is_some();
            written.unit.is_empty() && (fits(DecimalMark::Point) || fits(DecimalMark::Comma))
        })
    }

    /// The nearest float.
    #[inline]
    pub fn float(self, mark: DecimalMark) -> Result<f64, Error> {
        if mark == DecimalMark::Point
            && let Ok(value) = fast_float2::parse::<f64, _>(self.text)
            && value.is_finite()
        {
            return Ok(value);
        }
        self.bare_digits(mark)?.float().ok_or_else(|| self.fault(Cause::OutOfRange))
    }

    /// The nearest float and whatever follows it: `1.5 ms` is `(1.5, "ms")`, and `2` is `(2.0, "")`.
    #[doc(hidden)]
    pub fn quantity(self, mark: DecimalMark) -> Result<(f64, &'a str), Error> {
        let (digits, unit) = self.digits(mark)?;
        Ok((digits.float().ok_or_else(|| self.fault(Cause::OutOfRange))?, unit))
    }

    /// The exact value, of up to 38 digits.
    #[doc(hidden)]
    pub fn decimal(self, mark: DecimalMark) -> Result<Decimal, Error> {
        self.bare_digits(mark)?.decimal().ok_or_else(|| self.fault(Cause::OutOfRange))
    }

    /// A whole number, which may be written `12.0` or `1.2e1`.
    #[inline]
    pub fn integer(self, mark: DecimalMark) -> Result<i64, Error> {
        self.text.parse().or_else(|_| match self.decimal(mark)? {
            Decimal { units, scale: 0 } => {
                units.try_into().map_err(|_| self.fault(Cause::OutOfRange))
            }
            _ => Err(self.fault(Cause::NotWhole)),
        })
    }

    /// An error of the caller's own about this cell. `complaint` follows the quoted value:
    /// `"is not a colour; use red or green"`.
    #[doc(hidden)]
    pub fn error(self, complaint: impl Into<String>) -> Error {
        self.fault(Cause::Other(complaint.into()))
    }

    #[cold]
    pub(crate) fn fault(self, cause: Cause) -> Error {
        Error::new(self.line, self.text, cause)
    }

    fn bare_digits(self, mark: DecimalMark) -> Result<Digits, Error> {
        match self.digits(mark)? {
            (digits, "") => Ok(digits),
            _ => Err(self.fault(Cause::NotANumber)),
        }
    }

    fn digits(self, mark: DecimalMark) -> Result<(Digits, &'a str), Error> {
        if self.is_empty() {
            return Err(self.fault(Cause::Empty(self.column + 1)));
        }
        let written = Written::parse(self.text).ok_or_else(|| self.fault(Cause::NotANumber))?;
        match written.read(mark) {
            Some(digits) => Ok((digits, written.unit)),
            None if written.read(mark.other()).is_some() => {
                Err(self.fault(Cause::MixedMarks(mark)))
            }
            None => Err(self.fault(Cause::NotANumber)),
        }
    }
}

/// The text on one line, with nothing in it that a terminal would obey.
impl fmt::Display for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text.replace("\"\"", "\"").replace(char::is_control, " "))
    }
}
