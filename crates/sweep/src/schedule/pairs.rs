//! Times experiments in two sizes: the edges and diagonals that a verdict needs, and then as much of
//! the grid as the budget allows.
//!
//! The choice depends on the stored rows alone, so a resumed run retraces the same steps.

use thetalab_results::{Error, Experiment, Grid, Mode, Pace, Status, Study};

use super::sampler::{Benchmark, Sampler, counts_instructions};

/// Two sizes, and the index of a benchmark.
type Point = ([u64; 2], usize);

/// Times the study's experiments in two sizes, within their share of its `budget`. Returns the
/// seconds of that share that they took.
pub(super) fn time(
    sampler: &Sampler,
    study: &Study,
    first_experiment: usize,
    budget: f64,
) -> Result<f64, Error> {
    let timed = |experiment| {
        let mut benchmarks = sampler.pending(study, experiment);
        benchmarks.retain(|it| !it.variant.timed.is_empty());
        benchmarks
    };
    let all = study.experiments.iter().map(|experiment| timed(experiment).len()).sum::<usize>();
    let mut spent = 0.0;
    for (experiment, number) in study.experiments.iter().zip(first_experiment..) {
        let benchmarks = timed(experiment);
        let is_owned = experiment.pace == Pace::Fixed || sampler.sweep.owns(number);
        if experiment.second_size.is_some() && !benchmarks.is_empty() && is_owned {
            let share = budget * benchmarks.len() as f64 / all as f64;
            let grids =
                Vec::from_iter(benchmarks.iter().map(|it| study.grid(experiment, it.variant)));
            let mut round = Round {
                sampler,
                benchmarks,
                finished: Vec::new(),
                stopped: Vec::new(),
                spent: 0.0,
            };
            round.first(experiment, &grids, share / f64::from(sampler.sweep.repeats.max(1)))?;
            round.repeat()?;
            spent += round.spent.min(share);
        }
    }
    Ok(spent)
}

struct Round<'a> {
    sampler: &'a Sampler<'a>,
    benchmarks: Vec<Benchmark<'a>>,
    /// With the seconds that each first run cost.
    finished: Vec<(Point, f64)>,
    stopped: Vec<Point>,
    spent: f64,
}

impl Round<'_> {
    /// Chooses the points. Fixed sizes get those that a verdict needs whatever they cost.
    fn first(&mut self, experiment: &Experiment, grids: &[Grid], budget: f64) -> Result<(), Error> {
        let (is_fixed, sweep) = (experiment.pace == Pace::Fixed, self.sampler.sweep);
        let mut needed = points(grids, |grid| grid.needed.clone());
        // Shards cannot agree on what the budget allows, so together they measure the whole grid.
        let is_divided = is_fixed && sweep.shard.is_some();
        if is_divided {
            let all = points(grids, |grid| [grid.needed.clone(), grid.further.concat()].concat());
            let sizes = all.chunk_by(|a, b| a.0 == b.0).enumerate();
            needed = sizes
                .filter(|(index, _)| sweep.owns(*index))
                .flat_map(|it| it.1.to_vec())
                .collect();
        }
        for point in needed {
            if is_fixed || self.spent < budget {
                self.take(point, 0)?;
            }
        }
        let lines = grids.iter().map(|grid| grid.further.len()).max().unwrap_or(0);
        for line in (0..lines).filter(|_| is_fixed && !is_divided) {
            let mut line =
                points(grids, |grid| grid.further.get(line).cloned().unwrap_or_default());
            line.retain(|&point| !self.is_ruled_out(point));
            if self.spent + line.iter().map(|&point| self.most_cost(point)).sum::<f64>() <= budget {
                line.into_iter().try_for_each(|point| self.take(point, 0))?;
            }
        }
        Ok(())
    }

    fn repeat(&mut self) -> Result<(), Error> {
        let mut points = Vec::from_iter(self.finished.iter().map(|it| it.0));
        for repeat in 1..self.sampler.sweep.repeats {
            // Every other round goes backwards through the variants, so that none is always first.
            points.sort_unstable_by_key(|&(sizes, index)| {
                (sizes, if repeat % 2 == 0 { index } else { !index })
            });
            points.iter().try_for_each(|&point| self.take(point, repeat))?;
        }
        Ok(())
    }

    fn take(&mut self, point @ ([size, second], index): Point, repeat: u32) -> Result<(), Error> {
        if self.is_ruled_out(point) {
            return Ok(());
        }
        let benchmark = Benchmark { second: Some(second), ..self.benchmarks[index] };
        // Instructions need counting only once a seed. Beside counted sizes, these runs are for memory.
        let is_counted =
            counts_instructions(benchmark.variant) && benchmark.variant.counted.is_empty();
        if is_counted && repeat >= self.sampler.sweep.seeds.max(1) {
            return Ok(());
        }
        let mode = if is_counted { Mode::Count } else { Mode::Time };
        let row = self.sampler.row(benchmark, size, mode, repeat, self.sampler.sweep.caps())?;
        self.sampler.advance(row.wall_seconds);
        self.spent += row.wall_seconds;
        match (row.reading.status, repeat) {
            (Status::Ok, 0) => self.finished.push((point, row.wall_seconds)),
            // This point has finished before, so a timeout now is a stall and not its cost.
            (Status::Ok | Status::Timeout, 1..) => {}
            _ => self.stopped.push(point),
        }
        Ok(())
    }

    fn is_ruled_out(&self, point: Point) -> bool {
        self.stopped.iter().any(|&stopped| covers(point, stopped))
    }

    /// A point costs no more than any that is as large in both sizes, nor than the time cap.
    fn most_cost(&self, point: Point) -> f64 {
        let larger = self.finished.iter().filter(|it| covers(it.0, point));
        larger.map(|it| it.1).fold(self.sampler.sweep.time_cap.as_secs_f64(), f64::min)
    }
}

/// Whether `one` is of the same benchmark as `other`, and at least as large in both sizes.
fn covers(one: Point, other: Point) -> bool {
    one.1 == other.1 && one.0[0] >= other.0[0] && one.0[1] >= other.0[1]
}

/// Some of each grid's points, the smallest first, with the benchmarks side by side.
fn points(grids: &[Grid], choose: impl Fn(&Grid) -> Vec<[u64; 2]>) -> Vec<Point> {
    let of = |(index, grid)| choose(grid).into_iter().map(move |sizes| (sizes, index));
    let mut points = Vec::from_iter(grids.iter().enumerate().flat_map(of));
    points.sort_unstable_by_key(|&point @ ([n, m], _)| (u128::from(n) * u128::from(m), point));
    points
}
