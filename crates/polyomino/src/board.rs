//! A rectangle of points, some of it occupied.

use fearless_simd::{Level, dispatch};

use crate::{Error, limits};

/// Stands for an occupied cell among the points.
pub(crate) const OCCUPIED: i32 = i32::MIN;

/// A rectangle of cells, each occupied or holding a whole number of points.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    width: usize,
    cells: Vec<i32>,
    /// The least and greatest points, widened to include 0, which is what lies off the board.
    pub(crate) range: [i32; 2],
    pub(crate) occupied: usize,
}

impl Board {
    /// The most points in a cell, of either sign.
    pub const MAX_POINTS: i64 = 1_000_000_000;
    /// An occupied cell, to [`Board::from_points`].
    #[doc(hidden)]
    pub const OCCUPIED: i32 = OCCUPIED;
    /// The most rows, and the most columns: 65536.
    pub const MAX_SIDE: usize = limits::BOARD_SIDE;
    /// The most cells, 16384 x 16384. With this many, any score still fits in 59 bits.
    pub const MAX_CELLS: usize = limits::BOARD_CELLS;

    /// A board from its cells in reading order, `None` for an occupied one.
    ///
    /// # Errors
    ///
    /// If the cells do not fill a rectangle, or pass one of the limits above.
    pub fn new(width: usize, cells: impl IntoIterator<Item = Option<i64>>) -> Result<Self, Error> {
        let given = cells.into_iter().take(Self::MAX_CELLS + 1);
        let mut cells = Vec::with_capacity(given.size_hint().0);
        for (index, cell) in given.enumerate() {
            cells.push(cell.map_or(Ok(OCCUPIED), |points| checked(points, index, width))?);
        }
        Self::from_points(width, cells)
    }

    /// The same without a copy, from points in which [`Board::OCCUPIED`] marks an occupied cell.
    ///
    /// # Errors
    ///
    /// As [`Board::new`].
    #[doc(hidden)]
    pub fn from_points(width: usize, cells: Vec<i32>) -> Result<Self, Error> {
        let (range, occupied) = dispatch!(Level::new(), _ => range_and_occupied(&cells));
        if range.iter().any(|&points| i64::from(points).abs() > Self::MAX_POINTS) {
            for (index, &points) in cells.iter().enumerate().filter(|it| *it.1 != OCCUPIED) {
                checked(points.into(), index, width)?;
            }
        }
        if cells.is_empty() {
            return Err(Error::EmptyBoard);
        }
        check_rectangle(width, cells.len())?;
        Ok(Self { width, cells, range, occupied })
    }

    /// The number of rows.
    #[doc(hidden)]
    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// The number of columns.
    #[doc(hidden)]
    pub fn width(&self) -> usize {
        self.width
    }

    /// The points in a cell, or `None` if it is occupied.
    ///
    /// # Panics
    ///
    /// If the cell is off the board.
    #[doc(hidden)]
    #[inline]
    pub fn get(&self, row: usize, col: usize) -> Option<i64> {
        let cell = self.row(row)[col];
        (cell != OCCUPIED).then_some(cell.into())
    }

    #[inline]
    pub(crate) fn row(&self, row: usize) -> &[i32] {
        &self.cells[row * self.width..][..self.width]
    }
}

/// The points of the cell at this place in reading order, if they are within the limit.
#[inline]
fn checked(points: i64, index: usize, width: usize) -> Result<i32, Error> {
    if points.unsigned_abs() <= Board::MAX_POINTS as u64 {
        return Ok(points as i32);
    }
    let (row, col) = (index / width.max(1), index % width.max(1));
    Err(Error::PointsOutOfRange { row, col, points })
}

#[inline(always)]
fn range_and_occupied(cells: &[i32]) -> ([i32; 2], usize) {
    let (mut below_least, mut greatest) = (-1, 0);
    for &cell in cells {
        // Wrapping round takes an occupied cell, the least of all numbers, out of the minimum.
        (below_least, greatest) = (cell.wrapping_sub(1).min(below_least), cell.max(greatest));
    }
    ([below_least + 1, greatest], cells.iter().filter(|&&cell| cell == OCCUPIED).count())
}

/// Checks that so many cells make whole rows, within the limits on size.
pub(crate) fn check_rectangle(width: usize, cells: usize) -> Result<(), Error> {
    if cells > Board::MAX_CELLS || width > Board::MAX_SIDE {
        Err(Error::TooLarge)
    } else if width == 0 || !cells.is_multiple_of(width) {
        Err(Error::Ragged { cells, width })
    } else if cells / width > Board::MAX_SIDE {
        Err(Error::TooLarge)
    } else {
        Ok(())
    }
}
