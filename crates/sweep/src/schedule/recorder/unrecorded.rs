//! The runs that leave no row: the warm-ups, and those that only show which files a program reads.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use thetalab_results::{Error, Row, Status, Study};

use super::{Benchmark, Recorder};
use crate::probe;
use crate::sample::Options;
use crate::subject::Scope;

/// A run is not taken to hang before this long, nor before it has taken this many times as long as
/// the slowest warm-up, which shows how busy the machine is.
const LEAST_PATIENCE: Duration = Duration::from_secs(1);
const PATIENCE_IN_WARM_UPS: u32 = 10;

impl Recorder<'_> {
    /// Runs a program by the clock without recording a row. Returns how it ended.
    fn run_unrecorded(
        &self,
        benchmark: Benchmark,
        size: u64,
        options: Options,
    ) -> Result<Status, Error> {
        let clock = probe::clock(Scope::of(&benchmark.variant.subject));
        let sample = self.sample(benchmark.at(size, self.sweep.seed), &clock, options)?;
        Ok(sample.reading.status)
    }

    /// Runs each program unrecorded at its first size, so that no row pays for a cold disk, for
    /// compiling to bytecode or for being traced. Returns the seconds that it costs the budget, to
    /// which a program that hangs adds no more than its share.
    pub(in crate::schedule) fn warm_up(&self, study: &Study) -> Result<f64, Error> {
        let (benchmarks, mut hung) = (self.pending(study), HashSet::new());
        let share = self.sweep.budget / benchmarks.len().max(1) as u32;
        let mut spent = Duration::ZERO;
        for benchmark @ Benchmark { experiment, variant, .. } in benchmarks {
            let first = variant.counted.first().or(variant.timed.first());
            let Some(&size) = first.filter(|_| variant.subject.is_program()) else { continue };
            let second = experiment.second_size.as_ref().and_then(|it| it.sizes.first().copied());
            let benchmark = Benchmark { second, ..benchmark };
            let mut caps = self.sweep.caps();
            // An endless loop is waited for in full once, and not again on each family.
            if hung.contains(&variant.name) {
                caps.time = caps.time.min(share.max(self.patience()));
            }
            for _ in 0..self.sweep.warm_ups {
                let options = Options { is_traced: self.begin(benchmark), ..caps.into() };
                let start = Instant::now();
                let status = self.run_unrecorded(benchmark, size, options)?;
                hung.extend((status == Status::Timeout).then_some(&variant.name));
                if status != Status::Ok {
                    spent += start.elapsed().min(share);
                    self.state().broken.insert(benchmark.key());
                    break;
                }
                spent += start.elapsed();
                let slowest = &mut self.state().slowest_warm_up;
                *slowest = start.elapsed().max(*slowest);
            }
        }
        Ok(spent.as_secs_f64())
    }

    /// The least time after which a small run may be taken to hang.
    pub(in crate::schedule) fn patience(&self) -> Duration {
        LEAST_PATIENCE.max(PATIENCE_IN_WARM_UPS * self.state().slowest_warm_up)
    }

    /// Whether a program has not failed already while it was warmed up.
    pub(in crate::schedule) fn runs(&self, benchmark: Benchmark) -> bool {
        !self.state().broken.contains(&benchmark.key())
    }

    /// Traces each program that has run once more, at its largest size. It may read more files there.
    pub(in crate::schedule) fn trace_largest(&self, study: &Study) -> Result<(), Error> {
        for benchmark in Benchmark::all_in(study) {
            let sizes = |row: &Row| {
                (row.size as u64, benchmark.experiment.second_of(row).map(|second| second as u64))
            };
            let largest = self.finished(benchmark).iter().map(sizes).max();
            let has_run = self.state().begun.contains(&benchmark.key());
            if let Some((size, second)) = largest.filter(|_| has_run) {
                let options = Options { is_traced: true, ..self.sweep.caps().into() };
                self.run_unrecorded(Benchmark { second, ..benchmark }, size, options)?;
            }
        }
        Ok(())
    }
}
