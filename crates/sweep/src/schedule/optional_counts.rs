//! Counts that are taken before the clock runs, so that they can decide a claim about time.
//!
//! The counts choose the sizes, so a busy machine gets the same ones while the budget lasts. Only a
//! partial count is also ended by the time that it takes.

use std::time::Duration;

use thetalab_growth::internal::{ENOUGH_INSTRUCTIONS, PartCosts, Stopping, next_size};
use thetalab_growth::{Claim, Kind};
use thetalab_results::internal::{Pace, PlannedProbe, Role, Subject, TestResult, jointly};
use thetalab_results::{Error, Status, Study, Verdict};

use super::recorder::{Benchmark, Recorder};
use crate::process::parent::Caps;
use crate::subject::Scope;

/// The share of a study's budget that counting may take.
const BUDGET_SHARE: f64 = 0.7;
/// A bytecode takes some forty instructions.
const ENOUGH_BYTECODES: f64 = ENOUGH_INSTRUCTIONS / 40.0;
/// A step that adds this many seconds, and this many for each bytecode, is mostly work in C. Tracing
/// takes a tenth as long, which leaves room for a busy machine.
const LONG_STEP: f64 = 1.0;
const SLOWEST_BYTECODE: f64 = 3e-6;
/// Making an input of this size takes about as long as counting enough work does.
const LARGE_INPUT: f64 = 250_000.0;
/// A search needs about this many sizes. A command pays for valgrind's start-up at each.
const LIKELY_SIZES: usize = 10;
/// Counts at fewer sizes than this decide nothing.
const LEAST_SIZES: usize = 4;
/// This many times the work that is enough ends a list of given sizes.
const AMPLE: f64 = 8.0;
/// A longer list of given sizes is thinned out.
const LONGEST_LIST: usize = 16;
/// A size tells something new if it exceeds the last by this factor.
const LEAST_STEP: f64 = 1.4;

/// Counts each program that has a claim and optional probes. Returns the seconds that it took.
pub(super) fn count(recorder: &Recorder, study: &Study, budget: f64) -> Result<f64, Error> {
    let mut benchmarks = recorder.pending(study);
    benchmarks.retain(|&it| it.variant.optional_probes().next().is_some() && recorder.runs(it));
    let mut spent = 0.0;
    for (index, &benchmark) in benchmarks.iter().enumerate() {
        if recorder.sweep.owns(index) {
            let allowance = (BUDGET_SHARE * budget - spent) / (benchmarks.len() - index) as f64;
            spent += count_one(recorder, benchmark, allowance)?;
        }
    }
    Ok(spent)
}

fn count_one(recorder: &Recorder, benchmark: Benchmark, allowance: f64) -> Result<f64, Error> {
    let (mut spent, mut counted) = (0.0, Vec::new());
    for (index, probe) in benchmark.variant.optional_probes().enumerate() {
        let mut counter = Counter::new(recorder, benchmark, probe, allowance - spent);
        // A resumed run holds some of this probe's own rows, which must not end its search.
        let is_earlier = |test: &&TestResult| {
            test.times.is_some() && !probe.quantities.contains(&test.series.quantity)
        };
        let tests = if index == 0 { Vec::new() } else { recorder.decide(benchmark, &[]) };
        match jointly(tests.iter().filter(is_earlier).map(|test| test.judgement.verdict)) {
            Verdict::Inconclusive => counter.search()?,
            // A second count is then only taken for its functions, which blame will name.
            Verdict::Refuted => counter.count_all(&counted)?,
            Verdict::Confirmed if benchmark.variant.blame => counter.count_all(&counted)?,
            Verdict::Confirmed => {}
        }
        spent += counter.spent();
        counted = counter.runs.iter().map(|run| run.sizes).collect();
    }
    Ok(spent)
}

/// Counts twice the largest size so far, if `allowance` seconds pay for it. Returns the seconds that
/// it took, or nothing if no count was added.
pub(super) fn count_further(
    recorder: &Recorder,
    benchmark: Benchmark,
    allowance: f64,
) -> Result<Option<f64>, Error> {
    let Some(probe) = benchmark.variant.probe(Role::OptionalCounting) else { return Ok(None) };
    let mut counter = Counter::new(recorder, benchmark, probe, allowance);
    let mut rows = recorder.finished(benchmark);
    let largest_timed = rows.iter().map(|row| row.size as u64).max().unwrap_or(0);
    rows.retain(|row| row.probe == probe.name);
    counter.runs.extend(rows.chunk_by(|a, b| a.size == b.size).map(|seeds| Run {
        sizes: Sizes::one(seeds[0].size as u64),
        seconds: seeds.iter().map(|row| row.wall_seconds).sum(),
        costs: PartCosts::default(),
    }));
    let Some(size) = counter.runs.last().map(|last| 2 * last.sizes.first) else { return Ok(None) };
    // A count that is stopped would leave all the others unable to confirm, so there is a margin.
    if size > largest_timed || 2.0 * counter.likely_seconds() >= allowance {
        return Ok(None);
    }
    let earlier = counter.spent();
    counter.allowance += earlier;
    counter.take(Sizes::one(size), LIKELY_SIZES)?;
    Ok(Some(counter.spent() - earlier))
}

#[derive(Clone, Copy)]
struct Sizes {
    first: u64,
    /// Nothing, unless the experiment has two sizes.
    second: Option<u64>,
}

impl Sizes {
    fn one(first: u64) -> Self {
        Self { first, second: None }
    }
}

/// One counted point, with all its seeds.
struct Run {
    sizes: Sizes,
    seconds: f64,
    /// Those of the first seed.
    costs: PartCosts,
}

impl Run {
    /// Whether it took longer than the run before by far more than its bytecodes explain.
    fn outlasts_its_bytecodes(&self, before: &Self) -> bool {
        self.seconds - before.seconds > LONG_STEP.max(SLOWEST_BYTECODE * self.costs.total)
    }
}

/// One probe's way through the sizes of one benchmark.
struct Counter<'a> {
    recorder: &'a Recorder<'a>,
    benchmark: Benchmark<'a>,
    probe: &'a PlannedProbe,
    allowance: f64,
    runs: Vec<Run>,
    /// The seconds of the run that did not end well, which is the last.
    lost: f64,
}

impl<'a> Counter<'a> {
    fn new(
        recorder: &'a Recorder<'a>,
        benchmark: Benchmark<'a>,
        probe: &'a PlannedProbe,
        allowance: f64,
    ) -> Self {
        Self { recorder, benchmark, probe, allowance, runs: Vec::new(), lost: 0.0 }
    }

    fn spent(&self) -> f64 {
        self.lost + self.runs.iter().map(|run| run.seconds).sum::<f64>()
    }

    fn search(&mut self) -> Result<(), Error> {
        let Benchmark { study, experiment, variant, .. } = self.benchmark;
        if experiment.second_size.is_some() {
            let mut points = study.grid(experiment, variant).needed;
            points.sort_by_key(|&[n, m]| (u128::from(n) * u128::from(m), n));
            let sizes = |[first, second]: [u64; 2]| Sizes { first, second: Some(second) };
            return self.count_all(&Vec::from_iter(points.into_iter().map(sizes)));
        }
        let likely = match experiment.pace {
            Pace::Fixed if variant.timed.len() < LEAST_SIZES => return Ok(()),
            Pace::Fixed => variant.timed.len().min(LIKELY_SIZES),
            _ => LIKELY_SIZES,
        };
        while let Some(size) = self.next_size() {
            match self.take(Sizes::one(size), likely)? {
                Status::Ok => {}
                Status::Failed => return self.count_below_failure(size),
                _ => break,
            }
        }
        Ok(())
    }

    /// A program may have a limit, such as a depth of recursion, that ends a search with a claim
    /// still open. One more size may fit below it, and show whether the last rise goes on.
    fn count_below_failure(&mut self, failed: u64) -> Result<(), Error> {
        let Some(top) = self.runs.last().map(|run| run.sizes.first) else { return Ok(()) };
        let between = top.midpoint(failed);
        if self.benchmark.experiment.pace != Pace::Fixed
            && between as f64 > LEAST_STEP * top as f64
            && !self.recorder.is_decided_by_counts(self.benchmark)
        {
            self.take(Sizes::one(between), LIKELY_SIZES)?;
        }
        Ok(())
    }

    fn count_all(&mut self, points: &[Sizes]) -> Result<(), Error> {
        for &sizes in points {
            if !self.is_past_enough(sizes) && self.take(sizes, points.len())? != Status::Ok {
                break;
            }
        }
        Ok(())
    }

    /// Given sizes are the only ones that a program is known to take. A search keeps within its bounds.
    fn next_size(&self) -> Option<u64> {
        let Benchmark { experiment, variant, .. } = self.benchmark;
        let (&first, &last) = variant.timed.first().zip(variant.timed.last())?;
        let Some(last_run @ Run { sizes: Sizes { first: top, .. }, .. }) = self.runs.last() else {
            let is_search = experiment.pace != Pace::Fixed;
            return Some(if is_search { first.max(2).min(last) } else { first });
        };
        let samples = self.runs.iter().map(|run| (run.sizes.first as f64, run.costs.clone()));
        let kind = self.probe.quantities.first().map_or(Kind::Counts, |it| it.kind);
        let stopping = Stopping {
            enough: self.enough(),
            input_cost: if self.misses_most_work() { f64::INFINITY } else { self.input_cost(*top) },
            claim: self.only_claim(),
        };
        let wanted = next_size(kind, &Vec::from_iter(samples), stopping)
            .or_else(|| self.falls_short_of_lead(*top).then_some(2.0 * *top as f64))?;
        match experiment.pace {
            // Given sizes may all be large, and then a few of them tell as much as many small ones.
            Pace::Fixed
                if self.runs.len() >= LEAST_SIZES
                    && self.work_of(last_run) >= AMPLE * self.enough() =>
            {
                None
            }
            Pace::Fixed => {
                let step = if variant.timed.len() > LONGEST_LIST { LEAST_STEP } else { 1.0 };
                variant.timed.iter().copied().find(|&size| size as f64 > step * *top as f64)
            }
            _ => Some((wanted as u64).min(last)).filter(|size| size > top),
        }
    }

    /// Whether a partial count has come to take its time in work that it cannot see. Larger sizes
    /// would then spend the budget that the clock needs.
    fn misses_most_work(&self) -> bool {
        let [.., before, last] = &self.runs[..] else { return false };
        self.probe.role == Role::PartialCounting && last.outlasts_its_bytecodes(before)
    }

    /// The claim about the benchmark's time, if it has just one.
    fn only_claim(&self) -> Option<Claim> {
        let Benchmark { study, experiment, variant, .. } = self.benchmark;
        let tests = study.tests(&experiment.id, &variant.name).filter(|test| test.clocked);
        match Vec::from_iter(tests)[..] {
            [only] => only.class.one_size(),
            _ => None,
        }
    }

    /// Whether the search for the worst case saw trouble at a larger size, which the counts have not.
    fn falls_short_of_lead(&self, top: u64) -> bool {
        let found = self.benchmark.experiment.found.as_ref();
        found.is_some_and(|found| found.is_lead && top < found.size)
            && !self.recorder.decide(self.benchmark, &[]).iter().any(TestResult::is_outgrown)
    }

    /// Whether a point of an open grid lies beyond one that has had enough work already.
    fn is_past_enough(&self, Sizes { first: size, second }: Sizes) -> bool {
        let has_enough = |run @ &Run { sizes: Sizes { first: n, second: m }, .. }: &Run| {
            let work = self.work_of(run) + self.input_cost(n.max(m.unwrap_or(0)));
            n <= size && m <= second && work >= self.enough()
        };
        let is_open = self.benchmark.experiment.pace != Pace::Fixed && second.is_some();
        is_open && self.runs.iter().any(has_enough)
    }

    /// A run's count without start-up.
    fn work_of(&self, run: &Run) -> f64 {
        run.costs.total - self.runs.first().map_or(0.0, |first| first.costs.total)
    }

    /// The work in one run after which counting may stop.
    fn enough(&self) -> f64 {
        if self.probe.role == Role::PartialCounting {
            ENOUGH_BYTECODES
        } else {
            ENOUGH_INSTRUCTIONS
        }
    }

    /// What making an input is taken to cost, in the unit of the count.
    fn input_cost(&self, size: u64) -> f64 {
        let variant = self.benchmark.variant;
        let has_input = variant.setup.is_some()
            || self.benchmark.experiment.input.is_some()
            || matches!(&variant.subject, Subject::Function(it) if it.input.is_some());
        if has_input { self.enough() * size as f64 / LARGE_INPUT } else { 0.0 }
    }

    /// Counts one of about `likely` points, if the allowance pays for it. Returns how that ended.
    fn take(&mut self, sizes: Sizes, likely: usize) -> Result<Status, Error> {
        let Sizes { first: size, second } = sizes;
        let (recorder, benchmark) = (self.recorder, Benchmark { second, ..self.benchmark });
        let (seeds, left) = (recorder.sweep.seeds.max(1), self.allowance - self.spent());
        let limit = match (self.runs.is_empty(), Scope::of(&benchmark.variant.subject)) {
            (true, Scope::Process) => left / likely as f64,
            // A function's sizes share one start-up.
            (true, _) => left / 2.0,
            (false, _) if self.likely_seconds() > left => {
                return recorder.give_up(benchmark, size, self.probe).map(|()| Status::Timeout);
            }
            (false, _) => left,
        };
        let time = Duration::from_secs_f64(limit.max(0.0) / f64::from(seeds));
        let caps = Caps { time: time.min(recorder.sweep.time_cap), ..recorder.sweep.caps() };
        let (mut seconds, mut costs) = (0.0, None);
        for repeat in 0..seeds {
            let row = recorder.row(benchmark, size, self.probe, repeat, caps)?;
            recorder.progress.advance(row.wall_seconds);
            seconds += row.wall_seconds;
            if row.reading.status != Status::Ok {
                self.lost = seconds;
                return Ok(row.reading.status);
            }
            costs = costs.or_else(|| recorder.parts(benchmark, &row, self.probe));
        }
        self.runs.push(Run { sizes, seconds, costs: costs.unwrap_or_default() });
        Ok(Status::Ok)
    }

    /// The next run should add to the last one's time about twice what that added to the one before.
    /// The first is left out, since it may hold a start-up that the others share.
    fn likely_seconds(&self) -> f64 {
        match &self.runs[..] {
            [_, .., before, last] => last.seconds + 2.0 * (last.seconds - before.seconds).max(0.0),
            _ => 0.0,
        }
    }
}

#[cfg(test)]
#[test]
fn only_a_long_step_with_few_bytecodes_is_put_down_to_c() {
    let run = |seconds, total| Run {
        sizes: Sizes::one(1),
        seconds,
        costs: PartCosts { total, parts: Vec::new() },
    };
    let steps = [run(3.0, 1e5), run(3.0, 8e6), run(0.9, 10.0)];
    assert_eq!(steps.map(|it| it.outlasts_its_bytecodes(&run(0.5, 0.0))), [true, false, false]);
}
