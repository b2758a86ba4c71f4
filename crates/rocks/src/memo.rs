//! Rocks by recursion with a memo.
//!
//! - Idea: the search of `recursive`, with a hash map of the positions that it has finished. It
//!   visits only positions that can come up, which may be far fewer than a table holds.
//! - Ticks: one a call.
//! - Tested: answers against `recursive`, and at a depth of a million.

use fxhash::FxHashMap;

use crate::cost::Cost;
use crate::recursive::{self, Memory};
use crate::{Game, Meter, Move, Outcome, Piles};

type Memo = FxHashMap<Piles, Outcome>;

/// A map that has just grown is 7/16 full, and holds its old slots too until they are moved.
const BYTES_AN_ENTRY: u128 = (size_of::<(Piles, Outcome)>() as u128 + 1) * 4;

impl Memory for Memo {
    fn recall(&self, piles: Piles) -> Option<Outcome> {
        self.get(&piles).copied()
    }

    fn remember(&mut self, piles: Piles, outcome: Outcome) {
        self.insert(piles, outcome);
    }
}

/// A position is settled by how often each move has been made.
pub(crate) fn most_positions(game: &Game, piles: Piles) -> u128 {
    let counts = recursive::most_uses(game, piles).map(|uses| uses + 1);
    counts.fold(1, u128::saturating_mul).min(piles.positions())
}

pub(crate) fn cost(game: &Game, piles: Piles) -> Cost {
    let bytes = most_positions(game, piles) * BYTES_AN_ENTRY + recursive::cost(game, piles).bytes;
    Cost { bytes, steps: None }
}

pub(crate) fn winning_moves(game: &Game, piles: Piles, meter: &mut impl Meter) -> Vec<Move> {
    let mut memo = Memo::default();
    game.winning_moves(piles, |left| recursive::search(game, left, &mut memo, meter))
}
