//! Gets one point: from the folder if it is there, else from a child.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use thetalab_results::{
    Error, Experiment, InquiryRecord, Mode, Reading, Row, ShellCommand, Store, Study, Variant,
};

use super::settings::Sweep;
use crate::named_files;
use crate::point::message::{Request, Task};
use crate::point::parent::{Caps, ask};

/// One variant in one experiment.
#[derive(Clone, Copy)]
pub(super) struct Benchmark<'a> {
    pub study: &'a Study,
    pub experiment: &'a Experiment,
    pub variant: &'a Variant,
}

impl<'a> Benchmark<'a> {
    pub fn all_in(study: &'a Study, experiment: &'a Experiment) -> impl Iterator<Item = Self> {
        experiment.variants.iter().map(move |variant| Self { study, experiment, variant })
    }

    fn has(self, row: &Row) -> bool {
        row.is_of(&self.study.name, &self.experiment.id, &self.variant.name)
    }
}

/// The folder and the progress bar, shared by the threads that start children.
pub(super) struct Sampler<'a> {
    pub sweep: &'a Sweep,
    store: Mutex<Store>,
    bar: ProgressBar,
    /// The bar's position, in milliseconds of budget, when the current study ends.
    study_end: AtomicU64,
}

impl<'a> Sampler<'a> {
    pub fn new(sweep: &'a Sweep, store: Store, studies: &[Study]) -> Self {
        let style = ProgressStyle::with_template("{elapsed:>3} [{bar:24}] {wide_msg}")
            .expect("the template is valid");
        let bar = ProgressBar::new(Self::budget_millis(sweep).saturating_mul(studies.len() as u64));
        let bar = bar.with_style(style.progress_chars("=> ")).with_finish(ProgressFinish::AndClear);
        Self { sweep, store: Mutex::new(store), bar, study_end: AtomicU64::new(0) }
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

    pub fn row(
        &self,
        benchmark: Benchmark,
        size: u64,
        mode: Mode,
        repeat: u32,
        caps: Caps,
    ) -> Result<Row, Error> {
        let Benchmark { study, experiment, variant } = benchmark;
        let is_wanted = |row: &&Row| {
            (row.size, row.mode, row.repeat) == (size as f64, mode, repeat) && benchmark.has(row)
        };
        if let Some(stored) = self.store().results().rows().iter().find(is_wanted) {
            return Ok(stored.clone());
        }
        let doing = if mode == Mode::Count { "counting" } else { "timing" };
        self.bar.set_message(format!("{}: {doing} {} at {size}", study.name, variant.name));
        let (reading, wall_seconds) = self.measure(benchmark, size, mode, caps)?;
        let mut row = Row::new(&study.name, &experiment.id, &variant.name, size as f64, mode);
        (row.repeat, row.seed, row.reading) = (repeat, self.sweep.seed, reading);
        row.wall_seconds = (wall_seconds * 1e6).round() / 1e6;
        self.store().add_row(row)
    }

    /// Takes a reading without recording it. Also returns the seconds that all of it took.
    pub fn measure(
        &self,
        benchmark: Benchmark,
        size: u64,
        mode: Mode,
        caps: Caps,
    ) -> Result<(Reading, f64), Error> {
        let seed = self.sweep.seed;
        let shell = |command| Request::Shell { command, size, seed };
        let (setup, request) = match benchmark.variant.command.clone() {
            Some(mut command) => {
                (command.setup.take().map(ShellCommand::new).map(shell), shell(command))
            }
            None => {
                let (experiment, variant) =
                    (benchmark.experiment.id.clone(), benchmark.variant.name.clone());
                let task = Task::Measure { experiment, variant, size, mode };
                (None, self.sweep.request(&benchmark.study.name, task))
            }
        };
        let run = || ask(setup.as_ref(), &request, caps).map(|(reply, wall)| (reply.reading, wall));
        // What changes during a command's first run is its output. Any later change is an edit.
        if self.store().results().rows().iter().any(|row| benchmark.has(row)) {
            return run();
        }
        let (measured, outputs) = named_files::written_by(benchmark.variant, (size, seed), run);
        self.store().forget_files(&outputs).and(measured)
    }

    /// Makes sure that an inquiry's findings are stored, and returns the seconds that it took.
    pub fn inquire(&self, study: &str, id: &str) -> Result<f64, Error> {
        if let Some(stored) = self.store().results().inquiry(study, id) {
            return Ok(stored.wall_seconds);
        }
        self.bar.set_message(format!("{study}: {id}"));
        let request = self.sweep.request(study, Task::Inquire { id: id.into() });
        let (reply, wall_seconds) = ask(None, &request, self.sweep.caps())?;
        let Reading { status, detail, .. } = reply.reading;
        let findings = reply.findings.ok_or_else(|| format!("{status}: {detail}"));
        self.store().add_inquiry(InquiryRecord::new(study, id, wall_seconds, findings))?;
        Ok(wall_seconds)
    }
}
