//! An exact method for weights of very different sizes, or a target that few subsets fit under:
//! one row of bits holds the sums of the light weights, and the heavy ones are branched on.

use super::search::Search;
use crate::bit_row::BitRow;
use crate::cost::Cost;
use crate::{Meter, Options, bitset};

pub(super) const NAME: &str = "branching";

const STEPS_PER_BRANCH: f64 = 25.0;
/// Values of `λT` for the bound below; past the last, `e^(λT)` alone is out of reach.
const TILTS: [f64; 10] = [0.0, 1.0, 2.0, 4.0, 6.0, 9.0, 12.0, 16.0, 21.0, 27.0];

/// How many of the increasing weights are best taken as light, and what that costs.
///
/// For any `λ ≥ 0`, at most `e^(λT) ∏(1 + e^(-λw))` subsets of the heavy weights fit under `T`.
pub(super) fn plan(sorted: &[u128], target: u128, options: &Options) -> Option<(usize, Cost)> {
    let mut bounds = TILTS.map(f64::exp);
    let mut light_total: u128 = sorted.iter().sum();
    let mut best: Option<(usize, Cost)> = None;
    for light in (0..sorted.len()).rev() {
        light_total -= sorted[light];
        let share = sorted[light] as f64 / target as f64;
        bounds
            .iter_mut()
            .zip(TILTS)
            .for_each(|(bound, tilt)| *bound *= 1.0 + (-tilt * share).exp());
        let branching = STEPS_PER_BRANCH * bounds.into_iter().fold(f64::INFINITY, f64::min);
        if branching > best.map_or(f64::MAX, |(_, best)| best.steps) {
            break;
        }
        let row = bitset::cost(light, light_total.min(target));
        let cost = Cost { steps: row.steps + branching, ..row };
        if cost.fits(options) && best.is_none_or(|(_, best)| cost.steps < best.steps) {
            best = Some((light, cost));
        }
    }
    best
}

pub(super) fn find<M: Meter>(
    sorted: &[u128],
    target: u128,
    light: usize,
    search: &mut Search<M>,
) -> Option<Vec<usize>> {
    let mut totals = vec![0];
    sorted.iter().for_each(|weight| totals.push(totals[totals.len() - 1] + weight));
    let (limit, instruction_set) = (totals[light].min(target), search.options.instruction_set);
    let row = BitRow::of(&sorted[..light], limit as usize, instruction_set, search.meter);

    // Heavy weights are picked from the heaviest down; those before `end` are still open.
    let (mut picked, mut lacking, mut end) = (Vec::new(), target, sorted.len());
    while lacking > limit || !row.contains(lacking as usize) {
        search.meter.tick();
        end = sorted[..end].partition_point(|&weight| weight <= lacking);
        while end <= light || totals[end] < lacking {
            end = picked.pop()?;
            lacking += sorted[end];
        }
        end -= 1;
        picked.push(end);
        lacking -= sorted[end];
    }
    drop(row);
    picked.extend(bitset::find(&sorted[..light], lacking as usize, instruction_set, search.meter)?);
    Some(picked)
}
