//! A text whose separator is known.

use crate::evidence::Evidence;
use crate::rows::Rows;
use crate::separator::Separator;
use crate::{Cell, DecimalMark, Error};

/// Text that is to be read as a [table](Self::table), a [grid](Self::grid) or a
/// [list](Self::list). Nothing is copied, and it can be read any number of times.
#[derive(Clone, Copy, Debug)]
pub struct Sheet<'a> {
    pub(crate) text: &'a str,
    pub(crate) separator: Separator,
}

impl<'a> Sheet<'a> {
    /// Finds the separator of text from [`decode`](crate::decode).
    pub fn new(text: &'a str) -> Self {
        Self { text, separator: Separator::detect(text) }
    }

    /// Every row, titles and header included.
    #[doc(hidden)]
    pub fn rows(self) -> Rows<'a> {
        Rows::new(self.text, self.separator)
    }

    /// The decimal mark of `cells`, or else of their `neighbours`.
    ///
    /// # Errors
    /// If a number has two readings and nothing settles it.
    #[doc(hidden)]
    pub fn decimal_mark(
        self,
        cells: impl Iterator<Item = Cell<'a>>,
        neighbours: impl Iterator<Item = Cell<'a>>,
    ) -> Result<DecimalMark, Error> {
        // These spare a large file of whole numbers a second pass.
        let has = |sign| memchr::memchr(sign, self.text.as_bytes()).is_some();
        let commas_separate = self.separator == Separator::Sign(b',') && !has(b'"');
        if !has(b'.') && (commas_separate || !has(b',')) {
            return Ok(DecimalMark::Point);
        }
        // Spreadsheets write semicolons in just those countries where points set off thousands.
        let doubt_points = self.separator == Separator::Sign(b';');
        let evidence = Evidence::among(cells);
        if matches!(evidence, Evidence::Unclear(_))
            && let Evidence::Shows(mark) = Evidence::among(neighbours.filter(|c| c.is_number()))
        {
            return Ok(mark);
        }
        evidence.decide(doubt_points)
    }
}
