//! One variant's rows, and the series that they make.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use thetalab_growth::{Line, Survey, TwoSizeSeries, survey};

use crate::findings::exhibit::Point;
use crate::metric::{Metric, MetricKind, Quantity};
use crate::plan::experiment::{Experiment, Pace, Source};
use crate::row::{Mode, Row, Status};

/// A run this many times as long as the shortest has done work that can be judged.
const WORK_SHOWN: f64 = 3.0;

/// The rows of one variant in one experiment.
#[derive(Clone, Debug)]
pub struct Measurements<'a> {
    pub(crate) rows: Vec<&'a Row>,
    pub(crate) experiment: &'a Experiment,
    /// The one whose timings are used.
    pub(crate) environment: &'a str,
}

/// One variant's values of one metric against size, fitted once for verdicts, tables and plots.
///
/// In an experiment with two sizes, all but [`two_sizes`](Self::two_sizes) is along one line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Series {
    /// The experiment's id.
    pub experiment: String,
    /// The variant's name.
    pub variant: String,
    /// What the values are.
    pub quantity: Quantity,
    /// See [`Measurements::points`].
    pub points: Vec<Point>,
    /// See [`Measurements::lower_bounds`].
    pub lower_bounds: Vec<(f64, f64)>,
    /// See [`Measurements::samples`].
    pub samples: Vec<(f64, f64)>,
    /// The samples as they are judged.
    pub fit: thetalab_growth::Series,
    /// The part of each value that does not grow with the size.
    pub start_up: f64,
    /// The values at every pair of sizes, if there are two.
    pub two_sizes: Option<TwoSizeSeries>,
    /// The line among those pairs that the other fields are of.
    pub line: Option<Line>,
    /// The samples at every pair of sizes, with those of different seeds still apart.
    pub(crate) repeats: Option<TwoSizeSeries>,
    survey: OnceLock<Survey>,
}

impl Series {
    /// `shared` is the line for all variants of an experiment in two sizes.
    pub(crate) fn new(
        all: &Measurements,
        variant: &str,
        metric: &Metric,
        shared: Option<&Line>,
    ) -> Self {
        let (kind, letters) = (all.experiment.quantity(metric).kind, all.experiment.letters());
        let two_sizes = letters.map(|letters| kind.two_size_series(letters, all.averaged(metric)));
        let repeats = letters.map(|letters| kind.two_size_series(letters, all.each(metric)));
        let (mut measurements, mut line) = (all.clone(), None);
        if let Some(letters) = letters.filter(|_| all.disqualified_by().is_none()) {
            let own = all.pairs(metric);
            let shared =
                shared.filter(|line| line.points().iter().any(|point| own.contains(point)));
            line = shared.cloned().or_else(|| Line::principal(&own, letters));
            measurements
                .rows
                .retain(|row| line.as_ref().is_none_or(|it| it.points().contains(&all.sizes(row))));
        }
        let fit = measurements.series(metric);
        Self {
            experiment: measurements.experiment.id.clone(),
            variant: variant.to_owned(),
            quantity: measurements.experiment.quantity(metric),
            points: measurements.points(metric),
            lower_bounds: measurements.lower_bounds(metric),
            samples: measurements.samples(metric),
            start_up: fit.start_up(),
            fit,
            two_sizes,
            line,
            repeats,
            survey: OnceLock::new(),
        }
    }

    /// The classes that the values allow, whatever was claimed.
    pub fn survey(&self) -> &Survey {
        self.survey.get_or_init(|| survey(&self.fit))
    }
}

impl<'a> Measurements<'a> {
    /// The rows, in the order in which they were measured.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &'a Row> {
        self.rows.iter().copied()
    }

    /// Only the rows at which a parameter, such as the family of inputs, has this value.
    pub fn with(mut self, parameter: &str, value: &str) -> Self {
        self.rows.retain(|row| row.parameters.get(parameter).is_some_and(|own| own == value));
        self
    }

    /// The row that keeps all from being fitted: a wrong answer, or a command's failure.
    pub fn disqualified_by(&self) -> Option<&'a Row> {
        self.rows().find(|row| match row.reading.status {
            Status::Failed => self.experiment.source == Source::Command && !self.ends_search(row),
            status => status == Status::WrongAnswer,
        })
    }

    /// Whether a run only shows where a search had to stop, as at the limit of an integer or a
    /// string: nobody asked for its size, and the work had shown at smaller ones.
    fn ends_search(&self, failed: &Row) -> bool {
        let finished = self.rows().filter(|row| row.reading.status == Status::Ok);
        let times = Vec::from_iter(finished.map(|row| (row.size, row.wall_seconds)));
        let least = times.iter().map(|time| time.1).fold(f64::INFINITY, f64::min);
        self.experiment.pace != Pace::Fixed
            && times.iter().all(|time| time.0 < failed.size)
            && times.iter().any(|time| time.1 > WORK_SHOWN * least)
    }

    /// Every `(size, value)` that may be fitted. Equal sizes are repeats.
    pub fn samples(&self, metric: &Metric) -> Vec<(f64, f64)> {
        self.fitted(metric).into_iter().map(|(row, value)| (row.size, value)).collect()
    }

    /// The median at each size, in rising order of size, with the least and the most as its spread.
    pub fn points(&self, metric: &Metric) -> Vec<Point> {
        let mut samples = self.samples(metric);
        samples.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let summary = |repeats: &[(f64, f64)]| {
            let last = repeats.len() - 1;
            let point = Point::from((
                repeats[0].0,
                repeats[last / 2].1.midpoint(repeats[last.div_ceil(2)].1),
            ));
            if last == 0 { point } else { point.spread(repeats[0].1, repeats[last].1) }
        };
        samples.chunk_by(|a, b| a.0 == b.0).map(summary).collect()
    }

    /// The median at one size, if it was measured.
    pub fn at(&self, metric: &Metric, size: u64) -> Option<f64> {
        self.points(metric).iter().find(|point| point.x == size as f64).map(|point| point.y)
    }

    /// The `(size, value)` at which every run was stopped by a cap: the true values are higher.
    pub fn lower_bounds(&self, metric: &Metric) -> Vec<(f64, f64)> {
        self.stopped(metric).into_iter().map(|(row, least)| (row.size, least)).collect()
    }

    pub(crate) fn stopped(&self, metric: &Metric) -> Vec<(&'a Row, f64)> {
        let mut bounds = match metric {
            Metric::Seconds => self.values(metric, Status::Timeout),
            Metric::Space => self.values(metric, Status::OutOfMemory),
            Metric::Operations | Metric::Tally(_) => Vec::new(),
        };
        let finished = self.values(metric, Status::Ok);
        bounds.retain(|(row, _)| {
            finished.iter().all(|(other, _)| self.sizes(other) != self.sizes(row))
        });
        bounds
    }

    /// The samples, ready to be judged.
    pub fn series(&self, metric: &Metric) -> thetalab_growth::Series {
        let samples = self.averaged(metric).into_iter().map(|(sizes, value)| (sizes[0], value));
        self.experiment.quantity(metric).kind.series(samples)
    }

    /// A row's size, and its second size or else zero.
    pub(crate) fn sizes(&self, row: &Row) -> [f64; 2] {
        [row.size, self.experiment.second_of(row).unwrap_or(0.0)]
    }

    /// Each value that may be fitted, with its sizes.
    fn each(&self, metric: &Metric) -> Vec<([f64; 2], f64)> {
        self.fitted(metric).into_iter().map(|(row, value)| (self.sizes(row), value)).collect()
    }

    pub(crate) fn pairs(&self, metric: &Metric) -> Vec<[f64; 2]> {
        self.each(metric).into_iter().map(|(sizes, _)| sizes).collect()
    }

    fn fitted(&self, metric: &Metric) -> Vec<(&'a Row, f64)> {
        if self.disqualified_by().is_some() { Vec::new() } else { self.values(metric, Status::Ok) }
    }

    /// The samples as they are judged. The rule takes the least of a size's times, which over several
    /// seeds would be the best case, so there each seed's least is averaged.
    fn averaged(&self, metric: &Metric) -> Vec<([f64; 2], f64)> {
        let samples = self.fitted(metric);
        let is_time = matches!(
            self.experiment.quantity(metric).kind,
            MetricKind::CallTime | MetricKind::ProcessTime
        );
        if !is_time || samples.iter().all(|(row, _)| row.seed == samples[0].0.seed) {
            return self.each(metric);
        }
        let mut points = BTreeMap::<_, BTreeMap<u64, f64>>::new();
        for (row, value) in samples {
            let least = points
                .entry(self.sizes(row).map(f64::to_bits))
                .or_default()
                .entry(row.seed)
                .or_insert(value);
            *least = least.min(value);
        }
        let mean = |seeds: BTreeMap<u64, f64>| seeds.values().sum::<f64>() / seeds.len() as f64;
        points.into_iter().map(|(sizes, seeds)| (sizes.map(f64::from_bits), mean(seeds))).collect()
    }

    pub(crate) fn values(&self, metric: &Metric, status: Status) -> Vec<(&'a Row, f64)> {
        let is_portable = match self.experiment.quantity(metric).kind {
            MetricKind::ExactCount | MetricKind::NearlyExactCount => true,
            MetricKind::Memory => self.experiment.source == Source::Table,
            MetricKind::CallTime | MetricKind::ProcessTime => false,
        };
        let is_usable = |row: &&Row| {
            row.reading.status == status
                && (is_portable || (row.rig == self.environment && row.mode == Mode::Time))
        };
        let value = |row: &'a Row| Some((row, row.reading.value(metric)?));
        self.rows().filter(is_usable).filter_map(value).collect()
    }
}
