//! Rocks by a full table.
//!
//! - Idea: work out every position once, smaller piles first.
//! - Recurrence: `W(i,j)` is whether `!W(i-a, j-b)` for some legal move `(a,b)`.
//! - Ticks: one a position, exactly (n+1)(m+1).
//! - Tested: answers against `recursive`, ticks against the formula.

use crate::cost::Cost;
use crate::{Game, Meter, Move, Outcome, Piles};

/// The outcome of every position up to some piles. [`tabulate`](crate::solve::tabulate) makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    largest: Piles,
    /// Row by row: a row for each size of the first pile.
    losses: Vec<bool>,
}

impl Table {
    /// The caller has checked that it fits in memory.
    pub(crate) fn fill(game: &Game, largest: Piles, meter: &mut impl Meter) -> Self {
        let mut losses = vec![false; largest.positions() as usize];
        thetalab_meter::internal::prefer_huge_pages(&losses);
        let index = |piles| Self::index(largest, piles);
        for first in 0..largest.0 + 1 {
            for second in 0..largest.1 + 1 {
                meter.tick();
                let piles = Piles(first, second);
                let outcome = game.outcome(piles, |left| Outcome::loss_if(losses[index(left)]));
                losses[index(piles)] = outcome == Outcome::Loss;
            }
        }
        Self { largest, losses }
    }

    /// The position in the last row and the last column.
    pub fn largest(&self) -> Piles {
        self.largest
    }

    /// The outcome of a position, if it is in the table.
    pub fn outcome(&self, piles: Piles) -> Option<Outcome> {
        (piles.0 <= self.largest.0 && piles.1 <= self.largest.1).then(|| self.at(piles))
    }

    /// Every position and its outcome, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Piles, Outcome)> {
        let row = |first| (0..=self.largest.1).map(move |second| Piles(first, second));
        (0..=self.largest.0).flat_map(row).map(|piles| (piles, self.at(piles)))
    }

    /// The positions up to `largest`, which must be in the table.
    pub(crate) fn corner(&self, largest: Piles) -> Self {
        let rows = self.rows().take(largest.0 as usize + 1);
        let losses = rows.flat_map(|row| &row[..=largest.1 as usize]).copied().collect();
        Self { largest, losses }
    }

    /// Whether each position loses.
    pub(crate) fn rows(&self) -> impl Iterator<Item = &[bool]> {
        self.losses.chunks(self.largest.1 as usize + 1)
    }

    #[inline]
    pub(crate) fn at(&self, piles: Piles) -> Outcome {
        Outcome::loss_if(self.losses[Self::index(self.largest, piles)])
    }

    #[inline]
    fn index(largest: Piles, piles: Piles) -> usize {
        (piles.0 * (largest.1 + 1) + piles.1) as usize
    }
}

pub(crate) fn cost(game: &Game, piles: Piles) -> Cost {
    Cost::of_trying(game, piles.positions(), piles.positions())
}

pub(crate) fn winning_moves(game: &Game, piles: Piles, meter: &mut impl Meter) -> Vec<Move> {
    let table = Table::fill(game, piles, meter);
    game.winning_moves(piles, |left| table.at(left))
}
