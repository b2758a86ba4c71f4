//! Why an input is refused.

use crate::Variant;
use crate::limits::{BOARD_CELLS, BOARD_SIDE, GAME_PIECE_CELLS, GAME_PIECES, GAME_SIDE};

/// Why a board, a piece or a request was refused. Rows and columns count from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum Error {
    /// A board with no cells.
    #[error("the board has no cells")]
    EmptyBoard,
    /// A piece with no cells.
    #[error("the piece is empty; it needs at least one cell")]
    EmptyPiece,
    /// Cells that do not make whole rows.
    #[error("{cells} cells do not make whole rows of {width}")]
    Ragged { cells: usize, width: usize },
    /// A grid past [`Board::MAX_SIDE`](crate::Board::MAX_SIDE) or [`Board::MAX_CELLS`](crate::Board::MAX_CELLS).
    #[error(
        "a board or piece may have at most {BOARD_SIDE} rows or columns, and {BOARD_CELLS} cells"
    )]
    TooLarge,
    /// A cell past [`Board::MAX_POINTS`](crate::Board::MAX_POINTS).
    #[error("row {row}, column {col} holds {points}, but a cell must lie within ±10^9")]
    PointsOutOfRange { row: usize, col: usize, points: i64 },
    /// A piece in several parts.
    #[error(
        "the piece is not connected: its cell at row {row}, column {col} (from 0) is cut off from \
         the first; cells must join by edges, not corners"
    )]
    Disconnected { row: usize, col: usize },
    /// A piece whose bounding box fits the board neither way round.
    #[error(
        "the piece ({} x {}) is larger than the board ({} x {}), however it is turned",
        piece.0, piece.1, board.0, board.1
    )]
    PieceTooLarge { piece: (usize, usize), board: (usize, usize) },
    /// Work that would not fit the memory limit.
    #[error("{variant} needs {needed} bytes of memory, but the limit is {limit}")]
    OutOfMemory { variant: Variant, needed: u64, limit: u64, would_fit: Option<Variant> },
    /// A game with no pieces.
    #[error("a game needs at least one piece")]
    NoPieces,
    /// A two-player game whose board or set of pieces is too large.
    #[error(
        "a game's board may be at most {GAME_SIDE} x {GAME_SIDE}, and its set at most \
         {GAME_PIECES} pieces with {GAME_PIECE_CELLS} cells in all"
    )]
    GameTooLarge,
}
