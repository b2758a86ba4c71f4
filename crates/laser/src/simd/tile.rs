//! A rectangle of the table, and the values that it depends on.

use std::ops::Range;

use crate::recurrence::{DEAD_END, Score};

/// A rectangle of cells, counted from zero.
#[derive(Clone, Debug)]
pub(crate) struct Tile {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Tile {
    pub(crate) fn cells(&self) -> u64 {
        self.rows.len() as u64 * self.columns.len() as u64
    }
}

/// All that a tile depends on.
#[derive(Clone, Debug)]
pub(crate) struct Edges {
    /// The value off the top-left corner, then the row above.
    pub top: Vec<Score>,
    /// The column to the left.
    pub left: Vec<Score>,
}

impl Edges {
    /// Those of the whole board.
    pub(crate) fn border(whole: &Tile) -> Self {
        let mut top = vec![DEAD_END; whole.columns.len() + 1];
        top[0] = 0;
        Self { top, left: vec![DEAD_END; whole.rows.len()] }
    }
}
