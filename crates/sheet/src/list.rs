//! Numbers in no particular layout: one a line, or several.

use std::iter;

use crate::detect::sample;
use crate::grid::skip_titles;
use crate::number::Written;
use crate::separator::Separator;
use crate::{Cause, Cell, DecimalMark, Error, Row, Rows, Sheet};

/// A run of cells that should all be numbers.
#[derive(Clone, Debug)]
pub struct List<'a> {
    sheet: Sheet<'a>,
    title: Option<Row<'a>>,
    body: Rows<'a>,
}

impl<'a> Sheet<'a> {
    /// The numbers below any titles, in reading order. If several lines hold one number each, a
    /// comma is part of that number. The brackets of `[1, 2, 3]` are dropped.
    ///
    /// # Errors
    /// If there are words but no numbers, or if it is unclear where one number ends (`12,50` alone).
    pub fn list(self) -> Result<List<'a>, Error> {
        let sheet = without_brackets(self.text).map_or(self, Sheet::new);
        let sheet = Sheet { separator: sheet.list_separator()?, ..sheet };
        let (title, body) = skip_titles(sheet.rows(), Cell::is_number)?;
        Ok(List { sheet, title, body })
    }

    fn list_separator(self) -> Result<Separator, Error> {
        let lines = || Rows::new(self.text, Separator::Lines).cells();
        let is_numeric = |line: &Cell| !line.text().contains(char::is_alphabetic);
        let is_one_number = |line: &Cell| line.is_number() && !line.text().ends_with(',');
        let mut numeric = lines().filter(|line| is_numeric(line) || line.is_number());
        let several = numeric.clone().nth(1).is_some();
        let ambiguous = |line: Cell, sign: char, joint: &str| {
            let (apart, joined) =
                (line.text().replace(sign, "; "), line.text().replace(sign, joint));
            Err(line.fault(Cause::Ambiguous(format!("'{apart}'"), format!("'{joined}'"))))
        };
        if several && numeric.clone().all(|line| is_one_number(&line)) {
            let has_spaces = |line: &Cell| {
                Written::parse(line.text()).is_some_and(|written| written.body.contains(' '))
            };
            let is_whole = |line: &Cell| !line.text().contains(['.', ',']);
            return match numeric.find(|line| has_spaces(line) && is_whole(line)) {
                Some(line) => ambiguous(line, ' ', ""),
                None => Ok(Separator::Lines),
            };
        }
        if self.separator != Separator::Sign(b',') {
            return Ok(self.separator);
        }
        let tight_commas =
            |line: &str| line.trim_end_matches(',').replace(", ", "").matches(',').count();
        if sample(self.text).iter().any(|line| {
            line.contains(", ") && tight_commas(line) > 0 && is_numeric(&Cell::new(line))
        }) {
            return Ok(Separator::CommaSpace);
        }
        // One number a line with a slip among them must not fall apart at its commas.
        let (single, all) = numeric.clone().fold((0, 0), |(single, all), line| {
            (single + usize::from(is_one_number(&line) && tight_commas(line.text()) == 1), all + 1)
        });
        match numeric.next() {
            Some(line) if single == 1 && all == 1 && !self.text.contains('"') => {
                ambiguous(line, ',', if line.text().contains('.') { "" } else { "." })
            }
            _ if 2 * single > all => Ok(Separator::Lines),
            _ => Ok(self.separator),
        }
    }
}

impl<'a> List<'a> {
    /// The last line of words above the numbers.
    pub fn title(&self) -> Option<&Row<'a>> {
        self.title.as_ref()
    }

    /// The cells that are not empty.
    pub fn cells(&self) -> impl Iterator<Item = Result<Cell<'a>, Error>> + use<'a> {
        self.body.clone().flat_map(|row| {
            let broken = row.as_ref().err().cloned();
            let cells = row.into_iter().flat_map(Row::into_cells);
            cells.filter(|cell| !cell.is_empty()).map(Ok).chain(broken.map(Err))
        })
    }

    /// The decimal mark of the whole list.
    ///
    /// # Errors
    /// If a number has two readings and nothing settles it.
    pub fn decimal_mark(&self) -> Result<DecimalMark, Error> {
        self.sheet.decimal_mark(self.body.clone().cells(), iter::empty())
    }
}

/// What stands inside `[…]` or `{…}`, if that opens on the first line, so that lines keep their numbers.
fn without_brackets(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(' ').trim_end();
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    [('[', ']'), ('{', '}')].into_iter().find_map(inside)
}
