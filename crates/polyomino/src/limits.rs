//! The limits on size that errors quote. `Board` and `Rules` publish them.

pub(crate) const BOARD_SIDE: usize = 1 << 16;
pub(crate) const BOARD_CELLS: usize = 1 << 28;
pub(crate) const GAME_SIDE: usize = 64;
pub(crate) const GAME_PIECES: usize = 32;
pub(crate) const GAME_PIECE_CELLS: usize = 1024;
