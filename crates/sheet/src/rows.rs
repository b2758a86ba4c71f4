//! Cutting text into rows of cells.

use memchr::{memchr, memchr_iter};

use crate::separator::Separator;
use crate::text::trim;
use crate::{Cause, Cell, Error, MAX_COLUMNS, plain};

/// A row with at least one cell that is not empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row<'a> {
    line: usize,
    text: &'a str,
    /// Without the empty ones at the end.
    cells: Vec<&'a str>,
    /// With them.
    fields: usize,
}

impl<'a> Row<'a> {
    /// The line on which it starts, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The row as it was written.
    #[doc(hidden)]
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// The number of cells, up to the last that is not empty.
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// The cell in a column, counted from 0. Past the row's end it is empty.
    #[inline]
    pub fn cell(&self, column: usize) -> Cell<'a> {
        Cell { text: self.cells.get(column).unwrap_or(&""), line: self.line, column }
    }

    /// The cells, up to the last that is not empty.
    #[inline]
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell<'a>> + Clone {
        let line = self.line;
        self.cells.iter().enumerate().map(move |(column, &text)| Cell { text, line, column })
    }

    /// An error of the caller's own about this row. `complaint` follows the quoted row.
    #[doc(hidden)]
    pub fn error(&self, complaint: impl Into<String>) -> Error {
        self.fault(Cause::Other(complaint.into()))
    }

    pub(crate) fn fault(&self, cause: Cause) -> Error {
        Error::new(self.line, self.text, cause)
    }

    /// The number of cells, with the empty ones at the end.
    #[doc(hidden)]
    pub fn fields(&self) -> usize {
        self.fields
    }

    pub(crate) fn into_cells(self) -> impl Iterator<Item = Cell<'a>> + Clone {
        (0..self.width()).map(move |column| self.cell(column))
    }

    /// Drops up to `margin` empty cells from the left.
    pub(crate) fn unindent(&mut self, margin: usize) {
        let empty = self.cells.iter().take(margin).take_while(|cell| cell.is_empty()).count();
        self.cells.drain(..empty);
    }
}

/// The rows of a sheet, one at a time, without empty rows, comments and rules. An error ends it.
#[derive(Clone, Debug)]
pub struct Rows<'a> {
    rest: &'a str,
    line: usize,
    separator: Separator,
    /// Whether a comment is read as a row, as in `# n time`.
    uncomment: bool,
    last_width: usize,
}

impl<'a> Rows<'a> {
    pub(crate) fn new(text: &'a str, separator: Separator) -> Self {
        Self { rest: text, line: 1, separator, uncomment: false, last_width: 0 }
    }

    pub(crate) fn uncommenting(self, uncomment: bool) -> Self {
        Self { uncomment, ..self }
    }

    /// Every cell up to the first broken row, which whoever reads the rows will meet.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell<'a>> + Clone {
        self.map_while(Result::ok).flat_map(Row::into_cells)
    }

    /// Reads the row at the start of `rest`, whose first line is `first_line`.
    fn read_row(&mut self, first_line: &'a str) -> Result<Row<'a>, Error> {
        let (text, line) = (self.rest, self.line);
        let (mut cells, end) = match plain::fields(first_line, self.separator, self.last_width) {
            Some(cells) => (cells, first_line.len()),
            None => self.fields(first_line)?,
        };
        self.skip_line(end);
        let fields = cells.len();
        self.last_width = fields;
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        Ok(Row { line, text: trim(&text[..end]), cells, fields })
    }

    /// The fields of any row, and its length, which quotes may take past its first line.
    fn fields(&mut self, first_line: &'a str) -> Result<(Vec<&'a str>, usize), Error> {
        let (text, line) = (self.rest, self.line);
        let mut cells = Vec::with_capacity(self.last_width);
        let mut end = first_line.len();
        let mut at = self.separator.first_field(first_line);
        loop {
            if cells.len() == MAX_COLUMNS {
                return Err(Error::new(line, "", Cause::TooWide));
            }
            let mut stop = self.separator.field_end(&text[..end], at);
            let mut field = trim(&text[at..stop]);
            if field.starts_with('"') {
                let open = at + text[at..].find('"').unwrap_or(0) + 1;
                let unclosed = || Error::new(self.line, field, Cause::OpenQuote);
                let close = open + closing_quote(&text[open..]).ok_or_else(unclosed)?;
                if close > end {
                    self.line += text[open..close].matches('\n').count();
                    end = text[close..].find('\n').map_or(text.len(), |length| close + length);
                }
                stop = self.separator.field_end(&text[..end], close + 1);
                let ends_at_quote = trim(&text[close + 1..stop]).is_empty();
                if !ends_at_quote && self.line > line {
                    return Err(Error::new(line, field, Cause::OpenQuote));
                }
                field = trim(if ends_at_quote { &text[open..close] } else { &text[at..stop] });
            }
            cells.push(field);
            if stop == end {
                return Ok((cells, end));
            }
            at = self.separator.next_field(&text[..end], stop);
        }
    }

    /// Reads the next line into `numbers` if it is just so many plain whole numbers.
    pub(crate) fn read_integers(&mut self, numbers: &mut [i32]) -> bool {
        let line = self.next_line();
        let is_read = plain::integers(line, self.separator, numbers).is_some();
        if is_read {
            self.skip_line(line.len());
        }
        is_read
    }

    /// No more rows than this are left.
    pub(crate) fn most_rows(&self) -> usize {
        memchr_iter(b'\n', self.rest.as_bytes()).count() + usize::from(!self.rest.ends_with('\n'))
    }

    fn next_line(&self) -> &'a str {
        &self.rest[..memchr(b'\n', self.rest.as_bytes()).unwrap_or(self.rest.len())]
    }

    fn skip_line(&mut self, length: usize) {
        self.rest = self.rest.get(length + 1..).unwrap_or("");
        self.line += 1;
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Result<Row<'a>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.rest.is_empty() {
            let mut line = self.next_line();
            let is_comment = self.separator.is_comment(trim(line));
            if is_decoration(trim(line)) || (is_comment && !self.uncomment) {
                self.skip_line(line.len());
                continue;
            }
            if is_comment {
                let words = line.trim_start_matches(['#', '/', ' ']);
                (self.rest, line) = (&self.rest[line.len() - words.len()..], words);
            }
            match self.read_row(line) {
                Ok(row) if row.cells.is_empty() => {}
                Ok(row) => return Some(Ok(row)),
                Err(error) => {
                    self.rest = "";
                    return Some(Err(error));
                }
            }
        }
        None
    }
}

/// Where the first quote that is not doubled stands.
fn closing_quote(text: &str) -> Option<usize> {
    let mut at = 0;
    loop {
        at += text[at..].find('"')?;
        if !text[at + 1..].starts_with('"') {
            return Some(at);
        }
        at += 2;
    }
}

/// Whether a trimmed line is empty, a rule, a code fence or Excel's `sep=;`.
pub(crate) fn is_decoration(line: &str) -> bool {
    let is_rule = line.bytes().all(|byte| b"-=+:| \t".contains(&byte))
        && ["--", "==", "|-", ":-", "-:"].iter().any(|stroke| line.contains(stroke));
    line.is_empty() || is_rule || line.starts_with("```") || Separator::declared(line).is_some()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(3000))]

        #[test]
        fn a_plain_line_is_cut_as_any_other_would_be(
            line in "([a1 ,]{0,150}|[1 ]{0,150}|[1,]{0,150}|[a1 ,|\t\"é\u{A0}]{0,9})\r?",
            separator in prop::sample::select(vec![
                Separator::Spaces, Separator::Sign(b','), Separator::Sign(b'|'), Separator::Sign(b'\t'),
            ]),
        ) {
            if let Some(fields) = plain::fields(&line, separator, 0) {
                prop_assert_eq!(Ok((fields, line.len())), Rows::new(&line, separator).fields(&line));
            }
        }
    }
}
