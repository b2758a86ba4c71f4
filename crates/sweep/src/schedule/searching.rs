//! Runs the searches of several commands in turn, within one budget.

use std::time::Duration;

use thetalab_results::{Error, Metric, MetricKind, Mode, Row, Status, Verdict, jointly};

use super::sampler::{Benchmark, Sampler, counts_instructions};
use super::search::{Search, Step};
use crate::point::parent::Caps;

/// A run is stopped once it has taken this many times what it should, and this share of the budget.
const OVERRUN: f64 = 4.0;
const LEAST_CAP: f64 = 0.1;

/// The share of the budget that is planned for. Warming up, judging and drawing take the rest.
const PLANNED: f64 = 0.95;

struct Searcher<'a> {
    benchmark: Benchmark<'a>,
    search: Search,
    rows: Vec<Row>,
    spent: f64,
}

/// Returns the seconds that it took.
pub(super) fn search(
    sampler: &Sampler,
    benchmarks: &[Benchmark],
    budget: f64,
) -> Result<f64, Error> {
    let searchers = benchmarks.iter().filter_map(|&benchmark| {
        let (first, last) = (benchmark.variant.timed.first()?, benchmark.variant.timed.last()?);
        let repeats = sampler.sweep.repeats.max(1);
        let search = match benchmark.experiment.quantity(&benchmark.variant.time_metric()).kind {
            MetricKind::NearlyExactCount => Search::of_instructions(*first, *last),
            MetricKind::CallTime => Search::of_calls(*first, *last, repeats, budget),
            _ => Search::new(*first, *last, repeats),
        };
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
        let has_all_seeds = searcher.rows.iter().any(|row| row.repeat + 1 >= sampler.sweep.seeds);
        let verdict = || if has_all_seeds { searcher.verdict() } else { Verdict::Inconclusive };
        let Some(step) = searcher.search.next(allowance, verdict) else {
            active.remove(index);
            continue;
        };
        let limit = match step.cost {
            // Nothing is known of the first run, and without it there is no result.
            0.0 => sampler.sweep.time_cap.as_secs_f64(),
            cost => (OVERRUN * cost).max(LEAST_CAP * budget).min(budget - spent),
        };
        let time = sampler.sweep.time_cap.min(Duration::from_secs_f64(limit.max(0.0)));
        spent += searcher.take(sampler, step, Caps { time, ..sampler.sweep.caps() })?;
    }
    Ok(spent)
}

impl Searcher<'_> {
    /// Returns the seconds that the run took.
    fn take(&mut self, sampler: &Sampler, step: Step, caps: Caps) -> Result<f64, Error> {
        let variant = self.benchmark.variant;
        let mode = if counts_instructions(variant) { Mode::Count } else { Mode::Time };
        let row = sampler.row(self.benchmark, step.size, mode, step.repeat, caps)?;
        let cost = row.wall_seconds;
        let value = row.reading.value(&variant.time_metric());
        match row.reading.status {
            Status::Ok => {
                self.search.record(step.size, value.unwrap_or(cost), cost);
                self.rows.push(row);
            }
            // This size has finished before, so a timeout now is a stall and not its cost.
            Status::Timeout if step.repeat > 0 => {
                self.search.record(step.size, f64::INFINITY, cost)
            }
            _ => self.search.stop_at(step.size),
        }
        sampler.advance(cost);
        self.spent += cost;
        Ok(cost)
    }

    /// What the runs so far say: inconclusive unless every claim is settled. A resumed run has later
    /// rows in its folder, so those are not asked.
    fn verdict(&self) -> Verdict {
        let Benchmark { study, experiment, variant, .. } = self.benchmark;
        let tests = study.claims.iter().flat_map(|claim| &claim.tests);
        let own =
            tests.filter(|test| test.experiment == experiment.id && test.variant == variant.name);
        let judge = |metric: &Metric, claim: &str| {
            let samples =
                self.rows.iter().filter_map(|row| Some((row.size, row.reading.value(metric)?)));
            let series = experiment.quantity(metric).kind.series(samples);
            claim.parse().map_or(Verdict::Inconclusive, |claim| {
                thetalab_growth::judge(&series, &claim).verdict
            })
        };
        match Vec::from_iter(own.map(|test| judge(&test.metric, &test.class))) {
            verdicts if verdicts.contains(&Verdict::Inconclusive) => Verdict::Inconclusive,
            verdicts => jointly(verdicts),
        }
    }
}
