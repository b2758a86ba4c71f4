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

/// Counts every ladder, several at once since no clock is read. Returns the budget that it used.
pub(super) fn count(sampler: &Sampler, study: &Study) -> Result<f64, Error> {
    let benchmarks =
        study.experiments.iter().flat_map(|experiment| Benchmark::all_in(study, experiment));
    let queue = Mutex::new(benchmarks.enumerate());
    let room = (sampler.sweep.caps().memory / LEAST_MEMORY_EACH).clamp(1, MOST_WORKERS) as usize;
    let workers = thread::available_parallelism().map_or(1, usize::from).min(room);
    let caps =
        Caps { memory: sampler.sweep.caps().memory / workers as u64, ..sampler.sweep.caps() };
    let work = || {
        let mut spent = 0.0;
        while let Some((index, benchmark)) =
            queue.lock().ok().and_then(|mut benchmarks| benchmarks.next())
        {
            for (_, &size) in benchmark
                .variant
                .counted
                .iter()
                .enumerate()
                .filter(|(rung, _)| sampler.sweep.owns(index + rung))
            {
                let row = sampler.row(benchmark, size, Mode::Count, 0, caps)?;
                let share = row.wall_seconds / workers as f64;
                sampler.advance(share);
                spent += share;
                if row.reading.status != Status::Ok {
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
