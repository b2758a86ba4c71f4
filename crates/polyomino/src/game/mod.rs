//! The two-player game.
//!
//! Red and green hold the same set of pieces. Red starts, and they take turns to place any piece
//! that they still hold, scoring the points under it. The game ends when both have run out, or as
//! soon as the player to move has no legal placement. The higher total wins.
//!
//! ```
//! use thetalab_polyomino::internal::game::{Budget, Rules, example_board, example_pieces};
//!
//! let rules = Rules::new(example_board(), example_pieces())?;
//! let mut position = rules.start();
//! while let Some(found) = rules.search(&position, Budget::nodes(1000)) {
//!     position = rules.after(&position, found.best);
//! }
//! assert_eq!(position.moves().len(), 2 * rules.pieces().len());
//! # Ok::<(), thetalab_polyomino::Error>(())
//! ```

mod example;
mod rules;
mod search;

pub use example::{example_board, example_pieces};
pub use rules::{Colour, IllegalMove, Move, Position, Rules};
pub use search::{Budget, Found};
