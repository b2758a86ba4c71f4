//! Subset sum by multiplying polynomials.
//!
//! - Idea: the subset sums are the exponents of `(1 + x^w1)…(1 + x^wn)`. Multiply the two halves'
//!   products by FFT, round each coefficient to 0 or 1, and drop exponents past the target.
//! - Recurrence: `C(n, S) = C(n/2, S1) + C(n/2, S2) + S log S` with `S1 + S2 = S`: each of the
//!   `log n` levels costs at most `S log S`.
//! - Ticks: one an addition or multiplication of reals, counted by running rustfft on a counting
//!   number. Stores: a byte a sum a level, and one transform.
//! - Tested: answers against `brute-force` and `row`.

use std::collections::BTreeMap;

use rustfft::algorithm::Radix4;
use rustfft::num_complex::Complex;
use rustfft::{Fft, FftDirection, FftNum, FftPlanner};
use thetalab_meter::{Counted, count_arithmetic};

use crate::Meter;
use crate::cost::Cost;

pub(crate) fn cost(weights: &[u128], target: u128) -> Cost {
    let total: u128 = weights.iter().map(|&weight| weight.min(target)).sum();
    let points = (total.min(2 * target) + 1).next_power_of_two() as f64;
    let levels = (weights.len() as f64 + 1.0).log2().ceil() + 1.0;
    let tree = levels * total as f64 + 128.0 * weights.len() as f64;
    // The signal, the scratch space, and the twiddle factors of every size up to the largest.
    let transform = 4.0 * size_of::<Complex<f64>>() as f64 * points;
    Cost { steps: 4.0 * tree * (points.log2() + 1.0), bytes: tree + transform }
}

pub(crate) fn find<M: Meter>(weights: &[u128], target: usize, meter: &mut M) -> Option<Vec<usize>> {
    let root = if M::COUNTS {
        let (root, operations) = build_counting(weights, target);
        meter.add(operations);
        root
    } else {
        build_fast(weights, target)
    };
    root.has(target).then(|| {
        let mut picked = Vec::new();
        root.trace(target, 0, &mut picked);
        picked
    })
}

// These two are not generic, so that rustfft is compiled here once and not in every caller.
fn build_fast(weights: &[u128], target: usize) -> Node {
    let mut planner = FftPlanner::new();
    Node::build(weights, target, &mut |a, b| {
        sumset(a, b, &*planner.plan_fft_forward(points(a, b)), |real| real)
    })
}

fn build_counting(weights: &[u128], target: usize) -> (Node, u64) {
    // A planner would pick Radix4 too, but only after every other algorithm had been compiled.
    let mut plans = BTreeMap::new();
    let (root, arithmetic) = count_arithmetic(|| {
        Node::build(weights, target, &mut |a, b| {
            let plan = |&points: &usize| Radix4::new(points, FftDirection::Forward);
            sumset(a, b, plans.entry(points(a, b)).or_insert_with_key(plan), Counted)
        })
    });
    (root, arithmetic.total())
}

/// The sums of a run of items, and of its halves.
struct Node {
    sums: Vec<bool>,
    items: usize,
    halves: Option<Box<[Node; 2]>>,
}

impl Node {
    fn build(
        weights: &[u128],
        target: usize,
        sumset: &mut impl FnMut(&[bool], &[bool]) -> Vec<bool>,
    ) -> Self {
        let items = weights.len();
        if items <= 1 {
            let usable = weights.first().filter(|&&weight| weight <= target as u128);
            let weight = usable.map_or(0, |&weight| weight as usize);
            let sums = (0..=weight).map(|sum| sum == 0 || sum == weight).collect();
            return Self { sums, items, halves: None };
        }
        let (front, back) = weights.split_at(items / 2);
        let halves = [front, back].map(|half| Self::build(half, target, sumset));
        let mut sums = sumset(&halves[0].sums, &halves[1].sums);
        sums.truncate(target + 1);
        Self { sums, items, halves: Some(Box::new(halves)) }
    }

    fn has(&self, sum: usize) -> bool {
        self.sums.get(sum) == Some(&true)
    }

    /// Adds the items behind `sum`, which this node has; its first item is at position `start`.
    fn trace(&self, sum: usize, start: usize, picked: &mut Vec<usize>) {
        let Some([front, back]) = self.halves.as_deref() else {
            return picked.extend((sum > 0).then_some(start));
        };
        let share = (0..=sum).find(|&share| front.has(share) && back.has(sum - share));
        let share = share.expect("rounding errors are far below one half at any size that fits");
        front.trace(share, start, picked);
        back.trace(sum - share, start + front.items, picked);
    }
}

fn points(a: &[bool], b: &[bool]) -> usize {
    (a.len() + b.len() - 1).next_power_of_two()
}

/// Every sum of a member of `a` and a member of `b`.
///
/// Two transforms do it: the imaginary part of `(a + ib)²` is `2ab`, and a second forward
/// transform is the inverse read backwards.
fn sumset<T: FftNum + PartialOrd>(
    a: &[bool],
    b: &[bool],
    fft: &dyn Fft<T>,
    real: impl Fn(f64) -> T,
) -> Vec<bool> {
    let points = fft.len();
    let bit = |set: &[bool], sum: usize| real(f64::from(set.get(sum) == Some(&true)));
    let mut signal: Vec<_> =
        (0..points).map(|sum| Complex::new(bit(a, sum), bit(b, sum))).collect();
    let mut scratch = vec![Complex::new(real(0.0), real(0.0)); fft.get_inplace_scratch_len()];
    fft.process_with_scratch(&mut signal, &mut scratch);
    signal.iter_mut().for_each(|value| *value = *value * *value);
    fft.process_with_scratch(&mut signal, &mut scratch);
    // Unscaled, each way to make a sum adds `2 * points`.
    let half_a_way = real(points as f64);
    let is_made = |sum: usize| signal[(points - sum) & (points - 1)].im > half_a_way;
    (0..a.len() + b.len() - 1).map(is_made).collect()
}
