//! Two-player games in general: a person against a player in the terminal, and seeded tournaments.
//!
//! Describe the rules as a [`Game`] and each strategy as a [`Player`]. A [`Tournament`] then plays
//! every pair of strategies; with a [`Notation`] as well, a [`Session`] plays a person.
//!
//! ```
//! use thetalab_arena::{Choice, Ending, Entrant, Game, Outcome, Random, Tournament, Turn};
//!
//! /// Take one or two of ten sticks; whoever takes the last wins.
//! struct Sticks;
//!
//! impl Game for Sticks {
//!     type Position = usize;
//!     type Move = usize;
//!
//!     fn start(&self) -> usize { 10 }
//!     fn moves(&self, left: &usize) -> Vec<usize> { (1..=2.min(*left)).collect() }
//!     fn after(&self, left: &usize, taken: &usize) -> usize { left - taken }
//!     fn ending(&self, _: &usize, _lead: i64) -> Ending { Outcome::Loss.into() }
//!     fn remaining(&self, left: &usize) -> usize { *left }
//! }
//!
//! let thirds = |turn: Turn<'_, Sticks>| Choice::of((turn.position % 3).max(1));
//! let mut entrants = [Entrant::new("thirds", thirds), Entrant::new("random", Random)];
//! let summary = Tournament::new(&Sticks).games(40).seed(1).run(&mut entrants)?;
//! assert!(summary.players[0].wins > summary.players[1].wins);
//! # Ok::<(), thetalab_arena::TournamentError>(())
//! ```

mod game;
mod player;
mod session;
mod tournament;

pub use game::{Ending, Game, Notation, Outcome, Seat};
pub use player::{Choice, Player, Random, Turn};
pub use session::{Parting, Session};
pub use tournament::{
    Entrant, Estimate, GameRecord, MoveRecord, Pairing, Standing, Summary, Tournament,
    TournamentError,
};

/// What thetalab's other crates, tests and benches need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::game::State;
}
