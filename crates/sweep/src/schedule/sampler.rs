//! Gets one point: from the folder if it is there, else from a child.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use thetalab_results::{
    Error, Experiment, InquiryRecord, Mode, Probe, Reading, Row, ShellCommand, Status, Store,
    Study, Variant,
};

use super::settings::Sweep;
use crate::named_files;
use crate::point::message::{ProbeRequest, Reply, Request, Task};
use crate::point::parent::{Caps, ask};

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
    pub fn all_in(study: &'a Study, experiment: &'a Experiment) -> impl Iterator<Item = Self> {
        experiment.variants.iter().map(move |variant| Self {
            study,
            experiment,
            variant,
            second: None,
        })
    }

    fn has(self, row: &Row) -> bool {
        row.is_of(&self.study.name, &self.experiment.id, &self.variant.name)
    }
}

pub(super) fn counts_instructions(variant: &Variant) -> bool {
    variant.command.as_ref().is_some_and(|command| command.probe == Probe::Instructions)
}

/// The folder and the progress bar, shared by the threads that start children.
pub(super) struct Sampler<'a> {
    pub sweep: &'a Sweep,
    store: Mutex<Store>,
    bar: ProgressBar,
    /// The bar's position, in milliseconds of budget, when the current study ends.
    study_end: AtomicU64,
    /// How many rows the folder held before this run.
    kept: usize,
}

impl<'a> Sampler<'a> {
    pub fn new(sweep: &'a Sweep, store: Store, studies: &[Study]) -> Self {
        let style = ProgressStyle::with_template("{elapsed:>3} [{bar:24}] {wide_msg}")
            .expect("the template is valid");
        let bar = ProgressBar::new(Self::budget_millis(sweep).saturating_mul(studies.len() as u64));
        let bar = bar.with_style(style.progress_chars("=> ")).with_finish(ProgressFinish::AndClear);
        let kept = store.results().rows().len();
        Self { sweep, store: Mutex::new(store), bar, study_end: AtomicU64::new(0), kept }
    }

    fn budget_millis(sweep: &Sweep) -> u64 {
        u64::try_from(sweep.budget.as_millis()).unwrap_or(u64::MAX)
    }

    pub fn begin(&self, study: &Study) {
        self.bar.set_position(self.study_end.fetch_add(Self::budget_millis(self.sweep), Relaxed));
        self.bar.set_message(study.name.clone());
    }

    /// Moves the bar by some seconds of the study's budget.
    pub fn advance(&self, seconds: f64) {
        let position = self.bar.position().saturating_add((seconds * 1000.0).round() as u64);
        self.bar.set_position(position.min(self.study_end.load(Relaxed)));
    }

    pub fn close(self) -> Store {
        self.store.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn store(&self) -> MutexGuard<'_, Store> {
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The benchmarks of an experiment, but for those that the folder holds in full from an earlier plan.
    pub fn pending<'b>(&self, study: &'b Study, experiment: &'b Experiment) -> Vec<Benchmark<'b>> {
        let is_pending =
            |it: &Benchmark| !self.store().is_complete(&experiment.id, &it.variant.name);
        Benchmark::all_in(study, experiment).filter(is_pending).collect()
    }

    pub fn row(
        &self,
        benchmark: Benchmark,
        size: u64,
        mode: Mode,
        repeat: u32,
        caps: Caps,
    ) -> Result<Row, Error> {
        let Benchmark { study, experiment, variant, second } = benchmark;
        let parameters = experiment.parameters_at(second);
        let is_wanted = |row: &&Row| {
            (row.size, row.mode, row.repeat) == (size as f64, mode, repeat)
                && benchmark.has(row)
                && row.parameters == parameters
        };
        if let Some(stored) = self.store().results().rows().iter().find(is_wanted) {
            return Ok(stored.clone());
        }
        let doing = if mode == Mode::Count { "counting" } else { "timing" };
        self.bar.set_message(format!("{}: {doing} {} at {size}", study.name, variant.name));
        let (reading, wall_seconds) = self.measure(benchmark, size, mode, repeat, caps)?;
        let mut row = Row::new(&study.name, &experiment.id, &variant.name, size as f64, mode);
        (row.repeat, row.seed, row.reading) = (repeat, self.sweep.seed_of(repeat), reading);
        row.parameters = parameters;
        row.wall_seconds = (wall_seconds * 1e6).round() / 1e6;
        self.store().add_row(row)
    }

    /// Takes a reading without recording it. Also returns the seconds that all of it took.
    fn measure(
        &self,
        benchmark: Benchmark,
        size: u64,
        mode: Mode,
        repeat: u32,
        caps: Caps,
    ) -> Result<(Reading, f64), Error> {
        let Benchmark { experiment, variant, second, .. } = benchmark;
        let run = || {
            let asked = self.ask(benchmark, (size, self.sweep.seed_of(repeat)), mode, false, caps);
            asked.map(|(reply, wall)| (reply.reading, wall))
        };
        // What changes during a command's first run is its output. Any later change is an edit.
        if self.store().results().rows()[self.kept..].iter().any(|row| benchmark.has(row)) {
            return run();
        }
        let (measured, outputs) = named_files::written_by(
            (experiment, variant),
            (size, second),
            &self.sweep.all_seeds(),
            run,
        );
        self.store().forget_files(&outputs).and(measured)
    }

    /// Has a child do the setup, if there is one, and another take a reading or a profile.
    fn ask(
        &self,
        benchmark: Benchmark,
        (size, seed): (u64, u64),
        mode: Mode,
        profile: bool,
        caps: Caps,
    ) -> Result<(Reply, f64), Error> {
        let Benchmark { study, experiment, variant, second } = benchmark;
        let Some(planned) = &variant.command else {
            let (experiment, variant) = (experiment.id.clone(), variant.name.clone());
            let task =
                Task::Measure { experiment, variant, sizes: [size, second.unwrap_or(0)], mode };
            return ask(None, &self.sweep.request(&study.name, task, seed), caps);
        };
        let mut command = experiment.command_at(planned, size, second);
        let shell = |command| Request::Shell { command, size, seed };
        let setup = command.setup.take().map(ShellCommand::new).map(shell);
        if mode == Mode::Time && !matches!(command.probe, Probe::Python { .. }) {
            return ask(setup.as_ref(), &shell(command), caps);
        }
        let folder = tempfile::tempdir().map_err(Error::io("write in", &std::env::temp_dir()))?;
        let scratch = folder.path().to_owned();
        let request = ProbeRequest { command, size, seed, profile, scratch };
        ask(setup.as_ref(), &Request::Probe(request), caps)
    }

    /// Runs each command unrecorded at its first size, so that no row pays for a cold disk or for
    /// compiling to bytecode.
    pub fn warm_up(&self, study: &Study) -> Result<(), Error> {
        let all = study.experiments.iter().flat_map(|it| self.pending(study, it));
        for benchmark @ Benchmark { experiment, variant, .. } in
            all.filter(|it| it.variant.command.is_some())
        {
            let mut points = [Mode::Count, Mode::Time]
                .into_iter()
                .flat_map(|mode| experiment.points(variant, mode));
            let Some((size, second)) = points.next() else { continue };
            let benchmark = Benchmark { second, ..benchmark };
            for _ in 0..self.sweep.warm_ups {
                if self.measure(benchmark, size, Mode::Time, 0, self.sweep.caps())?.0.status
                    != Status::Ok
                {
                    break;
                }
            }
        }
        Ok(())
    }

    /// The rows that ended well, or none if the variant is not to be fitted. Of rows in two sizes,
    /// those on the series' line.
    pub fn finished(&self, Benchmark { study, experiment, variant, .. }: Benchmark) -> Vec<Row> {
        let store = self.store();
        let own = store.results().measurements(&study.name, &experiment.id, &variant.name);
        let is_sound = own.disqualified_by().is_none();
        let is_on_line = |row: &Row| {
            let judged = store.results().studies().iter().find(|it| it.study.name == study.name)?;
            let line = judged
                .find(&experiment.id, &variant.name, &variant.time_metric())?
                .line
                .as_ref()?;
            Some(line.points().contains(&[row.size, experiment.second_of(row)?]))
        };
        let finished = own.rows().filter(|row| is_sound && row.reading.status == Status::Ok);
        finished.filter(|row| is_on_line(row).unwrap_or(true)).cloned().collect()
    }

    /// Makes sure that a profile at this size is stored.
    pub fn profile(&self, benchmark: Benchmark, size: u64) -> Result<(), Error> {
        let Benchmark { study, experiment, variant, .. } = benchmark;
        let id = format!("profile of {} in {} at size {size}", variant.name, experiment.id);
        let work = || {
            let (mut reply, wall) =
                self.ask(benchmark, (size, self.sweep.seed), Mode::Count, true, self.sweep.caps())?;
            for profile in reply.findings.iter_mut().flat_map(|found| &mut found.profiles) {
                (profile.experiment, profile.variant) =
                    (experiment.id.clone(), variant.name.clone());
                (profile.size, profile.metric) =
                    (size as f64, experiment.quantity(&variant.time_metric()).label);
            }
            Ok((reply, wall))
        };
        self.record(&study.name, &id, work).map(drop)
    }

    /// Makes sure that an inquiry's findings are stored, and returns the seconds that it took.
    pub fn inquire(&self, study: &str, id: &str) -> Result<f64, Error> {
        let request = self.sweep.request(study, Task::Inquire { id: id.into() }, self.sweep.seed);
        self.record(study, id, || ask(None, &request, self.sweep.caps()))
    }

    fn record(
        &self,
        study: &str,
        id: &str,
        work: impl FnOnce() -> Result<(Reply, f64), Error>,
    ) -> Result<f64, Error> {
        if let Some(stored) = self.store().results().inquiry(study, id) {
            return Ok(stored.wall_seconds);
        }
        self.bar.set_message(format!("{study}: {id}"));
        let (reply, wall_seconds) = work()?;
        let Reading { status, detail, .. } = reply.reading;
        let findings = reply.findings.ok_or_else(|| format!("{status}: {detail}"));
        self.store().add_inquiry(InquiryRecord::new(study, id, wall_seconds, findings))?;
        Ok(wall_seconds)
    }
}
