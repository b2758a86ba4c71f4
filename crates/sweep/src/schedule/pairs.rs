//! Times experiments in two sizes: the edges and diagonals that a verdict needs, and then as much of
//! the grid as the budget allows.
//!
//! The choice depends on the stored rows alone, so a resumed run retraces the same steps.

use thetalab_results::internal::{Grid, Pace, Role};
use thetalab_results::{Error, Experiment, Row, Status, Study, Verdict};

use super::policy::LONG_CHECK;
use super::recorder::{Benchmark, Recorder};

/// A search whose claims are settled ends after this many rounds.
const LEAST_ROUNDS: u32 = 2;

/// One benchmark at two sizes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Point {
    sizes: [u64; 2],
    /// The benchmark's place among those of the experiment.
    benchmark: usize,
}

impl Point {
    /// Whether it is of the same benchmark as `other`, and at least as large in both sizes.
    fn covers(self, other: Self) -> bool {
        let ([n, m], [other_n, other_m]) = (self.sizes, other.sizes);
        self.benchmark == other.benchmark && n >= other_n && m >= other_m
    }
}

/// Times the study's experiments in two sizes, within their share of its `budget`. Returns the
/// seconds of that share that they took.
pub(super) fn time(
    recorder: &Recorder,
    study: &Study,
    first_experiment: usize,
    budget: f64,
) -> Result<f64, Error> {
    let mut all = recorder.pending(study);
    all.retain(|benchmark| !benchmark.variant.timed.is_empty());
    let mut spent = 0.0;
    for (experiment, number) in study.experiments.iter().zip(first_experiment..) {
        let benchmarks =
            Vec::from_iter(all.iter().copied().filter(|it| it.experiment.id == experiment.id));
        let is_owned = experiment.pace == Pace::Fixed || recorder.sweep.owns(number);
        if experiment.second_size.is_some() && !benchmarks.is_empty() && is_owned {
            let share = budget * benchmarks.len() as f64 / all.len() as f64;
            let grids =
                Vec::from_iter(benchmarks.iter().map(|it| study.grid(experiment, it.variant)));
            let mut round = Round {
                recorder,
                is_check: benchmarks.iter().all(|&it| recorder.is_decided_by_counts(it)),
                benchmarks,
                rows: Vec::new(),
                finished: Vec::new(),
                stopped: Vec::new(),
                spent: 0.0,
            };
            round.first(experiment, &grids, share / f64::from(recorder.sweep.repeats.max(1)))?;
            round.repeat(experiment, share)?;
            spent += round.spent.min(share);
        }
    }
    Ok(spent)
}

struct Round<'a> {
    recorder: &'a Recorder<'a>,
    benchmarks: Vec<Benchmark<'a>>,
    /// Whether the clock only checks what counts have decided.
    is_check: bool,
    rows: Vec<Row>,
    /// With the seconds that each first run cost.
    finished: Vec<(Point, f64)>,
    stopped: Vec<Point>,
    spent: f64,
}

impl Round<'_> {
    /// Chooses the points. Fixed sizes get those that a verdict needs whatever they cost.
    fn first(&mut self, experiment: &Experiment, grids: &[Grid], budget: f64) -> Result<(), Error> {
        let (is_fixed, sweep) = (experiment.pace == Pace::Fixed, self.recorder.sweep);
        let mut needed = points(grids, |grid| grid.needed.clone());
        // Shards cannot agree on what the budget allows, so together they measure the whole grid.
        let is_divided = is_fixed && sweep.shard.is_some();
        if is_divided {
            let all = points(grids, |grid| [grid.needed.clone(), grid.further.concat()].concat());
            let sizes = all.chunk_by(|a, b| a.sizes == b.sizes).enumerate();
            needed = sizes
                .filter(|(index, _)| sweep.owns(*index))
                .flat_map(|(_, points)| points.to_vec())
                .collect();
        }
        for point in needed {
            if is_fixed || (self.spent < budget && !self.is_past_the_check(point)) {
                self.take(point, 0)?;
            }
        }
        let lines = grids.iter().map(|grid| grid.further.len()).max().unwrap_or(0);
        for line in (0..lines).filter(|_| is_fixed && !is_divided) {
            let mut line =
                points(grids, |grid| grid.further.get(line).cloned().unwrap_or_default());
            line.retain(|&point| !self.is_ruled_out(point));
            let mut total = self.spent;
            let is_affordable = line.iter().all(|&point| {
                total += self.most_cost(point);
                total <= budget
            });
            if is_affordable {
                line.into_iter().try_for_each(|point| self.take(point, 0))?;
            }
        }
        Ok(())
    }

    /// Fixed sizes get every round. A search gets those that it needs and `budget` pays for.
    fn repeat(&mut self, experiment: &Experiment, budget: f64) -> Result<(), Error> {
        let mut points = Vec::from_iter(self.finished.iter().map(|&(point, _)| point));
        let round_cost: f64 = self.finished.iter().map(|&(_, seconds)| seconds).sum();
        for repeat in 1..self.recorder.sweep.repeats {
            let may_stop = experiment.pace != Pace::Fixed && repeat >= self.recorder.sweep.seeds;
            let is_done = || self.is_check && repeat >= LEAST_ROUNDS && self.is_settled();
            if may_stop && (self.spent + round_cost > budget || is_done()) {
                break;
            }
            // Every other round goes backwards through the variants, so that none is always first.
            points.sort_unstable_by_key(|&Point { sizes, benchmark }| {
                (sizes, if repeat % 2 == 0 { benchmark } else { !benchmark })
            });
            points.iter().try_for_each(|&point| self.take(point, repeat))?;
        }
        Ok(())
    }

    fn take(&mut self, point: Point, repeat: u32) -> Result<(), Error> {
        let [size, second] = point.sizes;
        let benchmark = Benchmark { second: Some(second), ..self.benchmarks[point.benchmark] };
        let (probe, sweep) = (benchmark.timed_probe(), self.recorder.sweep);
        // A count repeats, so it is taken only once for each seed.
        let is_done = probe.role == Role::Counting && repeat >= sweep.seeds.max(1);
        if is_done || self.is_ruled_out(point) {
            return Ok(());
        }
        let rows = self.recorder.rows(benchmark, size, probe, repeat, sweep.caps())?;
        self.recorder.progress.advance(rows.wall_seconds());
        self.spent += rows.wall_seconds();
        match (rows.status(), repeat) {
            (Status::Ok, 0) => self.finished.push((point, rows.wall_seconds())),
            // This point has finished before, so a timeout now is a stall and not its cost.
            (Status::Ok | Status::Timeout, 1..) => {}
            _ => self.stopped.push(point),
        }
        self.rows.extend(rows.0);
        Ok(())
    }

    /// Whether a point lies beyond one that has run for as long as a check needs.
    fn is_past_the_check(&self, point: Point) -> bool {
        let least = self.finished.iter().map(|&(_, seconds)| seconds).fold(f64::INFINITY, f64::min);
        let mut long = self.finished.iter().filter(|&&(_, seconds)| seconds - least >= LONG_CHECK);
        // The first run also loads the program, so it may be long at any size.
        let is_first = |other: Point| other.sizes == self.finished[0].0.sizes;
        self.is_check && long.any(|&(other, _)| point.covers(other) && !is_first(other))
    }

    fn is_settled(&self) -> bool {
        self.benchmarks.iter().all(|&benchmark| {
            let rows = Vec::from_iter(self.rows.iter().filter(|row| benchmark.has(row)).cloned());
            let tests = self.recorder.decide(benchmark, &rows);
            tests.iter().all(|test| test.judgement.verdict != Verdict::Inconclusive)
        })
    }

    fn is_ruled_out(&self, point: Point) -> bool {
        self.stopped.iter().any(|&stopped| point.covers(stopped))
    }

    /// A point costs no more than any that is as large in both sizes, nor than the time cap.
    fn most_cost(&self, point: Point) -> f64 {
        let larger = self.finished.iter().filter(|(finished, _)| finished.covers(point));
        larger
            .map(|&(_, seconds)| seconds)
            .fold(self.recorder.sweep.time_cap.as_secs_f64(), f64::min)
    }
}

/// Some of each grid's points, the smallest first, with the benchmarks side by side.
fn points(grids: &[Grid], choose: impl Fn(&Grid) -> Vec<[u64; 2]>) -> Vec<Point> {
    let of =
        |(benchmark, grid)| choose(grid).into_iter().map(move |sizes| Point { sizes, benchmark });
    let mut points = Vec::from_iter(grids.iter().enumerate().flat_map(of));
    points.sort_unstable_by_key(|&point @ Point { sizes: [n, m], .. }| {
        (u128::from(n) * u128::from(m), point)
    });
    points
}
