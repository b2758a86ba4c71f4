//! The rules of a game, its notation, and the state of one playing of it.

use std::cmp::Ordering;

use serde::Serialize;

/// The rules of a game in which two players alternate and see everything.
///
/// A position says what the player to move can do. Whose turn it is and the points so far are
/// kept for the game by whatever plays it.
pub trait Game: Sync {
    /// Everything that decides the rest of the game.
    type Position: Clone + Sync;
    /// One turn's action.
    type Move: Clone + PartialEq;

    /// The position before the first move.
    fn start(&self) -> Self::Position;

    /// Every legal move, in a fixed order. There are none exactly when the game is over.
    fn moves(&self, position: &Self::Position) -> Vec<Self::Move>;

    /// The position after a legal move.
    fn after(&self, position: &Self::Position, mv: &Self::Move) -> Self::Position;

    /// How a finished game ends for the player who would move next, and who has `lead` more points
    /// than the other.
    fn ending(&self, position: &Self::Position, lead: i64) -> Ending;

    /// How much of the game is left, in its own unit. The log of moves records it.
    fn remaining(&self, position: &Self::Position) -> usize;

    /// Whether the game has points, so that they are worth showing.
    fn keeps_score(&self) -> bool {
        false
    }

    /// What a legal move earns its player.
    fn points(&self, _position: &Self::Position, _mv: &Self::Move) -> i64 {
        0
    }

    /// How lopsided a position looks, where the player to move leads by `lead`; 0 if it is even or
    /// there is no telling. A tournament prefers even openings, which leave the result to the players.
    fn imbalance(&self, _position: &Self::Position, _lead: i64) -> u64 {
        0
    }

    /// Whether no move is left. Override it where listing the moves is slow.
    fn is_over(&self, position: &Self::Position) -> bool {
        self.moves(position).is_empty()
    }

    /// Whether a move is among [`Game::moves`]. Override it where listing them is slow.
    fn is_legal(&self, position: &Self::Position, mv: &Self::Move) -> bool {
        self.moves(position).contains(mv)
    }
}

/// How a game is shown to a person, and how they type its moves.
pub trait Notation: Game {
    /// The position as lines of text.
    fn draw(&self, position: &Self::Position) -> String;

    /// How to type a move, with an example.
    fn instructions(&self) -> String;

    /// A move as a person would type it.
    fn write_move(&self, position: &Self::Position, mv: &Self::Move) -> String;

    /// The legal move that `text` (trimmed, never empty) stands for, or why there is none.
    fn read_move(&self, position: &Self::Position, text: &str) -> Result<Self::Move, String>;

    /// What the game calls the player in a seat.
    fn seat_name(&self, seat: Seat) -> &'static str {
        ["first", "second"][seat.index()]
    }
}

/// One of the two places at the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Seat {
    /// Makes the first move.
    First,
    /// Makes the second move.
    Second,
}

impl Seat {
    /// The seat across the table.
    pub(crate) fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// 0 for the first seat and 1 for the second.
    #[doc(hidden)]
    pub fn index(self) -> usize {
        self as usize
    }
}

/// How a game ends for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// That player wins.
    Win,
    /// Neither player wins.
    Draw,
    /// The other player wins.
    Loss,
}

impl Outcome {
    /// The outcome for a player who ends `lead` points ahead, where the higher total wins.
    #[doc(hidden)]
    pub fn by_points(lead: i64) -> Self {
        match lead.cmp(&0) {
            Ordering::Greater => Self::Win,
            Ordering::Equal => Self::Draw,
            Ordering::Less => Self::Loss,
        }
    }
}

/// The end of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// The outcome for the player who would move next.
    pub outcome: Outcome,
    /// Points added to the winner's total.
    pub bonus: i64,
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, bonus: 0 }
    }
}

/// A position, with whose turn it is and the points so far.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct State<P> {
    /// The position.
    pub position: P,
    /// Who moves next.
    pub mover: Seat,
    /// The moves made so far.
    pub plies: usize,
    /// Each seat's points, with the winner's bonus once the game is over.
    pub totals: [i64; 2],
    /// Whether the game is over.
    pub over: bool,
    /// Who has won. Nobody has in a draw, or while the game goes on.
    pub winner: Option<Seat>,
}

impl<P> State<P> {
    /// The state before the first move.
    pub fn start(game: &impl Game<Position = P>) -> Self {
        Self::reach(game, game.start(), Seat::First, 0, [0; 2])
    }

    /// The state after a legal move.
    pub fn after<G: Game<Position = P>>(&self, game: &G, mv: &G::Move) -> Self {
        let mut totals = self.totals;
        let total = &mut totals[self.mover.index()];
        *total = total.saturating_add(game.points(&self.position, mv));
        Self::reach(
            game,
            game.after(&self.position, mv),
            self.mover.other(),
            self.plies + 1,
            totals,
        )
    }

    /// The points of the player to move, less the other's.
    pub fn lead(&self) -> i64 {
        self.totals[self.mover.index()].saturating_sub(self.totals[self.mover.other().index()])
    }

    fn reach(
        game: &impl Game<Position = P>,
        position: P,
        mover: Seat,
        plies: usize,
        totals: [i64; 2],
    ) -> Self {
        let over = game.is_over(&position);
        let mut state = Self { position, mover, plies, totals, over, winner: None };
        if over {
            let ending = game.ending(&state.position, state.lead());
            state.winner = match ending.outcome {
                Outcome::Win => Some(mover),
                Outcome::Draw => None,
                Outcome::Loss => Some(mover.other()),
            };
            if let Some(winner) = state.winner {
                let total = &mut state.totals[winner.index()];
                *total = total.saturating_add(ending.bonus);
            }
        }
        state
    }
}
