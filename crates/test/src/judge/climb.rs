//! Runs the closures at ever larger sizes, until a run is long enough to tell.

use thetalab_growth::internal::{EXPONENTIAL_SIZES, PartCosts, Stopping, next_size};
use thetalab_growth::{Kind, Verdict};

use crate::limits::Limits;
use crate::outcome::{Metric, Outcome};
use crate::run::{Failure, Probe, Reading, Request, Runner, Work};

/// The climb ends once a run, input included, has gained this many seconds, with this many sizes.
const LONG_RUN: f64 = 0.1;
const LEAST_SIZES: usize = 6;

/// An input that is made in under this many seconds is still in the nearer caches.
const WARM_INPUT: f64 = 200e-6;

/// A shorter run may be mostly noise, which must not choose the sizes.
const LEAST_EFFORT: f64 = 10e-6;

/// Memory is charged as time, at about what it takes to fill it.
const SECONDS_A_BYTE: f64 = 1e-9;

/// A run is stopped at this share of the budget.
const LIMIT_SHARE: f64 = 0.25;
/// Unless sizes are lacking, none is begun that should gain more than this share.
const PLANNED_SHARE: f64 = 0.05;

/// A step has jumped if it cost this many times what the step before predicts.
const JUMP: f64 = 3.0;
/// No verdict rests on one size, so a jump is followed by a size this many times larger.
const STEP_AFTER_A_JUMP: f64 = 1.25;

/// If the closures fail at this size or below, the sizes that are left only confirm what a user asks.
const EARLY_CEILING: usize = 1024;

/// The second-level cache of most processors holds this much.
const CACHE_BYTES: f64 = (1 << 20) as f64;

/// The runs at one size. There is at least one.
pub(super) struct Rung {
    pub size: usize,
    pub readings: Vec<Reading>,
}

impl Rung {
    /// The least that a figure has been.
    pub(super) fn least(&self, figure: impl Fn(&Reading) -> f64) -> f64 {
        self.readings.iter().map(figure).fold(f64::INFINITY, f64::min)
    }

    /// What a run costs in all, in seconds.
    pub(super) fn effort(&self) -> f64 {
        self.steady_effort().max(self.least(|it| it.resident_bytes) * SECONDS_A_BYTE)
    }

    /// The same without resident memory, which the system books in batches that look like growth.
    fn steady_effort(&self) -> f64 {
        self.least(|it| {
            let bytes = it.heap_bytes + it.stack_bytes;
            (it.input_seconds + it.seconds + it.drop_seconds).max(bytes * SECONDS_A_BYTE)
        })
    }
}

/// What a size should cost, if the cost goes on growing by the same power.
fn likely_effort(below: &Rung, top: &Rung, size: usize) -> f64 {
    let steps = (size as f64 / top.size as f64).log(top.size as f64 / below.size as f64);
    top.effort() * (top.effort() / below.effort()).max(1.0).powf(steps)
}

/// The size that could not be run.
pub(super) struct Ceiling {
    pub size: usize,
    pub failure: Failure,
}

impl Ceiling {
    fn sentence(&self) -> String {
        format!("At size {}, {}.", self.size, self.failure.cause().trim_end_matches('.'))
    }
}

pub(super) struct Climb {
    probe: Probe,
    pub limits: Limits,
    /// In rising order of size. There is at least one.
    pub rungs: Vec<Rung>,
    pub ceiling: Option<Ceiling>,
    /// How often the sizes have been run. One that was added later has been run less often.
    pub rounds: usize,
    /// Whether the sizes whose inputs leave the caches have been given up.
    pub is_kept_warm: bool,
    /// The seconds of all runs so far.
    spent: f64,
}

impl Climb {
    pub(super) fn new(
        runner: &mut dyn Runner,
        probe: Probe,
        limits: Limits,
    ) -> Result<Self, String> {
        let mut climb = Self {
            probe,
            limits,
            rungs: Vec::new(),
            ceiling: None,
            rounds: 0,
            is_kept_warm: false,
            spent: 0.0,
        };
        climb.add(runner, limits.least_size)?;
        if let Some(ceiling) = &climb.ceiling {
            return Err(ceiling.sentence());
        }
        // The first call may have made something once, such as a lazy static.
        climb.repeat(runner)?;
        while !climb.is_long_enough() && climb.grow(runner)? {}
        Ok(climb)
    }

    pub(super) fn top(&self) -> &Rung {
        &self.rungs[self.rungs.len() - 1]
    }

    fn limit(&self) -> f64 {
        LIMIT_SHARE * self.limits.budget
    }

    fn is_long_enough(&self) -> bool {
        let gained = self.top().effort() - self.fixed_effort();
        self.rungs.len() >= LEAST_SIZES && gained >= LONG_RUN && !self.has_jumped()
    }

    /// What a run costs at any size. Growth could hide behind it.
    fn fixed_effort(&self) -> f64 {
        self.rungs[0].effort()
    }

    fn has_jumped(&self) -> bool {
        let [.., first, second, third] = &self.rungs[..] else { return false };
        // An exponential grows so at every step.
        third.size as f64 > EXPONENTIAL_SIZES
            && third.effort() > JUMP * likely_effort(first, second, third.size)
    }

    /// Making a large input empties the caches, so a short call would seem to grow. This gives up the
    /// sizes at which that happens, if enough are left.
    pub(super) fn keep_warm(&mut self) {
        let is_warm = |rung: &Rung| rung.least(|it| it.input_seconds) < WARM_INPUT;
        let warm = self.rungs.iter().rposition(is_warm).map_or(0, |last| last + 1);
        if (LEAST_SIZES..self.rungs.len()).contains(&warm) {
            self.rungs.truncate(warm);
            self.is_kept_warm = true;
        }
    }

    /// Adds a larger size, if there is one that the limits allow. Returns whether it tried one.
    pub(super) fn grow(&mut self, runner: &mut dyn Runner) -> Result<bool, String> {
        let Some(size) = self.next_size() else { return Ok(false) };
        self.add(runner, size).map(|()| true)
    }

    fn next_size(&self) -> Option<usize> {
        let top = self.top().size;
        // The policy for counts knows how to step up an exponential. A time has too much noise to take
        // its first value off, or to dare the policy's wider steps.
        let costs = |total| PartCosts { total, parts: Vec::new() };
        let efforts = self
            .rungs
            .iter()
            .map(|rung| (rung.size as f64, costs(rung.steady_effort().max(LEAST_EFFORT))));
        let samples = Vec::from_iter([(0.0, costs(0.0))].into_iter().chain(efforts));
        let never = Stopping { enough: f64::INFINITY, input_cost: 0.0, claim: None };
        let wanted = next_size(Kind::Counts, &samples, never)? as usize;
        let wanted = wanted.min(top.saturating_mul(2));
        let size = if self.can_afford(wanted) {
            wanted
        } else {
            let size = (top as f64 * STEP_AFTER_A_JUMP).ceil() as usize;
            Some(size).filter(|_| self.has_jumped())?
        };
        let may_grow = self.ceiling.is_none() && !self.is_kept_warm;
        Some(size).filter(|&size| may_grow && size <= self.limits.largest_size)
    }

    fn can_afford(&self, size: usize) -> bool {
        let [.., below, top] = &self.rungs[..] else { return true };
        let likely = likely_effort(below, top, size);
        let is_planned = likely - self.fixed_effort() <= PLANNED_SHARE * self.limits.budget;
        (is_planned || self.rungs.len() < LEAST_SIZES)
            && likely <= self.limit() / 2.0
            && self.spent + likely <= self.limits.budget
    }

    fn add(&mut self, runner: &mut dyn Runner, size: usize) -> Result<(), String> {
        match self.run(runner, Work::Call, size) {
            Ok(reading) => self.rungs.push(Rung { size, readings: vec![reading] }),
            Err(failure @ Failure::Fatal(_)) => return Err(Ceiling { size, failure }.sentence()),
            Err(failure @ Failure::TooLarge(_)) => self.ceiling = Some(Ceiling { size, failure }),
            Err(stop @ Failure::Stopped { .. }) => {
                // A stop says nothing about the call, if the input alone is stopped too.
                let failure = match self.run(runner, Work::Drop, size) {
                    Ok(_) => stop,
                    Err(other) => {
                        Failure::TooLarge(format!("while making the input {}", other.cause()))
                    }
                };
                self.ceiling = Some(Ceiling { size, failure });
            }
        }
        Ok(())
    }

    /// Runs every size once more, if the budget pays for it. Returns whether it did.
    pub(super) fn repeat(&mut self, runner: &mut dyn Runner) -> Result<bool, String> {
        if self.spent + self.rungs.iter().map(Rung::effort).sum::<f64>() > self.limits.budget {
            return Ok(false);
        }
        for index in 0..self.rungs.len() {
            let size = self.rungs[index].size;
            match self.run(runner, Work::Call, size) {
                Ok(reading) => self.rungs[index].readings.push(reading),
                Err(failure @ Failure::Fatal(_)) => {
                    return Err(Ceiling { size, failure }.sentence());
                }
                // This size has finished before, so it was only near a limit.
                Err(Failure::TooLarge(_) | Failure::Stopped { .. }) => {}
            }
        }
        self.rounds += 1;
        Ok(true)
    }

    pub(super) fn run(
        &mut self,
        runner: &mut dyn Runner,
        work: Work,
        size: usize,
    ) -> Result<Reading, Failure> {
        let result = runner.run(Request { probe: self.probe, work, size }, self.limit());
        self.spent += match &result {
            Ok(reading) => reading.spent_seconds,
            Err(Failure::Stopped { seconds, .. }) => *seconds,
            Err(_) => 0.0,
        };
        result
    }

    /// Adds what ended the climb to an outcome, and what would settle it if it is inconclusive.
    pub(super) fn qualify(&self, outcome: &mut Outcome) {
        let leaves_doubt = |ceiling: &Ceiling| match ceiling.failure {
            // A time that was stopped has been held against the claim already.
            Failure::Stopped { .. } => self.probe == Probe::Memory,
            _ => ceiling.size <= EARLY_CEILING,
        };
        match &self.ceiling {
            Some(ceiling) if outcome.verdict == Verdict::Confirmed && leaves_doubt(ceiling) => {
                return outcome.withhold(format!(
                    "{} The smaller sizes fit the claim. If they are enough, keep to them with \
                     `Limits::new().sizes({}..={})`.",
                    ceiling.sentence(),
                    self.limits.least_size,
                    self.top().size,
                ));
            }
            ceiling => outcome.notes.extend(ceiling.as_ref().map(Ceiling::sentence)),
        }
        if outcome.verdict == Verdict::Inconclusive {
            outcome.notes.extend(self.advice(outcome.metric));
        }
    }

    fn advice(&self, metric: Metric) -> Option<String> {
        let Limits { least_size, largest_size, budget } = self.limits;
        let is_cached = |rung: &Rung| rung.least(|it| it.resident_bytes) <= CACHE_BYTES;
        let cached = self.rungs.iter().take_while(|rung| is_cached(rung)).count();
        if metric == Metric::Seconds && (LEAST_SIZES..self.rungs.len()).contains(&cached) {
            let size = self.rungs[cached - 1].size;
            Some(format!(
                "`Limits::new().sizes({least_size}..={size})` keeps the data in the caches, and says nothing of larger sizes."
            ))
        } else if self.ceiling.is_some() || self.is_kept_warm {
            None
        } else if self.top().size > largest_size / 2 {
            Some("A wider range in `Limits::sizes` allows larger sizes.".into())
        } else {
            Some(format!("A `Limits::budget` of more than {budget} s allows larger sizes."))
        }
    }
}
