//! The best path through the laser game, from plain recursion to SIMD in linear space.
//!
//! A [`Board`] has a generator left of each row and a receptor above each column, each with a
//! colour and some points. A deflector goes from the bottom-right cell to the top-left one by
//! [`Step`]s left, up or diagonally. Wherever the row's and the column's colours match it **must**
//! collect both pieces' points, and must then leave diagonally. [`solve`] finds a path with the
//! most points.
//!
//! ```
//! use thetalab_laser::{Board, Color::*, NoMeter, Options, Piece, solve};
//!
//! let generators = vec![Piece::new(Red, 9)?, Piece::new(Green, 1)?];
//! let receptors = vec![Piece::new(Green, 2)?, Piece::new(Red, 3)?];
//! let board = Board::new(generators, receptors)?;
//!
//! // Either match would be a dead end, so the only path is the diagonal, for no points.
//! let best = solve(&board, &Options::default(), &mut NoMeter)?.expect("a square has a path");
//! assert_eq!((best.score, best.path.unwrap().to_string()), (0, "D".to_owned()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod hirschberg;
mod path;
mod recurrence;
mod recursive;
mod simd;
mod solve;
mod strips;
mod table;

pub use board::{Board, BoardError, Color, Piece};
pub use path::{Path, Solution, Step};
pub use solve::{Options, SolveError, Variant, solve};
pub use thetalab_meter::{Counter, Meter, NoMeter};

/// What thetalab's other crates, tests and benches need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::board::Cell;
    pub use crate::path::IllegalPath;
}
