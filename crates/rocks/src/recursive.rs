//! Rocks by plain recursion.
//!
//! - Idea: try each move in turn, and stop at the first that leaves the opponent a loss. The calls
//!   are frames on the heap, so that no depth overflows the stack.
//! - Recurrence: `T(i,j) ≤ 1 + Σ T(i-a, j-b)` over the moves `(a,b)`.
//! - Ticks: one a call.
//! - Tested: against worked games, and at a depth of a million.

use crate::cost::Cost;
use crate::{Game, Meter, Move, Outcome, Piles};

/// What a search remembers of the positions that it has finished.
pub(crate) trait Memory {
    fn recall(&self, piles: Piles) -> Option<Outcome>;
    fn remember(&mut self, piles: Piles, outcome: Outcome);
}

struct Forgetful;

impl Memory for Forgetful {
    fn recall(&self, _: Piles) -> Option<Outcome> {
        None
    }

    fn remember(&mut self, _: Piles, _: Outcome) {}
}

/// A call that is waiting for the outcome of one of its moves.
struct Frame {
    piles: Piles,
    moves_tried: usize,
}

/// How often each move can be made in one game.
pub(crate) fn most_uses(game: &Game, piles: Piles) -> impl Iterator<Item = u128> {
    game.options(piles).map(move |(taken, _)| {
        let times = [piles.0.checked_div(taken.0), piles.1.checked_div(taken.1)];
        u128::from(times.into_iter().flatten().min().unwrap_or(0))
    })
}

pub(crate) fn cost(game: &Game, piles: Piles) -> Cost {
    let least = game.options(piles).map(|(taken, _)| taken.0 + taken.1).min();
    let by_rocks = u128::from(least.map_or(0, |least| (piles.0 + piles.1) / least));
    let longest_game = by_rocks.min(most_uses(game, piles).sum());
    // A growing vector holds up to twice what it needs.
    Cost { bytes: 2 * (longest_game + 2) * size_of::<Frame>() as u128, steps: None }
}

pub(crate) fn winning_moves(game: &Game, piles: Piles, meter: &mut impl Meter) -> Vec<Move> {
    game.winning_moves(piles, |left| search(game, left, &mut Forgetful, meter))
}

pub(crate) fn search(
    game: &Game,
    piles: Piles,
    memory: &mut impl Memory,
    meter: &mut impl Meter,
) -> Outcome {
    meter.tick();
    let mut callers = Vec::new();
    let mut frame = Frame { piles, moves_tried: 0 };
    // The outcome that the frame's latest move leaves, once it has made one.
    let mut reply = None;
    loop {
        let outcome = if reply == Some(Outcome::Loss) {
            Outcome::Win
        } else if let Some(&taken) = game.moves().get(frame.moves_tried) {
            frame.moves_tried += 1;
            if let Some(left) = frame.piles.after(taken) {
                meter.tick();
                reply = memory.recall(left);
                if reply.is_none() {
                    let callee = Frame { piles: left, moves_tried: 0 };
                    callers.push(std::mem::replace(&mut frame, callee));
                }
            }
            continue;
        } else {
            game.without_winning_move(reply.is_some())
        };
        memory.remember(frame.piles, outcome);
        let Some(caller) = callers.pop() else { return outcome };
        (frame, reply) = (caller, Some(outcome));
    }
}
