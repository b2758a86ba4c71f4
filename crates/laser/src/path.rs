//! Paths, and the referee that scores one by the rules alone.

use std::fmt::{self, Write};

use crate::Board;
use crate::board::Cell;

/// One move of the deflector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// `L`: one column to the left.
    Left,
    /// `U`: one row up.
    Up,
    /// `D`: both at once.
    Diagonal,
}

impl Step {
    /// `L`, `U` or `D`.
    pub(crate) fn letter(self) -> char {
        match self {
            Self::Left => 'L',
            Self::Up => 'U',
            Self::Diagonal => 'D',
        }
    }

    /// The cell that this step leads to, unless it leaves the board.
    #[inline]
    pub(crate) fn from(self, cell: Cell) -> Option<Cell> {
        Some(Cell {
            row: cell.row.checked_sub(usize::from(self != Self::Left))?,
            column: cell.column.checked_sub(usize::from(self != Self::Up))?,
        })
    }
}

/// The steps from the bottom-right cell to the top-left one. It prints as letters: `LDUD`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Path(Vec<Step>);

/// The rule that a path breaks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalPath {
    /// It steps off the board from this cell.
    #[error("the path leaves the board at {0}")]
    LeavesBoard(Cell),
    /// It stays in the row or column of the pieces collected in this cell.
    #[error("the path does not leave the match at {0} diagonally")]
    StaysAfterMatch(Cell),
    /// It ends in this cell, which is not the top-left one.
    #[error("the path stops short at {0}")]
    StopsShort(Cell),
}

impl Path {
    /// The steps, in the order in which they are taken.
    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    /// The cells that the deflector stands in, the first and last included, while it is on `board`.
    #[doc(hidden)]
    pub fn cells(&self, board: &Board) -> impl Iterator<Item = Cell> {
        let mut steps = self.0.iter();
        std::iter::successors(Some(board.start()), move |&cell| steps.next()?.from(cell))
    }

    /// Plays the path on `board`, and returns the points that it collects.
    #[doc(hidden)]
    pub fn score(&self, board: &Board) -> Result<u32, IllegalPath> {
        let (mut cell, mut score) = (board.start(), 0);
        for &step in &self.0 {
            if let Some(points) = board.points_at(cell) {
                if step != Step::Diagonal {
                    return Err(IllegalPath::StaysAfterMatch(cell));
                }
                score += points;
            }
            cell = step.from(cell).ok_or(IllegalPath::LeavesBoard(cell))?;
        }
        match cell {
            Cell { row: 0, column: 0 } => Ok(score + board.points_at(cell).unwrap_or(0)),
            _ => Err(IllegalPath::StopsShort(cell)),
        }
    }
}

impl From<Vec<Step>> for Path {
    fn from(steps: Vec<Step>) -> Self {
        Self(steps)
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|step| f.write_char(step.letter()))
    }
}

/// The best that a board allows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The most points that a path collects.
    pub score: u32,
    /// A path that collects them, unless [`score_only`](crate::Options::score_only) was set.
    pub path: Option<Path>,
}
