//! What every variant is given, and what it expects to spend.

use crate::piece::Turned;
use crate::{Board, Options, Piece};

/// What every variant is given.
pub(crate) struct Instance<'a> {
    pub board: &'a Board,
    /// The piece in each of its 1, 2 or 4 different rotations, in clockwise order.
    pub turns: &'a [Turned],
    pub options: &'a Options,
}

impl Instance<'_> {
    pub(crate) fn piece(&self) -> &Piece {
        &self.turns[0].piece
    }
}

/// What a variant expects to spend on an instance.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    pub nanoseconds: f64,
    pub bytes: u64,
}
