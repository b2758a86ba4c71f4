//! Where a piece lies, and the rules that say whether it may.

use std::cmp::Reverse;
use std::ops::Range;

use crate::{Board, Error, Piece, Rotation};

/// A legal place for a piece, and the points that it covers there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    /// The sum of the covered cells.
    pub score: i64,
    /// How the piece is turned.
    pub rotation: Rotation,
    /// The top row of the turned piece's bounding box, from 0; negative above the board.
    pub row: i64,
    /// The left column of that box, from 0; negative to the left of the board.
    pub col: i64,
}

impl Placement {
    /// Greater for the better placement: the higher score, then the earlier place.
    pub(crate) fn rank(&self) -> impl Ord + use<> {
        (self.score, Reverse((self.rotation, self.row, self.col)))
    }
}

/// Why a piece may not lie somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Obstacle {
    /// It would cover an occupied cell.
    #[error("it would cover the occupied cell at row {row}, column {col}")]
    Occupied {
        /// That cell's row.
        row: usize,
        /// That cell's column.
        col: usize,
    },
    /// It would miss the board.
    #[error("none of it would land on the board")]
    OffBoard,
}

impl Board {
    /// Whether a piece's bounding box fits the board, one way round or the other.
    #[doc(hidden)]
    pub fn fits(&self, piece: &Piece) -> bool {
        let fits = |height, width| height <= self.height() && width <= self.width();
        fits(piece.height(), piece.width()) || fits(piece.width(), piece.height())
    }

    pub(crate) fn check_fit(&self, piece: &Piece) -> Result<(), Error> {
        self.fits(piece).then_some(()).ok_or(Error::PieceTooLarge {
            piece: (piece.height(), piece.width()),
            board: (self.height(), self.width()),
        })
    }

    /// The cells of the board under an already turned piece whose bounding box starts at `row`
    /// and `col`.
    pub(crate) fn cells_under(
        &self,
        turned: &Piece,
        row: i64,
        col: i64,
    ) -> impl Iterator<Item = (usize, usize)> {
        let shift = |cell: usize, by: i64, side: usize| {
            usize::try_from(by.checked_add(cell as i64)?).ok().filter(|&moved| moved < side)
        };
        let (height, width) = (self.height(), self.width());
        turned.cells().filter_map(move |(r, c)| shift(r, row, height).zip(shift(c, col, width)))
    }

    /// The points under such a piece.
    ///
    /// # Errors
    ///
    /// If it may not lie there.
    #[doc(hidden)]
    pub fn score(&self, turned: &Piece, row: i64, col: i64) -> Result<i64, Obstacle> {
        let mut total = None;
        for (row, col) in self.cells_under(turned, row, col) {
            *total.get_or_insert(0) += self.get(row, col).ok_or(Obstacle::Occupied { row, col })?;
        }
        total.ok_or(Obstacle::OffBoard)
    }

    /// The rows and the columns from which a turned piece's bounding box touches the board.
    pub(crate) fn offsets(&self, turned: &Piece) -> (Range<i64>, Range<i64>) {
        let along = |piece: usize, board: usize| 1 - piece as i64..board as i64;
        (along(turned.height(), self.height()), along(turned.width(), self.width()))
    }

    /// How many rows and columns of such offsets there are.
    pub(crate) fn offset_counts(&self, turned: &Piece) -> (usize, usize) {
        (self.height() + turned.height() - 1, self.width() + turned.width() - 1)
    }
}
