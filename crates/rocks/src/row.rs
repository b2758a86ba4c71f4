//! Rocks by rolling rows.
//!
//! - Idea: a move reaches back at most `A` rows of the table, so keep `A + 1` rows in a ring. Rows
//!   run along the smaller pile.
//! - Ticks: one a position, exactly (n+1)(m+1).
//! - Tested: answers against `recursive` and `table`, ticks against the formula.

use crate::cost::Cost;
use crate::game::Upright;
use crate::{Game, Meter, Move, Outcome, Piles};

/// The rows in the ring: a power of two, so that finding one takes no division.
fn ring_rows(game: &Game) -> u64 {
    (game.reach().0 + 1).next_power_of_two()
}

pub(crate) fn cost(game: &Game, piles: Piles) -> Cost {
    let Upright { game, piles, .. } = Upright::new(game, piles);
    let bytes = u128::from(ring_rows(&game)) * u128::from(piles.1 + 1);
    Cost::of_trying(&game, piles.positions(), bytes)
}

pub(crate) fn winning_moves(game: &Game, piles: Piles, meter: &mut impl Meter) -> Vec<Move> {
    let upright = Upright::new(game, piles);
    let (rows, width) = (ring_rows(&upright.game), upright.piles.1 + 1);
    let index = |piles: Piles| ((piles.0 & (rows - 1)) * width + piles.1) as usize;
    let mut ring = vec![Outcome::Win; (rows * width) as usize];
    for first in 0..upright.piles.0 + 1 {
        for second in 0..width {
            meter.tick();
            let piles = Piles(first, second);
            ring[index(piles)] = upright.game.outcome(piles, |left| ring[index(left)]);
        }
    }
    game.winning_moves(piles, |left| ring[index(upright.turn(left))])
}
