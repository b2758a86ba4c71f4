//! Shrinks an instance without changing its answer.

use std::ops::Range;

use fastrand::Rng;

use super::residues::{self, gcd_of};
use crate::Meter;
use crate::positive::Positive;

/// Increasing weights with no common factor, of which none is plainly in or out.
pub(super) struct Reduced {
    pub positive: Positive,
    /// The sizes that a solution could have, in increasing order. There is at least one.
    pub counts: Vec<usize>,
    /// Whether subsets of other sizes might make the target, and must be kept out.
    pub is_counted: bool,
}

impl Reduced {
    /// `None` if there is plainly no solution. The target ends up at most half the total.
    pub(crate) fn new(mut positive: Positive) -> Option<Self> {
        // With a small target, this leaves little to sort.
        positive.drop_too_heavy();
        positive.sort();
        let mut total = Some(positive.total()).filter(|&total| total >= positive.target)?;
        while let Some(&largest) = positive.weights.last() {
            let (is_too_large, is_needed) =
                (largest > positive.target, total - largest < positive.target);
            match (is_too_large, is_needed) {
                (true, true) => return None,
                (false, false) => break,
                _ => positive.settle_last(is_needed),
            }
            total -= largest;
        }
        if 2 * positive.target > total {
            positive.complement();
        }
        divide_by_gcd(&mut positive)?;
        let counts = possible_counts(&positive.weights, positive.target);
        (!counts.is_empty()).then_some(Self { positive, counts, is_counted: false })
    }

    /// The same for exactly `count` weights. The count ends up at most half of them.
    pub(crate) fn with_count(mut positive: Positive, mut count: usize) -> Option<Self> {
        positive.sort();
        // Near the lightest subset, and then near the heaviest, whose complement is the lightest.
        for _ in 0..2 {
            count = settle_near_lightest(&mut positive, count)?;
            positive.complement();
            count = positive.weights.len() - count;
        }
        if 2 * count > positive.weights.len() {
            positive.complement();
            count = positive.weights.len() - count;
        }
        possible_counts(&positive.weights, positive.target).contains(&count).then_some(())?;

        // With the count fixed, only the differences between weights matter.
        let least = positive.weights.first().copied().unwrap_or(0);
        let divisor = gcd_of(positive.weights.iter().map(|weight| weight - least)).max(1);
        positive.weights.iter_mut().for_each(|weight| *weight = (*weight - least) / divisor + 1);
        positive.target = (positive.target - least * count as u128) / divisor + count as u128;
        Some(Self { positive, counts: vec![count], is_counted: true })
    }

    /// The weights and the target, measured from a typical weight if the count is known. A
    /// remainder that most weights share is then as good as a divisor.
    pub(crate) fn offsets(&self) -> (Vec<i128>, i128) {
        let Positive { weights, target, .. } = &self.positive;
        let (origin, count) = match self.counts[..] {
            [count] => (weights[weights.len() / 2] as i128, count as i128),
            _ => (0, 0),
        };
        let offsets = weights.iter().map(|&weight| weight as i128 - origin).collect();
        (offsets, *target as i128 - origin * count)
    }

    pub(crate) fn is_refuted_by_residues(&self, steps: f64, meter: &mut impl Meter) -> bool {
        let (offsets, target) = self.offsets();
        Positive::new(&offsets, target)
            .is_none_or(|offsets| residues::refute(&offsets.weights, offsets.target, steps, meter))
    }

    /// A count from the middle of the range, where the subsets are most.
    pub(crate) fn likely_count(&self, rng: &mut Rng) -> usize {
        let possible = self.counts.len();
        self.counts[rng.usize(possible / 3..=2 * possible / 3)]
    }
}

/// Settles the weights that cannot be traded into or out of the lightest `count` without passing
/// the target. Returns the count that is left, or `None` if the target is plainly out of reach.
fn settle_near_lightest(positive: &mut Positive, count: usize) -> Option<usize> {
    let (lightest, others) = positive.weights.split_at(count);
    let slack = positive.target.checked_sub(lightest.iter().sum())?;
    let (mut kept, mut barred) = (0, 0);
    if let (Some(last), Some(next)) = (lightest.last(), others.first()) {
        kept = lightest.partition_point(|weight| next - weight > slack);
        barred = others.len() - others.partition_point(|weight| weight - last <= slack);
    }
    (0..barred).for_each(|_| positive.settle_last(false));
    positive.settle_first(kept, true);
    (positive.target <= positive.total()).then_some(count - kept)
}

fn divide_by_gcd(positive: &mut Positive) -> Option<()> {
    let divisor = gcd_of(positive.weights.iter().copied());
    if divisor > 1 {
        positive.target.is_multiple_of(divisor).then_some(())?;
        positive.target /= divisor;
        positive.weights.iter_mut().for_each(|weight| *weight /= divisor);
    }
    Some(())
}

/// The counts whose lightest and heaviest subsets enclose the target, and that give it the right
/// remainder: `k` prices that end in .99 make a sum that ends in `-k`.
fn possible_counts(sorted: &[u128], target: u128) -> Vec<usize> {
    let least = sorted.first().copied().unwrap_or(0);
    let spacing = gcd_of(sorted.iter().map(|weight| weight - least)).max(1);
    let (mut lightest, mut heaviest) = (0, 0);
    let mut counts = Vec::from_iter((target == 0).then_some(0));
    for (count, (light, heavy)) in (1..).zip(sorted.iter().zip(sorted.iter().rev())) {
        (lightest, heaviest) = (lightest + light, heaviest + heavy);
        if (lightest..=heaviest).contains(&target) && (target - lightest).is_multiple_of(spacing) {
            counts.push(count);
        }
    }
    counts
}

/// The runs of equal weights.
pub(super) fn runs(sorted: &[u128]) -> impl Iterator<Item = Range<usize>> {
    sorted.chunk_by(|a, b| a == b).scan(0, |end, run| {
        *end += run.len();
        Some(*end - run.len()..*end)
    })
}

/// Equal weights tied into bundles of 1, 2, 4, …, which can still make any number of them.
pub(super) struct Bundles {
    /// In increasing order.
    pub weights: Vec<u128>,
    members: Vec<Range<usize>>,
}

impl Bundles {
    pub(crate) fn new(sorted: &[u128]) -> Self {
        let mut bundles = Vec::new();
        for mut run in runs(sorted) {
            let mut size = 1;
            while !run.is_empty() {
                let members = run.start..run.end.min(run.start + size);
                (run.start, size) = (members.end, 2 * size);
                bundles.push((sorted[members.start] * members.len() as u128, members));
            }
        }
        bundles.sort_by_key(|&(weight, _)| weight);
        let (weights, members) = bundles.into_iter().unzip();
        Self { weights, members }
    }

    /// The positions of the weights in these bundles.
    pub(crate) fn untie(&self, picked: Vec<usize>) -> Vec<usize> {
        picked.into_iter().flat_map(|bundle| self.members[bundle].clone()).collect()
    }
}
