//! Finds one of many solutions by boiling the weights down to a small core.
//!
//! With one more weight, `|S - 2T|`, the task is to split the weights evenly. Putting the two
//! heaviest on opposite sides replaces them by their difference (Karmarkar and Karp, 1982), which
//! shrinks the numbers much faster than it spends them: a thousand of 60 bits become forty of
//! about 25. Those are then split exactly. A failure proves nothing.

use std::collections::binary_heap::{BinaryHeap, PeekMut};
use std::hint::select_unpredictable;

use super::join::{CORE_BITS, Core};
use super::reduce::Bundles;
use super::search::Search;
use crate::Meter;
use crate::positive::positions;

pub(super) const NAME: &str = "differencing";

/// The smallest core is boiled down from this many weights, and each bit more doubles that.
const FIRST_POOL: usize = 128;

/// [`find`], for increasing weights. Equal ones would cancel, so they are tied into bundles.
pub(super) fn find_sorted<M: Meter>(
    weights: &[u128],
    target: u128,
    core: Core,
    search: &mut Search<M>,
) -> Option<Vec<usize>> {
    let bundles = Bundles::new(weights);
    let mut order: Vec<usize> = (0..bundles.weights.len()).collect();
    search.rng.shuffle(&mut order);
    let shuffled: Vec<u128> = order.iter().map(|&bundle| bundles.weights[bundle]).collect();
    let picked = find(&shuffled, target, core, search)?;
    Some(bundles.untie(picked.into_iter().map(|position| order[position]).collect()))
}

/// Some weights that make `target`, which is at most their total.
pub(super) fn find<M: Meter>(
    weights: &[u128],
    target: u128,
    core: Core,
    search: &mut Search<M>,
) -> Option<Vec<usize>> {
    let extra = weights.len();
    let pool = FIRST_POOL.saturating_mul(1 << (core.bits - CORE_BITS.start()).min(24));
    // The pool is taken from all over the list. One end of a sorted list has weights that are
    // alike, which cancel and leave nothing to make the target with.
    let stride = (extra / pool).max(1);
    let pooled = (0..extra).step_by(stride).take(pool);

    // Weights outside the pool go, one by one, to whichever side is behind.
    let mut is_picked = vec![false; extra + 1];
    let mut lacking = 2 * target as i128 - weights.iter().sum::<u128>() as i128;
    let ends = pooled.clone().skip(1).chain([extra]);
    for between in pooled.clone().zip(ends).map(|(start, end)| start + 1..end) {
        for (is_picked, &weight) in is_picked[between.clone()].iter_mut().zip(&weights[between]) {
            *is_picked = lacking > 0;
            lacking -= select_unpredictable(*is_picked, weight as i128, -(weight as i128));
        }
    }
    search.meter.add(extra.saturating_sub(pool) as u64);

    let members = pooled.clone().map(|position| (weights[position], position));
    let mut heap: BinaryHeap<_> = members.chain([(lacking.unsigned_abs(), extra)]).collect();
    let mut opposites = Vec::with_capacity(heap.len());
    while heap.len() > core.bits as usize {
        search.meter.tick();
        let (heaviest, leader) = heap.pop()?;
        let mut second = heap.peek_mut()?;
        opposites.push((second.1, leader));
        *second = (heaviest - second.0, leader);
        if second.0 == 0 {
            PeekMut::pop(second);
        }
    }

    let groups: Vec<Vec<u128>> = heap.iter().map(|&(weight, _)| vec![0, weight]).collect();
    let half = heap.iter().map(|&(weight, _)| weight).sum::<u128>() / 2;
    for (&(_, leader), choice) in heap.iter().zip(Core::solve(&groups, half, search)?) {
        is_picked[leader] = choice == 1;
    }
    for &(follower, leader) in opposites.iter().rev() {
        is_picked[follower] = !is_picked[leader];
    }
    // The extra weight belongs with the side that has too much without the pool.
    let is_mirrored = is_picked[extra] == (lacking > 0);
    pooled.for_each(|position| is_picked[position] ^= is_mirrored);
    Some(positions(&is_picked[..extra]))
}
