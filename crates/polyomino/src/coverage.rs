//! Which offsets put at least one cell of a piece on the board.
//!
//! That is the piece's correlation with a rectangle of ones. Only whether it is zero matters, and
//! the piece's outline decides that, with no transform.

use crate::{Board, Piece};

pub(crate) struct Coverage {
    board_height: i64,
    board_width: i64,
    piece_height: i64,
    piece_width: i64,
    /// The first and last cell of each row of the piece if it is no wider than the board, and
    /// otherwise of each column. It is then no taller, since it fits the board one way round.
    outline: Vec<[i64; 2]>,
}

impl Coverage {
    pub(crate) fn new(board: &Board, turned: &Piece) -> Self {
        let by_rows = turned.width() <= board.width();
        let lines = if by_rows { turned.height() } else { turned.width() };
        let mut outline = vec![[i64::MAX, i64::MIN]; lines];
        let mut include = |line: usize, cell: usize| {
            let [first, last] = outline[line];
            outline[line] = [first.min(cell as i64), last.max(cell as i64)];
        };
        for row in 0..turned.height() {
            for run in turned.runs(row) {
                if by_rows {
                    include(row, run.start);
                    include(row, run.end - 1);
                } else {
                    run.for_each(|col| include(col, row));
                }
            }
        }
        Self {
            board_height: board.height() as i64,
            board_width: board.width() as i64,
            piece_height: turned.height() as i64,
            piece_width: turned.width() as i64,
            outline,
        }
    }

    /// The ranges of columns, in order, from which the piece lands when its top is at `row`.
    pub(crate) fn columns(&self, row: i64) -> Vec<std::ops::Range<i64>> {
        // The piece's rows that are level with the board.
        let (top, bottom) = ((-row).max(0), (self.board_height - row).min(self.piece_height));
        let landing = |first: i64, last: i64| -last..self.board_width - first;
        if self.piece_width <= self.board_width {
            // The board cannot slip between two cells of a row.
            let level = &self.outline[top as usize..bottom as usize];
            let ends = level.iter().copied().reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
            return ends.map(|[first, last]| landing(first, last)).into_iter().collect();
        }
        // The board cannot slip between two cells of a column.
        let mut ranges: Vec<std::ops::Range<i64>> = Vec::new();
        for (col, &[first, last]) in self.outline.iter().enumerate().rev() {
            if first < bottom && last >= top {
                let range = landing(col as i64, col as i64);
                match ranges.last_mut() {
                    Some(previous) if previous.end >= range.start => previous.end = range.end,
                    _ => ranges.push(range),
                }
            }
        }
        ranges
    }
}
