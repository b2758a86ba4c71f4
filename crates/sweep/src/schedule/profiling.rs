//! Profiles a program at a few of the sizes that it has finished, to tell where its growth begins.

use thetalab_growth::internal::EXPONENTIAL_SIZES;
use thetalab_results::internal::{Pace, PlannedProbe, Role};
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

/// A search is profiled at this many halvings of its top size. Smaller calls get too few samples.
const HALVINGS: u32 = 5;
/// A slight part shows only in long calls, so blame that was asked for doubles the top size up to
/// this often while no function is named.
const DOUBLINGS: u32 = 2;
/// What a doubling is taken to cost: it is a square that is being looked for.
const COST_OF_DOUBLING: f64 = 4.0;

/// Where blame was not asked for, only a refutation that lacks a culprit is profiled, within the budget.
pub(super) fn profile(recorder: &Recorder, study: &Study) -> Result<(), Error> {
    for benchmark @ Benchmark { variant, .. } in Benchmark::all_in(study) {
        let Some(probe) = variant.probe(Role::Profiling) else { continue };
        if variant.blame || recorder.lacks_culprit(benchmark) {
            Profiler::new(recorder, benchmark, probe).run(study)?;
        }
    }
    Ok(())
}

struct Profiler<'a> {
    recorder: &'a Recorder<'a>,
    benchmark: Benchmark<'a>,
    probe: &'a PlannedProbe,
    /// The seconds that a call may take, when it is not profiled.
    longest: f64,
    /// The rows whose sizes may be profiled.
    rows: Vec<Row>,
}

impl<'a> Profiler<'a> {
    fn new(recorder: &'a Recorder, benchmark: Benchmark<'a>, probe: &'a PlannedProbe) -> Self {
        let longest = match benchmark.variant.blame {
            true => recorder.sweep.caps().time.as_secs_f64() / SLOWDOWN,
            false => LONGEST_UNASKED * recorder.sweep.budget.as_secs_f64(),
        };
        let mut rows = recorder.finished(benchmark);
        rows.retain(|row| row.reading.seconds.is_none_or(|it| it < longest));
        if let Some(line) = recorder.line(benchmark) {
            let second = |row: &Row| benchmark.experiment.second_of(row).unwrap_or(0.0);
            rows.retain(|row| line.contains(&[row.size, second(row)]));
        }
        Self { recorder, benchmark, probe, longest, rows }
    }

    fn run(&self, study: &Study) -> Result<(), Error> {
        let Self { recorder, benchmark, .. } = *self;
        let is_asked = benchmark.variant.blame;
        let sizes = self.sizes();
        let mut seconds = 0.0;
        for &size in sizes.iter().rev() {
            if !is_asked && recorder.spent(study) > recorder.sweep.budget.as_secs_f64() {
                return Ok(());
            }
            let Some(taken) = self.take(size)? else { return Ok(()) };
            seconds = taken;
        }
        let Some(&top) = sizes.first().filter(|&&top| is_asked && self.may_choose(top)) else {
            return Ok(());
        };
        for size in (1..=DOUBLINGS).map(|step| top << step) {
            let fits = self.may_choose(size) && COST_OF_DOUBLING * seconds < self.longest;
            if !fits || !recorder.all_ended_well(benchmark) || !recorder.lacks_culprit(benchmark) {
                break;
            }
            let Some(taken) = self.take(size)? else { break };
            seconds = taken;
        }
        Ok(())
    }

    /// The largest first.
    fn sizes(&self) -> Vec<u64> {
        let metric = self.benchmark.variant.time_metric();
        let run = |row: &Row| Some((row.size as u64, row.reading.value(&metric)?));
        let finished = spaced(self.rows.iter().filter_map(run).collect());
        match finished.first() {
            Some(&top) if self.may_choose(top) => {
                let allowed = &self.benchmark.variant.timed;
                let halvings = (0..=HALVINGS).map(|step| top >> step);
                halvings.filter(|size| allowed.first() <= Some(size)).collect()
            }
            _ => finished,
        }
    }

    /// Whether the sizes around this one may be halved and doubled.
    fn may_choose(&self, size: u64) -> bool {
        let Benchmark { experiment, variant, .. } = self.benchmark;
        experiment.pace != Pace::Fixed
            && experiment.second_size.is_none()
            && size as f64 > EXPONENTIAL_SIZES
            && Some(&size) <= variant.timed.last()
    }

    /// Takes a profile, and returns the seconds of its call if that ended well.
    fn take(&self, size: u64) -> Result<Option<f64>, Error> {
        let Self { recorder, benchmark, probe, .. } = *self;
        let row = self.rows.iter().find(|row| row.size == size as f64);
        let second = row.and_then(|row| Some(benchmark.experiment.second_of(row)? as u64));
        let caps = recorder.sweep.caps();
        let row = recorder.row(Benchmark { second, ..benchmark }, size, probe, 0, caps)?;
        let seconds =
            recorder.with_measurements(benchmark, |all| Some(all.profile_of(&row)?.total));
        Ok((row.reading.status == Status::Ok).then(|| seconds.unwrap_or(0.0)))
    }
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
