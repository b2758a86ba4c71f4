//! Measurements in two sizes.

use std::cmp::Ordering;

use super::line::Line;
use crate::kind::Kind;
use crate::series::Series;

/// Costs measured at pairs of sizes. They need not fill a grid.
#[derive(Clone, Debug)]
pub struct TwoSizeSeries {
    pub(crate) kind: Kind,
    letters: [char; 2],
    /// Sorted by sizes, and then by value.
    samples: Vec<([f64; 2], f64)>,
}

impl TwoSizeSeries {
    /// Gathers `(sizes, value)` samples in any order. Those of equal sizes are repeats.
    pub fn new(
        kind: Kind,
        letters: [char; 2],
        samples: impl IntoIterator<Item = ([f64; 2], f64)>,
    ) -> Self {
        let mut samples = Vec::from_iter(samples);
        samples.sort_by(|a, b| order(a.0, b.0).then(a.1.total_cmp(&b.1)));
        Self { kind, letters, samples }
    }

    /// What the sizes are called.
    pub fn letters(&self) -> [char; 2] {
        self.letters
    }

    /// Each pair of sizes once, in rising order, with its cost: the mean of counts, the median of
    /// memory peaks or the least of times.
    pub fn costs(&self) -> Vec<([f64; 2], f64)> {
        let cost = |repeats: &[([f64; 2], f64)]| match self.kind {
            Kind::Counts | Kind::ProcessCounts => {
                repeats.iter().map(|it| it.1).sum::<f64>() / repeats.len() as f64
            }
            Kind::ProcessMemory => repeats[repeats.len() / 2].1,
            Kind::Timings | Kind::ProcessTime => repeats[0].1,
        };
        self.samples
            .chunk_by(|a, b| a.0 == b.0)
            .map(|repeats| (repeats[0].0, cost(repeats)))
            .collect()
    }

    pub(crate) fn points(&self) -> Vec<[f64; 2]> {
        self.samples.chunk_by(|a, b| a.0 == b.0).map(|repeats| repeats[0].0).collect()
    }

    pub(crate) fn along(&self, line: &Line) -> Series {
        let at = |&point: &[f64; 2]| self.at(point).map(move |value| (point[line.along], value));
        Series::new(self.kind, line.points.iter().flat_map(at))
    }

    /// The repeats at one point.
    pub(super) fn at(&self, point: [f64; 2]) -> impl Iterator<Item = f64> {
        let first = self.samples.partition_point(|sample| order(sample.0, point).is_lt());
        self.samples[first..]
            .iter()
            .take_while(move |sample| sample.0 == point)
            .map(|sample| sample.1)
    }
}

fn order(one: [f64; 2], other: [f64; 2]) -> Ordering {
    one[0].total_cmp(&other[0]).then(one[1].total_cmp(&other[1]))
}
