//! Meeting in the middle without sorting and within the cache.
//!
//! The task is to choose one value from each group so that they make the target. Two halves' sums
//! can only meet if their remainders modulo a prime do, so the sums are made and matched one
//! remainder at a time, a few thousand to a batch (as Howgrave-Graham and Joux, 2010, do for
//! knapsacks). Time is Θ(√c) and space Θ(c^¼) for `c` combinations; a tick is a half's sum.

mod filter;
mod half;
mod layout;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::dispatch;
use rayon::prelude::*;

use self::filter::Filter;
use self::half::Half;
pub(super) use self::layout::Layout;
use super::search::{HOPELESS, Search, Try};
use crate::Meter;

/// A core has 2^bits subsets.
pub(super) const CORE_BITS: std::ops::RangeInclusive<u32> = 16..=60;

pub(super) const NAME: &str = "modular-join";

/// Below this many steps, waking another thread costs more than it saves.
const PARALLEL_STEPS: f64 = 1e6;
/// Threads share this many remainders at a time, so that an early match ends the search early.
const WAVE: usize = 256;
/// A core that costs more steps than this is skipped if it is [`HOPELESS`].
const CHEAP_STEPS: f64 = 2e7;

/// The size of a part of an instance that is searched in full: it has `2^bits` combinations.
#[derive(Clone, Copy, Debug)]
pub(super) struct Core {
    pub bits: u32,
}

impl Core {
    pub(crate) fn steps(self) -> f64 {
        2.0 * layout::STEPS_PER_SUM * (f64::from(self.bits) / 2.0).exp2()
    }

    /// [`find`], if that fits in memory and is either cheap or promising.
    pub(crate) fn solve<M: Meter>(
        groups: &[Vec<u128>],
        target: u128,
        search: &mut Search<M>,
    ) -> Option<Vec<usize>> {
        let cost = Layout::of(groups, search.options).cost;
        let solutions = expected_solutions(groups, target);
        let is_worthwhile = cost.steps < CHEAP_STEPS || solutions > HOPELESS;
        search.last_try = is_worthwhile.then_some(Try { steps: cost.steps, solutions });
        (is_worthwhile && cost.fits(search.options)).then(|| find(groups, target, search))?
    }
}

/// How many combinations would hit the target if their sums were normally distributed.
fn expected_solutions(groups: &[Vec<u128>], target: u128) -> f64 {
    let (mut combinations, mut miss, mut variance) = (1.0, target as f64, 1.0);
    for group in groups {
        let size = group.len() as f64;
        let mean = group.iter().map(|&value| value as f64).sum::<f64>() / size;
        variance += group.iter().map(|&value| (value as f64 - mean).powi(2)).sum::<f64>() / size;
        (combinations, miss) = (combinations * size, miss - mean);
    }
    combinations * (-miss * miss / (2.0 * variance)).exp()
        / (std::f64::consts::TAU * variance).sqrt()
}

/// For each group, the position of its chosen value.
pub(super) fn find<M: Meter>(
    groups: &[Vec<u128>],
    target: u128,
    search: &mut Search<M>,
) -> Option<Vec<usize>> {
    let layout = Layout::of(groups, search.options);
    let [left, right] = &layout.halves;
    // The right half holds what the target lacks, so that a solution is a pair of equal sums.
    let halves = [
        Half::new(groups, left, layout.modulus, 0, 1),
        Half::new(groups, right, layout.modulus, target as i128, -1),
    ];
    let (level, sums_made) = (search.options.instruction_set.level(), AtomicU64::new(0));
    let try_remainder = |batch: &mut Batch, remainder: usize| {
        let made = dispatch!(level, _simd => batch.sift(&halves, remainder));
        if M::COUNTS {
            sums_made.fetch_add(made as u64, Relaxed);
        }
        batch.common_hashes().find_map(|hash| confirm(groups, target, &halves, remainder, hash))
    };

    let remainders = 0..layout.modulus;
    let found = if layout.cost.steps < PARALLEL_STEPS || rayon::current_num_threads() == 1 {
        let mut batch = Batch::default();
        remainders.into_iter().find_map(|remainder| try_remainder(&mut batch, remainder))
    } else {
        remainders.step_by(WAVE).find_map(|start| {
            let wave =
                (start..layout.modulus.min(start + WAVE)).into_par_iter().with_min_len(WAVE / 32);
            wave.map_init(Batch::default, try_remainder).find_map_first(|found| found)
        })
    };
    search.meter.add(sums_made.into_inner());
    found
}

/// The choices behind two equal hashes, if their sums are really equal.
fn confirm(
    groups: &[Vec<u128>],
    target: u128,
    [left, right]: &[Half; 2],
    remainder: usize,
    hash: u64,
) -> Option<Vec<usize>> {
    let mut choices = vec![0; groups.len()];
    for left_sum in left.sums_with(remainder, hash) {
        left.write_choices(left_sum, groups, &mut choices);
        for right_sum in right.sums_with(remainder, hash) {
            right.write_choices(right_sum, groups, &mut choices);
            if groups.iter().zip(&choices).map(|(group, &choice)| group[choice]).sum::<u128>()
                == target
            {
                return Some(choices);
            }
        }
    }
    None
}

/// The hashes of both halves' sums with one remainder. One thread reuses it for many.
#[derive(Default)]
struct Batch {
    left: Vec<u64>,
    right: Vec<u64>,
    filter: Filter,
}

impl Batch {
    /// Makes the sums, keeps the few that may be on both sides, and returns how many were made.
    #[inline(always)]
    fn sift(&mut self, [left, right]: &[Half; 2], remainder: usize) -> usize {
        left.write_hashes(remainder, &mut self.left);
        right.write_hashes(remainder, &mut self.right);
        let made = self.left.len() + self.right.len();
        self.filter.keep_likely_members(&mut self.right, &self.left);
        self.filter.keep_likely_members(&mut self.left, &self.right);
        made
    }

    fn common_hashes(&mut self) -> impl Iterator<Item = u64> {
        self.left.sort_unstable();
        self.right.iter().copied().filter(|hash| self.left.binary_search(hash).is_ok())
    }
}
