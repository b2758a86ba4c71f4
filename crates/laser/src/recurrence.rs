//! The recurrence that the tabulating variants share, and the walk back through its values.
//!
//! Number the rows and columns from 1, and let `B(i,j)` be the most points on a path from cell
//! `(i,j)` to the top-left one:
//!
//! ```text
//! B(i,j) = B(i-1,j-1) + both pieces' points           if the colours match
//! B(i,j) = max(B(i-1,j-1), B(i-1,j), B(i,j-1))        otherwise
//! ```
//!
//! Row 0 and column 0 are a border of dead ends, but for `B(0,0) = 0`: a path ends by stepping
//! diagonally out of the top-left cell.

use crate::{Board, Meter, Path, Piece, Step};

/// A value of `B`. Every negative one means that there is no path.
pub(crate) type Score = i32;

/// No path. The points added to it along a diagonal never lift it to zero, so it needs no test.
pub(crate) const DEAD_END: Score = Score::MIN;
const _: () = assert!(Board::MAX_SIDE * 2 * Piece::MAX_POINTS as usize <= Score::MAX as usize);

/// The points that a value stands for, if it has a path.
pub(crate) fn points(score: Score) -> Option<u32> {
    score.try_into().ok()
}

/// Sets `row` to `B(0, ·)`.
pub(crate) fn reset_to_border(row: &mut [Score]) {
    row.fill(DEAD_END);
    row[0] = 0;
}

/// Turns `row` from `B(i-1, ·)` into `B(i, ·)`, where `generator` is that of row `i`.
#[inline]
pub(crate) fn advance(
    row: &mut [Score],
    generator: Piece,
    receptors: &[Piece],
    meter: &mut impl Meter,
) {
    let mut diagonal = std::mem::replace(&mut row[0], DEAD_END);
    let mut left = DEAD_END;
    for (cell, &receptor) in row[1..].iter_mut().zip(receptors) {
        let up = *cell;
        // Random colours defeat the branch predictor, so both cases are worked out.
        let gain = generator.gain(receptor);
        let (collected, free) = (diagonal + gain.unwrap_or(0), diagonal.max(up).max(left));
        *cell = std::hint::select_unpredictable(gain.is_some(), collected, free);
        (left, diagonal) = (*cell, up);
    }
    meter.add(receptors.len() as u64);
}

/// Sets `row` to the last row of `B` for a board of these pieces, holding no other.
pub(crate) fn last_row(
    row: &mut [Score],
    generators: &[Piece],
    receptors: &[Piece],
    meter: &mut impl Meter,
) {
    reset_to_border(row);
    for &generator in generators {
        advance(row, generator, receptors, meter);
    }
}

/// Given a row of `B` at the start of `rows`, writes one more row after it for each generator.
pub(crate) fn fill_below(
    rows: &mut [Score],
    generators: &[Piece],
    receptors: &[Piece],
    meter: &mut impl Meter,
) {
    let width = receptors.len() + 1;
    for (index, &generator) in generators.iter().enumerate() {
        let start = (index + 1) * width;
        rows.copy_within(start - width..start, start);
        advance(&mut rows[start..start + width], generator, receptors, meter);
    }
}

/// A best path, walked from the bottom-right cell as the values of `B` become known.
pub(crate) struct Walk<'a> {
    board: &'a Board,
    /// Where the deflector stands, numbered as in `B`.
    pub row: usize,
    pub column: usize,
    steps: Vec<Step>,
}

impl<'a> Walk<'a> {
    /// The board must have a path.
    pub(crate) fn new(board: &'a Board) -> Self {
        let (row, column) = (board.rows(), board.columns());
        Self { board, row, column, steps: Vec::with_capacity(row + column) }
    }

    /// Walks on until the deflector reaches row `top` or column `left`. `value(i, j)` must be
    /// `B(top + i, left + j)` for the cells from there to the deflector.
    pub(crate) fn cross(&mut self, top: usize, left: usize, value: impl Fn(usize, usize) -> Score) {
        while self.row > top && self.column > left {
            let (i, j) = (self.row - top, self.column - left);
            let generator = self.board.generators()[self.row - 1];
            let is_match = generator.gain(self.board.receptors()[self.column - 1]).is_some();
            let step = if is_match || value(i, j) == value(i - 1, j - 1) {
                Step::Diagonal
            } else if value(i, j) == value(i - 1, j) {
                Step::Up
            } else {
                Step::Left
            };
            self.row -= usize::from(step != Step::Left);
            self.column -= usize::from(step != Step::Up);
            self.steps.push(step);
        }
    }

    /// The whole path, once the walk has reached `(0,0)`.
    pub(crate) fn into_path(mut self) -> Path {
        debug_assert_eq!((self.row, self.column), (0, 0));
        // The step out of the top-left cell is the recurrence's, not the game's.
        self.steps.pop();
        self.steps.into()
    }
}
