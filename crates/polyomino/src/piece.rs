//! Polyominoes and their quarter turns.

use std::fmt;
use std::ops::Range;

use crate::board::check_rectangle;
use crate::{Board, Error};

/// A clockwise turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rotation {
    /// 0°.
    None,
    /// 90°.
    Quarter,
    /// 180°.
    Half,
    /// 270°.
    ThreeQuarters,
}

impl Rotation {
    /// All four, in clockwise order.
    #[doc(hidden)]
    pub const ALL: [Self; 4] = [Self::None, Self::Quarter, Self::Half, Self::ThreeQuarters];

    /// 0, 90, 180 or 270.
    #[doc(hidden)]
    pub fn degrees(self) -> u32 {
        90 * self as u32
    }
}

/// An edge-connected set of cells. Its `Display` is rows of `#` and `.`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    height: usize,
    width: usize,
    size: usize,
    /// The bounding box in reading order.
    grid: Vec<bool>,
}

/// A piece after a turn.
pub(crate) struct Turned {
    pub rotation: Rotation,
    pub piece: Piece,
}

impl Piece {
    /// A piece from a grid in reading order, `true` for its cells. Empty margins are cut off.
    ///
    /// # Errors
    ///
    /// If the grid is no rectangle or larger than any board, or its cells are none or not connected.
    pub fn new(width: usize, grid: impl IntoIterator<Item = bool>) -> Result<Self, Error> {
        let grid: Vec<bool> = grid.into_iter().take(Board::MAX_CELLS + 1).collect();
        let size = grid.iter().filter(|&&cell| cell).count();
        if size == 0 {
            return Err(Error::EmptyPiece);
        }
        check_rectangle(width, grid.len())?;
        let drawn = Self { height: grid.len() / width, width, size, grid };
        match drawn.stray_cell() {
            Some((row, col)) => Err(Error::Disconnected { row, col }),
            None => Ok(drawn.trimmed()),
        }
    }

    /// The rows of its bounding box.
    #[doc(hidden)]
    pub fn height(&self) -> usize {
        self.height
    }

    /// The columns of its bounding box.
    #[doc(hidden)]
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of its cells.
    #[doc(hidden)]
    pub fn size(&self) -> usize {
        self.size
    }

    /// The row and column of each cell within the bounding box, in reading order.
    #[doc(hidden)]
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.height).flat_map(move |row| self.runs(row).flatten().map(move |col| (row, col)))
    }

    /// The piece after a turn.
    #[doc(hidden)]
    pub fn turned(&self, rotation: Rotation) -> Self {
        match rotation {
            Rotation::None => self.clone(),
            Rotation::Quarter => self.quarter_turned(),
            Rotation::Half => Self { grid: self.grid.iter().rev().copied().collect(), ..*self },
            Rotation::ThreeQuarters => self.quarter_turned().turned(Rotation::Half),
        }
    }

    /// The 1, 2 or 4 rotations that differ.
    pub(crate) fn distinct_turns(&self) -> Vec<Turned> {
        let (quarter, half) = (self.quarter_turned(), self.turned(Rotation::Half));
        let pieces = if quarter == *self {
            vec![quarter]
        } else if half == *self {
            vec![half, quarter]
        } else {
            let three_quarters = quarter.turned(Rotation::Half);
            vec![self.clone(), quarter, half, three_quarters]
        };
        Rotation::ALL
            .into_iter()
            .zip(pieces)
            .map(|(rotation, piece)| Turned { rotation, piece })
            .collect()
    }

    #[inline]
    pub(crate) fn row(&self, row: usize) -> &[bool] {
        &self.grid[row * self.width..][..self.width]
    }

    /// The columns of each unbroken stretch of cells in a row.
    pub(crate) fn runs(&self, row: usize) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        self.row(row).chunk_by(|a, b| a == b).filter_map(move |stretch| {
            end += stretch.len();
            stretch[0].then(|| end - stretch.len()..end)
        })
    }

    /// The runs in all rows together.
    pub(crate) fn run_count(&self) -> usize {
        let starts = |row: &[bool]| {
            let later = row.iter().zip(&row[1..]).map(|(&before, &cell)| u32::from(!before & cell));
            usize::from(row[0]) + later.sum::<u32>() as usize
        };
        self.grid.chunks(self.width).map(starts).sum()
    }

    fn quarter_turned(&self) -> Self {
        /// Few enough rows to stay cached even when their addresses collide.
        const BAND: usize = 8;
        let mut grid = vec![false; self.grid.len()];
        for start in (0..self.height).step_by(BAND) {
            let rows = BAND.min(self.height - start);
            let sources: [&[bool]; BAND] =
                std::array::from_fn(|i| self.row((self.height - 1 - start).saturating_sub(i)));
            for (col, turned_row) in grid.chunks_exact_mut(self.height).enumerate() {
                for (cell, source) in turned_row[start..start + rows].iter_mut().zip(sources) {
                    *cell = source[col];
                }
            }
        }
        Self { height: self.width, width: self.height, size: self.size, grid }
    }

    /// The first cell that a flood from the piece's first cell does not reach.
    fn stray_cell(&self) -> Option<(usize, usize)> {
        let mut dry = self.grid.clone();
        let first = dry.iter().position(|&cell| cell)?;
        dry[first] = false;
        // Breadth first, so that the queue holds a front and not most of the piece.
        let mut front =
            std::collections::VecDeque::from([(first / self.width, first % self.width)]);
        while let Some((row, col)) = front.pop_front() {
            let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
            for (row, col) in [(up, col), (row + 1, col), (row, left), (row, col + 1)] {
                if row < self.height && col < self.width && dry[row * self.width + col] {
                    dry[row * self.width + col] = false;
                    front.push_back((row, col));
                }
            }
        }
        dry.iter().position(|&cell| cell).map(|index| (index / self.width, index % self.width))
    }

    fn trimmed(self) -> Self {
        let (mut top, mut bottom, mut left, mut right) = (usize::MAX, 0, usize::MAX, 0);
        for row in 0..self.height {
            for run in self.runs(row) {
                (top, bottom) = (top.min(row), row + 1);
                (left, right) = (left.min(run.start), right.max(run.end));
            }
        }
        let grid = (top..bottom).flat_map(|row| &self.row(row)[left..right]).copied().collect();
        Self { height: bottom - top, width: right - left, size: self.size, grid }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.grid.chunks(self.width).try_for_each(|row| {
            writeln!(
                f,
                "{}",
                row.iter().map(|&cell| if cell { '#' } else { '.' }).collect::<String>()
            )
        })
    }
}
