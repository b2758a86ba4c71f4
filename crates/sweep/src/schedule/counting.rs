//! The work that is the same on every machine: counted ladders and inquiries.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};
use std::thread;

use thetalab_results::internal::Role;
use thetalab_results::{Error, Status, Study};

use super::recorder::{Benchmark, Recorder};
use crate::process::parent::Caps;

/// Each counting child gets an equal part of the memory cap, so there are only a few.
const MOST_THREADS: u64 = 4;
/// A tight cap is not divided, so that what fits under it does not depend on the cores.
const LEAST_MEMORY_EACH: u64 = 2 << 30;

/// Points of one benchmark, which one thread takes in order until one of them fails.
struct Job<'a> {
    /// The benchmark's place in the study.
    number: usize,
    benchmark: Benchmark<'a>,
    points: Vec<CountedPoint>,
}

#[derive(Clone, Copy)]
struct CountedPoint {
    size: u64,
    second: Option<u64>,
    repeat: u32,
}

/// Counts every ladder, several points at once since no clock is read. Returns the budget that it used.
pub(super) fn count(recorder: &Recorder, study: &Study) -> Result<f64, Error> {
    let jobs = jobs(recorder, study);
    let threads = threads(recorder, &jobs);
    let all = recorder.sweep.caps();
    let caps = Caps { memory: all.memory / threads as u64, ..all };
    let queue = Mutex::new(jobs);
    let queue = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    let next_job = || queue().pop_front();
    let work = || {
        let mut spent = 0.0;
        while let Some(Job { number, benchmark, points }) = next_job() {
            let Some(probe) = benchmark.variant.probe(Role::Counting) else { continue };
            for CountedPoint { size, second, repeat } in points {
                let rows =
                    recorder.rows(Benchmark { second, ..benchmark }, size, probe, repeat, caps)?;
                let share = rows.wall_seconds() / threads as f64;
                recorder.progress.advance(share);
                spent += share;
                if rows.status() != Status::Ok {
                    queue().retain(|job| job.number != number);
                    break;
                }
            }
        }
        Ok::<f64, Error>(spent)
    };
    let spent = thread::scope(|scope| {
        let running: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        running
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .sum::<Result<f64, _>>()
    })?;
    // The order of the additions varies, and a resumed run must arrive at the same budget.
    Ok((spent * 100.0).round() / 100.0)
}

fn jobs<'a>(recorder: &Recorder, study: &'a Study) -> VecDeque<Job<'a>> {
    let (sweep, mut jobs) = (recorder.sweep, VecDeque::new());
    for (number, benchmark) in Benchmark::all_in(study).enumerate() {
        let mut points = Vec::new();
        let ladder = benchmark.experiment.counted_points(benchmark.variant);
        for (rung, (size, second)) in ladder.into_iter().enumerate() {
            let repeats = (0..sweep.seeds.max(1)).filter(|_| sweep.owns(number + rung));
            points.extend(repeats.map(|repeat| CountedPoint { size, second, repeat }));
        }
        // There is often just one program, so its sizes are spread over the threads.
        let length = if benchmark.variant.subject.is_program() { 1 } else { usize::MAX };
        jobs.extend(points.chunks(length).map(|it| Job { number, benchmark, points: it.to_vec() }));
    }
    jobs
}

/// How many points are counted side by side.
fn threads(recorder: &Recorder, jobs: &VecDeque<Job>) -> usize {
    let may_share_files = jobs.iter().map(|job| job.benchmark.variant).any(|variant| {
        variant.setup.is_some() || variant.subject.text().is_some_and(|line| line.contains('>'))
    });
    let room = (recorder.sweep.caps().memory / LEAST_MEMORY_EACH).clamp(1, MOST_THREADS) as usize;
    let cores = thread::available_parallelism().map_or(1, usize::from);
    recorder.sweep.jobs.unwrap_or(if may_share_files { 1 } else { cores.min(room) }).max(1)
}

/// Runs the inquiries one at a time, since they may read a clock. Returns the budget that they used.
pub(super) fn inquire(recorder: &Recorder, study: &Study) -> Result<f64, Error> {
    let owned = study.inquiry_ids().enumerate().filter(|(index, _)| recorder.sweep.owns(*index));
    let seconds = owned.map(|(_, id)| recorder.inquire(&study.name, id));
    seconds.map(|seconds| seconds.inspect(|&seconds| recorder.progress.advance(seconds))).sum()
}
