//! Which bit of the table's index each coin gets.
//!
//! Any choice gives the same answers, but not the same work. A move among a vector's own coins is
//! repeated until the vector settles, and every different set of top coins that a move takes means
//! another stream from main memory. Both favour coins that do not touch, which a search finds.

use super::slabs::CellMap;
use crate::hash::FastSet;
use crate::{Board, Coins};

/// A block is 16 KiB.
pub(crate) const BLOCK_COINS: usize = 17;
/// Below this many coins, a better layout would not repay the search for it.
const WORTH_A_SEARCH: usize = 26;
/// Positions that differ only in the coins below this bit are usually in the second-level cache.
const CACHED_COINS: usize = 22;

// What a move costs for one vector, where an OR within the block costs 1. These need only be rough.
const SETTLING_COST: f64 = 6.0;
const LIFT_COST: f64 = 1.0;
const OTHER_BLOCK_COST: f64 = 0.5;
const STREAM_COST: f64 = 6.0;

/// The bit of the index that stands for each cell.
#[derive(Clone, Copy)]
pub(crate) struct Layout([u8; Board::MAX_CELLS]);

impl Layout {
    /// Reading order, improved by swapping two coins for as long as that lowers the cost. The `top`
    /// coins keep the highest bits.
    pub(crate) fn new(position: Coins, top: Coins, moves: &[Coins], vector_coins: usize) -> Self {
        let mut layout = Self([0; Board::MAX_CELLS]);
        for (bit, cell) in (position - top).cells().chain(top.cells()).enumerate() {
            layout.0[cell] = bit as u8;
        }
        if position.len() < WORTH_A_SEARCH {
            return layout;
        }
        let tier =
            |bit| [vector_coins, BLOCK_COINS, CACHED_COINS].map(|edge| usize::from(bit) < edge);
        let mut least = layout.cost(moves, vector_coins);
        loop {
            let before = least;
            for first in position.cells() {
                let peers = if top.contains(Coins::at(first)) { top } else { position - top };
                for second in (peers & Coins::first(first)).cells() {
                    if tier(layout.0[first]) == tier(layout.0[second]) {
                        continue;
                    }
                    let mut swapped = layout;
                    swapped.0.swap(first, second);
                    let cost = swapped.cost(moves, vector_coins);
                    if cost < least {
                        (layout, least) = (swapped, cost);
                    }
                }
            }
            if least == before {
                return layout;
            }
        }
    }

    /// The place of a subset in the table.
    #[inline]
    pub(crate) fn index(&self, subset: Coins) -> u64 {
        subset.cells().fold(0, |index, cell| index | 1 << self.0[cell])
    }

    /// The layout that gives a subset the index of its image.
    pub(crate) fn after(&self, symmetry: &CellMap) -> Self {
        Self(symmetry.map(|cell| self.0[usize::from(cell)]))
    }

    /// For each of this layout's lowest `count` bits, the bit that its coin has in `other`.
    pub(crate) fn bits_in(&self, other: &Self, position: Coins, count: usize) -> Vec<usize> {
        let mut cells = Vec::from_iter(position.cells());
        cells.sort_unstable_by_key(|&cell| self.0[cell]);
        cells[..count].iter().map(|&cell| other.0[cell].into()).collect()
    }

    /// The expected work for one vector.
    fn cost(&self, moves: &[Coins], vector_coins: usize) -> f64 {
        let share_with = |coins: u64| 1.0 / (1u64 << coins.count_ones()) as f64;
        let mut streams = FastSet::with_capacity_and_hasher(moves.len(), Default::default());
        let mut cost = 0.0;
        for taken in moves.iter().map(|&taken| self.index(taken)) {
            let (above, uncached) = (taken >> vector_coins, taken >> CACHED_COINS);
            let lift = if above << vector_coins == taken { 0.0 } else { LIFT_COST };
            let reach = if taken >> BLOCK_COINS == 0 { 0.0 } else { OTHER_BLOCK_COST };
            cost +=
                if above == 0 { SETTLING_COST } else { share_with(above) * (1.0 + lift + reach) };
            if uncached != 0 && streams.insert(uncached) {
                cost += share_with(uncached) * STREAM_COST;
            }
        }
        cost
    }
}
