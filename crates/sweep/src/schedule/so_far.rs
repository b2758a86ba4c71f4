//! What the rows so far say of a benchmark. The schedules choose their next steps by this.

use thetalab_growth::internal::PartCosts;
use thetalab_results::internal::{Blame, PlannedProbe, TestResult};
use thetalab_results::{Measurements, Metric, Row, Series, Status, Study, StudyResult};

use super::recorder::{Benchmark, Recorder};

impl Recorder<'_> {
    pub(super) fn with_measurements<T>(
        &self,
        benchmark: Benchmark,
        read: impl FnOnce(Measurements) -> T,
    ) -> T {
        let Benchmark { study, experiment, variant, .. } = benchmark;
        self.read(|all| read(all.measurements(&study.name, &experiment.id, &variant.name)))
    }

    /// The rows that ended well, or none if the variant is not to be fitted.
    pub(super) fn finished(&self, benchmark: Benchmark) -> Vec<Row> {
        self.with_measurements(benchmark, |all| {
            let sound = all.rows().filter(|_| all.disqualified_by().is_none());
            sound.filter(|row| row.reading.status == Status::Ok).cloned().collect()
        })
    }

    /// The count of a row, split by function.
    pub(super) fn parts(
        &self,
        benchmark: Benchmark,
        row: &Row,
        probe: &PlannedProbe,
    ) -> Option<PartCosts> {
        let total = row.reading.value(&probe.quantities.first()?.metric)?;
        self.with_measurements(benchmark, |all| Some(all.profile_of(row)?.parts(total)))
    }

    /// How the benchmark's tests come out with its optional counts, and these of its other rows.
    /// A resumed run has later rows in its folder, so those are not asked.
    pub(super) fn decide(&self, benchmark: Benchmark, timed: &[Row]) -> Vec<TestResult> {
        self.with_measurements(benchmark, |all| all.with_timed_rows(timed).decide(benchmark.study))
    }

    /// Whether counts decide the claims, so that the clock need not climb far. The bytes of a call
    /// are counts too.
    pub(super) fn is_decided_by_counts(&self, benchmark: Benchmark) -> bool {
        let tests = self.decide(benchmark, &[]);
        let is_counted_space = |test: &TestResult| {
            test.series.quantity.metric == Metric::Space && test.series.quantity.kind.is_count()
        };
        tests.iter().any(|test| test.times.is_some())
            || (!tests.is_empty() && tests.iter().all(is_counted_space))
    }

    /// The largest size that has an optional count, or zero.
    pub(super) fn largest_counted(&self, benchmark: Benchmark) -> u64 {
        let is_counted =
            |row: &&Row| benchmark.variant.optional_probes().any(|it| it.name == row.probe);
        self.finished(benchmark)
            .iter()
            .filter(is_counted)
            .map(|row| row.size as u64)
            .max()
            .unwrap_or(0)
    }

    /// Whether none of its runs has failed or been stopped.
    pub(super) fn all_ended_well(&self, benchmark: Benchmark) -> bool {
        self.with_measurements(benchmark, |all| {
            all.rows().all(|it| it.reading.status == Status::Ok)
        })
    }

    /// Whether the benchmark's time grows faster than is claimed.
    pub(super) fn is_outgrown(&self, benchmark: Benchmark) -> bool {
        self.with_times(benchmark, |judged, times| Some(judged.test_of(times)?.is_outgrown()))
            .unwrap_or(false)
    }

    /// Whether it does, and no function is named for that yet.
    pub(super) fn lacks_culprit(&self, benchmark: Benchmark) -> bool {
        let Benchmark { experiment, variant, .. } = benchmark;
        let names_one = |it: &Blame| {
            it.experiment == experiment.id && it.variant == variant.name && !it.suspects.is_empty()
        };
        let is_named =
            self.with_times(benchmark, |judged, _| Some(judged.blame.iter().any(names_one)));
        self.is_outgrown(benchmark) && is_named == Some(false)
    }

    /// The seconds that a study's rows and searches have taken.
    pub(super) fn spent(&self, study: &Study) -> f64 {
        let searches = study.experiments.iter().filter_map(|it| Some(it.found.as_ref()?.time));
        searches.map(|time| time.as_secs_f64()).sum::<f64>()
            + self.read(|all| {
                let rows = all.rows().iter().filter(|row| row.study == study.name);
                rows.map(|row| row.wall_seconds).sum::<f64>()
            })
    }

    /// The pairs of sizes on the line that a benchmark in two sizes is plotted along.
    pub(super) fn line(&self, benchmark: Benchmark) -> Option<Vec<[f64; 2]>> {
        benchmark.experiment.second_size.as_ref()?;
        self.with_times(benchmark, |_, times| Some(times.line.as_ref()?.points().to_vec()))
    }

    /// Reads the judged study, and the series in it of the benchmark's time.
    fn with_times<T>(
        &self,
        Benchmark { study, experiment, variant, .. }: Benchmark,
        read: impl FnOnce(&StudyResult, &Series) -> Option<T>,
    ) -> Option<T> {
        self.read(|all| {
            let judged = all.studies().iter().find(|it| it.study.name == study.name)?;
            read(judged, judged.find(&experiment.id, &variant.name, &variant.time_metric())?)
        })
    }
}
