//! Strategies: whatever picks a move.

use std::sync::atomic::AtomicBool;

use fastrand::Rng;

use crate::Game;
use crate::game::State;

/// A strategy for a game. Any closure from a [`Turn`] to a [`Choice`] is one.
pub trait Player<G: Game>: Send {
    /// Picks a legal move. The game is not over.
    fn choose(&mut self, turn: Turn<'_, G>) -> Choice<G::Move>;

    /// Called before each game. After an undo, positions may also repeat within a game.
    fn new_game(&mut self) {}

    /// Thinks on a thread of its own while a person decides what to do in `position`. It must
    /// return soon after `stop` is set, and may return earlier.
    fn ponder(&mut self, _game: &G, _position: &G::Position, _stop: &AtomicBool) {}
}

/// What a player is told when it must move.
#[non_exhaustive]
pub struct Turn<'a, G: Game> {
    /// The rules.
    pub game: &'a G,
    /// The position to move in.
    pub position: &'a G::Position,
    /// The player's points, less the opponent's.
    pub lead: i64,
    /// The only randomness that a player may use, if games are to repeat from their seed.
    pub rng: &'a mut Rng,
}

impl<'a, G: Game> Turn<'a, G> {
    /// The turn of whoever is to move in `state`.
    pub(crate) fn new(game: &'a G, state: &'a State<G::Position>, rng: &'a mut Rng) -> Self {
        Self { game, position: &state.position, lead: state.lead(), rng }
    }
}

/// A player's move, and what it has to say about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice<M> {
    /// The move.
    pub mv: M,
    /// The positions examined to find it.
    pub nodes: u64,
    /// A few words for a person, such as the margin that the player expects.
    pub remark: Option<String>,
}

impl<M> Choice<M> {
    /// A move found without search.
    pub fn of(mv: M) -> Self {
        Self { mv, nodes: 0, remark: None }
    }

    /// Says how many positions were examined.
    #[doc(hidden)]
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Adds a few words for a person.
    #[doc(hidden)]
    pub fn remark(self, remark: impl Into<String>) -> Self {
        Self { remark: Some(remark.into()), ..self }
    }
}

impl<G: Game, F: FnMut(Turn<'_, G>) -> Choice<G::Move> + Send> Player<G> for F {
    fn choose(&mut self, turn: Turn<'_, G>) -> Choice<G::Move> {
        self(turn)
    }
}

/// The player to whom every legal move is equally likely.
#[derive(Clone, Copy, Debug, Default)]
pub struct Random;

impl<G: Game> Player<G> for Random {
    fn choose(&mut self, turn: Turn<'_, G>) -> Choice<G::Move> {
        let mut moves = turn.game.moves(turn.position);
        Choice::of(moves.swap_remove(turn.rng.usize(..moves.len())))
    }
}
