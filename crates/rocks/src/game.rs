//! The rules, and the one recurrence that every variant solves.

use std::fmt;

/// A position: the rocks in the first pile and in the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Piles(pub u64, pub u64);

impl Piles {
    /// The most rocks in a pile, and so in a move.
    pub const MAX: u64 = 1_000_000_000_000_000_000;

    /// What a move leaves, if there are enough rocks for it.
    #[doc(hidden)]
    #[inline]
    pub fn after(self, taken: Move) -> Option<Self> {
        Some(Self(self.0.checked_sub(taken.0)?, self.1.checked_sub(taken.1)?))
    }

    /// How many positions have no more rocks in either pile than this one.
    #[doc(hidden)]
    pub fn positions(self) -> u128 {
        (u128::from(self.0) + 1).saturating_mul(u128::from(self.1) + 1)
    }
}

impl fmt::Display for Piles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.0, self.1)
    }
}

/// A turn: the rocks taken from the first pile and from the second. It prints as `1,0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move(pub u64, pub u64);

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0, self.1)
    }
}

/// How a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    /// A player who cannot move loses.
    LastWins,
    /// A player who cannot move wins.
    LastLoses,
}

/// What perfect play brings the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// They can force a win.
    Win,
    /// The other player can.
    Loss,
}

impl Outcome {
    #[inline]
    pub(crate) fn loss_if(is_loss: bool) -> Self {
        if is_loss { Self::Loss } else { Self::Win }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Win { "win" } else { "loss" })
    }
}

/// Why a set of moves is no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// The set is empty.
    #[error("a game needs at least one move")]
    NoMoves,
    /// It has the move `0,0`.
    #[error("the move 0,0 takes nothing, so the game would never end")]
    EmptyMove,
    /// A move takes more than [`Piles::MAX`] from a pile.
    #[error("the move {0} takes more than the 10^18 rocks that a pile can hold")]
    MoveTooLarge(Move),
    /// It has more than [`Game::MAX_MOVES`].
    #[error("a game has at most {max} moves, not {0}", max = Game::MAX_MOVES)]
    TooManyMoves(usize),
}

/// The moves that both players may make, and how the game ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    moves: Vec<Move>,
    rule: Rule,
}

impl Game {
    /// The most moves in a game.
    pub const MAX_MOVES: usize = 10_000;

    /// The game with these moves, in any order and with or without repeats.
    pub fn new(moves: impl IntoIterator<Item = Move>, rule: Rule) -> Result<Self, GameError> {
        let mut moves = Vec::from_iter(moves);
        moves.sort_unstable();
        moves.dedup();
        if let Some(&huge) = moves.iter().find(|taken| taken.0.max(taken.1) > Piles::MAX) {
            return Err(GameError::MoveTooLarge(huge));
        }
        match moves.first() {
            None => Err(GameError::NoMoves),
            Some(Move(0, 0)) => Err(GameError::EmptyMove),
            _ if moves.len() > Self::MAX_MOVES => Err(GameError::TooManyMoves(moves.len())),
            _ => Ok(Self { moves, rule }),
        }
    }

    /// Take one rock from either pile, or one from each. The standard game has [`Rule::LastWins`].
    #[doc(hidden)]
    pub fn standard(rule: Rule) -> Self {
        Self { moves: vec![Move(0, 1), Move(1, 0), Move(1, 1)], rule }
    }

    /// Every move, in rising order.
    #[doc(hidden)]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// How the game ends.
    #[doc(hidden)]
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Each move that `piles` has enough rocks for, and what it leaves.
    #[doc(hidden)]
    #[inline]
    pub fn options(&self, piles: Piles) -> impl Iterator<Item = (Move, Piles)> {
        self.moves.iter().filter_map(move |&taken| Some((taken, piles.after(taken)?)))
    }

    /// The recurrence: a position wins if some move leaves a loss, or if it has no move and
    /// whoever moved last loses.
    #[inline]
    pub(crate) fn outcome(&self, piles: Piles, of: impl Fn(Piles) -> Outcome) -> Outcome {
        let mut can_move = false;
        for (_, left) in self.options(piles) {
            if of(left) == Outcome::Loss {
                return Outcome::Win;
            }
            can_move = true;
        }
        self.without_winning_move(can_move)
    }

    /// The outcome of a position from which no move leaves a loss.
    #[inline]
    pub(crate) fn without_winning_move(&self, can_move: bool) -> Outcome {
        Outcome::loss_if(can_move || self.rule == Rule::LastWins)
    }

    /// The moves from `piles` that leave a loss.
    pub(crate) fn winning_moves(
        &self,
        piles: Piles,
        mut of: impl FnMut(Piles) -> Outcome,
    ) -> Vec<Move> {
        let winning = self.options(piles).filter(|&(_, left)| of(left) == Outcome::Loss);
        winning.map(|(taken, _)| taken).collect()
    }

    /// The most that any move takes from the first pile, and from the second.
    pub(crate) fn reach(&self) -> Move {
        self.moves.iter().fold(Move(0, 0), |most, m| Move(most.0.max(m.0), most.1.max(m.1)))
    }
}

/// The part of a game that can come up from some piles, turned so that the first pile is the
/// larger. A variant that keeps whole rows or diagonals then keeps short ones, and few.
pub(crate) struct Upright {
    pub game: Game,
    pub piles: Piles,
    is_swapped: bool,
}

impl Upright {
    pub(crate) fn new(game: &Game, piles: Piles) -> Self {
        let is_swapped = piles.0 < piles.1;
        let turned =
            |(taken, _): (Move, _)| if is_swapped { Move(taken.1, taken.0) } else { taken };
        let mut moves: Vec<_> = game.options(piles).map(turned).collect();
        moves.sort_unstable();
        let piles = Piles(piles.0.max(piles.1), piles.0.min(piles.1));
        Self { game: Game { moves, rule: game.rule }, piles, is_swapped }
    }

    /// A position of the original game, as this one sees it.
    pub(crate) fn turn(&self, piles: Piles) -> Piles {
        if self.is_swapped { Piles(piles.1, piles.0) } else { piles }
    }
}
