//! One variant's rows, and which of their values may be judged.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use thetalab_growth::internal::{PartCosts, Spent, may_be_cache_misses};
use thetalab_growth::{Kind, Line};

use crate::accounts::{accounts, memory};
use crate::findings::exhibit::Point;
use crate::metric::Metric;
use crate::plan::experiment::{Experiment, Pace, Source};
use crate::plan::probe::Role;
use crate::plan::subject::Subject;
use crate::plan::variant::Variant;
use crate::profile::Profile;
use crate::row::{Mode, Row, Status};

/// A run that costs this many times as much as the cheapest has shown its work.
const WORK_SHOWN: f64 = 3.0;

/// The rows of one variant in one experiment.
#[derive(Clone, Debug)]
pub struct Measurements<'a> {
    rows: Vec<&'a Row>,
    /// The rows of optional probes that did not end well, which are not among `rows`.
    lost: Vec<&'a Row>,
    /// The costs of the functions, for the rows that have them.
    pub(crate) profiles: Vec<&'a Profile>,
    pub(crate) experiment: &'a Experiment,
    pub(crate) variant: &'a Variant,
    /// The one whose timings are used.
    environment: &'a str,
    disqualified_by: Option<&'a Row>,
}

impl<'a> Measurements<'a> {
    /// Gathers the rows of one of the experiment's variants. Only the timings of `environment` count.
    #[doc(hidden)]
    pub fn new(
        experiment: &'a Experiment,
        variant: &str,
        rows: Vec<&'a Row>,
        profiles: Vec<&'a Profile>,
        environment: &'a str,
    ) -> Self {
        static UNPLANNED: LazyLock<Variant> = LazyLock::new(Variant::default);
        let variant = experiment.find(variant).unwrap_or(&UNPLANNED);
        let (lost, rows) = rows.into_iter().partition(|row| variant.is_lost_count(row));
        let all =
            Self { rows, lost, profiles, experiment, variant, environment, disqualified_by: None };
        let disqualified_by = all.deciding_rows().find(|row| match row.reading.status {
            Status::Failed => experiment.source == Source::Program && !all.ends_search(row),
            status => status == Status::WrongAnswer,
        });
        Self { disqualified_by, ..all }
    }

    /// The rows, in the order in which they were measured.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &'a Row> + use<'a, '_> {
        self.rows.iter().copied()
    }

    /// The rows that bear on a verdict, which those of a profiler do not.
    pub(crate) fn deciding_rows(&self) -> impl Iterator<Item = &'a Row> {
        self.rows().filter(|row| self.variant.role_of(&row.probe) != Some(Role::Profiling))
    }

    /// The rows of its optional probes, with `timed` in place of all the others.
    #[doc(hidden)]
    pub fn with_timed_rows(&self, timed: &'a [Row]) -> Self {
        let is_optional =
            |row: &&Row| self.variant.role_of(&row.probe).is_some_and(Role::is_optional);
        let rows =
            self.rows().filter(is_optional).chain(self.lost.iter().copied()).chain(timed).collect();
        let environment = timed.first().map_or("", |row| &row.environment);
        Self::new(self.experiment, &self.variant.name, rows, self.profiles.clone(), environment)
    }

    /// The costs of the functions in one of its rows.
    #[doc(hidden)]
    pub fn profile_of(&self, row: &Row) -> Option<&'a Profile> {
        self.profiles.iter().copied().find(|profile| profile.is_of(row))
    }

    /// Only the rows on a line through two sizes.
    pub(crate) fn along(&self, line: &Line) -> Self {
        let rows = self.rows().filter(|row| line.points().contains(&self.sizes(row)));
        Self { rows: rows.collect(), ..self.clone() }
    }

    /// The row that keeps all from being fitted: a wrong answer, or a program's failure.
    #[doc(hidden)]
    pub fn disqualified_by(&self) -> Option<&'a Row> {
        self.disqualified_by
    }

    /// Whether a run only shows where a search had to stop, as at the limit of an integer or of
    /// recursion: nobody asked for its size, and the smaller ones can be judged or show the work.
    fn ends_search(&self, failed: &Row) -> bool {
        let metric = self.variant.time_metric();
        let finished = self.values(&metric, Status::Ok);
        let least = finished.iter().map(|&(_, value)| value).fold(f64::INFINITY, f64::min);
        // A companion probe may fail at the very size that the search has just finished.
        let is_below = |row: &Row| {
            row.size < failed.size || (row.size == failed.size && row.probe != failed.probe)
        };
        self.experiment.pace != Pace::Fixed
            && finished.iter().all(|(row, _)| is_below(row))
            && (finished.iter().any(|&(_, value)| value > WORK_SHOWN * least)
                || self.series(&metric).flaw().is_none())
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
        let kind = self.experiment.quantity(metric).kind;
        if let Some(parts) = self.parts(metric) {
            let samples = parts.into_iter().map(|(sizes, run)| (sizes[0], run));
            return thetalab_growth::Series::of_parts(kind, samples);
        }
        let samples = self.averaged(metric).into_iter().map(|(sizes, value)| (sizes[0], value));
        let mut samples = Vec::from_iter(samples);
        if *metric == Metric::Space && matches!(self.variant.subject, Subject::Function(_)) {
            drop_floor(&mut samples);
        }
        let series = thetalab_growth::Series::new(kind, samples);
        let may_be_cached = self.experiment.source == Source::Program
            && kind.is_timed()
            && may_be_cache_misses(&accounts(&self.fitted(metric)));
        let rows = self.fitted(metric).into_iter().filter(|_| may_be_cached);
        let memory = Vec::from_iter(rows.filter_map(|(row, _)| Some((row.size, memory(row)?))));
        if memory.is_empty() { series } else { series.with_memory(memory) }
    }

    /// Each count split by function, with its sizes. Nothing, unless all of them can be.
    pub(crate) fn parts(&self, metric: &Metric) -> Option<Vec<([f64; 2], PartCosts)>> {
        let split =
            |(row, total): (&Row, f64)| Some((self.sizes(row), self.profile_of(row)?.parts(total)));
        let is_count = self.experiment.quantity(metric).kind.is_count();
        let rows = self.fitted(metric);
        (is_count && !rows.is_empty()).then(|| rows.into_iter().map(split).collect())?
    }

    /// Whether an optional count ended before the sizes that it needs, though the program goes on.
    pub(crate) fn is_cut_short(&self, metric: &Metric) -> bool {
        let timed = self.values(&Metric::Seconds, Status::Ok);
        self.lost.iter().filter(|lost| Metric::tally(&lost.probe) == *metric).any(|lost| {
            lost.reading.status != Status::Failed
                || timed.iter().any(|(row, _)| row.size >= lost.size)
        })
    }

    /// Where the time of its clock's runs went.
    pub(crate) fn spent(&self) -> Spent {
        Spent::of(&accounts(&self.fitted(&Metric::Seconds)))
    }

    /// A row's size, and its second size or else zero.
    pub(crate) fn sizes(&self, row: &Row) -> [f64; 2] {
        [row.size, self.experiment.second_of(row).unwrap_or(0.0)]
    }

    /// Each value that may be fitted, with its sizes.
    pub(crate) fn each(&self, metric: &Metric) -> Vec<([f64; 2], f64)> {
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
    pub(crate) fn averaged(&self, metric: &Metric) -> Vec<([f64; 2], f64)> {
        let samples = self.fitted(metric);
        let is_time = self.experiment.quantity(metric).kind.is_timed();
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

    /// The values of the rows that ended so. Those that depend on the machine are of one environment.
    pub(crate) fn values(&self, metric: &Metric, status: Status) -> Vec<(&'a Row, f64)> {
        let is_portable = match self.experiment.quantity(metric).kind {
            Kind::Counts | Kind::ProcessCounts => true,
            Kind::ProcessMemory => self.experiment.source == Source::Table,
            Kind::Timings | Kind::ProcessTime => false,
        };
        // Any row that timed out has seconds, but only those of a timing probe bound a time.
        let is_timing = |row: &Row| self.variant.role_of(&row.probe) != Some(Role::Companion);
        let is_usable = |row: &&Row| {
            row.reading.status == status
                && (is_portable || (row.environment == self.environment && row.mode == Mode::Time))
                && (*metric != Metric::Seconds || is_timing(row))
        };
        let value = |row: &'a Row| Some((row, row.reading.value(metric)?));
        self.deciding_rows().filter(is_usable).filter_map(value).collect()
    }
}

/// A worker reports every small peak as one least value. Once the peaks have risen well above that,
/// those samples say nothing, and would bend the curve.
fn drop_floor(samples: &mut Vec<(f64, f64)>) {
    let values = || samples.iter().map(|&(_, value)| value);
    let (least, most) = (values().fold(f64::INFINITY, f64::min), values().fold(0.0, f64::max));
    if values().filter(|&value| value == least).count() > 1 && most > WORK_SHOWN * least {
        samples.retain(|&(_, value)| value > least);
    }
}

#[cfg(test)]
#[test]
fn a_floor_is_dropped_only_below_growth() {
    let kept = |bytes: fn(f64) -> f64| {
        let mut samples = Vec::from([1.0, 2.0, 4.0, 8.0, 16.0].map(|n| (n, bytes(n).max(16.0))));
        drop_floor(&mut samples);
        samples.len()
    };
    assert_eq!([kept(|n| 8.0 * n), kept(|_| 1.0), kept(|n| 20.0 * n)], [3, 5, 5]);
}
