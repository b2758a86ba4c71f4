//! Profiles a program at a few of the sizes that it has finished, to tell where its growth begins.

use thetalab_results::internal::Role;
use thetalab_results::{Error, Row, Status, Study};

use super::recorder::{Benchmark, Recorder};

/// Each function's costs are judged like any series, which takes several sizes.
const SIZES: usize = 8;
/// The work at each profiled size is at least this many times that at the one below.
const SPACING: f64 = 1.9;
/// A profiled call is slower than a timed one, so it must have kept this far under the time cap.
const SLOWDOWN: f64 = 5.0;

/// Unless blame was asked for, a profiled call must have taken less than this share of the budget.
const LONGEST_UNASKED: f64 = 0.005;

/// Where blame was not asked for, only a refutation that lacks a culprit is profiled, within the budget.
pub(super) fn profile(recorder: &Recorder, study: &Study) -> Result<(), Error> {
    for benchmark @ Benchmark { experiment, variant, .. } in Benchmark::all_in(study) {
        let Some(probe) = variant.probe(Role::Profiling) else { continue };
        if !variant.blame && !recorder.lacks_culprit(benchmark) {
            continue;
        }
        let budget = recorder.sweep.budget.as_secs_f64();
        let (metric, caps) = (variant.time_metric(), recorder.sweep.caps());
        let longest = match variant.blame {
            true => caps.time.as_secs_f64() / SLOWDOWN,
            false => LONGEST_UNASKED * budget,
        };
        let mut rows = recorder.finished(benchmark);
        if let Some(line) = recorder.line(benchmark) {
            rows.retain(|row| line.contains(&[row.size, experiment.second_of(row).unwrap_or(0.0)]));
        }
        let value = |row: &Row| {
            let fits = row.reading.seconds.is_none_or(|it| it < longest);
            Some((row.size as u64, row.reading.value(&metric).filter(|_| fits)?))
        };
        for size in spaced(rows.iter().filter_map(value).collect()).into_iter().rev() {
            if !variant.blame && recorder.spent(study) > budget {
                break;
            }
            let row = rows.iter().find(|row| row.size == size as f64);
            let second = row.and_then(|row| Some(experiment.second_of(row)? as u64));
            let row = recorder.row(Benchmark { second, ..benchmark }, size, probe, 0, caps)?;
            if row.reading.status != Status::Ok {
                break;
            }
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
    assert_eq!(spaced(runs.collect()), [20, 14, 10, 7, 5, 3, 2, 1]);
}
