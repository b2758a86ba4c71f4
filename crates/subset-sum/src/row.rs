//! Subset sum in one row, which remembers the item that first reached each sum.
//!
//! - Idea: a sum stays reachable, so a column of the table is told by where it turns true. What
//!   is left without that item was reached by earlier ones, so the trace-back uses none twice.
//! - Recurrence: `F(s) = i` for the least `i` with `F(s - w_i) < i`; `F(0) = 0`.
//! - Ticks: one a cell visited. Stores: four bytes a sum.
//! - Tested: answers against `brute-force`, ticks against the formula.

use crate::Meter;
use crate::cost::Cost;

const UNREACHED: u32 = u32::MAX;

pub(crate) fn cost(weights: &[u128], target: u128) -> Cost {
    let sums = (target + 1) as f64;
    Cost { steps: weights.len() as f64 * sums, bytes: 4.0 * sums }
}

pub(crate) fn find(weights: &[u128], target: usize, meter: &mut impl Meter) -> Option<Vec<usize>> {
    // Items count from 1 here, so that 0 can stand for the empty subset.
    let mut first = vec![UNREACHED; target + 1];
    first[0] = 0;
    for (item, &weight) in (1..).zip(weights) {
        let weight = weight.min(first.len() as u128) as usize;
        for sum in (weight..first.len()).rev() {
            let offer = if first[sum - weight] < item { item } else { UNREACHED };
            first[sum] = first[sum].min(offer);
        }
        meter.add((first.len() - weight) as u64);
    }

    (first[target] != UNREACHED).then(|| {
        let (mut sum, mut picked) = (target, Vec::new());
        while sum > 0 {
            let item = first[sum] as usize - 1;
            picked.push(item);
            sum -= weights[item] as usize;
        }
        picked
    })
}
