//! The memo, keyed by the shapes of a position's components.
//!
//! - Idea: no move spans two components, so each may be shifted, turned or flipped on its own.
//!   Moves that leave the same shapes are isomorphic, and only the first of them is tried.
//! - Recurrence: that of `memo`, over multisets of shapes.
//! - Ticks: one a position visited; each key costs Θ(n) more.
//! - Tested: against `plain` and `retrograde`; the keys against counts of polyhexes and polyominoes.

use super::memo::Keying;
use crate::shape::ShapeKey;
use crate::{Board, Coins};

pub(crate) struct Shapes<'a> {
    pub board: &'a Board,
    /// Always on in the solver. Switching it off measures what it saves.
    pub skip_isomorphic_moves: bool,
}

impl Keying for Shapes<'_> {
    type Key = ShapeKey;

    fn key(&mut self, position: Coins) -> ShapeKey {
        self.board.shape_key(position)
    }

    fn skips_isomorphic_moves(&self) -> bool {
        self.skip_isomorphic_moves
    }
}
