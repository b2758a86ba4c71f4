//! Rows under a header that names the columns.

use crate::grid::is_word;
use crate::names::{same_name, suggest, without_unit};
use crate::rows::Rows;
use crate::separator::Separator;
use crate::{Cause, Cell, DecimalMark, Error, Row, Sheet};

/// A header is looked for among this many rows.
const HEADER_ROWS: usize = 200;

/// A header and the rows below it.
#[derive(Clone, Debug)]
pub struct Table<'a> {
    sheet: Sheet<'a>,
    header: Row<'a>,
    body: Rows<'a>,
}

impl<'a> Sheet<'a> {
    /// The table under the first row that has all the `required` columns, each given as its usual
    /// name and then its aliases. Whatever stands above that row is a title.
    ///
    /// # Errors
    /// If no row has them all. The error names what the likeliest header lacks.
    pub fn table(self, required: &[&[&str]]) -> Result<Table<'a>, Error> {
        let known = |row: &Row| required.iter().filter(|names| has_column(row, names)).count();
        if let Some(table) = self.table_where(|row| known(row) == required.len()) {
            return Ok(table);
        }
        let rows = self.rows().take(HEADER_ROWS).collect::<Result<Vec<_>, _>>()?;
        let named = rows.iter().filter(|row| known(row) > 0);
        let likeliest = named.rev().max_by_key(|row| known(row)).cloned();
        let likeliest = likeliest.or_else(|| Some(self.any_table().ok()?.header));
        let missing = likeliest.and_then(|header| {
            Some(no_column(&header, required.iter().find(|names| !has_column(&header, names))?))
        });
        Err(missing.unwrap_or_else(|| {
            let names: Vec<_> =
                required.iter().filter_map(|names| names.first().copied()).collect();
            Error::new(0, "", Cause::NoHeader(format!(", such as '{}'", names.join(","))))
        }))
    }

    /// The table under the first row that `is_header` accepts, or else under the first such
    /// comment (`# n time`).
    #[doc(hidden)]
    pub fn table_where(self, is_header: impl Fn(&Row<'a>) -> bool) -> Option<Table<'a>> {
        [false, true].into_iter().find_map(|uncomment| {
            let mut rows = self.rows().uncommenting(uncomment);
            let header = rows.by_ref().take(HEADER_ROWS).map_while(Result::ok).find(&is_header)?;
            Some(Table { sheet: self, header, body: rows.uncommenting(false) })
        })
    }

    /// The table whose column names are not known: its header is the fullest of the rows of
    /// words above the first full row that has a number.
    ///
    /// # Errors
    /// If there is no such row of words.
    #[doc(hidden)]
    pub fn any_table(self) -> Result<Table<'a>, Error> {
        let rows = self.rows().take(HEADER_ROWS).collect::<Result<Vec<_>, _>>()?;
        let has_number = |row: &Row| row.cells().any(Cell::is_number);
        let mut widths: Vec<_> =
            rows.iter().filter(|row| has_number(row)).map(Row::width).collect();
        widths.sort_unstable();
        let usual = widths.get(widths.len() / 2).copied().unwrap_or(0);
        let (mut header, mut data_rows) = (None::<&Row>, 0);
        for row in &rows {
            if !has_number(row) {
                // A row of data whose number is mistyped must not pass for the header and vanish.
                let is_better =
                    |best: &Row| best.width() < usual || self.is_header_below(row, best, usual);
                header = header.filter(|best| !is_better(best)).or(Some(row));
            } else if header.is_some_and(|header| header.width() >= usual) {
                break;
            } else if row.width() >= usual {
                // One such row may be a title, like `Invoices 2024`; two are data.
                data_rows += 1;
                if data_rows == 2 {
                    break;
                }
            }
        }
        header
            .filter(|header| header.width() >= usual)
            .and_then(|header| self.table_where(|row| row.line() == header.line()))
            .ok_or_else(|| Error::new(0, "", Cause::NoHeader(String::new())))
    }

    /// Whether `row` is the header and `above` only a title, over data of the `usual` width. In
    /// doubt it is not, or a first row with a mistyped number would pass for the header and vanish.
    fn is_header_below(self, row: &Row, above: &Row, usual: usize) -> bool {
        let filled = |row: &Row| row.cells().filter(|cell| !cell.is_empty()).count();
        let is_apart = above.line() + 1 < row.line();
        let is_sentence = self.separator == Separator::Spaces && above.width() > usual;
        row.cells().all(|cell| cell.is_empty() || is_word(cell.text()))
            && (filled(row) > filled(above) || (filled(row) >= usual && (is_apart || is_sentence)))
    }
}

impl<'a> Table<'a> {
    /// The row that names the columns.
    pub fn header(&self) -> &Row<'a> {
        &self.header
    }

    /// The column that has the earliest of these names, apart from case, spacing, punctuation and
    /// a unit in brackets.
    ///
    /// # Errors
    /// If there is none ([`Cause::NoColumn`]), or two of that name.
    pub fn column(&self, names: &[&str]) -> Result<usize, Error> {
        for name in names {
            for is_named in NAME_TESTS {
                let mut found = self.header.cells().filter(|cell| is_named(cell.text(), name));
                match (found.next(), found.next()) {
                    (Some(only), None) => return Ok(only.column()),
                    (Some(_), _) => {
                        return Err(self.header.fault(Cause::RepeatedColumn(name.to_string())));
                    }
                    _ => {}
                }
            }
        }
        Err(no_column(&self.header, names))
    }

    /// The rows below the header, without repeats of it. A row that is wider than the header is an
    /// error, since its cells may have slipped into the wrong columns.
    pub fn rows(&self) -> impl Iterator<Item = Result<Row<'a>, Error>> {
        let header = &self.header;
        let is_repeat = |row: &Row| row.text() == header.text();
        self.body.clone().filter(move |row| !row.as_ref().is_ok_and(is_repeat)).map(|row| {
            let row = row?;
            if row.width() > header.width() && row.fields() > header.fields() {
                return Err(
                    row.fault(Cause::Ragged { found: row.width(), expected: header.width() })
                );
            }
            Ok(row)
        })
    }

    /// A notice of the comments and titles that look like rows of the table.
    pub fn skipped(&self) -> Option<String> {
        self.sheet.skipped_above(Some(&self.header), self.header.width())
    }

    /// The decimal mark of a column. If its own numbers leave that open, the other columns decide.
    ///
    /// # Errors
    /// If a number has two readings and nothing settles it.
    pub fn decimal_mark(&self, column: usize) -> Result<DecimalMark, Error> {
        let cells = self.body.clone().map_while(Result::ok).map(|row| row.cell(column));
        self.sheet.decimal_mark(cells, self.body.clone().cells())
    }
}

/// From strict to loose, so that `Amount` is preferred to `Amount (net)`.
const NAME_TESTS: [fn(&str, &str) -> bool; 3] =
    [str::eq_ignore_ascii_case, same_name, |cell, name| same_name(without_unit(cell), name)];

fn has_column(row: &Row, names: &[&str]) -> bool {
    let is_named = |cell: Cell, name| NAME_TESTS.iter().any(|test| test(cell.text(), name));
    row.cells().any(|cell| names.iter().any(|name| is_named(cell, name)))
}

fn no_column(header: &Row, names: &[&str]) -> Error {
    let near = names.iter().find_map(|name| suggest(name, header.cells().map(Cell::text)));
    let advice = match near {
        Some(near) => format!("did you mean '{}'?", Cell::new(near)),
        None => "check the name, or add that column".to_owned(),
    };
    header.fault(Cause::NoColumn { name: names.first().unwrap_or(&"").to_string(), advice })
}
