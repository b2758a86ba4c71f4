//! A rectangle of values without a header.

use std::iter;

use crate::rows::Rows;
use crate::{Cause, Cell, DecimalMark, Error, Row, Sheet};

/// An empty margin is measured on this many rows.
const MARGIN_ROWS: usize = 8;

/// Rows of equal width.
#[derive(Clone, Debug)]
pub struct Grid<'a> {
    sheet: Sheet<'a>,
    body: Rows<'a>,
    /// Empty columns on the left, as when a spreadsheet's data starts in B2.
    margin: usize,
    width: usize,
}

impl<'a> Sheet<'a> {
    /// The grid below any titles and column names. `is_value` tells data from words; it is asked
    /// only about the first rows. An empty file is a grid of width 0.
    ///
    /// # Errors
    /// If there are words but no values.
    pub fn grid(self, is_value: impl Fn(Cell<'a>) -> bool) -> Result<Grid<'a>, Error> {
        let (_, body) = skip_titles(self.rows(), is_value)?;
        let top = body.clone().take(MARGIN_ROWS).collect::<Result<Vec<_>, _>>()?;
        let indent = |row: &Row| row.cells().take_while(|cell| cell.is_empty()).count();
        let margin = top.iter().map(indent).min().unwrap_or(0);
        let width = top.first().map_or(0, |row| row.width() - margin);
        Ok(Grid { sheet: self, body, margin, width })
    }
}

impl<'a> Grid<'a> {
    /// The number of cells in every row.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The rows, read as they are asked for. One of another width is an error.
    pub fn rows(&self) -> impl Iterator<Item = Result<Row<'a>, Error>> + use<'a> {
        let (margin, expected) = (self.margin, self.width);
        self.body.clone().map(move |row| fitted(row?, margin, expected))
    }

    /// No fewer than the cells in the grid, and seldom many more.
    #[doc(hidden)]
    pub fn capacity(&self) -> usize {
        self.body.most_rows().saturating_mul(self.width).min(self.sheet.text.len())
    }

    /// Appends every cell to `numbers`, several times faster than [`rows`](Self::rows) would give
    /// them. A row of plain whole numbers of up to nine digits is read as such, and the cells of
    /// any other go through `read`. It stops after the row that takes the numbers past `most`.
    ///
    /// # Errors
    /// As [`rows`](Self::rows), and those of `read`.
    #[doc(hidden)]
    pub fn read_integers(
        &self,
        numbers: &mut Vec<i32>,
        most: usize,
        mut read: impl FnMut(Cell<'a>) -> Result<i32, Error>,
    ) -> Result<(), Error> {
        let (mut body, mut plain) = (self.body.clone(), vec![0; self.width]);
        while self.width > 0 && numbers.len() <= most {
            if body.read_integers(&mut plain) {
                numbers.extend_from_slice(&plain);
                continue;
            }
            let Some(row) = body.next() else { break };
            for cell in fitted(row?, self.margin, self.width)?.cells() {
                numbers.push(read(cell)?);
            }
        }
        Ok(())
    }

    /// A notice of the comments and titles that look like rows of the grid.
    pub fn skipped(&self) -> Option<String> {
        let first = self.body.clone().next().and_then(Result::ok);
        self.sheet.skipped_above(first.as_ref(), self.margin + self.width)
    }

    /// The decimal mark of the whole grid.
    ///
    /// # Errors
    /// If a number has two readings and nothing settles it.
    pub fn decimal_mark(&self) -> Result<DecimalMark, Error> {
        self.sheet.decimal_mark(self.body.clone().cells(), iter::empty())
    }
}

/// A row without the grid's margin, if it then has the grid's width.
fn fitted(mut row: Row, margin: usize, expected: usize) -> Result<Row, Error> {
    row.unindent(margin);
    match row.width() {
        found if found == expected => Ok(row),
        found => Err(row.fault(Cause::Ragged { found, expected })),
    }
}

/// The last title, and the rows from the first that is data.
///
/// A first row with a slip in it must not pass for a title and vanish. So a title starts with a
/// word, and if it has values too (`Board 7`), they are at most half of it and the data below
/// has another shape.
pub(crate) fn skip_titles<'a>(
    mut rows: Rows<'a>,
    is_value: impl Fn(Cell<'a>) -> bool,
) -> Result<(Option<Row<'a>>, Rows<'a>), Error> {
    let mut title: Option<Row> = None;
    loop {
        let from_here = rows.clone();
        let Some(row) = rows.next().transpose()? else {
            return title.map_or(Ok((None, rows)), |title| Err(title.fault(Cause::NoData)));
        };
        let values = row.cells().filter(|&cell| is_value(cell)).count();
        let starts_with_word = row.cells().find(|cell| !cell.is_empty()).is_some_and(|first| {
            !is_value(first) && (is_word(first.text()) || is_date(first.text()))
        });
        let unlike_next = || {
            let mut below = rows.clone().flatten().enumerate();
            below.find(|(_, next)| next.cells().any(&is_value)).is_some_and(|(between, next)| {
                next.width() != row.width() || (between > 0 && is_value(next.cell(0)))
            })
        };
        if !(starts_with_word && (values == 0 || (2 * values <= row.width() + 1 && unlike_next())))
        {
            return Ok((title, from_here));
        }
        title = Some(row);
    }
}

/// Whether `text` is neither a mistyped number (`1O`) nor a stand-in for one (`NaN`, `#REF!`).
pub(crate) fn is_word(text: &str) -> bool {
    let is_stand_in = text.starts_with('#') && text.len() > 1
        || ["nan", "na", "inf", "infinity", "null"].iter().any(|word| Cell::new(text).is(word));
    let starts_with_letter =
        text.chars().find(|c| c.is_alphanumeric()).is_some_and(char::is_alphabetic);
    !is_stand_in && (starts_with_letter || text.chars().filter(|c| c.is_alphabetic()).count() > 3)
}

fn is_date(text: &str) -> bool {
    ['-', '/'].iter().any(|&sign| text.split(sign).filter(|part| !part.is_empty()).count() >= 3)
}
