//! Finds exactly `k` items that make the target, in about `C(n, k/2)` steps.
//!
//! In sorted order, a solution is `k/2` low items and then the high ones. Sweep the place of the
//! first high item upwards, keeping the sums of the low items before it in a hash set.

use std::ops::{Range, RangeInclusive};

use fxhash::FxHashSet;

use super::search::Search;
use super::shortlist::Shortlist;
use crate::Meter;
use crate::cost::Cost;

pub(super) const NAME: &str = "few-items";

/// A hash set's slots at their emptiest, while it is being moved to a larger table.
const BYTES_PER_SUM: f64 = 32.0;
const STEPS_PER_SUM: f64 = 12.0;

/// Tries one item, then two, and so on, as the budget allows.
pub(super) struct Few {
    pub shortlist: Shortlist,
    sorted: Sorted,
    next_count: usize,
}

impl Few {
    pub(crate) fn new(shortlist: Shortlist) -> Self {
        let sorted = Sorted::new(shortlist.values.iter().copied());
        Self { next_count: shortlist.fewest, shortlist, sorted }
    }

    /// No smaller subset makes the target.
    pub(crate) fn next_count(&self) -> usize {
        self.next_count
    }

    /// Goes on to the counts up to `most` that take at most `steps` each.
    pub(crate) fn advance<M: Meter>(
        &mut self,
        most: usize,
        steps: f64,
        search: &mut Search<M>,
    ) -> Option<Vec<usize>> {
        let Shortlist { values, origins, target, .. } = &self.shortlist;
        while self.next_count <= most.min(values.len()) {
            let cost = cost(values.len(), self.next_count);
            if cost.steps > steps || !cost.fits(search.options) {
                break;
            }
            self.next_count += 1;
            if let Some(picked) = self.sorted.find(self.next_count - 1, *target, search.meter) {
                return Some(picked.into_iter().map(|position| origins[position]).collect());
            }
        }
        None
    }
}

pub(super) fn cost(items: usize, count: usize) -> Cost {
    let choose = |some: usize| {
        let mut ways = (0..some).scan(1.0, |ways: &mut f64, taken| {
            *ways *= (items - taken) as f64 / (taken + 1) as f64;
            Some(*ways)
        });
        ways.try_fold(1.0, |_, ways| ways.is_finite().then_some(ways)).unwrap_or(f64::INFINITY)
    };
    let (low, high) = (choose(count / 2), choose(count.div_ceil(2)));
    Cost { steps: STEPS_PER_SUM * (low + high), bytes: BYTES_PER_SUM * low }
}

/// Increasing values, and the sums of their prefixes.
pub(super) struct Sorted {
    values: Vec<i128>,
    prefix_sums: Vec<i128>,
}

impl Sorted {
    pub(crate) fn new(values: impl Iterator<Item = i128>) -> Self {
        let values: Vec<i128> = values.collect();
        let mut prefix_sums = vec![0];
        values
            .iter()
            .for_each(|value| prefix_sums.push(prefix_sums[prefix_sums.len() - 1] + value));
        Self { values, prefix_sums }
    }

    /// The positions of `count` values, at least one, that make `target`.
    pub(crate) fn find(
        &self,
        count: usize,
        target: i128,
        meter: &mut impl Meter,
    ) -> Option<Vec<usize>> {
        let (end, low, high) = (self.values.len(), count / 2, count.div_ceil(2));
        // The set keeps a scrambled 64 bits of each sum; a hit is checked in full.
        let key = |sum: i128| fxhash::hash64(&(sum as u64)).swap_bytes();
        let mut low_sums = FxHashSet::from_iter((low == 0).then(|| key(0)));
        for first in low..=end.checked_sub(high)? {
            if low > 0 {
                let newest = self.values[first - 1];
                let rest = target - newest;
                let useful =
                    rest - self.sum(end - high..end)..=rest - self.sum(first..first + high);
                self.search(0..first - 1, low - 1, useful, &mut |sum| {
                    meter.tick();
                    low_sums.insert(key(newest + sum));
                    false
                });
            }
            let rest = target - self.values[first];
            let useful = rest - self.sum(first - low..first)..=rest - self.sum(0..low);
            let mut lows = None;
            let highs = self.search(first + 1..end, high - 1, useful, &mut |sum| {
                meter.tick();
                if low_sums.contains(&key(rest - sum)) {
                    lows = self.search(0..first, low, rest - sum..=rest - sum, &mut |_| true);
                }
                lows.is_some()
            });
            if let Some((lows, highs)) = lows.zip(highs) {
                return Some([lows, vec![first], highs].concat());
            }
        }
        None
    }

    fn sum(&self, positions: Range<usize>) -> i128 {
        self.prefix_sums[positions.end] - self.prefix_sums[positions.start]
    }

    /// The first `count` positions among `within` whose sum is in `sums` and is accepted.
    fn search(
        &self,
        within: Range<usize>,
        count: usize,
        sums: RangeInclusive<i128>,
        accept: &mut impl FnMut(i128) -> bool,
    ) -> Option<Vec<usize>> {
        self.extend(0, within, count, &sums, accept)
    }

    fn extend(
        &self,
        so_far: i128,
        within: Range<usize>,
        count: usize,
        sums: &RangeInclusive<i128>,
        accept: &mut impl FnMut(i128) -> bool,
    ) -> Option<Vec<usize>> {
        let Some(others) = count.checked_sub(1) else {
            return (sums.contains(&so_far) && accept(so_far)).then(Vec::new);
        };
        let end = within.end.checked_sub(others).filter(|&end| end > within.start)?;
        let needed = sums.start() - so_far - self.sum(end..within.end);
        let start =
            within.start + self.values[within.start..end].partition_point(|&it| it < needed);
        for next in (start..end).take_while(|&it| so_far + self.sum(it..it + count) <= *sums.end())
        {
            // An equal value just before could do all that this one can.
            if next > start && self.values[next] == self.values[next - 1] {
                continue;
            }
            let sum = so_far + self.values[next];
            let rest = match others {
                0 => accept(sum).then(Vec::new),
                _ => self.extend(sum, next + 1..within.end, others, sums, accept),
            };
            if let Some(mut picked) = rest {
                picked.push(next);
                return Some(picked);
            }
        }
        None
    }
}
