//! Who wins a game of two piles of rocks, from plain recursion to a proved pattern.
//!
//! A [`Game`] is any finite set of [`Move`]s and a [`Rule`] for its end. [`solve`] says whether the
//! player to move wins from given [`Piles`], and by which moves. For many games it finds a
//! repeating [`Pattern`] and proves it, and then piles of any size are answered at once.
//!
//! ```
//! use thetalab_rocks::{Game, Move, NoMeter, Options, Outcome, Piles, Rule, solve};
//!
//! // Take one or two rocks from either pile.
//! let game = Game::new([Move(1, 0), Move(2, 0), Move(0, 1), Move(0, 2)], Rule::LastWins)?;
//! let solution = solve(&game, Piles(10u64.pow(18), 0), &Options::default(), &mut NoMeter)?;
//! assert_eq!(solution.outcome, Outcome::Win);
//! assert_eq!(solution.winning_moves, [Move(1, 0)]);
//! assert_eq!(solution.pattern.unwrap().cycles().map(|cycle| cycle.period), [3, 3]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bit_parallel;
mod cost;
mod game;
mod memo;
mod parity;
mod periodic;
#[cfg(all(debug_assertions, not(test)))]
mod precompiled;
mod recursive;
mod row;
mod solve;
mod table;

pub use game::{Game, GameError, Move, Outcome, Piles, Rule};
pub use periodic::{Cycle, Pattern};
pub use solve::{Options, Solution, SolveError, Variant, solve};
pub use thetalab_meter::{Counter, Meter, NoMeter};

/// What thetalab's other crates, tests and benches need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::solve::tabulate;
    pub use crate::table::Table;
}
