//! Folk claims about the game, each built as stated and put to exhaustive search.
//!
//! Most are false, and no solver uses any of them.
//!
//! ```
//! use thetalab_coin_games::folk::{Atlas, Class};
//! use thetalab_coin_games::{Board, Options};
//!
//! let board: Board = "triangle:5".parse()?;
//! let sums = Atlas::new(&board, &Options::default())?.sums();
//! // "FS + SF loses" is false: here is a smallest such sum that the mover wins.
//! let won = sums.of_classes(Class::FS, Class::SF).won;
//! assert!(won.smallest.is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod costs;
mod identities;
mod one_split;
mod sums;

use std::fmt;

pub use costs::{IsomorphicMoves, MoveLength, halves, isomorphic_moves};
pub use identities::Collisions;
pub use one_split::{wins_split_once, wins_unsplit};
pub use sums::{Outcomes, Sums};

use crate::retrograde::Table;
use crate::{Board, Coins, NoMeter, Options, Rule, SolveError};

/// A part's outcomes under `last-loses` and then `last-wins`: F if the first player (the mover)
/// wins, S if the second does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Class {
    /// The mover wins under either rule.
    FF,
    /// The mover wins only under `last-loses`, as on the empty board.
    FS,
    /// The mover wins only under `last-wins`, as with one coin.
    SF,
    /// The mover loses under either rule.
    SS,
}

impl Class {
    /// Every class.
    pub const ALL: [Self; 4] = [Self::FF, Self::FS, Self::SF, Self::SS];

    /// The class with these outcomes for the mover.
    pub fn of(wins_last_loses: bool, wins_last_wins: bool) -> Self {
        Self::ALL[2 * usize::from(!wins_last_loses) + usize::from(!wins_last_wins)]
    }

    /// Whether the mover wins under a rule.
    pub fn wins(self, rule: Rule) -> bool {
        self == Self::FF || self == if rule == Rule::LastLoses { Self::FS } else { Self::SF }
    }

    /// Whether folklore allows a move from this class to `next`.
    pub fn claimed_to_reach(self, next: Self) -> bool {
        use Class::*;
        matches!((self, next), (FF, _) | (FS, SF | FF) | (SF, FS | FF) | (SS, FF))
    }

    /// Folklore's table: whether the mover wins two parts under `last-loses`, or `None` where it
    /// says that the sum can go either way.
    pub fn claimed_to_win_beside(self, other: Self) -> Option<bool> {
        use Class::*;
        match (self.min(other), self.max(other)) {
            (FF, FF) => None,
            (FS, SF | SS) | (SS, SS) => Some(false),
            _ => Some(true),
        }
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// Folklore's algebra of blocks under `last-loses`, with `true` for W: W+L = L, W+W = W, L+L = W.
pub fn blocks_claimed_to_win(first_wins: bool, second_wins: bool) -> bool {
    first_wins == second_wins
}

/// The cases of one kind that a search met. Each is a pair of sets of coins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cases {
    /// How many there were.
    pub count: u64,
    /// One with the fewest coins, and of those the nearest the top of the board.
    pub smallest: Option<[Coins; 2]>,
}

impl Cases {
    #[inline]
    fn record(&mut self, pair: [Coins; 2]) {
        self.merge(Self { count: 1, smallest: Some(pair) });
    }

    #[inline]
    fn merge(&mut self, other: Self) {
        let size = |&[a, b]: &[Coins; 2]| (a.len() + b.len(), a | b);
        self.count += other.count;
        self.smallest = self.smallest.into_iter().chain(other.smallest).min_by_key(size);
    }
}

/// A claim about every case, tried on them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Trial {
    /// The cases tried.
    pub tried: u64,
    /// Those that contradict the claim.
    pub counterexamples: Cases,
}

/// Several trials as one.
impl std::iter::Sum for Trial {
    fn sum<I: Iterator<Item = Self>>(trials: I) -> Self {
        trials.fold(Self::default(), |mut whole, trial| {
            whole.tried += trial.tried;
            whole.counterexamples.merge(trial.counterexamples);
            whole
        })
    }
}

/// The class of every position of a board: the truth that the claims are held against.
#[derive(Clone, Debug)]
pub struct Atlas<'a> {
    board: &'a Board,
    classes: Vec<Class>,
}

impl<'a> Atlas<'a> {
    /// Solves a board under both rules. The trials take up to 16 bytes a position.
    pub fn new(board: &'a Board, options: &Options) -> Result<Self, SolveError> {
        let (coins, limit) = (board.cells(), options.memory_limit);
        let needed = 2u64.saturating_pow(coins as u32 + 4);
        if needed > limit {
            return Err(SolveError::TableTooLarge { coins, needed, limit });
        }
        let build = |rule| Table::build(board, board.full(), rule, options, &mut NoMeter);
        let (last_loses, last_wins) = (build(Rule::LastLoses)?, build(Rule::LastWins)?);
        let class = |position| Class::of(last_loses.wins(position), last_wins.wins(position));
        Ok(Self { board, classes: board.full().subsets().map(class).collect() })
    }

    /// The class of a position.
    ///
    /// # Panics
    /// If the position does not fit the board.
    #[inline]
    pub fn class(&self, position: Coins) -> Class {
        self.classes[position.0 as usize]
    }

    /// Whether the mover wins under `last-loses`, the rule that the folklore is about.
    #[inline]
    fn wins(&self, position: Coins) -> bool {
        self.class(position).wins(Rule::LastLoses)
    }

    /// Tries [`Class::claimed_to_reach`] on every move from a position of class FS, SF or SS. A
    /// counterexample is the position before and the position after.
    pub fn class_moves(&self) -> Trial {
        let mut trial = Trial::default();
        for &taken in self.board.all_moves() {
            for after in (self.board.full() - taken).subsets() {
                let from = self.class(after | taken);
                trial.tried += u64::from(from != Class::FF);
                if !from.claimed_to_reach(self.class(after)) {
                    trial.counterexamples.record([after | taken, after]);
                }
            }
        }
        trial
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::board;

    #[test]
    fn the_empty_board_is_fs_and_one_coin_is_sf() {
        let board = board("triangle:3");
        let atlas = Atlas::new(&board, &Options::default()).unwrap();
        assert_eq!([atlas.class(Coins::NONE), atlas.class(Coins::at(2))], [Class::FS, Class::SF]);
    }

    #[test]
    fn the_trial_of_class_moves_passes_the_truth_and_catches_a_planted_error() {
        let board = board("triangle:4");
        let mut atlas = Atlas::new(&board, &Options::default()).unwrap();
        let trial = atlas.class_moves();
        assert!(trial.tried > 1000);
        assert_eq!(trial.counterexamples, Cases::default());
        atlas.classes[1] = Class::SS;
        assert_eq!(atlas.class_moves().counterexamples.smallest, Some([Coins(1), Coins::NONE]));
    }

    #[test]
    fn an_atlas_that_cannot_fit_is_refused() {
        assert!(Atlas::new(&board("square:8"), &Options::default()).is_err());
    }
}
