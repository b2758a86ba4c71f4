//! An exact method for a count whose target is near its lightest or its heaviest subset.
//!
//! Every solution is that subset with some members swapped out. Measured from the weight at its
//! boundary, each item that goes out or comes in uses up some of the slack, so a table over the
//! slack is enough, however large the target. Each cell has a bit for each number of open swaps.

use crate::Meter;
use crate::cost::Cost;

pub(super) const NAME: &str = "swaps";

pub(super) struct Swaps {
    /// The subset to start from.
    members: Vec<usize>,
    /// Each item with the slack that it uses, those outside first.
    moves: Vec<(usize, u128)>,
    slack: u128,
    /// The most swaps that the slack allows.
    most: usize,
}

impl Swaps {
    /// For increasing weights, of which `count` enclose the target. `None` if too many can be swapped.
    pub(crate) fn new(sorted: &[u128], target: u128, count: usize) -> Option<Self> {
        let above_lightest = target - sorted[..count].iter().sum::<u128>();
        let below_heaviest = sorted[sorted.len() - count..].iter().sum::<u128>() - target;
        let mut members: Vec<usize> = (0..sorted.len()).collect();
        if below_heaviest < above_lightest {
            members.reverse();
        }
        let others = members.split_off(count);
        members.reverse();
        let (slack, boundary) = (above_lightest.min(below_heaviest), sorted[*members.first()?]);

        let mut used = 0;
        let most = members.iter().zip(&others).take_while(|&(&member, &other)| {
            used += sorted[member].abs_diff(sorted[other]);
            used <= slack
        });
        let most = most.count();
        let moves = others.iter().chain(&members).map(|&it| (it, sorted[it].abs_diff(boundary)));
        let moves = moves.collect();
        (most < u64::BITS as usize).then_some(Self { members, moves, slack, most })
    }

    pub(crate) fn cost(&self) -> Cost {
        let (cells, states) = (self.slack as f64 + 1.0, (self.most + 1) as f64);
        let steps = cells * (self.moves.len() as f64 + 4.0 * states);
        Cost { steps, bytes: cells * (8.0 + 4.0 * states) }
    }

    /// Positions among the weights.
    pub(crate) fn find(&self, meter: &mut impl Meter) -> Option<Vec<usize>> {
        let (slack, states) = (self.slack as usize, self.most + 1);
        let comes_in = |step: usize| step < self.moves.len() - self.members.len();
        let allowed = u64::MAX >> (u64::BITS as usize - states);
        let mut reached = vec![0u64; slack + 1];
        reached[0] = 1;
        // The move that first reached each state, which was reached from earlier moves alone.
        let mut first = vec![0u32; (slack + 1) * states];
        for (step, &(_, cost)) in self.moves.iter().enumerate() {
            if cost > self.slack || reached[slack] & 1 == 1 {
                continue;
            }
            for used in (cost as usize..=slack).rev() {
                let from = reached[used - cost as usize];
                let moved = if comes_in(step) { (from << 1) & allowed } else { from >> 1 };
                let mut new = moved & !reached[used];
                while new != 0 {
                    first[used * states + new.trailing_zeros() as usize] = step as u32;
                    reached[used] |= moved;
                    new &= new - 1;
                }
            }
            meter.add((self.slack + 1 - cost) as u64);
        }
        (reached[slack] & 1 == 1).then_some(())?;

        let (mut picked, mut used, mut open) = (self.members.clone(), slack, 0);
        while (used, open) != (0, 0) {
            let step = first[used * states + open] as usize;
            let (item, cost) = self.moves[step];
            used -= cost as usize;
            if comes_in(step) {
                picked.push(item);
                open -= 1;
            } else {
                picked.retain(|&member| member != item);
                open += 1;
            }
        }
        Some(picked)
    }
}
