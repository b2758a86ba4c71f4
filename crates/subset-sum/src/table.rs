//! Subset sum by the textbook table (Bellman, 1957).
//!
//! - Idea: cell `(i, s)` says whether some of the first `i` items add up to `s`.
//! - Recurrence: `R(i, s) = R(i-1, s) | R(i-1, s - w_i)`; of row 0, only `R(0, 0)` holds.
//! - Ticks: one a cell, exactly n(T+1). Stores: a byte a cell.
//! - Tested: answers against `brute-force`, ticks against the formula.

use crate::Meter;
use crate::cost::Cost;

pub(crate) fn cost(weights: &[u128], target: u128) -> Cost {
    let cells = (weights.len() + 1) as f64 * (target + 1) as f64;
    Cost { steps: cells / 2.0, bytes: cells }
}

pub(crate) fn find(weights: &[u128], target: usize, meter: &mut impl Meter) -> Option<Vec<usize>> {
    let width = target + 1;
    let mut table = vec![false; (weights.len() + 1) * width];
    thetalab_meter::internal::prefer_huge_pages(&table);
    table[0] = true;
    for (item, &weight) in weights.iter().enumerate() {
        let (above, row) = table[item * width..][..2 * width].split_at_mut(width);
        let weight = weight.min(width as u128) as usize;
        row[..weight].copy_from_slice(&above[..weight]);
        for sum in weight..width {
            row[sum] = above[sum] | above[sum - weight];
        }
        meter.add(width as u64);
    }

    table[weights.len() * width + target].then(|| {
        let mut sum = target;
        let is_needed = |&item: &usize| {
            let needed = !table[item * width + sum];
            sum -= if needed { weights[item] as usize } else { 0 };
            needed
        };
        (0..weights.len()).rev().filter(is_needed).collect()
    })
}
