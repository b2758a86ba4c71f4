//! Finds a table's header, if it has one, and its rows of data.

use thetalab_sheet::{Cell, DecimalMark, Error as SheetError, Row, Sheet, Table};

use crate::options::SIZE_NAMES;
use crate::units::Unit;
use crate::{Error, Options};

const MAX_BYTES: usize = 16 << 20;
const MAX_CELLS: usize = 2_000_000;
const MAX_COLUMNS: usize = 2000;
const KEEP_FEWER: &str = "keep fewer repeats, sizes or columns";

/// The rows of data, and the names of their columns.
pub struct Body<'a> {
    /// In a table without a header, the columns' numbers.
    pub names: Vec<String>,
    pub rows: Vec<Row<'a>>,
    marks: Marks<'a>,
}

enum Marks<'a> {
    ByColumn(Table<'a>),
    Shared(DecimalMark),
}

impl<'a> Body<'a> {
    pub fn new(text: &'a str, options: &Options) -> Result<Self, Error> {
        Error::check_limit(text.len(), MAX_BYTES, "bytes of table", KEEP_FEWER)?;
        let sheet = Sheet::new(text);
        let table = sheet.any_table().ok();
        let wanted = options.wanted()?;
        let chosen = wanted.iter().filter_map(|size| size.chosen.or(size.letter));
        let chosen = Vec::from_iter(chosen.filter(|name| name.parse::<usize>().is_err()));
        let is_size =
            |header: &str| chosen.iter().chain(SIZE_NAMES).any(|name| is_named(header, name));
        // Repeats may be headed 1, 2, 3, which looks like data unless the size column is known.
        let names_size = |row: &Row| row.cells().any(|cell| is_size(&cell.to_string()));
        let is_header = |row: &Row| names_size(row) && row.width() > 1;
        let table = match table {
            Some(table) if is_header(table.header()) => Some(table),
            other => sheet.table_where(is_header).or(other),
        };
        if let Some(table) = table {
            Error::check_limit(table.header().width(), MAX_COLUMNS, "columns", KEEP_FEWER)?;
            let names = table.header().cells().map(|cell| cell.to_string()).collect();
            return Ok(Self { names, rows: gather(table.rows())?, marks: Marks::ByColumn(table) });
        }
        let grid = sheet.grid(is_quantity)?;
        let names = (1..=grid.width()).map(|number| number.to_string()).collect();
        Ok(Self { names, rows: gather(grid.rows())?, marks: Marks::Shared(grid.decimal_mark()?) })
    }

    pub fn has_header(&self) -> bool {
        matches!(self.marks, Marks::ByColumn(_))
    }

    pub fn mark(&self, column: usize) -> Result<DecimalMark, SheetError> {
        match &self.marks {
            Marks::ByColumn(table) => table.decimal_mark(column),
            Marks::Shared(mark) => Ok(*mark),
        }
    }

    pub fn filled(&self, column: usize) -> impl Iterator<Item = Cell<'a>> {
        self.rows.iter().map(move |row| row.cell(column)).filter(|cell| !cell.is_empty())
    }
}

fn gather<'a>(
    rows: impl Iterator<Item = Result<Row<'a>, SheetError>>,
) -> Result<Vec<Row<'a>>, Error> {
    let mut cells = 0;
    rows.map(|row| {
        let row = row?;
        cells += row.width();
        Error::check_limit(row.width(), MAX_COLUMNS, "columns", KEEP_FEWER)?;
        Error::check_limit(cells, MAX_CELLS, "cells", KEEP_FEWER)?;
        Ok(row)
    })
    .collect()
}

/// Whether a cell is a number, perhaps with a unit.
pub fn is_quantity(cell: Cell) -> bool {
    let short_unit = |(_, unit): (f64, &str)| !unit.contains([' ', '-', ':']);
    [DecimalMark::Point, DecimalMark::Comma]
        .into_iter()
        .any(|mark| cell.quantity(mark).is_ok_and(short_unit))
}

/// Whether a header is `name`, perhaps with a unit.
pub fn is_named(header: &str, name: &str) -> bool {
    Cell::new(header).is(name) || Cell::new(Unit::in_header(header).0).is(name)
}
