//! The one way to measure anything: a subject, on one input, under one probe.

use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use thetalab_results::internal::{
    self as plan, Function, FunctionCost, PlannedProbe, Role, Scratch, Subject,
};
use thetalab_results::{Depth, Error, Experiment, Reading, Status, Variant};

use crate::fingerprint::files::{self, Usage};
use crate::fingerprint::trace::Trace;
use crate::process::message::{Batch, Input, Load, Reply, Request, Task, Work};
use crate::process::parent::{Caps, Child};
use crate::process::system;
use crate::secrets::Secrets;
use crate::shell::fill::{fill_line, fill_text, has_placeholder};
use crate::subject::input_file::InputFile;

/// Each worker that waits holds its program in memory, so only the latest few are kept.
const MOST_IDLE_WORKERS: usize = 8;

/// One variant on one input.
#[derive(Clone, Copy, Debug)]
pub struct Point<'a> {
    /// The name of the study, by which a child finds Rust code.
    pub study: &'a str,
    /// The experiment, which has the family of the input.
    pub experiment: &'a Experiment,
    /// The variant, which has the subject.
    pub variant: &'a Variant,
    /// The size.
    pub size: u64,
    /// The second size, if the experiment has one.
    pub second: Option<u64>,
    /// The seed.
    pub seed: u64,
}

/// How one sample is taken.
#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    /// What the subject may take. Its setup may take as much again.
    pub caps: Caps,
    /// A file for the first 64 MiB of the subject's output.
    pub output: Option<&'a Path>,
    /// Whether to see which files the subject and its setup use, which slows them down.
    pub is_traced: bool,
    /// The quick calls to make, for a search for the worst case.
    pub batch: Option<&'a Batch>,
}

impl From<Caps> for Options<'_> {
    fn from(caps: Caps) -> Self {
        Self { caps, output: None, is_traced: false, batch: None }
    }
}

/// What one run gave.
pub struct Sample {
    /// A crash or a cap is told by its status.
    pub reading: Reading,
    /// The seconds that all of it took, the setup included.
    pub wall_seconds: f64,
    /// The cost of each function, if the probe can tell.
    pub(crate) functions: Vec<FunctionCost>,
    /// The files that the program names and, if it was traced, those that it used.
    pub(crate) usages: Vec<Usage>,
    /// Whether it was traced, and those are all.
    pub(crate) is_whole: bool,
}

/// Takes samples, each in a child process. `main` must have called [`serve`](crate::serve).
pub struct Sampler {
    depth: Depth,
    secrets: Secrets,
    /// The children that have a function loaded for a probe, the most recently used last.
    idle: Mutex<Vec<(Load, String, Child)>>,
}

impl Sampler {
    /// `secrets` are those that the subjects were masked with. They are masked in every reading too.
    pub fn new(depth: Depth, secrets: Secrets) -> Self {
        Self { depth, secrets, idle: Mutex::default() }
    }

    /// The secrets that it masks.
    pub fn secrets(&self) -> &Secrets {
        &self.secrets
    }

    /// Runs the variant's setup, if it has one, and then measures its subject.
    pub fn sample(
        &self,
        point: Point,
        probe: &PlannedProbe,
        options: Options,
    ) -> Result<Sample, Error> {
        let folder = point.needs_file().then(Scratch::new).transpose()?;
        let file = folder.as_ref().and_then(|folder| point.input_file(folder.path()));
        let path = file.as_ref().map(|file| file.path.clone());
        let (setup, work) = (
            self.setup(point, path.as_deref())?,
            self.work(point, probe, path.as_deref(), options)?,
        );
        let input = file.map(|file| Work::Input { file });
        let steps = input.iter().chain(&setup).chain([&work]);
        let mut usages = Vec::from_iter(steps.flat_map(named_files));
        usages.retain(|usage| Some(&usage.name) != path.as_ref());
        let scratch = options.is_traced.then(Scratch::new).transpose()?;
        let log = scratch.as_ref().map(|scratch| scratch.path().join("trace"));
        let (reply, wall_seconds) = timed(|| {
            let mut work = work.clone();
            for (name, step) in [("its input", &input), ("its setup", &setup)] {
                let Some(step) = step else { continue };
                let Reply { reading: Reading { status, detail, .. }, may_be_rejected, .. } =
                    Child::start(step, log.as_deref())?.ask(step, options.caps);
                // What a step took is no bound on the subject, so its values are left behind.
                if status != Status::Ok {
                    return Ok(Reading::ended(status, format!("{name}: {detail}")).into());
                } else if let Work::Command { request, .. } = &mut work {
                    request.may_reject |= may_be_rejected;
                }
            }
            match &work {
                // What a setup writes may be read while loading, so then the function is loaded anew.
                Work::Function { load, .. } if setup.is_none() && log.is_none() => {
                    self.ask_worker(load, &probe.name, &work, options.caps)
                }
                _ => Ok(Child::start(&work, log.as_deref())?.ask(&work, options.caps)),
            }
        })?;
        let Reply { mut reading, functions, .. } = reply;
        reading.detail = self.secrets.mask_all(&reading.detail);
        let trace = log.as_deref().map(Trace::read).unwrap_or_default();
        usages.extend(trace.usages);
        // A name with a secret in it cannot be stored, and an edit of that file would go unseen.
        let has_secret = |usage: &mut Usage| self.secrets.mask(&usage.name) != usage.name;
        let unstored = usages.extract_if(.., has_secret).count();
        let is_whole = trace.is_whole && reading.status == Status::Ok && unstored == 0;
        Ok(Sample { reading, wall_seconds, functions, usages, is_whole })
    }

    /// Runs the variant's setup alone, and returns the files that it names and writes. `file` is the
    /// one for `{file}`.
    pub fn prepare(
        &self,
        point: Point,
        file: Option<&str>,
        caps: Caps,
    ) -> Result<Vec<std::path::PathBuf>, Error> {
        let Some(setup) = self.setup(point, file)? else { return Ok(Vec::new()) };
        let named = named_files(&setup);
        Child::start(&setup, None)?.ask(&setup, caps);
        Ok(named
            .iter()
            .filter(|it| it.has_changed())
            .filter_map(|it| files::find(&it.name))
            .collect())
    }

    /// Writes the input that the experiment gives to `input.txt` in a folder, and returns its path.
    /// Nothing, if there is no such input or it cannot be made outside a worker.
    pub fn write_input(
        &self,
        point: Point,
        folder: &Path,
        caps: Caps,
    ) -> Result<Option<String>, Error> {
        let Some(file) = point.input_file(folder) else { return Ok(None) };
        let (path, work) = (file.path.clone(), Work::Input { file });
        let reading = Child::start(&work, None)?.ask(&work, caps).reading;
        Ok((reading.status == Status::Ok).then_some(path))
    }

    /// Has a child do a task of a study's Rust code that is no measurement. Also returns its seconds.
    pub(crate) fn perform(
        &self,
        study: &str,
        task: Task,
        caps: Caps,
    ) -> Result<(Reply, f64), Error> {
        let work = Work::Code { study: study.into(), depth: self.depth, task };
        timed(|| Ok(Child::start(&work, None)?.ask(&work, caps)))
    }

    fn ask_worker(
        &self,
        load: &Load,
        probe: &str,
        work: &Work,
        caps: Caps,
    ) -> Result<Reply, Error> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let loaded =
            idle().extract_if(.., |(known, name, _)| known == load && name == probe).next();
        let mut child =
            loaded.map_or_else(|| Child::start(work, None), |(_, _, child)| Ok(child))?;
        let reply = child.ask(work, caps);
        if child.is_alive() {
            let mut idle = idle();
            idle.push((load.clone(), probe.to_owned(), child));
            let surplus = idle.len().saturating_sub(MOST_IDLE_WORKERS);
            idle.drain(..surplus);
        }
        Ok(reply)
    }

    fn setup(&self, point: Point, file: Option<&str>) -> Result<Option<Work>, Error> {
        let line = point.variant.setup.as_ref().map(|line| point.line(line, file, &self.secrets));
        Ok(line.transpose()?.map(|line| Work::Setup { line }))
    }

    fn work(
        &self,
        point: Point,
        probe: &PlannedProbe,
        file: Option<&str>,
        options: Options,
    ) -> Result<Work, Error> {
        let Point { experiment, variant, .. } = point;
        let is_deciding =
            matches!(probe.role, Role::Counting | Role::Timing) && options.batch.is_none();
        let request = Request {
            probe: probe.name.clone(),
            label: probe.label.clone(),
            input: point.input(&self.secrets),
            answer: variant.compare_output && is_deciding,
            output: options.output.map(Path::to_owned),
            may_reject: false,
            batch: options.batch.cloned(),
        };
        Ok(match &variant.subject {
            Subject::Command(line) => {
                Work::Command { line: point.line(line, file, &self.secrets)?, request }
            }
            Subject::Function(Function { language, target, input }) => {
                let filled = |text: &String| point.text(text, &self.secrets);
                let load = Load {
                    language: language.clone(),
                    function: filled(target),
                    input: input.as_ref().or(experiment.generator()).map(filled),
                    shape: experiment.shape().cloned(),
                    warm_ups: point.smaller().map(|it| it.input(&self.secrets)).collect(),
                };
                Work::Function { load, request }
            }
            Subject::Code(_) | Subject::Imported => {
                let (experiment, variant) = (experiment.id.clone(), variant.name.clone());
                let task = Task::Measure { experiment, variant, request };
                Work::Code { study: point.study.into(), depth: self.depth, task }
            }
        })
    }
}

impl Point<'_> {
    /// A line for the shell, with its placeholders filled in and the masks of `secrets` taken off.
    /// `file` is the one for `{file}`.
    pub fn line(&self, line: &str, file: Option<&str>, secrets: &Secrets) -> Result<String, Error> {
        let file = file.map(|path| (plan::Input::PLACEHOLDER, path));
        let filled = self.with_values(secrets, |values| {
            fill_line(&secrets.reveal(line), &[values, file.as_slice()].concat())
        });
        filled.map_err(|problem| Error::Study {
            study: self.study.into(),
            problem: secrets.mask(&problem),
        })
    }

    fn needs_file(&self) -> bool {
        self.experiment.input.is_some() && matches!(self.variant.subject, Subject::Command(_))
    }

    fn input_file(&self, folder: &Path) -> Option<InputFile> {
        InputFile::new(self.experiment, folder, self.size, self.seed)
    }

    fn text(&self, text: &str, secrets: &Secrets) -> String {
        self.with_values(secrets, |values| fill_text(&secrets.reveal(text), values))
    }

    /// Calls `fill` with the name and the value of each placeholder.
    fn with_values<T>(&self, secrets: &Secrets, fill: impl FnOnce(&[(&str, &str)]) -> T) -> T {
        let mut values = self.experiment.parameters_at(self.second);
        for letter in self.experiment.letter.into_iter().chain(['n']) {
            values.entry(letter.into()).or_insert(self.size.to_string());
        }
        values.insert("seed".into(), self.seed.to_string());
        values.values_mut().for_each(|value| *value = secrets.reveal(value));
        fill(&Vec::from_iter(values.iter().map(|(name, value)| (name.as_str(), value.as_str()))))
    }

    /// A function gets by name each parameter that has no placeholder, as a number if it is one.
    pub(crate) fn input(&self, secrets: &Secrets) -> Input {
        let mut parameters = self.experiment.parameters_at(self.second);
        parameters.retain(|name, _| !names(self.variant, name));
        if self.experiment.input.is_some() {
            parameters.remove(plan::Input::PARAMETER);
        }
        let argument = |(name, text): (String, String)| {
            let text = secrets.reveal(&text);
            (name, text.parse().map_or_else(|_| text.into(), serde_json::Value::Number))
        };
        let arguments = parameters.into_iter().map(argument).collect();
        Input { size: self.size, second: self.second.unwrap_or(0), seed: self.seed, arguments }
    }

    /// Points below all that are judged, from the tiniest up. A function may refuse a size of 1. They
    /// are the same for every size and seed of the variant, so that one worker serves them all.
    fn smaller(&self) -> impl Iterator<Item = Self> {
        let first = self.variant.counted.first().or(self.variant.timed.first()).copied();
        let second = self.experiment.second_size.as_ref().and_then(|it| it.sizes.first().copied());
        let steps: [fn(u64) -> u64; 3] = [|_| 1, |first| first / 2, |first| first - 1];
        let mut sizes = Vec::from(steps.map(|step| {
            let below = |first: u64| step(first.max(2));
            (first.map_or(1, below), second.map(below))
        }));
        sizes.dedup();
        sizes.into_iter().map(|(size, second)| Self { size, second, seed: 0, ..*self })
    }
}

/// Whether a variant's subject or its setup has the placeholder `{NAME}`.
pub fn names(variant: &Variant, name: &str) -> bool {
    let input = match &variant.subject {
        Subject::Function(function) => function.input.as_deref(),
        _ => None,
    };
    let texts = [variant.subject.text(), variant.setup.as_deref(), input];
    texts.into_iter().flatten().any(|text| has_placeholder(text, name))
}

/// The files that the work's own words name, as they are now.
fn named_files(work: &Work) -> Vec<Usage> {
    match work {
        Work::Setup { line } | Work::Command { line, .. } => Usage::named_in(line).collect(),
        Work::Function { load, .. } => files_of(load.input.iter().chain([&load.function])),
        Work::Input { file } => files_of(file.generator()),
        Work::Code { .. } => Vec::new(),
    }
}

/// The files of some functions, each written `FILE:FUNCTION`.
fn files_of<'a>(targets: impl IntoIterator<Item = &'a String>) -> Vec<Usage> {
    let quoted = targets.into_iter().filter_map(|target| shlex::try_quote(target).ok());
    quoted.flat_map(|target| Usage::named_in(&target)).collect()
}

/// A reply and the seconds that it took. The clock runs on while this process is stopped, so after
/// Ctrl-Z the work is done again.
fn timed(work: impl Fn() -> Result<Reply, Error>) -> Result<(Reply, f64), Error> {
    loop {
        let (pauses, start) = (system::pauses(), Instant::now());
        let reply = work()?;
        if system::pauses() == pauses {
            return Ok((reply, start.elapsed().as_secs_f64()));
        }
    }
}
