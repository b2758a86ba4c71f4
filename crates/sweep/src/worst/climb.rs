//! How fast the time grows on one shape: climb to a size that shows some work, and compare that
//! with a quarter of the size.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use thetalab_inputs::Shape;

use super::trial::Outcome;

/// The two sizes that are compared differ by this factor.
const SPAN: u64 = 4;
/// The work must be this many times the cost at the first size, which is mostly start-up.
const CLEAR_OF_START_UP: f64 = 4.0;
/// Less work than this share of the start-up, or than these seconds, is lost in the noise.
const FAINT_SHARE: f64 = 0.25;
const FAINT_SECONDS: f64 = 5e-6;
/// The least and the largest factor from one size to the next.
const STEP: RangeInclusive<f64> = 1.1..=8.0;
/// A step aims this far past the work that is wanted, so that it seldom falls just short.
const AIM: f64 = 1.3;
/// A trial is stopped at this many times the work that is wanted, but never under these seconds.
const PATIENCE: f64 = 25.0;
const LEAST_LIMIT: f64 = 0.1;
/// It is a hang if a run is stopped at a size within this factor of one that shows little work.
const CLIFF: f64 = 1.5;

/// How closely a shape is looked at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Look {
    /// The seconds of work to climb to.
    pub work: f64,
    /// The most integers or characters in an input.
    pub longest: u64,
    /// How often the two sizes that are compared are each run.
    pub runs: u32,
}

/// What is known of one shape.
#[derive(Clone, Debug)]
pub(super) struct Climb {
    pub shape: Shape,
    look: Look,
    /// The sizes that may be tried.
    sizes: RangeInclusive<u64>,
    /// The seconds that a trial of any size is allowed, since the program's start-up takes them.
    least_limit: f64,
    finished: BTreeMap<u64, Timing>,
    /// The smallest size at which a trial was stopped.
    stopped: Option<u64>,
    /// How many trials of this look were stopped. One may only have been held up.
    stops: u32,
    /// The size at which the program crashed. No larger one is tried.
    pub crash: Option<u64>,
}

#[derive(Clone, Copy, Debug)]
struct Timing {
    least_seconds: f64,
    runs: u32,
}

impl Climb {
    pub(super) fn new(
        shape: Shape,
        sizes: RangeInclusive<u64>,
        look: Look,
        least_limit: f64,
    ) -> Self {
        Self {
            shape,
            look,
            sizes,
            least_limit,
            finished: BTreeMap::new(),
            stopped: None,
            stops: 0,
            crash: None,
        }
    }

    /// Supposes that another shape does the same.
    pub(super) fn with_shape(&self, shape: Shape) -> Self {
        Self { shape, ..self.clone() }
    }

    pub(super) fn look(&self) -> Look {
        self.look
    }

    /// Goes on from the sizes that have finished.
    pub(super) fn look_closer(&mut self, look: Look) {
        (self.look, self.stopped, self.stops) = (look, None, 0);
    }

    pub(super) fn record(&mut self, size: u64, outcome: &Outcome) {
        // A batch may go on to a larger size after a smaller one has ended badly.
        if size > self.stopped.unwrap_or(u64::MAX).min(*self.sizes.end()) {
            return;
        }
        match *outcome {
            Outcome::Finished { seconds } | Outcome::Rejected { seconds, .. } => {
                let timing =
                    self.finished.entry(size).or_insert(Timing { least_seconds: seconds, runs: 0 });
                *timing = Timing {
                    least_seconds: timing.least_seconds.min(seconds),
                    runs: timing.runs + 1,
                };
                self.stopped.take_if(|stopped| *stopped == size);
                return;
            }
            Outcome::Stopped => (self.stopped, self.stops) = (Some(size), self.stops + 1),
            Outcome::Crashed | Outcome::Unmade => {
                self.crash = (*outcome == Outcome::Crashed).then_some(size);
                self.sizes =
                    *self.sizes.start()..=self.finished.range(..size).last().map_or(0, |it| *it.0);
            }
        }
        self.finished.split_off(&size);
    }

    /// The sizes to run next. There are none once its growth is known.
    pub(super) fn next_sizes(&self) -> Vec<u64> {
        if let Some(cliff) = self.cliff() {
            return if self.hangs() { Vec::new() } else { vec![cliff] };
        }
        let Some(top) = self.top() else {
            return Vec::from_iter(self.sizes.clone().next());
        };
        let is_due = |size: &u64| self.finished.get(size).is_none_or(|it| it.runs < self.look.runs);
        match self.higher(top) {
            Some(size) => vec![size],
            None => [self.lower(top), top].into_iter().filter(is_due).collect(),
        }
    }

    /// The seconds after which its next trial is stopped.
    pub(super) fn limit(&self) -> f64 {
        (PATIENCE * self.wanted_work()).max(LEAST_LIMIT).max(self.least_limit)
    }

    /// The seconds for a first trial of any shape, given those of this one.
    pub(super) fn start_up_limit(&self) -> f64 {
        PATIENCE * self.start_up()
    }

    /// The power of the size by which the work grows at its largest size. That of a hang is infinite.
    pub(super) fn growth(&self) -> f64 {
        match self.top() {
            _ if self.hangs() => f64::INFINITY,
            Some(top) => self.power(self.lower(top), top).unwrap_or(0.0),
            None => 0.0,
        }
    }

    /// The two sizes whose work is compared.
    pub(super) fn compared_sizes(&self) -> RangeInclusive<u64> {
        let top = self.top().unwrap_or(*self.sizes.start());
        self.lower(top)..=top
    }

    /// The size that shows best what it does to the program.
    pub(super) fn telling_size(&self) -> u64 {
        self.crash.or(self.stopped.filter(|_| self.hangs())).unwrap_or(*self.compared_sizes().end())
    }

    /// Whether its growth is no accident of caches, of the clock, or of too short an input.
    pub(super) fn is_telling(&self) -> bool {
        let tells = |top| {
            self.work(top) >= self.look.work / 2.0 && self.lower(top) >= self.shape.typical_from()
        };
        self.hangs() || self.top().is_some_and(tells)
    }

    /// The seconds that an input of this many items would take, if it went on growing by this power.
    pub(super) fn predict(&self, items: u64, power: f64) -> f64 {
        let predict = |top: u64| {
            self.work(top) * (items as f64 / (top * self.shape.items_a_step()) as f64).powf(power)
        };
        self.top().map_or(0.0, predict)
    }

    /// The largest size that has finished.
    pub(super) fn top(&self) -> Option<u64> {
        self.finished.keys().next_back().copied()
    }

    fn lower(&self, top: u64) -> u64 {
        (top / SPAN).max(*self.sizes.start())
    }

    fn higher(&self, top: u64) -> Option<u64> {
        let (work, wanted) = (self.work(top), self.wanted_work());
        if work >= wanted {
            return None;
        }
        let before = self.finished.range(..top).next_back().map(|(&size, _)| size);
        let power = before.and_then(|before| self.power(before, top)).unwrap_or(1.0).max(1.0);
        let step = (AIM * wanted / work).powf(power.recip()).clamp(*STEP.start(), *STEP.end());
        let halfway =
            self.stopped.map_or(f64::INFINITY, |stopped| (stopped as f64 / top as f64).sqrt());
        let longest = self.look.longest / self.shape.items_a_step().max(1);
        let size = ((top as f64 * step.min(halfway)) as u64).max(top + 1);
        Some(size.min(longest).min(*self.sizes.end())).filter(|&size| size > top)
    }

    fn hangs(&self) -> bool {
        self.cliff().is_some() && self.stops >= self.look.runs
    }

    /// The size of a stopped trial, if it is close above one that shows little work.
    fn cliff(&self) -> Option<u64> {
        self.stopped.filter(|&stopped| stopped <= *self.sizes.end()).filter(|&stopped| {
            match self.top() {
                Some(top) => {
                    self.work(top) < self.wanted_work()
                        && stopped as f64 <= CLIFF * top as f64 + 1.0
                }
                None => true,
            }
        })
    }

    fn power(&self, from: u64, to: u64) -> Option<f64> {
        let is_known = from < to && self.finished.contains_key(&from);
        is_known.then(|| (self.work(to) / self.work(from)).log(to as f64 / from as f64))
    }

    fn start_up(&self) -> f64 {
        self.finished.values().map(|it| it.least_seconds).reduce(f64::min).unwrap_or(0.0)
    }

    fn wanted_work(&self) -> f64 {
        self.look.work.max(CLEAR_OF_START_UP * self.start_up())
    }

    /// The seconds of a finished size, without the start-up.
    fn work(&self, size: u64) -> f64 {
        let start_up = self.start_up();
        (self.finished[&size].least_seconds - start_up)
            .max(FAINT_SHARE * start_up)
            .max(FAINT_SECONDS)
    }
}
