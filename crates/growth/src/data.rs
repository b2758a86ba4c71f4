//! Measurements made ready for the rule: checked, and with one cost a size.

use statrs::statistics::Statistics;

use crate::kind::Kind;

/// Of more sizes than this, an evenly spread selection is judged.
const MAX_SIZES: usize = 40;

/// Why a series can settle no claim.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flaw {
    Size(f64),
    /// The value at a size is not a positive, finite number.
    Value(f64, f64),
    AllZero,
    FewSizes(usize),
    Narrow,
    /// The cost never rises clear of start-up.
    Buried,
    /// No curve can be fitted within the range of floating-point numbers.
    Wild,
}

/// A positive cost at a size of at least 2.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    pub n: f64,
    pub cost: f64,
    /// The standard error of the cost's logarithm, as far as it is known before any fit.
    pub error: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Data {
    pub kind: Kind,
    /// In rising order of size.
    pub points: Vec<Point>,
}

impl Data {
    /// Combines the repeats among `pairs`, which are sorted by size and then by value.
    pub fn new(kind: Kind, pairs: &[(f64, f64)]) -> Result<Self, Flaw> {
        if !pairs.is_empty() && pairs.iter().all(|pair| pair.1 == 0.0) {
            return Err(Flaw::AllZero);
        }
        // The smallest sizes may take less than a clock's or a counter's least step.
        let last_zero =
            pairs.iter().rfind(|pair| pair.1 == 0.0 && pairs[0].1 == 0.0 && pair.0 > 0.0);
        let above = pairs.partition_point(|pair| last_zero.is_some_and(|zero| pair.0 <= zero.0));
        let pairs = if above < pairs.len() { &pairs[above..] } else { pairs };
        for &(n, value) in pairs {
            if !n.is_finite() || n <= 0.0 {
                return Err(Flaw::Size(n));
            } else if !value.is_finite() || value < 0.0 || value == 0.0 && n >= 2.0 {
                return Err(Flaw::Value(n, value));
            }
        }
        // Sizes that agree to nine digits have logarithms too close to fit a slope through.
        let sizes = pairs.chunk_by(|a, b| b.0 < a.0 * (1.0 + 1e-9));
        let sizes = spread_out(sizes.filter(|repeats| repeats[0].0 >= 2.0).collect());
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

    pub fn is_timed(&self) -> bool {
        self.kind.is_timed()
    }

    pub fn last(&self) -> Point {
        self.points[self.points.len() - 1]
    }

    /// The cost at the largest size, over the least of all.
    pub fn rise(&self) -> f64 {
        self.last().cost / Statistics::min(self.points.iter().map(|point| point.cost))
    }
}

/// The mean of counts, the median of memory peaks, and the least of times, which interference only
/// ever adds to. How far the least can be trusted shows in the next.
fn combine(kind: Kind, repeats: &[(f64, f64)]) -> Point {
    let values = || repeats.iter().map(|pair| pair.1);
    let (count, (n, least)) = (repeats.len(), repeats[0]);
    let median = repeats[(count - 1) / 2].1.midpoint(repeats[count / 2].1);
    let spread = values().map(|value| value / median).population_std_dev();
    let (cost, spread) = match kind {
        Kind::Counts | Kind::ProcessCounts => (values().mean(), spread),
        Kind::ProcessMemory => (median, spread),
        Kind::Timings | Kind::ProcessTime => (least, (repeats[1.min(count - 1)].1 / least).ln()),
    };
    Point { n, cost, error: spread / (count.max(2) as f64 - 1.0).sqrt() }
}

/// The repeats of at most [`MAX_SIZES`] sizes, evenly spaced on a logarithmic axis.
fn spread_out(mut sizes: Vec<&[(f64, f64)]>) -> Vec<&[(f64, f64)]> {
    if sizes.len() > MAX_SIZES {
        let (first, last) = (sizes[0][0].0.ln(), sizes[sizes.len() - 1][0].0.ln());
        let rung = |n: f64| ((n.ln() - first) / (last - first) * (MAX_SIZES - 1) as f64).floor();
        sizes.dedup_by_key(|repeats| rung(repeats[0].0));
    }
    sizes
}
