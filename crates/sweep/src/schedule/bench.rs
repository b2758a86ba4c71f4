//! Gets one point: from the folder if it is there, else from a child.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{Sweep, file_stem};
use crate::point::{Caps, Request, Task, ask};
use crate::results::{Inquest, Store};
use crate::{
    Error, Experiment, Mode, Reading, Results, Row, Source, Status, Study, Variant, named_files,
};

/// One variant in one experiment.
#[derive(Clone, Copy)]
pub(super) struct Lane<'a> {
    pub study: &'a Study,
    pub experiment: &'a Experiment,
    pub variant: &'a Variant,
}

impl<'a> Lane<'a> {
    pub fn all_in(study: &'a Study, experiment: &'a Experiment) -> impl Iterator<Item = Self> {
        experiment.variants.iter().map(move |variant| Self { study, experiment, variant })
    }
}

/// The folder and the progress bar, shared by the threads that start children.
pub(super) struct Bench<'a> {
    pub sweep: &'a Sweep,
    store: Mutex<Store>,
    bar: ProgressBar,
    /// The bar's position, in milliseconds of budget, when the current study ends.
    study_end: AtomicU64,
}

impl<'a> Bench<'a> {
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

    /// Whether this shard does the piece of work with this index.
    pub fn owns(&self, index: usize) -> bool {
        self.sweep.shard.is_none_or(|shard| shard.owns(index))
    }

    pub fn caps(&self) -> Caps {
        Caps { time: self.sweep.time_cap, memory: self.sweep.memory_cap }
    }

    fn store(&self) -> MutexGuard<'_, Store> {
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn row(
        &self,
        lane: Lane,
        size: u64,
        mode: Mode,
        repeat: u32,
        caps: Caps,
    ) -> Result<Row, Error> {
        let Lane { study, experiment, variant } = lane;
        let is_wanted = |row: &&Row| {
            (row.size, row.mode, row.repeat) == (size as f64, mode, repeat)
                && row.is_of(&study.name, &experiment.id, &variant.name)
        };
        if let Some(stored) = self.store().results.rows().iter().find(is_wanted) {
            return Ok(stored.clone());
        }
        let doing = if mode == Mode::Count { "counting" } else { "timing" };
        self.bar.set_message(format!("{}: {doing} {} at {size}", study.name, variant.name));
        let (reading, wall_seconds) = self.measure(lane, size, mode, caps)?;
        let mut store = self.store();
        let row = Row {
            study: study.name.clone(),
            experiment: experiment.id.clone(),
            variant: variant.name.clone(),
            size: size as f64,
            mode,
            repeat,
            reading,
            seed: self.sweep.seed,
            rig: store.results.manifest().rig.id.clone(),
            wall_seconds: (wall_seconds * 1e6).round() / 1e6,
        };
        store.add_row(row.clone())?;
        Ok(row)
    }

    /// Takes a reading without recording it. Also returns the seconds that all of it took.
    pub fn measure(
        &self,
        lane: Lane,
        size: u64,
        mode: Mode,
        caps: Caps,
    ) -> Result<(Reading, f64), Error> {
        let Some(command) = &lane.variant.command else {
            let task = Task::Measure {
                experiment: lane.experiment.id.clone(),
                variant: lane.variant.name.clone(),
                size,
                mode,
            };
            return ask(None, &request(self.sweep, &lane.study.name, task), caps)
                .map(|(reply, wall)| (reply.reading, wall));
        };
        let seed = self.sweep.seed;
        let setup = command.setup_at(size, seed).map(Request::Shell);
        let run = || ask(setup.as_ref(), &Request::Shell(command.at(size, seed)), caps);
        let is_own =
            |row: &Row| row.is_of(&lane.study.name, &lane.experiment.id, &lane.variant.name);
        // What changes during a command's first run is its output. Any later change is an edit.
        let (reply, wall) = if self.store().results.rows().iter().any(is_own) {
            run()?
        } else {
            let (answer, outputs) = named_files::written_by(lane.variant, (size, seed), run);
            self.store().forget_files(&outputs)?;
            answer?
        };
        Ok((reply.reading, wall))
    }

    /// Makes sure that an inquiry's findings are stored, and returns the seconds that it took.
    pub fn inquest(&self, study: &Study, id: &str) -> Result<f64, Error> {
        if let Some(stored) = self.store().inquest(&study.name, id) {
            return Ok(stored.wall_seconds);
        }
        self.bar.set_message(format!("{}: {id}", study.name));
        let (reply, wall_seconds) = ask(
            None,
            &request(self.sweep, &study.name, Task::Inquire { id: id.into() }),
            self.caps(),
        )?;
        let findings = reply
            .findings
            .ok_or_else(|| format!("{}: {}", reply.reading.status, reply.reading.detail));
        self.store().add_inquest(Inquest {
            study: study.name.clone(),
            inquiry: id.into(),
            wall_seconds,
            findings,
        })?;
        Ok(wall_seconds)
    }
}

fn request(sweep: &Sweep, study: &str, task: Task) -> Request {
    Request::Code { study: study.into(), depth: sweep.depth, seed: sweep.seed, task }
}

/// Saves the input of a wrong answer, if it is the smallest that its variant got wrong. A command
/// makes its own input, which its size and seed name.
pub(super) fn save_input(
    sweep: &Sweep,
    results: &Results,
    row: &Row,
    folder: &Path,
) -> Result<(), Error> {
    let study = results.manifest().studies.iter().find(|study| study.name == row.study);
    let is_code = study
        .and_then(|study| study.find(&row.experiment))
        .is_some_and(|found| found.source == Source::Code);
    let is_smaller = |other: &Row| {
        other.size < row.size
            && other.reading.status == Status::WrongAnswer
            && other.is_of(&row.study, &row.experiment, &row.variant)
    };
    if !is_code || results.rows().iter().any(is_smaller) {
        return Ok(());
    }
    let failures = folder.join("failures");
    std::fs::create_dir_all(&failures).map_err(Error::io("create", &failures))?;
    let path = failures.join(format!(
        "{}-{}-{}.txt",
        file_stem(&row.study),
        file_stem(&row.experiment),
        row.size
    ));
    let (experiment, variant) = (row.experiment.clone(), row.variant.clone());
    let task = Task::SaveInput { experiment, variant, size: row.size as u64, path: path.clone() };
    let (reply, _) = ask(
        None,
        &request(sweep, &row.study, task),
        Caps { time: sweep.time_cap, memory: sweep.memory_cap },
    )?;
    match reply.reading.status {
        Status::Ok => Ok(()),
        _ => Err(Error::io("write", &path)(std::io::Error::other(reply.reading.detail))),
    }
}
