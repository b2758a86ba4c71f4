//! Solvers and players for take-a-line coin games on triangle, square and TacTix boards.
//!
//! A move takes one or more coins that lie next to each other in a straight line. The [`Rule`]
//! says whether taking the last coin loses or wins.
//!
//! ```
//! use thetalab_coin_games::{Board, NoMeter, Options, Question, Rule, Variant, solve};
//!
//! let board: Board = "triangle:3".parse()?;
//! let position = board.parse_position("o/o./ooo")?;
//! let question = Question::new(&board, position, Rule::LastLoses);
//! let solution = solve(Variant::Auto, &question, &Options::default(), &mut NoMeter)?;
//! assert!(solution.wins);
//! // Taking coins 2 and 5 leaves three single coins, and the last falls to the opponent.
//! assert_eq!(solution.winning_moves[0].to_string(), "2 5");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod auto;
mod board;
mod book;
mod coins;
mod error;
pub mod folk;
mod hash;
mod notation;
mod options;
mod players;
mod question;
mod retrograde;
mod rule;
mod scoring;
mod search;
mod shape;
mod solve;
#[cfg(test)]
mod testing;
mod variant;

pub use board::Board;
pub use coins::Coins;
pub use error::{ParseError, SolveError};
pub use options::Options;
pub use question::Question;
pub use rule::Rule;
pub use solve::{Solution, solve};
pub use thetalab_meter::{Counter, Meter, NoMeter};
pub use variant::Variant;

/// What thetalab's other crates, tests and benches need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::board::{Grid, Moves};
    pub use crate::book::{Book, BookError};
    pub use crate::options::Progress;
    pub use crate::retrograde::Table;
    pub use crate::scoring::{Game, Margins, Preset, Scoring, ScoringError};
    pub use crate::search::{SHORTLIST_HITS, SHORTLIST_TRIES, Stored};

    pub mod players {
        pub use crate::players::{
            Budget, Decision, Forecast, Oracle, Player, Rng, Roster, Strategy, look_ahead,
        };
    }
}
