//! Splits work into one task a thread.

use rayon::prelude::*;

/// Less work than this is done sooner than another thread wakes.
const LEAST_NANOSECONDS_PER_TASK: f64 = 100e3;

/// How many tasks are worth making of work that takes one thread so long.
pub(crate) fn count(nanoseconds: f64) -> usize {
    match (nanoseconds / LEAST_NANOSECONDS_PER_TASK) as usize {
        0 | 1 => 1,
        worthwhile => worthwhile.min(rayon::current_num_threads()),
    }
}

/// Runs the tasks on the pool, or a single one on this thread.
pub(crate) fn run<T: Send, R: Send>(
    tasks: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Send + Sync,
) -> Vec<R> {
    let tasks: Vec<T> = tasks.into_iter().collect();
    if tasks.len() == 1 {
        return tasks.into_iter().map(work).collect();
    }
    let mut results = Vec::from_iter(tasks.iter().map(|_| None));
    let work = &work;
    let jobs = tasks
        .into_iter()
        .zip(&mut results)
        .map(|(task, result)| Box::new(move || *result = Some(work(task))) as Job);
    run_on_pool(jobs.collect());
    results.into_iter().flatten().collect()
}

type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

/// This is not generic, so that rayon is compiled once and not for every kind of task.
fn run_on_pool(jobs: Vec<Job>) {
    jobs.into_par_iter().for_each(|job| job());
}
