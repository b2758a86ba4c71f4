//! Subset sum in the time of meeting in the middle and the square root of its space (Schroeppel
//! and Shamir, 1981).
//!
//! - Idea: never store a half's sums. Store the sums of its two quarters, and let a heap with one
//!   entry for each sum of the first quarter deal out the half's sums in order. The other half is
//!   dealt downwards, by dealing out what it leaves out.
//! - Recurrence: `2 · 2^(n/2)` sums are dealt, each through a heap of depth `n/4`.
//! - Ticks: one a heap level.
//! - Tested: answers against `brute-force`.

use std::cmp::Ordering;

use crate::Meter;
use crate::cost::{Cost, subsets};
use crate::meet_in_the_middle::{items_behind, sorted_sums};

pub(crate) fn cost(weights: &[u128]) -> Cost {
    let items = weights.len();
    let bytes_a_sum = 4 * size_of::<u128>() + 2 * size_of::<Pair>();
    Cost {
        steps: 2.0 * items as f64 * subsets(items.div_ceil(2)),
        bytes: bytes_a_sum as f64 * subsets(items.div_ceil(4)),
    }
}

pub(crate) fn find(weights: &[u128], target: u128, meter: &mut impl Meter) -> Option<Vec<usize>> {
    let (front, back) = weights.split_at(weights.len() / 2);
    let [(a, b), (c, d)] = [front, back].map(|half| half.split_at(half.len() / 2));
    let (mut taken, mut left_out) = (RisingSums::new(a, b, meter), RisingSums::new(c, d, meter));
    let [c_total, d_total]: [u128; 2] = [c, d].map(|quarter| quarter.iter().sum());
    loop {
        let (front_pair, back_pair) = (*taken.heap.first()?, *left_out.heap.first()?);
        match (front_pair.sum + c_total + d_total - back_pair.sum).cmp(&target) {
            Ordering::Less => taken.advance(meter),
            Ordering::Greater => left_out.advance(meter),
            Ordering::Equal => {
                let ((in_a, in_b), (out_c, out_d)) =
                    (taken.parts(front_pair), left_out.parts(back_pair));
                let parts = [(a, in_a), (b, in_b), (c, c_total - out_c), (d, d_total - out_d)];
                return items_behind(&parts, meter);
            }
        }
    }
}

/// A sum of the first quarter plus the sum at position `second` of the second quarter.
#[derive(Clone, Copy)]
struct Pair {
    sum: u128,
    second: usize,
}

/// The sums of two quarters together, in increasing order. The next is at the top of the heap.
struct RisingSums {
    heap: Vec<Pair>,
    second_sums: Vec<u128>,
}

impl RisingSums {
    fn new(first: &[u128], second: &[u128], meter: &mut impl Meter) -> Self {
        // A sorted list is already a heap.
        let heap =
            sorted_sums(first, meter).into_iter().map(|sum| Pair { sum, second: 0 }).collect();
        Self { heap, second_sums: sorted_sums(second, meter) }
    }

    fn parts(&self, pair: Pair) -> (u128, u128) {
        let second = self.second_sums[pair.second];
        (pair.sum - second, second)
    }

    fn advance(&mut self, meter: &mut impl Meter) {
        let top = self.heap[0];
        match self.second_sums.get(top.second + 1) {
            Some(next) => {
                self.heap[0] = Pair { sum: self.parts(top).0 + next, second: top.second + 1 }
            }
            None => drop(self.heap.swap_remove(0)),
        }
        self.sift_down(meter);
    }

    /// Written out, as the standard heap cannot report its comparisons to a meter.
    fn sift_down(&mut self, meter: &mut impl Meter) {
        let heap = &mut self.heap[..];
        let Some(&sinking) = heap.first() else { return };
        let mut at = 0;
        loop {
            meter.tick();
            let mut child = 2 * at + 1;
            if child + 1 < heap.len() {
                child += usize::from(heap[child + 1].sum < heap[child].sum);
            }
            if child >= heap.len() || sinking.sum <= heap[child].sum {
                heap[at] = sinking;
                return;
            }
            heap[at] = heap[child];
            at = child;
        }
    }
}
