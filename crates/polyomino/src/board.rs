//! A rectangle of points, some of it occupied.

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
        let cells = cells.into_iter().take(Self::MAX_CELLS + 1);
        let mut board = Self {
            width,
            cells: Vec::with_capacity(cells.size_hint().0),
            range: [0; 2],
            occupied: 0,
        };
        for (index, cell) in cells.enumerate() {
            let Some(points) = cell else {
                board.occupied += 1;
                board.cells.push(OCCUPIED);
                continue;
            };
            if !(-Self::MAX_POINTS..=Self::MAX_POINTS).contains(&points) {
                let (row, col) = (index / width.max(1), index % width.max(1));
                return Err(Error::PointsOutOfRange { row, col, points });
            }
            let points = points as i32;
            board.range = [board.range[0].min(points), board.range[1].max(points)];
            board.cells.push(points);
        }
        if board.cells.is_empty() {
            return Err(Error::EmptyBoard);
        }
        check_rectangle(width, board.cells.len())?;
        Ok(board)
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The points in a cell, or `None` if it is occupied.
    ///
    /// # Panics
    ///
    /// If the cell is off the board.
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
