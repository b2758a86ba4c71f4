//! Subset sum by trying every subset.
//!
//! - Idea: the last item is either left out or taken. Nothing is pruned.
//! - Recurrence: `C(n) = 2 C(n-1) + 1`, so `C(n) = 2^(n+1) - 1` when there is no solution.
//! - Ticks: one a call.
//! - Tested: known answers and a set of all sums; ticks against the formula.

use crate::Meter;
use crate::cost::{Cost, subsets};

pub(crate) fn cost(weights: &[u128]) -> Cost {
    Cost { steps: 2.0 * subsets(weights.len()), bytes: 0.0 }
}

pub(crate) fn find(weights: &[u128], target: u128, meter: &mut impl Meter) -> Option<Vec<usize>> {
    let mut picked = Vec::new();
    search(weights, target as i128, &mut picked, meter).then_some(picked)
}

fn search(
    weights: &[u128],
    missing: i128,
    picked: &mut Vec<usize>,
    meter: &mut impl Meter,
) -> bool {
    meter.tick();
    let Some((&last, others)) = weights.split_last() else { return missing == 0 };
    if search(others, missing, picked, meter) {
        return true;
    }
    let taken = search(others, missing - last as i128, picked, meter);
    if taken {
        picked.push(others.len());
    }
    taken
}
