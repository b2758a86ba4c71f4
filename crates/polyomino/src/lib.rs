//! The best placement of a polyomino on a board of points, exactly, and the game built on it.
//!
//! A piece may be turned by quarter turns, never mirrored. It may hang over the edge, provided that
//! some of it lands on the board and none on an occupied cell.
//!
//! ```
//! use thetalab_polyomino::{Board, NoMeter, Options, Piece, Rotation, solve};
//!
//! let board = Board::new(3, [
//!     Some(5), Some(2), Some(4),
//!     Some(3), None,    Some(9),
//!     Some(1), Some(7), Some(8),
//! ])?;
//! let corner = Piece::new(2, [true, true, true, false])?;
//!
//! let best = solve(&board, &corner, &Options::default(), &mut NoMeter)?.best.unwrap();
//! assert_eq!((best.score, best.rotation, best.row, best.col), (24, Rotation::Half, 1, 1));
//! # Ok::<(), thetalab_polyomino::Error>(())
//! ```

mod auto;
mod best_so_far;
mod board;
mod coverage;
mod error;
mod fft;
mod game;
mod generate;
mod instance;
mod limits;
mod naive;
mod piece;
mod placement;
mod planes;
mod runs;
mod tasks;
mod variant;

pub use board::Board;
pub use error::Error;
pub use piece::{Piece, Rotation};
pub use placement::Placement;
pub use thetalab_meter::{Counter, Meter, NoMeter};
pub use variant::{Options, Variant};

use crate::instance::Instance;

/// What thetalab's other crates, tests and benches need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::placement::Obstacle;

    pub mod game {
        pub use crate::game::{
            Budget, Colour, Found, IllegalMove, Move, Position, Rules, example_board,
            example_pieces,
        };
    }

    pub mod generate {
        pub use crate::generate::{board, ragged, staircase};
    }
}

/// An answer, and how it was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The best placement, or `None` if none is legal. Of equal scores, every variant gives the
    /// one with the least rotation, then row, then column.
    pub best: Option<Placement>,
    /// The variant that ran.
    pub variant: Variant,
}

/// Finds the placement of `piece` that covers the most points, on the ambient rayon pool.
///
/// # Errors
///
/// If the piece does not fit the board however it is turned, or the work does not fit the memory
/// limit.
pub fn solve(
    board: &Board,
    piece: &Piece,
    options: &Options,
    meter: &mut impl Meter,
) -> Result<Solution, Error> {
    board.check_fit(piece)?;
    let turns = piece.distinct_turns();
    let instance = Instance { board, turns: &turns, options };
    let variant = auto::admit(&instance)?;
    let best = match variant {
        Variant::Naive => naive::best(&instance, meter),
        Variant::Runs => runs::best(&instance, meter),
        Variant::Fft => fft::best(&instance, meter),
        Variant::Auto => unreachable!("another variant has been picked"),
    };
    Ok(Solution { best, variant })
}
