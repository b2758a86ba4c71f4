//! Measurements made ready for the rule: checked, and with one cost a size.

use crate::kind::Kind;
use crate::statistics::{mean, standard_deviation};

/// Smaller sizes play no part, because their logarithms vanish.
pub(crate) const SMALLEST_SIZE: f64 = 2.0;

/// Of more sizes than this, an evenly spread selection is judged.
const MAX_SIZES: usize = 40;

/// Sizes within this share of each other are one size. Their logarithms are too close to fit a
/// slope through.
const SAME_SIZE: f64 = 1e-9;

/// Why a series can settle no claim.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flaw {
    /// A size is not a positive, finite number.
    Size(f64),
    /// The value at a size is not a positive, finite number.
    Value {
        size: f64,
        value: f64,
    },
    AllZero,
    FewSizes(usize),
    /// Neither the sizes nor the costs span enough.
    Narrow,
    /// The cost never rises clear of start-up.
    OnlyStartUp,
    /// No curve can be fitted within the range of floating-point numbers.
    NoFit,
}

/// A positive cost at a size of at least 2.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    pub(crate) n: f64,
    pub(crate) cost: f64,
    /// The standard error of the cost's logarithm, as far as it is known before any fit.
    pub(crate) error: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Data {
    pub(crate) kind: Kind,
    /// In rising order of size.
    pub(crate) points: Vec<Point>,
}

impl Data {
    /// Combines the repeats among `pairs`, which are sorted by size and then by value.
    pub(crate) fn new(kind: Kind, pairs: &[(f64, f64)]) -> Result<Self, Flaw> {
        if !pairs.is_empty() && pairs.iter().all(|&(_, value)| value == 0.0) {
            return Err(Flaw::AllZero);
        }
        let pairs = above_zeros(pairs);
        for &(n, value) in pairs {
            if !n.is_finite() || n <= 0.0 {
                return Err(Flaw::Size(n));
            } else if !value.is_finite() || value < 0.0 || value == 0.0 && n >= SMALLEST_SIZE {
                return Err(Flaw::Value { size: n, value });
            }
        }
        let sizes = pairs.chunk_by(|(size, _), (next, _)| *next < size * (1.0 + SAME_SIZE));
        let sizes =
            spread_out(sizes.filter(|repeats| shared_size(repeats) >= SMALLEST_SIZE).collect());
        let points = sizes.into_iter().map(|repeats| combine(kind, repeats)).collect();
        let mut data = Self { kind, points };
        if data.is_timed() {
            // A time above that of a larger size was disturbed by at least the difference.
            let mut least = f64::INFINITY;
            for point in data.points.iter_mut().rev() {
                least = least.min(point.cost);
                point.error = point.error.hypot((point.cost / least).ln());
            }
        }
        Ok(data)
    }

    pub(crate) fn is_timed(&self) -> bool {
        self.kind.is_timed()
    }

    pub(crate) fn last(&self) -> Point {
        self.points[self.points.len() - 1]
    }

    /// The cost at the largest size, over the least of all.
    pub(crate) fn rise(&self) -> f64 {
        self.last().cost / self.points.iter().map(|point| point.cost).fold(f64::INFINITY, f64::min)
    }
}

/// The order in which `(size, value)` pairs are kept.
pub(crate) fn by_size_then_value(
    (size, value): &(f64, f64),
    (other_size, other_value): &(f64, f64),
) -> std::cmp::Ordering {
    size.total_cmp(other_size).then(value.total_cmp(other_value))
}

/// The smallest sizes may take less than a clock's or a counter's least step. If the values start
/// at zero, this leaves out every size up to the last that has a zero, unless none would be left.
fn above_zeros(pairs: &[(f64, f64)]) -> &[(f64, f64)] {
    let [(_, 0.0), ..] = pairs else { return pairs };
    let last_zero = pairs.iter().rfind(|&&(size, value)| value == 0.0 && size > 0.0);
    let Some(&(last_size, _)) = last_zero else { return pairs };
    let above = pairs.partition_point(|&(size, _)| size <= last_size);
    if above < pairs.len() { &pairs[above..] } else { pairs }
}

/// The size that these repeats share.
fn shared_size(repeats: &[(f64, f64)]) -> f64 {
    let (size, _) = repeats[0];
    size
}

/// The mean of counts, the median of memory peaks, and the least of times, which interference only
/// ever adds to. The error of the least time is taken from its distance to the second least.
fn combine(kind: Kind, repeats: &[(f64, f64)]) -> Point {
    let values = || repeats.iter().map(|pair| pair.1);
    let (count, (n, least)) = (repeats.len(), repeats[0]);
    let median = repeats[(count - 1) / 2].1.midpoint(repeats[count / 2].1);
    let spread = standard_deviation(values().map(|value| value / median));
    let (cost, spread) = match kind {
        Kind::Counts | Kind::ProcessCounts => (mean(values()), spread),
        Kind::ProcessMemory => (median, spread),
        Kind::Timings | Kind::ProcessTime => (least, (repeats[1.min(count - 1)].1 / least).ln()),
    };
    Point { n, cost, error: spread / (count.max(2) as f64 - 1.0).sqrt() }
}

/// The repeats of at most [`MAX_SIZES`] sizes, evenly spaced on a logarithmic axis.
fn spread_out(mut sizes: Vec<&[(f64, f64)]>) -> Vec<&[(f64, f64)]> {
    if sizes.len() > MAX_SIZES {
        let (first, last) = (shared_size(sizes[0]).ln(), shared_size(sizes[sizes.len() - 1]).ln());
        let bin = |n: f64| ((n.ln() - first) / (last - first) * (MAX_SIZES - 1) as f64).floor();
        sizes.dedup_by_key(|repeats| bin(shared_size(repeats)));
    }
    sizes
}
