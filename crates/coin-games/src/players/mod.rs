//! Strategies for playing a [`Game`], from random to perfect, one a file.
//!
//! `blocks` and `divide` follow [folk claims](crate::folk) that are false, and make the mistakes
//! that follow from them. Where a strategy leaves a choice, a player takes the move that scores
//! most, and draws lots among equals.
//!
//! ```
//! use thetalab_coin_games::internal::Game;
//! use thetalab_coin_games::internal::players::{Rng, Roster, Strategy};
//! use thetalab_coin_games::{Options, Rule};
//!
//! let game = Game::new("triangle:4".parse()?, Rule::LastWins);
//! let roster = Roster::new(&game, Options::default());
//! let mut players = [roster.player(Strategy::Perfect)?, roster.player(Strategy::Greedy)?];
//! let (mut position, mut moves, mut rng) = (game.start(), 0, Rng::with_seed(1));
//! while !position.is_empty() {
//!     position = position - players[moves % 2].choose(position, &mut rng).taken;
//!     moves += 1;
//! }
//! assert_eq!(moves % 2, 1, "the first player takes the last coin");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod best_score;
mod blocks;
mod divide;
mod exact;
mod lookahead;
mod oracle;
mod roster;
mod sandbagger;
mod simple;
#[cfg(test)]
mod testing;
mod timed;

use std::sync::atomic::AtomicBool;

pub use fastrand::Rng;
pub use lookahead::look_ahead;
pub use oracle::Oracle;
pub use roster::{Roster, Strategy};
pub use timed::Budget;

use crate::Coins;
use crate::board::Moves;
use crate::scoring::Game;

/// Picks moves in one game. Get one from a [`Roster`].
pub trait Player: Send {
    /// Picks a legal move. With a [`Budget`] of nodes, the same calls give the same moves.
    ///
    /// # Panics
    /// If the position is empty, or has a coin that the game did not start with.
    fn choose(&mut self, position: Coins, rng: &mut Rng) -> Decision;

    /// Forgets the game before.
    fn new_game(&mut self) {}

    /// Uses the time while the opponent thinks about `position`, until `stop` is set at the latest.
    fn ponder(&mut self, _position: Coins, _stop: &AtomicBool) {}
}

/// A player's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// The coins to take.
    pub taken: Coins,
    /// The positions searched or looked up. Filling a table is not counted.
    pub nodes: u64,
    /// What the player has proved about the position, if anything.
    pub forecast: Option<Forecast>,
}

/// What is certain for the player who is about to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forecast {
    /// The move keeps a forced win.
    Wins,
    /// Every move loses against best play.
    Loses,
    /// From here on, this move included, the player will outscore the opponent by at least this.
    Margin(i32),
}

impl Decision {
    fn new(taken: Coins, nodes: u64) -> Self {
        Self { taken, nodes, forecast: None }
    }

    fn knowing(self, wins: bool) -> Self {
        Self { forecast: Some(if wins { Forecast::Wins } else { Forecast::Loses }), ..self }
    }
}

/// The legal moves in random order, so that equals have equal chances.
fn shuffled_moves(game: &Game, position: Coins, rng: &mut Rng) -> Moves {
    let mut moves = game.board().moves(position);
    rng.shuffle(&mut moves);
    moves
}

/// The move of the highest rank, and that rank. Among equals it is the move that scores most.
fn best_move<R: Ord>(
    game: &Game,
    position: Coins,
    rng: &mut Rng,
    mut rank: impl FnMut(Coins) -> R,
) -> (Decision, R) {
    let moves = shuffled_moves(game, position, rng);
    let ranked = moves.iter().map(|&taken| ((rank(taken), game.gain(position, taken)), taken));
    let ((rank, _), taken) = ranked.max_by(|a, b| a.0.cmp(&b.0)).expect("the game is not over");
    (Decision::new(taken, moves.len() as u64), rank)
}
