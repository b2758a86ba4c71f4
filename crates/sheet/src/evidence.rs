//! Deciding between decimal points and decimal commas.

use crate::number::Written;
use crate::{Cause, Cell, DecimalMark, Error};

impl DecimalMark {
    /// The mark of some numbers that come from no sheet, such as the value of a flag.
    ///
    /// # Errors
    /// If one is like `1,200` and no other settles it.
    #[doc(hidden)]
    pub fn of<'a>(cells: impl IntoIterator<Item = Cell<'a>>) -> Result<Self, Error> {
        Evidence::among(cells).decide(false)
    }
}

/// What some cells say about their decimal mark.
pub(crate) enum Evidence<'a> {
    /// A number can be read only with this mark.
    Shows(DecimalMark),
    /// This number can be read with either, to different values.
    Unclear(Cell<'a>),
    /// The mark makes no difference.
    Indifferent,
}

impl<'a> Evidence<'a> {
    /// Stops at the first cell that settles it; reading the others then finds any that disagree.
    pub(crate) fn among(cells: impl IntoIterator<Item = Cell<'a>>) -> Self {
        let mut unclear: Option<Cell<'a>> = None;
        let has_mark = |cell: &Cell| cell.text().bytes().any(|byte| matches!(byte, b'.' | b','));
        for cell in cells.into_iter().filter(has_mark) {
            let Some(written) = Written::parse(cell.text()) else { continue };
            // Neither `1. Quarter` nor `3, Main Street` is a witness.
            if !written.body.contains(['.', ',']) || written.body.ends_with(['.', ',']) {
                continue;
            }
            let fits = |mark| written.read(mark).is_some();
            match (fits(DecimalMark::Point), fits(DecimalMark::Comma)) {
                (true, false) => return Self::Shows(DecimalMark::Point),
                (false, true) => return Self::Shows(DecimalMark::Comma),
                (true, true) if unclear.is_none_or(|first| !first.text().contains(',')) => {
                    unclear = unclear.filter(|_| !cell.text().contains(',')).or(Some(cell));
                }
                _ => {}
            }
        }
        unclear.map_or(Self::Indifferent, Self::Unclear)
    }

    pub(crate) fn decide(self, doubt_points: bool) -> Result<DecimalMark, Error> {
        match self {
            Self::Shows(mark) => Ok(mark),
            Self::Unclear(cell) if doubt_points || cell.text().contains(',') => {
                let body = Written::parse(cell.text()).map_or("", |written| written.body);
                // A fourth decimal place cannot be taken for a group of thousands.
                let (whole, fraction) = (body.replace(['.', ','], ""), format!("{body}0"));
                Err(cell.fault(Cause::Ambiguous(whole, fraction)))
            }
            _ => Ok(DecimalMark::Point),
        }
    }
}
