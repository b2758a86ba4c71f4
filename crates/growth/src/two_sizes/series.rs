//! Measurements in two sizes.

use std::cmp::Ordering;

use super::line::Line;
use crate::kind::Kind;
use crate::parts::table::PartCosts;
use crate::series::Series;

/// Costs measured at pairs of sizes. They need not fill a grid.
#[derive(Clone, Debug)]
pub struct TwoSizeSeries {
    pub(crate) kind: Kind,
    letters: [char; 2],
    /// Sorted by sizes, and then by value.
    samples: Vec<Sample>,
    /// The same samples with their parts. Empty, unless the counts are split into parts.
    parts: Vec<([f64; 2], PartCosts)>,
}

#[derive(Clone, Copy, Debug)]
struct Sample {
    sizes: [f64; 2],
    value: f64,
}

impl TwoSizeSeries {
    /// Gathers `(sizes, value)` samples in any order. Those of equal sizes are repeats.
    pub fn new(
        kind: Kind,
        letters: [char; 2],
        samples: impl IntoIterator<Item = ([f64; 2], f64)>,
    ) -> Self {
        let mut samples =
            Vec::from_iter(samples.into_iter().map(|(sizes, value)| Sample { sizes, value }));
        samples.sort_by(|a, b| order(a.sizes, b.sizes).then(a.value.total_cmp(&b.value)));
        Self { kind, letters, samples, parts: Vec::new() }
    }

    /// Gathers counts that are split into parts, so that each line is judged by parts.
    #[doc(hidden)]
    pub fn of_parts(
        kind: Kind,
        letters: [char; 2],
        samples: impl IntoIterator<Item = ([f64; 2], PartCosts)>,
    ) -> Self {
        let parts = Vec::from_iter(samples);
        let totals = Self::new(kind, letters, parts.iter().map(|(sizes, run)| (*sizes, run.total)));
        Self { parts, ..totals }
    }

    /// What the sizes are called.
    pub fn letters(&self) -> [char; 2] {
        self.letters
    }

    /// Each pair of sizes once, in rising order, with its cost: the mean of counts, the median of
    /// memory peaks or the least of times.
    #[doc(hidden)]
    pub fn costs(&self) -> Vec<([f64; 2], f64)> {
        let cost = |repeats: &[Sample]| match self.kind {
            Kind::Counts | Kind::ProcessCounts => {
                repeats.iter().map(|sample| sample.value).sum::<f64>() / repeats.len() as f64
            }
            Kind::ProcessMemory => repeats[repeats.len() / 2].value,
            Kind::Timings | Kind::ProcessTime => repeats[0].value,
        };
        self.by_point().map(|repeats| (repeats[0].sizes, cost(repeats))).collect()
    }

    pub(crate) fn points(&self) -> Vec<[f64; 2]> {
        self.by_point().map(|repeats| repeats[0].sizes).collect()
    }

    fn by_point(&self) -> impl Iterator<Item = &[Sample]> {
        self.samples.chunk_by(|a, b| a.sizes == b.sizes)
    }

    pub(crate) fn along(&self, line: &Line) -> Series {
        self.through(line.points.iter().map(|&point| (point, 1.0)), line.along)
    }

    /// The series in the size `along` through some points, each with a factor for its costs.
    pub(super) fn through(
        &self,
        points: impl Iterator<Item = ([f64; 2], f64)>,
        along: usize,
    ) -> Series {
        if self.parts.is_empty() {
            let values = points.flat_map(|(point, factor)| {
                self.at(point).map(move |value| (point[along], value * factor))
            });
            return Series::new(self.kind, values);
        }
        let runs = points.flat_map(|(point, factor)| {
            let repeats = self.parts.iter().filter(move |(sizes, _)| *sizes == point);
            repeats.map(move |(_, run)| (point[along], run.times(factor)))
        });
        Series::of_parts(self.kind, runs)
    }

    /// The repeats at one point.
    pub(super) fn at(&self, point: [f64; 2]) -> impl Iterator<Item = f64> {
        let first = self.samples.partition_point(|sample| order(sample.sizes, point).is_lt());
        let repeats = self.samples[first..].iter().take_while(move |sample| sample.sizes == point);
        repeats.map(|sample| sample.value)
    }
}

fn order(one: [f64; 2], other: [f64; 2]) -> Ordering {
    one[0].total_cmp(&other[0]).then(one[1].total_cmp(&other[1]))
}
