//! A row of the sheet, before it is known to be a title, a header or data.

use thetalab_sheet::{Cell, Row};

use crate::typed::{is_quantity, plain, with_text};
use crate::units::Unit;
use crate::words::offset;

pub(crate) struct Line<'a> {
    pub row: Row<'a>,
    /// Without Markdown, and with the units that spaces had set apart.
    pub cells: Vec<Cell<'a>>,
    pub quantities: usize,
    /// Whether an empty line, a rule or a comment stands above it.
    pub after_gap: bool,
    after_rule: bool,
    /// The last such comment.
    pub comment: &'a str,
}

impl<'a> Line<'a> {
    /// `above` is the text since the row before.
    pub(crate) fn new(row: Row<'a>, above: &'a str, joins_units: bool) -> Self {
        let mut cells: Vec<Cell> = Vec::with_capacity(row.width());
        for cell in row.cells() {
            match cells.last_mut().filter(|_| joins_units).and_then(|it| joined(&row, *it, cell)) {
                Some(both) => *cells.last_mut().expect("it was joined to one") = both,
                None => cells.push(Cell::at(cell.text(), row.line(), cells.len())),
            }
        }
        cells.iter_mut().for_each(|cell| *cell = plain(*cell));
        let quantities = cells.iter().filter(|&&cell| is_quantity(cell)).count();
        let comments = above.lines().map(str::trim).filter(|line| line.starts_with(['#', '/']));
        let mut comments = comments.map(|line| line.trim_start_matches(['#', '/', ' ']));
        // `# n time` names columns, and `# Merge sort` above it a table.
        let is_header = |text: &str| text.split([' ', '\t', ',', ';']).any(|word| word == "n");
        let comment = comments.rfind(|text| text.contains(char::is_alphabetic) && !is_header(text));
        let after_gap = above.matches('\n').nth(1).is_some();
        let after_rule = above.contains('|') && above.contains('-');
        Self { row, cells, quantities, after_gap, after_rule, comment: comment.unwrap_or_default() }
    }

    pub(crate) fn width(&self) -> usize {
        self.cells.len()
    }

    pub(crate) fn filled(&self) -> impl Iterator<Item = Cell<'a>> {
        self.cells.iter().copied().filter(|cell| !cell.is_empty())
    }

    pub(crate) fn has_quantity(&self, column: usize) -> bool {
        self.cells.get(column).is_some_and(|&cell| is_quantity(cell))
    }

    pub(crate) fn starts_with_quantity(&self) -> bool {
        self.filled().next().is_some_and(is_quantity)
    }

    pub(crate) fn has_cells_of(&self, other: &Self) -> bool {
        self.width() == other.width()
            && self.cells.iter().zip(&other.cells).all(|(a, b)| a.is(b.text()))
    }

    /// Whether only spaces part its cells, so that it may be a sentence.
    pub(crate) fn is_spaced(&self) -> bool {
        !self.row.text().contains([',', ';', '|', '\t'])
    }

    /// Whether it is the header of a Markdown table whose first row is `next`.
    pub(crate) fn has_rule_before(&self, next: &Self) -> bool {
        next.after_rule && self.row.text().contains('|')
    }

    /// Its words, as a title.
    pub(crate) fn title(&self) -> String {
        Vec::from_iter(self.filled().map(|cell| cell.to_string())).join(" ")
    }
}

/// `12 ms` or `time (ms)` as one cell, if a single space parts them.
fn joined<'a>(row: &Row<'a>, first: Cell<'a>, second: Cell<'a>) -> Option<Cell<'a>> {
    let is_unit = match second.text().strip_prefix(['(', '[']) {
        Some(rest) => rest.strip_suffix([')', ']']).is_some_and(|it| Unit::parse(it).is_some()),
        None => {
            second.text().starts_with(char::is_alphabetic)
                && first.text().ends_with(char::is_numeric)
                && Unit::parse(second.text()).is_some()
                && first.is_number()
        }
    };
    if !is_unit || first.is_empty() {
        return None;
    }
    let (start, at) = (offset(row.text(), first.text()), offset(row.text(), second.text()));
    let both = &row.text()[start..at + second.text().len()];
    (&row.text()[start + first.text().len()..at] == " ").then(|| with_text(first, both))
}
