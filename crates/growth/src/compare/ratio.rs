//! How many times one cost is another at the largest sizes, with an interval from a rank test.

use std::fmt;

use super::rank_sum::trimmed;
use crate::data::by_size_then_value;
use crate::kind::Kind;

/// How often the interval may miss the true ratio, both ends together.
const ERROR_RATE: f64 = 0.01;

/// A cost is only called slower or faster if the whole interval is beyond this factor.
const NEGLIGIBLE: f64 = 1.02;

/// It is only called the same if the whole interval is within this factor.
const SAME: f64 = 1.1;

/// This many of the largest sizes are pooled.
const POOLED_SIZES: usize = 3;

/// Up to this many are, if there are too few repeats for a test.
const MAX_SIZES: usize = 12;

/// Of more repeats than this, evenly spaced quantiles are used, which only widens the interval.
const MAX_REPEATS: usize = 30;

/// New cost over old.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ratio {
    /// The median over all pairs of an old and a new value at one size.
    pub estimate: f64,
    /// The 99% interval, unless there are too few values for one.
    pub interval: Option<(f64, f64)>,
    /// The smallest and the largest size that it rests on.
    pub sizes: (f64, f64),
}

/// Whether a cost has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Change {
    /// It is less, by over 2%.
    Faster,
    /// It is more, by over 2%.
    Slower,
    /// Neither, and it is within 10%.
    Same,
    /// These measurements cannot tell.
    Inconclusive,
}

impl fmt::Display for Change {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Faster => "faster",
            Self::Slower => "slower",
            Self::Same => "same",
            Self::Inconclusive => "inconclusive",
        })
    }
}

/// The logarithms of the repeats at one size, in rising order.
#[derive(Clone)]
struct Repeats {
    size: f64,
    logs: Vec<f64>,
    /// How far off they may be, if they were measured at another size.
    interpolation_error: f64,
}

/// The repeats of both series at one size.
struct Pair {
    old: Repeats,
    new: Repeats,
}

impl Ratio {
    /// The ratio of two lists of `(size, value)` at the largest size that both reach. Up to two more
    /// sizes are used if the test needs them. Nothing, if their ranges do not meet.
    #[doc(hidden)]
    pub fn at_largest(kind: Kind, old: &[(f64, f64)], new: &[(f64, f64)]) -> Option<Self> {
        Self::over(kind, old, new, 1, POOLED_SIZES)
    }

    /// The same from several of the largest sizes, for costs that keep in step.
    pub(super) fn pooled(kind: Kind, old: &[(f64, f64)], new: &[(f64, f64)]) -> Option<Self> {
        Self::over(kind, old, new, POOLED_SIZES, MAX_SIZES)
    }

    fn over(
        kind: Kind,
        old: &[(f64, f64)],
        new: &[(f64, f64)],
        least: usize,
        most: usize,
    ) -> Option<Self> {
        let pairs = pair_up(by_size(old), by_size(new), most);
        // The ratio over the `count` largest sizes. Its interval leaves out `cut` differences at each end.
        let pool = |count: usize, cut: Option<usize>| {
            let differences = pairs[..count].iter().flat_map(|Pair { old, new }| {
                old.logs.iter().flat_map(|old| new.logs.iter().map(move |new| new - old))
            });
            let mut logs = Vec::from_iter(differences);
            logs.sort_by(f64::total_cmp);
            let interpolation_error = pairs[..count]
                .iter()
                .map(|pair| pair.old.interpolation_error.max(pair.new.interpolation_error))
                .fold(0.0, f64::max);
            Self {
                estimate: median(&logs).exp(),
                interval: cut.map(|cut| {
                    (
                        (logs[cut] - interpolation_error).exp(),
                        (logs[logs.len() - 1 - cut] + interpolation_error).exp(),
                    )
                }),
                sizes: (pairs[count - 1].old.size, pairs[0].old.size),
            }
        };
        let is_steady = |repeats: &Repeats| repeats.logs.first() == repeats.logs.last();
        let Pair { old, new } = pairs.first()?;
        if kind.is_count() && is_steady(old) && is_steady(new) {
            return Some(pool(1, Some(0)));
        } else if kind.is_count() && old.logs == new.logs {
            // Counts that differ from seed to seed, and not at all from old to new.
            return Some(Self { interval: Some((1.0, 1.0)), ..pool(1, None) });
        }
        let tested = (least.min(pairs.len())..=pairs.len()).find_map(|count| {
            let groups =
                pairs[..count].iter().map(|Pair { old, new }| (old.logs.len(), new.logs.len()));
            Some(pool(count, Some(trimmed(groups, ERROR_RATE)?)))
        });
        tested.or_else(|| Some(pool(1, None)))
    }

    /// What the interval says.
    #[doc(hidden)]
    pub fn change(&self) -> Change {
        match self.interval {
            Some((low, _)) if low > NEGLIGIBLE => Change::Slower,
            Some((_, high)) if high < NEGLIGIBLE.recip() => Change::Faster,
            Some((low, high)) if low > SAME.recip() && high < SAME => Change::Same,
            _ => Change::Inconclusive,
        }
    }
}

fn median(sorted: &[f64]) -> f64 {
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

fn by_size(samples: &[(f64, f64)]) -> Vec<Repeats> {
    let is_positive = |value: f64| value > 0.0 && value.is_finite();
    let mut samples = Vec::from_iter(
        samples.iter().copied().filter(|&(size, value)| is_positive(size) && is_positive(value)),
    );
    samples.sort_by(by_size_then_value);
    let repeats = |all: &[(f64, f64)]| {
        let count = all.len().min(MAX_REPEATS);
        let quantiles = (0..count).map(|rank| all[(2 * rank + 1) * all.len() / (2 * count)]);
        let logs = quantiles.map(|(_, value)| value.ln());
        let (size, _) = all[0];
        Repeats { size, logs: logs.collect(), interpolation_error: 0.0 }
    };
    samples.chunk_by(|(size, _), (next, _)| size == next).map(repeats).collect()
}

/// Old and new repeats at up to `most` sizes, the largest first. The series that ends first gives the sizes.
fn pair_up(old: Vec<Repeats>, new: Vec<Repeats>, most: usize) -> Vec<Pair> {
    let end = |all: &[Repeats]| all.last().map(|it| it.size);
    let is_old_shorter = end(&old) < end(&new);
    let (shorter, longer) = if is_old_shorter { (old, new) } else { (new, old) };
    let moved =
        shorter.into_iter().rev().filter_map(|own| Some((moved_to(&longer, own.size)?, own)));
    let mut moved = Vec::from_iter(moved);
    // The test needs independent groups, so no repeats serve twice.
    moved.dedup_by_key(|((source, _), _)| *source);
    let pair = |((_, other), own)| match is_old_shorter {
        true => Pair { old: own, new: other },
        false => Pair { old: other, new: own },
    };
    moved.into_iter().take(most).map(pair).collect()
}

/// The index of the nearest size, and its repeats moved along the line between neighbouring medians.
fn moved_to(all: &[Repeats], size: f64) -> Option<(usize, Repeats)> {
    let next = all.partition_point(|repeats| repeats.size < size);
    let after = all.get(next)?;
    if after.size == size {
        return Some((next, after.clone()));
    }
    let before = next.checked_sub(1)?;
    let source = if size / all[before].size < after.size / size { before } else { next };
    let shift = |from: usize| {
        let (one, other) = (all.get(from)?, all.get(from + 1)?);
        let slope = (median(&other.logs) - median(&one.logs)) / (other.size / one.size).ln();
        Some(slope * (size / all[source].size).ln())
    };
    // A curve that bends one way lies between this line and the next one's extension.
    let (own, neighbours) = (shift(before)?, [before.checked_sub(1), Some(next)]);
    let interpolation_error =
        neighbours.into_iter().filter_map(|from| Some((shift(from?)? - own).abs()));
    let logs = all[source].logs.iter().map(|log| log + own).collect();
    Some((
        source,
        Repeats { size, logs, interpolation_error: interpolation_error.fold(0.0, f64::max) },
    ))
}
