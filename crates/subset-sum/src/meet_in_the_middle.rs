//! Subset sum by meeting in the middle (Horowitz and Sahni, 1974).
//!
//! - Idea: list each half's sums in order, then walk one list up and the other down. A list is
//!   kept in order by merging it with a shifted copy of itself, so nothing is ever sorted.
//! - Recurrence: `L(k) = L(k-1) + 2^k`, so a list costs `2^(k+1)` for `k = n/2` items. Finding the
//!   items behind a half's sum is the same problem at half the size, and adds only `2^(n/4)`.
//! - Ticks: one a sum merged or passed.
//! - Tested: answers against `brute-force`, with sums on both sides of 64 bits.

use std::ops::Add;

use crate::Meter;
use crate::cost::{Cost, subsets};

/// An integer that holds every sum. The narrower one halves the memory.
pub(crate) trait Sum: Copy + Ord + Default + Add<Output = Self> + Into<u128> {
    fn narrowed(wide: u128) -> Self;
}

impl Sum for u64 {
    fn narrowed(wide: u128) -> Self {
        wide as u64
    }
}

impl Sum for u128 {
    fn narrowed(wide: u128) -> Self {
        wide
    }
}

fn is_narrow(weights: &[u128]) -> bool {
    u64::try_from(weights.iter().sum::<u128>()).is_ok()
}

pub(crate) fn cost(weights: &[u128]) -> Cost {
    let sums = subsets(weights.len() / 2) + subsets(weights.len().div_ceil(2));
    Cost { steps: 8.0 * sums, bytes: sums * if is_narrow(weights) { 8.0 } else { 16.0 } }
}

pub(crate) fn find(weights: &[u128], target: u128, meter: &mut impl Meter) -> Option<Vec<usize>> {
    match weights {
        _ if target == 0 => return Some(Vec::new()),
        [] => return None,
        &[only] => return (only == target).then(|| vec![0]),
        _ => {}
    }
    let (front, back) = weights.split_at(weights.len() / 2);
    let share = if is_narrow(weights) {
        front_share::<u64>(front, back, target, meter)
    } else {
        front_share::<u128>(front, back, target, meter)
    }?;
    items_behind(&[(front, share), (back, target - share)], meter)
}

/// The positions, in consecutive parts of the weights, of subsets with these sums.
pub(crate) fn items_behind(
    parts: &[(&[u128], u128)],
    meter: &mut impl Meter,
) -> Option<Vec<usize>> {
    let (mut picked, mut start) = (Vec::new(), 0);
    for &(part, sum) in parts {
        picked.extend(find(part, sum, meter)?.into_iter().map(|position| start + position));
        start += part.len();
    }
    Some(picked)
}

/// A sum of `front` that makes `target` with a sum of `back`.
fn front_share<S: Sum>(
    front: &[u128],
    back: &[u128],
    target: u128,
    meter: &mut impl Meter,
) -> Option<u128> {
    let (rising, falling) = (sorted_sums::<S>(front, meter), sorted_sums::<S>(back, meter));
    let target = S::narrowed(target);
    let (mut low, mut high) = (0, falling.len());
    while low < rising.len() && high > 0 {
        meter.tick();
        let sum = rising[low] + falling[high - 1];
        if sum == target {
            return Some(rising[low].into());
        }
        low += usize::from(sum < target);
        high -= usize::from(sum > target);
    }
    None
}

/// The sum of every subset, in increasing order.
pub(crate) fn sorted_sums<S: Sum>(weights: &[u128], meter: &mut impl Meter) -> Vec<S> {
    let mut sums = vec![S::default(); 1 << weights.len()];
    thetalab_meter::internal::prefer_huge_pages(&sums);
    for (item, &weight) in weights.iter().enumerate() {
        let weight = S::narrowed(weight);
        // Merging from the top down overwrites only what both cursors have passed. The cursor
        // with the weight runs out first, and what is left is already in place.
        let (mut without, mut with) = (1 << item, 1 << item);
        while with > 0 {
            meter.tick();
            let (plain, raised) = (sums[without - 1], sums[with - 1] + weight);
            sums[without + with - 1] = plain.max(raised);
            without -= usize::from(plain > raised);
            with -= usize::from(plain <= raised);
        }
    }
    sums
}
