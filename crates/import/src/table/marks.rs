//! The decimal mark of each column.

use thetalab_sheet::{Cell, DecimalMark, Error, Sheet};

use super::body::Body;
use crate::typed::{MARKS, is_quantity, size, value};

pub(crate) struct Marks<'a> {
    sheet: Sheet<'a>,
    /// What the table as a whole shows.
    shown: Option<DecimalMark>,
}

impl<'a> Marks<'a> {
    pub(crate) fn new(sheet: Sheet<'a>, body: &Body<'a>) -> Self {
        Self { sheet, shown: body.rows.iter().flat_map(|row| &row.cells).copied().find_map(shows) }
    }

    pub(crate) fn of_values(
        &self,
        cells: impl Iterator<Item = Cell<'a>> + Clone,
    ) -> Result<DecimalMark, Error> {
        match cells.clone().find_map(shows).or(self.shown) {
            Some(mark) => Ok(mark),
            None if !cells.clone().any(has_mark) => Ok(DecimalMark::Point),
            None => self.sheet.decimal_mark(cells, std::iter::empty()),
        }
    }

    /// Sizes are whole, so an otherwise ambiguous `1,000` is a thousand. That settles the values too.
    pub(crate) fn of_sizes(
        &mut self,
        cells: impl Iterator<Item = Cell<'a>> + Clone,
    ) -> DecimalMark {
        // Beside 500, the point of `1.000` sets off thousands, whatever the values show.
        let is_round = |cell: Cell| cell.text().ends_with(".000");
        let is_bare = |cell: Cell| cell.text().parse::<u64>().is_ok();
        if cells.clone().any(is_round)
            && cells.clone().any(is_bare)
            && cells.clone().all(|it| shows(it) != Some(DecimalMark::Point))
        {
            self.shown.get_or_insert(DecimalMark::Comma);
            return DecimalMark::Comma;
        }
        self.of_values(cells.clone()).unwrap_or_else(|_| {
            let has_commas = cells.clone().any(|cell| cell.text().contains(','));
            *self.shown.insert(if has_commas { DecimalMark::Point } else { DecimalMark::Comma })
        })
    }
}

fn has_mark(cell: Cell) -> bool {
    cell.text().contains(['.', ','])
}

/// The mark, if the cell is a quantity with only that one.
fn shows(cell: Cell) -> Option<DecimalMark> {
    // Neither `1.` nor `3, Main Street` is a witness.
    if !has_mark(cell) || cell.text().ends_with(['.', ',']) || !is_quantity(cell) {
        return None;
    }
    let is_whole_cell = |(_, unit): (f64, &str)| !unit.contains(char::is_numeric);
    match MARKS.map(|mark| value(cell, mark).is_ok_and(is_whole_cell) || size(cell, mark).is_ok()) {
        [true, false] => Some(DecimalMark::Point),
        [false, true] => Some(DecimalMark::Comma),
        _ => None,
    }
}
