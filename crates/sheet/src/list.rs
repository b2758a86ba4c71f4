//! Numbers in no particular layout: one a line, or several.

use std::iter;

use crate::detect::sample;
use crate::grid::skip_titles;
use crate::number::Written;
use crate::rows::Rows;
use crate::separator::Separator;
use crate::{Cause, Cell, DecimalMark, Error, Row, Sheet};

/// A list's numbering is judged from this many rows.
const TOP_ROWS: usize = 50;

/// A run of cells that should all be numbers.
#[derive(Clone, Debug)]
pub struct List<'a> {
    sheet: Sheet<'a>,
    title: Option<Row<'a>>,
    body: Rows<'a>,
    /// Whether each item follows its number, like `1.` or `1)`.
    is_numbered: bool,
}

impl<'a> Sheet<'a> {
    /// The numbers below any titles, in reading order. If several lines hold one number each, a
    /// comma is part of that number. The brackets of `[1, 2, 3]` are dropped, and so is
    /// a numbering like `1.` or `1)`.
    ///
    /// # Errors
    /// If there are words but no numbers, or if it is unclear where one number ends (`12,50` alone),
    /// or whether a first column or a dash only marks the items.
    pub fn list(self) -> Result<List<'a>, Error> {
        let sheet = without_brackets(self.text).map_or(self, Sheet::new);
        let sheet = Sheet { separator: sheet.list_separator()?, ..sheet };
        let (title, body) = skip_titles(sheet.rows(), Cell::is_number)?;
        let top = Vec::from_iter(body.clone().map_while(Result::ok).take(TOP_ROWS));
        check_markers(&top)?;
        Ok(List { sheet, title, body, is_numbered: is_numbered(&top) })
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
        let is_numbered = self.is_numbered;
        self.body.clone().flat_map(move |row| {
            let row = row.and_then(|row| match is_numbered && !has_numbered_items(&row) {
                true => Err(row.error("is not one item after its number, as the other lines are")),
                false => Ok(row),
            });
            let broken = row.as_ref().err().cloned();
            let cells = row.into_iter().flat_map(Row::into_cells);
            let is_item = move |cell: &Cell| !is_numbered || cell.column() % 2 == 1;
            cells.filter(|cell| !cell.is_empty()).filter(is_item).map(Ok).chain(broken.map(Err))
        })
    }

    /// A notice of the comments and titles that look like items, and of what is or may be a numbering.
    pub fn skipped(&self) -> Option<String> {
        let top = Vec::from_iter(self.body.clone().map_while(Result::ok).take(TOP_ROWS));
        let first = top.first();
        let before_comma = top.iter().map(|row| row.text().split_once(',')?.0.parse().ok());
        let numbering = if self.is_numbered {
            Some("starts a numbered list, and the numbering is left out.")
        } else if self.sheet.separator == Separator::Lines && counts_up(before_comma) {
            Some("is read as one number. If the lines are numbered, add a header like 'no,amount'.")
        } else {
            None
        };
        let numbering = first.zip(numbering).map(|(row, words)| row.error(words).to_string());
        let lines = self.sheet.skipped_above(first, first.map_or(1, Row::width));
        lines.into_iter().chain(numbering).reduce(|first, second| format!("{first} {second}"))
    }

    /// The decimal mark of the whole list.
    ///
    /// # Errors
    /// If a number has two readings and nothing settles it.
    pub fn decimal_mark(&self) -> Result<DecimalMark, Error> {
        self.sheet.decimal_mark(self.body.clone().cells(), iter::empty())
    }
}

/// The 3 of `3.`, `3)`, `3:`, `3.)` or `(3)`.
fn marker(cell: Cell) -> Option<u64> {
    let text = cell.text().strip_suffix(['.', ')', ':'])?;
    text.trim_start_matches('(').trim_end_matches('.').parse().ok()
}

fn has_numbered_items(row: &Row) -> bool {
    row.width().is_multiple_of(2) && row.cells().step_by(2).all(|cell| marker(cell).is_some())
}

/// NumPy prints `1. 2. 3.` too, but there the second cell looks like a number of the list as well.
fn is_numbered(top: &[Row]) -> bool {
    let Some(first) = top.first().filter(|row| row.width() > 1) else { return false };
    let next =
        if first.width() > 2 { Some(first.cell(2)) } else { top.get(1).map(|it| it.cell(0)) };
    let follows = |start: u64| match next {
        Some(next) => marker(next).is_some_and(|next| start <= 1 || next.abs_diff(start) <= 1),
        None => start == 1,
    };
    marker(first.cell(1)).is_none() && marker(first.cell(0)).is_some_and(follows)
}

/// Whether these are 1, 2, 3 and so on, or the same from 0.
fn counts_up(numbers: impl Iterator<Item = Option<u64>>) -> bool {
    let numbers: Vec<u64> = numbers.collect::<Option<_>>().unwrap_or_default();
    numbers.len() >= 3 && numbers[0] <= 1 && (numbers[0]..).zip(&numbers).all(|(a, &b)| a == b)
}

/// Refuses a bare numbering and bullets, since either can be read as numbers too.
fn check_markers(top: &[Row]) -> Result<(), Error> {
    let numbers =
        top.iter().map(|row| row.cell(0).text().parse().ok().filter(|_| row.width() == 2));
    if counts_up(numbers) {
        return Err(top[0].error(
            "may start a numbered list; write the numbering as '1.', choose a column, or put \
             each item on its own line",
        ));
    }
    if top.len() > 1 && top.iter().all(|row| row.text().starts_with("- ")) {
        return Err(top[0].error("may be a bullet or a minus; remove the dashes, or the spaces"));
    }
    Ok(())
}

/// What stands inside `[…]` or `{…}`, if that opens on the first line, so that lines keep their numbers.
fn without_brackets(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(' ').trim_end();
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    [('[', ']'), ('{', '}')].into_iter().find_map(inside)
}
