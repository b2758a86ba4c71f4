//! Gets the rows of one point: from the folder if they are there, and else from the sampler.

mod unrecorded;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use thetalab_results::internal::{Found, InquiryRecord, PlannedProbe, Profile, Role};
use thetalab_results::{
    Error, Experiment, Mode, Reading, Results, Row, Status, Store, Study, Variant,
};

use super::progress::Progress;
use super::reuse::Programs;
use super::settings::Sweep;
use crate::fingerprint::Outputs;
use crate::process::message::Task;
use crate::process::parent::Caps;
use crate::sample::{Options, Point, Sample, Sampler};

/// One variant in one experiment.
#[derive(Clone, Copy)]
pub(super) struct Benchmark<'a> {
    pub study: &'a Study,
    pub experiment: &'a Experiment,
    pub variant: &'a Variant,
    /// The second size that it is measured at, if the experiment has one.
    pub second: Option<u64>,
}

impl<'a> Benchmark<'a> {
    /// Guests on another variant's worst case are left out, since no schedule measures them.
    pub(super) fn all_in(study: &'a Study) -> impl Iterator<Item = Self> {
        study.experiments.iter().flat_map(move |experiment| {
            let variants = experiment.variants.iter().filter(|it| !experiment.is_guest(&it.name));
            variants.map(move |variant| Self { study, experiment, variant, second: None })
        })
    }

    /// The probe that its timed sizes are measured with. One that only counts has its sizes chosen
    /// by the budget in the same way.
    pub(super) fn timed_probe(self) -> &'a PlannedProbe {
        self.variant.probe(Role::Timing).unwrap_or(&self.variant.probes[0])
    }

    pub(super) fn has(self, row: &Row) -> bool {
        row.is_of(&self.study.name, &self.experiment.id, &self.variant.name)
    }

    pub(super) fn at(self, size: u64, seed: u64) -> Point<'a> {
        let Self { study, experiment, variant, second } = self;
        Point { study: &study.name, experiment, variant, size, second, seed }
    }

    fn key(self) -> BenchmarkKey {
        [&self.study.name, &self.experiment.id, &self.variant.name].map(String::clone)
    }
}

/// The names of a study, an experiment and a variant.
type BenchmarkKey = [String; 3];

/// What tells one stored row from all others.
#[derive(PartialEq, Eq, Hash)]
struct RowKey {
    benchmark: BenchmarkKey,
    size: u64,
    parameters: BTreeMap<String, String>,
    probe: String,
    repeat: u32,
}

impl RowKey {
    fn of(row: &Row) -> Self {
        Self {
            benchmark: [&row.study, &row.experiment, &row.variant].map(String::clone),
            size: row.size as u64,
            parameters: row.parameters.clone(),
            probe: row.probe.clone(),
            repeat: row.repeat,
        }
    }
}

/// The rows of one run at one point: that of the probe which was asked for, then its companions'.
pub(super) struct Rows(pub Vec<Row>);

impl Rows {
    pub(super) fn first(&self) -> &Row {
        &self.0[0]
    }

    /// A row that does not end well is the last.
    pub(super) fn status(&self) -> Status {
        self.0.last().map_or(Status::Ok, |row| row.reading.status)
    }

    /// What they cost the budget.
    pub(super) fn wall_seconds(&self) -> f64 {
        self.0.iter().map(|row| row.wall_seconds).sum()
    }
}

/// The folder and the progress bar, shared by the threads that take samples.
pub(super) struct Recorder<'a> {
    pub sweep: &'a Sweep,
    pub progress: Progress,
    pub sampler: &'a Sampler,
    /// By name, the programs that are not run since they accept no text, each with the reason.
    pub refusals: HashMap<String, String>,
    /// The rows that the folder held before this run.
    kept: HashMap<RowKey, Row>,
    state: Mutex<State>,
}

struct State {
    store: Store,
    programs: Programs,
    outputs: Outputs,
    /// The programs that have run in this process. The first run of each is traced.
    begun: HashSet<BenchmarkKey>,
    /// The programs that failed while they were warmed up.
    broken: HashSet<BenchmarkKey>,
    /// The longest that a warm-up has taken to end well.
    slowest_warm_up: Duration,
    /// What each program last wrote to standard error in a run that ended well.
    last_words: HashMap<BenchmarkKey, String>,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(
        sweep: &'a Sweep,
        sampler: &'a Sampler,
        store: Store,
        mut programs: Programs,
    ) -> Self {
        let (manifest, rows) = (store.results().manifest(), store.results().rows());
        for (name, program) in &mut programs.0 {
            let stored = manifest.programs.get(name);
            if let Some(stored) = stored.filter(|_| rows.iter().any(|row| row.variant == *name)) {
                program.files.clone_from(&stored.files);
            }
        }
        let progress = Progress::new(sweep.budget, manifest.studies.len());
        let kept = rows.iter().map(|row| (RowKey::of(row), row.clone())).collect();
        let (outputs, begun, broken, slowest_warm_up, last_words) = Default::default();
        let state = Mutex::new(State {
            store,
            programs,
            outputs,
            begun,
            broken,
            slowest_warm_up,
            last_words,
        });
        Self { sweep, progress, sampler, refusals: HashMap::new(), kept, state }
    }

    pub(super) fn close(self) -> Store {
        self.state.into_inner().unwrap_or_else(PoisonError::into_inner).store
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The benchmarks of a study, but for those that the folder holds in full from an earlier plan.
    pub(super) fn pending<'b>(&self, study: &'b Study) -> Vec<Benchmark<'b>> {
        let state = self.state();
        let is_pending =
            |it: &Benchmark| !state.store.is_complete(&it.experiment.id, &it.variant.name);
        Benchmark::all_in(study).filter(is_pending).collect()
    }

    /// One repeat of a probe at one size. Once for each seed, its companions run after it.
    pub(super) fn rows(
        &self,
        benchmark: Benchmark,
        size: u64,
        probe: &PlannedProbe,
        repeat: u32,
        caps: Caps,
    ) -> Result<Rows, Error> {
        let mut rows = Rows(vec![self.row(benchmark, size, probe, repeat, caps)?]);
        let companions = benchmark.variant.probes.iter().filter(|it| it.role == Role::Companion);
        for companion in companions.filter(|_| repeat < self.sweep.seeds.max(1)) {
            if rows.status() == Status::Ok {
                rows.0.push(self.row(benchmark, size, companion, repeat, caps)?);
            }
        }
        Ok(rows)
    }

    /// One repeat of one probe alone.
    pub(super) fn row(
        &self,
        benchmark: Benchmark,
        size: u64,
        probe: &PlannedProbe,
        repeat: u32,
        caps: Caps,
    ) -> Result<Row, Error> {
        let Benchmark { study, variant, .. } = benchmark;
        let mut row = self.empty_row(benchmark, size, probe, repeat);
        if let Some(stored) = self.kept.get(&RowKey::of(&row)) {
            return Ok(stored.clone());
        } else if let Some(refusal) = self.refusals.get(&variant.name) {
            row.reading = Reading::ended(Status::Failed, refusal);
            return self.state().store.add_row(row);
        }
        let doing = if row.mode == Mode::Count { "counting" } else { "timing" };
        self.progress.tell(format!("{}: {doing} {} at {size}", study.name, variant.name));
        let point = benchmark.at(size, row.seed);
        let is_traced = self.begin(benchmark);
        let mut sample = self.sample(point, probe, Options { is_traced, ..caps.into() })?;
        // Some programs refuse to be traced, as those that are built with a leak checker do.
        if is_traced && sample.reading.status == Status::Failed {
            sample = self.sample(point, probe, caps.into())?;
        }
        row.wall_seconds = (sample.wall_seconds * 1e6).round() / 1e6;
        row.reading = sample.reading;

        let mut state = self.state();
        if row.reading.status == Status::Ok && !row.reading.detail.is_empty() {
            state.last_words.insert(benchmark.key(), std::mem::take(&mut row.reading.detail));
        }
        if !sample.functions.is_empty() {
            state.store.add_profile(Profile::of(&row, sample.functions))?;
        }
        state.store.add_row(row)
    }

    /// Records that a point is not run, since it would be stopped before it ends.
    pub(super) fn give_up(
        &self,
        benchmark: Benchmark,
        size: u64,
        probe: &PlannedProbe,
    ) -> Result<(), Error> {
        let mut row = self.empty_row(benchmark, size, probe, 0);
        row.reading =
            Reading::ended(Status::Timeout, "not started, since it would pass the budget");
        if !self.kept.contains_key(&RowKey::of(&row)) {
            self.state().store.add_row(row)?;
        }
        Ok(())
    }

    fn empty_row(&self, benchmark: Benchmark, size: u64, probe: &PlannedProbe, repeat: u32) -> Row {
        let Benchmark { study, experiment, variant, second } = benchmark;
        let mut row = Row::new(&study.name, &experiment.id, &variant.name, size as f64);
        row.parameters = experiment.parameters_at(second);
        (row.probe, row.mode) = (probe.name.clone(), probe.role.mode());
        (row.repeat, row.seed) = (repeat, self.sweep.seed_of(repeat));
        row
    }

    /// Notes that a benchmark is about to run. Returns whether this run is to be traced.
    fn begin(&self, benchmark: Benchmark) -> bool {
        self.sweep.may_resume
            && benchmark.variant.subject.is_program()
            && self.state().begun.insert(benchmark.key())
    }

    /// Takes a sample, and adds the files that it used to its program's fingerprint.
    fn sample(
        &self,
        point: Point,
        probe: &PlannedProbe,
        options: Options,
    ) -> Result<Sample, Error> {
        let sample = self.sampler.sample(point, probe, options)?;
        let State { store, programs, outputs, .. } = &mut *self.state();
        if let Some(program) = programs.0.get_mut(&point.variant.name) {
            outputs.record(&sample.usages, program);
            program.is_whole &= self.sweep.may_resume && (sample.is_whole || !options.is_traced);
            store.set_program(&point.variant.name, program)?;
        }
        Ok(sample)
    }

    /// Stores the standard error of each program that showed no work, since it may tell why. That
    /// of any other run that ended well is never shown, and so is not kept.
    pub(super) fn explain_idle_programs(&self, study: &Study) -> Result<(), Error> {
        for benchmark in Benchmark::all_in(study) {
            let Some(words) = self.state().last_words.remove(&benchmark.key()) else { continue };
            let metric = benchmark.variant.time_metric();
            if self.with_measurements(benchmark, |all| all.series(&metric).shows_no_work()) {
                self.state().store.annotate(|row| benchmark.has(row), &words)?;
            }
        }
        Ok(())
    }

    pub(super) fn folder(&self) -> std::path::PathBuf {
        self.state().store.folder().to_owned()
    }

    /// Stores what the search for a benchmark's input has found.
    pub(super) fn add_found(&self, benchmark: Benchmark, found: &Found) -> Result<(), Error> {
        self.state().store.add_found(&benchmark.study.name, &benchmark.experiment.id, found)
    }

    /// Reads what the folder holds so far.
    pub(super) fn read<T>(&self, read: impl FnOnce(&Results) -> T) -> T {
        read(self.state().store.results())
    }

    /// Makes sure that an inquiry's findings are stored, and returns the seconds that it took.
    pub(super) fn inquire(&self, study: &str, id: &str) -> Result<f64, Error> {
        if let Some(stored) = self.state().store.results().inquiry(study, id) {
            return Ok(stored.wall_seconds);
        }
        self.progress.tell(format!("{study}: {id}"));
        let task = Task::Inquire { id: id.into(), seed: self.sweep.seed };
        let (reply, wall_seconds) = self.sampler.perform(study, task, self.sweep.caps())?;
        let Reading { status, detail, .. } = reply.reading;
        let findings = reply.findings.ok_or_else(|| format!("{status}: {detail}"));
        let record =
            InquiryRecord { study: study.into(), inquiry: id.into(), wall_seconds, findings };
        self.state().store.add_inquiry(record)?;
        Ok(wall_seconds)
    }
}
