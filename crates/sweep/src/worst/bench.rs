//! Runs trials of a real program: a command one at a time, and a function many to a request.

use std::fs;
use std::time::{Duration, Instant};

use thetalab_inputs::{Shape, Syntax};
use thetalab_results::internal::{CPU_SECONDS, KERNEL_SECONDS, Maker, Scratch, Subject};
use thetalab_results::{Error, Metric, Reading, Status};

use super::trial::{Bench, Outcome, Trial};
use crate::probe::{self, TRIALS};
use crate::process::message::{Batch, BatchedTrial};
use crate::process::parent::Caps;
use crate::sample::{Options, Point, Sampler};
use crate::subject::Scope;
use crate::subject::command::REJECTED;
use crate::subject::language::Language;

/// A worker starts no further trial of a batch after this many seconds.
const BATCH_SECONDS: f64 = 0.5;
/// Making an input may take this many times a trial's limit, since an adversary runs the function.
const MAKING: f64 = 4.0;
/// A command's trial gets this many seconds on top of its limit, to start on a busy machine.
const STARTING: f64 = 0.25;

pub(crate) struct Program<'a> {
    sampler: &'a Sampler,
    /// The program on its ordinary input.
    point: Point<'a>,
    caps: Caps,
    start: Instant,
    /// The seconds that a function's first request took, which had to load it.
    loading: Option<f64>,
    /// The seconds that `progress` has been told of.
    told: f64,
    /// Is told the seconds that have passed since the last time, and what is being done.
    progress: &'a dyn Fn(f64, String),
}

impl<'a> Program<'a> {
    pub(crate) fn new(
        sampler: &'a Sampler,
        point: Point<'a>,
        caps: Caps,
        progress: &'a dyn Fn(f64, String),
    ) -> Self {
        Self { sampler, point, caps, start: Instant::now(), loading: None, told: 0.0, progress }
    }

    fn caps(&self, seconds: f64) -> Caps {
        Caps { time: Duration::from_secs_f64(seconds.max(0.0)), ..self.caps }
    }

    fn run_command(&self, Trial { shape, size, limit }: Trial) -> Result<Outcome, Error> {
        let experiment = &self.point.experiment.made_by(Maker::Shape(shape.clone()));
        let clock = probe::clock(Scope::Process);
        let options = self.caps(limit + STARTING).into();
        let reading =
            self.sampler.sample(Point { experiment, size, ..self.point }, &clock, options)?.reading;
        let tally = |name| reading.value(&Metric::tally(name));
        let used =
            tally(CPU_SECONDS).zip(tally(KERNEL_SECONDS)).map(|(user, kernel)| user + kernel);
        Ok(match used.or(reading.seconds).filter(|_| reading.status == Status::Ok) {
            Some(seconds) if tally(REJECTED).is_some() => {
                Outcome::Rejected { seconds, error: reading.detail }
            }
            Some(seconds) => Outcome::Finished { seconds },
            None => cut_short(&reading),
        })
    }

    fn run_batch(&mut self, trials: &[Trial], syntax: Syntax) -> Result<Vec<Outcome>, Error> {
        let scratch = Scratch::new()?;
        let batched = |&Trial { shape, size, limit }: &Trial| BatchedTrial {
            generator: shape.generator(syntax).unwrap_or_default(),
            size,
            seconds: limit,
            making_seconds: MAKING * limit,
        };
        let outcomes = scratch.path().join("outcomes");
        let batch = Batch {
            trials: trials.iter().map(batched).collect(),
            seconds: BATCH_SECONDS,
            outcomes,
        };
        // The worker stops a trial by itself. This cap is for code that it cannot interrupt.
        let longest =
            BATCH_SECONDS + (1.0 + MAKING) * trials.iter().map(|it| it.limit).fold(0.0, f64::max);
        let loading = self.loading.map_or(self.caps.time.as_secs_f64(), |first| 2.0 * first);
        let options = Options { batch: Some(&batch), ..self.caps(longest + loading).into() };
        let probe = probe::plan(TRIALS, None, Scope::Call).expect("it is for calls");
        let sample = self.sampler.sample(self.point, &probe, options)?;
        self.loading.get_or_insert(sample.wall_seconds);

        let lines = fs::read_to_string(&batch.outcomes).unwrap_or_default();
        let mut outcomes =
            Vec::from_iter(lines.lines().map_while(|line| serde_json::from_str(line).ok()));
        if outcomes.is_empty() || sample.reading.status != Status::Ok {
            outcomes.push(cut_short(&sample.reading));
        }
        outcomes.truncate(trials.len());
        Ok(outcomes)
    }
}

impl Bench for Program<'_> {
    fn run(&mut self, trials: &[Trial]) -> Result<Vec<Outcome>, Error> {
        match syntax_of(&self.point.variant.subject) {
            Some(syntax) => self.run_batch(trials, syntax),
            None => Ok(vec![self.run_command(trials[0])?]),
        }
    }

    fn spent(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }

    fn tell(&mut self, tried: usize, leader: &Shape) {
        let (name, leader) = (&self.point.variant.name, leader.description());
        let spent = self.spent();
        let passed = spent - std::mem::replace(&mut self.told, spent);
        (self.progress)(passed, format!("searching {name}: {tried} shapes, led by {leader}"));
    }
}

/// What a function's generators are written in. Nothing, for a command.
pub(crate) fn syntax_of(subject: &Subject) -> Option<Syntax> {
    match subject {
        Subject::Function(function) => Language::find(&function.language)?.syntax,
        _ => None,
    }
}

/// The outcome of the trial that was under way when its process ended.
fn cut_short(reading: &Reading) -> Outcome {
    match reading.status {
        Status::Timeout | Status::OutOfMemory => Outcome::Stopped,
        _ => Outcome::Crashed,
    }
}
