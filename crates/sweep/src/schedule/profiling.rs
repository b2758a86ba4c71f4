//! Profiles a command at a few of the sizes that it has finished, to tell where its growth begins.

use thetalab_results::{Error, Row, Study};

use super::sampler::{Benchmark, Sampler};

const SIZES: usize = 4;
/// The work at each profiled size is at least this many times that at the one below.
const SPACING: f64 = 1.9;
/// A profiled call is slower than a timed one, so it must have kept this far under the time cap.
const SLOWDOWN: f64 = 5.0;

pub(super) fn profile(sampler: &Sampler, study: &Study) -> Result<(), Error> {
    let all = study.experiments.iter().flat_map(|experiment| Benchmark::all_in(study, experiment));
    for benchmark in
        all.filter(|it| it.variant.command.as_ref().is_some_and(|command| command.blame))
    {
        let (metric, cap) = (benchmark.variant.time_metric(), sampler.sweep.time_cap.as_secs_f64());
        let value = |row: &Row| {
            let fits = row.reading.seconds.is_none_or(|seconds| SLOWDOWN * seconds < cap);
            Some((row.size as u64, row.reading.value(&metric).filter(|_| fits)?))
        };
        let rows = sampler.finished(benchmark);
        for size in spaced(rows.iter().filter_map(value).collect()) {
            let row = rows.iter().find(|row| row.size == size as f64);
            let second = row.and_then(|row| Some(benchmark.experiment.second_of(row)? as u64));
            sampler.profile(Benchmark { second, ..benchmark }, size)?;
        }
    }
    Ok(())
}

/// The largest size and a few below it, given each run's size and cost.
fn spaced(mut runs: Vec<(u64, f64)>) -> Vec<u64> {
    runs.sort_by(|a, b| b.0.cmp(&a.0).then(a.1.total_cmp(&b.1)));
    runs.dedup_by_key(|run| run.0);
    let start_up = runs.iter().map(|run| run.1).fold(f64::INFINITY, f64::min);
    runs.dedup_by(|next, kept| SPACING * (next.1 - start_up) > kept.1 - start_up);
    runs.into_iter().take(SIZES).map(|run| run.0).collect()
}

#[cfg(test)]
#[test]
fn sizes_are_spaced_by_their_work() {
    let runs = (1..=20).chain(1..=20).map(|n| (n, 1e6 + (n * n) as f64));
    assert_eq!(spaced(runs.collect()), [20, 14, 10, 7]);
}
