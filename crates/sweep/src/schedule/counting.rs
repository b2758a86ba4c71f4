//! The work that is the same on every machine: counted ladders and inquiries.

use std::sync::Mutex;
use std::thread;

use thetalab_results::{Error, Mode, Status, Study};

use super::sampler::{Benchmark, Sampler};
use crate::point::parent::Caps;

/// Each counting child gets an equal part of the memory cap, so there are only a few.
const MOST_WORKERS: u64 = 4;
/// A tight cap is not divided, so that what fits under it does not depend on the cores.
const LEAST_MEMORY_EACH: u64 = 2 << 30;

/// Counts every ladder, several points at once since no clock is read. Returns the budget that it used.
pub(super) fn count(sampler: &Sampler, study: &Study) -> Result<f64, Error> {
    let benchmarks =
        study.experiments.iter().flat_map(|experiment| Benchmark::all_in(study, experiment));
    // Each job is a list of points, taken in order until one fails.
    let mut jobs = Vec::new();
    for (index, benchmark) in benchmarks.enumerate() {
        let rungs =
            benchmark.experiment.points(benchmark.variant, Mode::Count).into_iter().enumerate();
        let owned = rungs.filter(|(rung, _)| sampler.sweep.owns(index + rung));
        let with_seeds =
            |(_, point)| (0..sampler.sweep.seeds.max(1)).map(move |repeat| (point, repeat));
        let points = Vec::from_iter(owned.flat_map(with_seeds));
        // There is often just one command, so its sizes are spread over the workers.
        let length = if benchmark.variant.command.is_some() { 1 } else { usize::MAX };
        jobs.extend(points.chunks(length).map(|points| (index, benchmark, points.to_vec())));
    }
    let commands = jobs.iter().filter_map(|job| job.1.variant.command.as_ref());
    let may_share_files =
        commands.into_iter().any(|it| it.setup.is_some() || it.template.contains('>'));
    let room = (sampler.sweep.caps().memory / LEAST_MEMORY_EACH).clamp(1, MOST_WORKERS) as usize;
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let workers =
        sampler.sweep.jobs.unwrap_or(if may_share_files { 1 } else { cores.min(room) }).max(1);
    let queue = Mutex::new(jobs);
    let caps =
        Caps { memory: sampler.sweep.caps().memory / workers as u64, ..sampler.sweep.caps() };
    let work = || {
        let mut spent = 0.0;
        let take = |jobs: &mut Vec<_>| (!jobs.is_empty()).then(|| jobs.remove(0));
        while let Some((index, benchmark, points)) =
            queue.lock().ok().and_then(|mut jobs| take(&mut jobs))
        {
            for ((size, second), repeat) in points {
                let row = sampler.row(
                    Benchmark { second, ..benchmark },
                    size,
                    Mode::Count,
                    repeat,
                    caps,
                )?;
                let share = row.wall_seconds / workers as f64;
                sampler.advance(share);
                spent += share;
                if row.reading.status != Status::Ok {
                    queue.lock().iter_mut().for_each(|jobs| jobs.retain(|job| job.0 != index));
                    break;
                }
            }
        }
        Ok::<f64, Error>(spent)
    };
    let spent = thread::scope(|scope| {
        let running: Vec<_> = (0..workers).map(|_| scope.spawn(work)).collect();
        running
            .into_iter()
            .map(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .sum::<Result<f64, _>>()
    })?;
    // The order of the additions varies, and a resumed run must arrive at the same budget.
    Ok((spent * 100.0).round() / 100.0)
}

/// Runs the inquiries one at a time, since they may read a clock. Returns the budget that they used.
pub(super) fn inquire(sampler: &Sampler, study: &Study) -> Result<f64, Error> {
    let owned = study.inquiry_ids().enumerate().filter(|(index, _)| sampler.sweep.owns(*index));
    owned
        .map(|(_, id)| {
            sampler.inquire(&study.name, id).inspect(|&seconds| sampler.advance(seconds))
        })
        .sum()
}
