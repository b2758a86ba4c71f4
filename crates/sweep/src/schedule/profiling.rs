//! Profiles a program at a few of the sizes that it has finished, to tell where its growth begins.

use thetalab_results::internal::{Pace, Role};
use thetalab_results::{Error, Row, Status, Study};

use super::recorder::{Benchmark, Recorder};
use crate::process::parent::Caps;

/// Each function's costs are judged like any series, which takes several sizes.
const SIZES: usize = 8;
/// The work at each profiled size is at least this many times that at the one below.
const SPACING: f64 = 1.9;
/// A profiled call is slower than a timed one, so it must have kept this far under the time cap.
const SLOWDOWN: f64 = 5.0;

/// Unless blame was asked for, a profiled call must have taken less than this share of the budget.
const LONGEST_UNASKED: f64 = 0.005;

/// No exponential algorithm finishes a size past this, so from here sizes may be halved and doubled.
const EXPONENTIAL_SIZES: u64 = 256;
/// A search is profiled at this many halvings of its top size. Smaller calls get too few samples.
const HALVINGS: u32 = 5;
/// A slight part shows only in long calls. Blame that was asked for doubles that size up to this
/// often, until a function is named and a call takes this many seconds.
const DOUBLINGS: u32 = 2;
const LONG_CALL: f64 = 1.0;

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
        let mut sizes = spaced(rows.iter().filter_map(value).collect());
        let top = sizes.first().copied().unwrap_or(0);
        let takes_any_size = experiment.pace != Pace::Fixed && experiment.second_size.is_none();
        if takes_any_size && top > EXPONENTIAL_SIZES {
            let may_double = variant.blame
                && recorder.is_outgrown(benchmark)
                && recorder.all_ended_well(benchmark);
            sizes = around(top, if may_double { DOUBLINGS } else { 0 }, &variant.timed);
        }
        for size in sizes.into_iter().rev() {
            if !variant.blame && recorder.spent(study) > budget {
                break;
            }
            // A doubled size was not chosen to leave room for the profiler under the cap.
            let time = if size > top { caps.time.mul_f64(SLOWDOWN) } else { caps.time };
            let caps = Caps { time, ..caps };
            let row = rows.iter().find(|row| row.size == size as f64);
            let second = row.and_then(|row| Some(experiment.second_of(row)? as u64));
            let row = recorder.row(Benchmark { second, ..benchmark }, size, probe, 0, caps)?;
            let seconds =
                recorder.with_measurements(benchmark, |all| Some(all.profile_of(&row)?.total));
            let is_long = size >= top && seconds >= Some(LONG_CALL);
            if row.reading.status != Status::Ok || (is_long && !recorder.lacks_culprit(benchmark)) {
                break;
            }
        }
    }
    Ok(())
}

/// The doublings and halvings of `top`, the largest first, within the range of the `allowed` sizes.
fn around(top: u64, doublings: u32, allowed: &[u64]) -> Vec<u64> {
    let sizes = (0..=doublings + HALVINGS).map(|step| (top << doublings) >> step);
    sizes.filter(|size| allowed.first() <= Some(size) && Some(size) <= allowed.last()).collect()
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

#[cfg(test)]
#[test]
fn halvings_and_doublings_keep_to_the_allowed_sizes() {
    assert_eq!(around(1000, 0, &[1, 1 << 20]), [1000, 500, 250, 125, 62, 31]);
    assert_eq!(around(1000, 3, &[200, 5000]), [4000, 2000, 1000, 500, 250]);
}
