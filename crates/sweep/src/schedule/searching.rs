//! Runs the searches of several programs in turn, within one budget.

use std::cell::Cell;
use std::time::{Duration, Instant};

use thetalab_growth::Kind;
use thetalab_results::internal::{Role, TestResult, jointly};
use thetalab_results::{Error, Row, Status, Verdict};

use super::optional_counts;
use super::policy::{Calls, Checks, Counts, Policy, Processes};
use super::recorder::{Benchmark, Recorder};
use super::search::{Search, Step};
use crate::process::parent::Caps;

/// A run is stopped once it has taken this many times what it should, and this share of the budget.
const OVERRUN: f64 = 4.0;
const LEAST_CAP: f64 = 0.1;

/// The share of the budget that is planned for. Drawing takes the rest.
const PLANNED: f64 = 0.95;

struct Searcher<'a> {
    benchmark: Benchmark<'a>,
    search: Search,
    rows: Vec<Row>,
    spent: f64,
}

/// Returns the seconds that it took.
pub(super) fn search(
    recorder: &Recorder,
    benchmarks: &[Benchmark],
    budget: f64,
) -> Result<f64, Error> {
    let searchers = benchmarks.iter().filter_map(|&benchmark| {
        let (first, last) = (benchmark.variant.timed.first()?, benchmark.variant.timed.last()?);
        let mut policy = policy(benchmark, recorder.sweep.repeats.max(1), budget);
        if recorder.is_decided_by_counts(benchmark) {
            let is_compared = benchmark.experiment.variants.len() > 1;
            policy = Box::new(Checks { own: policy, is_compared });
        }
        let search =
            Search::new(*first, *last, policy).passing(recorder.largest_counted(benchmark));
        Some(Searcher { benchmark, search, rows: Vec::new(), spent: 0.0 })
    });
    let (mut active, mut spent) = (Vec::from_iter(searchers), 0.0);
    // The one that has used least goes next, and what one leaves goes to the others.
    while let Some(index) =
        (0..active.len()).min_by(|&a, &b| active[a].spent.total_cmp(&active[b].spent))
    {
        let left = PLANNED * budget - spent;
        let each = (left + active.iter().map(|it| it.spent).sum::<f64>()) / active.len() as f64;
        let searcher = &mut active[index];
        let allowance = left.min(each - searcher.spent);
        // An average over seeds is not settled before all of them have been drawn.
        let has_all_seeds = searcher.rows.iter().any(|row| row.repeat + 1 >= recorder.sweep.seeds);
        let wants_more_counts = Cell::new(false);
        let verdict = || {
            if !has_all_seeds {
                return Verdict::Inconclusive;
            }
            let tests = recorder.decide(searcher.benchmark, &searcher.rows);
            wants_more_counts.set(tests.iter().any(|test| test.wants_more_counts));
            settled(&tests)
        };
        let start = Instant::now();
        let step = searcher.search.next(allowance, verdict);
        // Judging a long series of times takes a good part of a second.
        spent += start.elapsed().as_secs_f64();
        if wants_more_counts.get()
            && let Some(seconds) =
                optional_counts::count_further(recorder, searcher.benchmark, allowance)?
        {
            (searcher.spent, spent) = (searcher.spent + seconds, spent + seconds);
            continue;
        }
        let Some(step) = step else {
            active.remove(index);
            continue;
        };
        // Among many programs, one that hangs is not waited for beyond its own share.
        let share = each.max(recorder.patience().as_secs_f64());
        let limit = match step.cost {
            0.0 if !recorder.runs(searcher.benchmark) => share,
            // Nothing is known of the first run, and without it there is no result.
            0.0 => recorder.sweep.time_cap.as_secs_f64(),
            cost => (OVERRUN * cost).max(share.min(LEAST_CAP * budget)).min(budget - spent),
        };
        let time = recorder.sweep.time_cap.min(Duration::from_secs_f64(limit.max(0.0)));
        let caps = Caps { time, ..recorder.sweep.caps() };
        spent += searcher.take(recorder, step, caps, allowance)?;
    }
    Ok(spent)
}

fn policy(benchmark: Benchmark, repeats: u32, budget: f64) -> Box<dyn Policy> {
    let kind = benchmark.experiment.quantity(&benchmark.variant.time_metric()).kind;
    match (benchmark.timed_probe().role, kind) {
        (Role::Counting, _) => Box::new(Counts),
        (_, Kind::Timings) => Box::new(Calls { repeats, budget }),
        _ => Box::new(Processes { repeats, budget }),
    }
}

impl Searcher<'_> {
    /// Returns the seconds that the run costs the budget. One that had to be stopped costs at most
    /// the program's own `allowance`, so that the others do not pay for its endless loop.
    fn take(
        &mut self,
        recorder: &Recorder,
        step: Step,
        caps: Caps,
        allowance: f64,
    ) -> Result<f64, Error> {
        let Benchmark { variant, .. } = self.benchmark;
        let probe = self.benchmark.timed_probe();
        let rows = recorder.rows(self.benchmark, step.size, probe, step.repeat, caps)?;
        let cost = rows.wall_seconds();
        let value = rows.first().reading.value(&variant.time_metric());
        match rows.status() {
            Status::Ok => self.search.record(step.size, value.unwrap_or(cost), cost),
            // This size has finished before, so a timeout now is a stall and not its cost.
            Status::Timeout if step.repeat > 0 => {
                self.search.record(step.size, f64::INFINITY, cost)
            }
            _ => self.search.stop_at(step.size),
        }
        let cost =
            if rows.status() == Status::Timeout { cost.min(allowance.max(0.0)) } else { cost };
        self.rows.extend(rows.0);
        recorder.progress.advance(cost);
        self.spent += cost;
        Ok(cost)
    }
}

/// Inconclusive, unless every claim is settled for good.
fn settled(tests: &[TestResult]) -> Verdict {
    let is_open = |test: &TestResult| {
        test.judgement.verdict == Verdict::Inconclusive || test.wants_larger_sizes
    };
    match tests.iter().any(is_open) {
        true => Verdict::Inconclusive,
        false => jointly(tests.iter().map(|test| test.judgement.verdict)),
    }
}
