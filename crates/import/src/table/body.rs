//! A file's tables, however they were laid out.

use thetalab_sheet::Cell;

use crate::Error;
use crate::error::{joined, printable};
use crate::typed::{MARKS, is_gap, value};
use crate::units::Unit;

pub(crate) const MAX_COLUMNS: usize = 2000;
pub(crate) const KEEP_FEWER: &str = "keep fewer repeats, sizes or columns";
const MAX_CELLS: usize = 2_000_000;
const MAX_TABLES: usize = 1000;
pub(crate) const MAX_TITLE_BYTES: usize = 120;

#[derive(Default)]
pub(crate) struct Tables<'a> {
    /// Tables that follow one another under the same header are one body.
    pub bodies: Vec<Body<'a>>,
    pub sections: Vec<Section>,
    pub notices: Vec<String>,
}

/// Rows with nothing between them.
#[derive(Default)]
pub(crate) struct Section {
    /// The title of the table that they are in.
    pub title: String,
    /// The comment just above them.
    pub comment: String,
}

/// The rows of data, and the names of their columns.
#[derive(Default)]
pub(crate) struct Body<'a> {
    /// In a table without a header, the columns' numbers.
    pub names: Vec<String>,
    pub has_header: bool,
    /// Whether the sizes ran across the header. They are now the first column.
    pub is_turned: bool,
    /// The unit of values that have none of their own.
    pub unit: Option<Unit>,
    /// Whether the title says that the values are costs per item.
    pub is_per_item: bool,
    pub rows: Vec<Record<'a>>,
}

pub(crate) struct Record<'a> {
    /// At least one.
    pub cells: Vec<Cell<'a>>,
    pub section: usize,
}

impl<'a> Tables<'a> {
    pub(crate) fn add(&mut self, body: Body<'a>) -> Result<(), Error> {
        match self.bodies.last_mut() {
            Some(last)
                if last.names == body.names
                    && last.unit == body.unit
                    && last.is_per_item == body.is_per_item =>
            {
                last.rows.extend(body.rows);
            }
            _ => self.bodies.push(body),
        }
        Error::check_limit(self.bodies.len(), MAX_TABLES, "tables", "split the file")
    }

    pub(crate) fn start_section(&mut self, title: &str, comment: &str) -> usize {
        let short = |text: &str| {
            let words = text.trim_matches([' ', '*', ':', '=', '-']);
            printable(&words[..words.floor_char_boundary(MAX_TITLE_BYTES)])
        };
        self.sections.push(Section { title: short(title), comment: short(comment) });
        self.sections.len() - 1
    }
}

impl<'a> Body<'a> {
    pub(crate) fn numbered(width: usize) -> Vec<String> {
        (1..=width).map(|number| number.to_string()).collect()
    }

    pub(crate) fn filled(&self, column: usize) -> impl Iterator<Item = Cell<'a>> + Clone {
        let cells = self.rows.iter().filter_map(move |row| row.cells.get(column).copied());
        cells.filter(|&cell| !is_gap(cell))
    }

    /// A column as a message calls it.
    pub(crate) fn describe(&self, column: usize) -> String {
        match &self.names[column] {
            name if name.is_empty() || *name == (column + 1).to_string() => {
                format!("column {}", column + 1)
            }
            name => format!("'{name}'"),
        }
    }

    pub(crate) fn describe_all(&self, columns: impl IntoIterator<Item = usize>) -> String {
        joined(columns.into_iter().map(|column| self.describe(column)))
    }
}

impl<'a> Record<'a> {
    /// Past the row's end it is empty.
    pub(crate) fn cell(&self, column: usize) -> Cell<'a> {
        let empty = || Cell::at("", self.cells[0].line(), column);
        self.cells.get(column).copied().unwrap_or_else(empty)
    }

    /// The unit of a value as its cell has it, or else the column of `units`.
    pub(crate) fn written_unit(&self, column: usize, units: Option<usize>) -> &'a str {
        let own = MARKS.into_iter().find_map(|mark| value(self.cell(column), mark).ok());
        let own = own.map(|(_, unit)| unit).filter(|unit| !unit.is_empty());
        own.or(units.map(|it| self.cell(it).text())).unwrap_or_default()
    }
}

/// Keeps a table within its limits while its rows are gathered.
#[derive(Default)]
pub(crate) struct CellCount(usize);

impl CellCount {
    pub(crate) fn add_row(&mut self, width: usize) -> Result<(), Error> {
        self.0 += width;
        Error::check_limit(width, MAX_COLUMNS, "columns", KEEP_FEWER)?;
        Error::check_limit(self.0, MAX_CELLS, "cells", KEEP_FEWER)
    }
}

/// Whether a header is `name`, perhaps with a unit.
pub(crate) fn is_named(header: &str, name: &str) -> bool {
    Cell::new(header).is(name) || Cell::new(Unit::in_header(header).0).is(name)
}
