//! The limits on size that errors quote. `Board` and `Rules` publish them.

pub const BOARD_SIDE: usize = 1 << 16;
pub const BOARD_CELLS: usize = 1 << 28;
pub const GAME_SIDE: usize = 64;
pub const GAME_PIECES: usize = 32;
pub const GAME_PIECE_CELLS: usize = 1024;
