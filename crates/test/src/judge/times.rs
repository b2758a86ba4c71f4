//! The times of a climb, made ready for the rule and for the clock's check.

use thetalab_growth::internal::{
    self, Account, Cost, Excess, Spent, Stops, Time, may_be_cache_misses,
};
use thetalab_growth::{Bound, Claim, Judgement, Kind, Series, Verdict};

use super::climb::{Ceiling, Climb, Rung};
use crate::run::Failure;

/// A shorter time is mostly the clock's own cost and a miss or two.
const SHORTEST: f64 = 2e-6;
/// Such times are left out only if this many sizes remain.
const LEAST_SIZES: usize = 6;

pub(super) struct Times {
    pub series: Series,
    points: Vec<Time>,
    spent: Spent,
    stops: Stops,
}

impl Times {
    pub(super) fn of(climb: &Climb) -> Self {
        let is_short = |rung: &Rung| rung.least(|it| it.seconds) < SHORTEST;
        let first = climb.rungs.iter().rposition(is_short).map_or(0, |last| last + 1);
        let rungs = &climb.rungs[first..];
        let keeps_all = rungs.len() < LEAST_SIZES || climb.is_kept_warm;
        let rungs = if keeps_all { &climb.rungs } else { rungs };

        let accounts = accounts(rungs);
        let mut series =
            Series::new(Kind::Timings, accounts.iter().map(|it| (it.size, it.seconds)));
        // Memory is not given back, so later runs of a size also hold that of larger ones.
        let memory = rungs.iter().map(|it| (it.size as f64, it.least(|it| it.resident_bytes)));
        if may_be_cache_misses(&accounts) && climb.top().least(|it| it.resident_bytes) > 0.0 {
            series = series.with_memory(memory);
        }
        let points = rungs.iter().map(summary).collect();
        Self { series, points, spent: Spent::of(&accounts), stops: stops(climb) }
    }

    /// The least time at each size.
    pub(super) fn costs(&self) -> Vec<(f64, f64)> {
        self.points.iter().map(|time| (time.size, time.least)).collect()
    }

    /// Judges the runs that finished, and then holds one that was stopped against that verdict.
    pub(super) fn judge(&self, claim: Claim) -> Judgement {
        let mut judgement = thetalab_growth::judge(&self.series, &claim);
        match self.excess(claim).filter(|_| judgement.verdict != Verdict::Refuted) {
            Some(excess) if excess.refutes => {
                (judgement.verdict, judgement.reason) =
                    (Verdict::Refuted, excess.refutation("time"));
            }
            Some(_) if judgement.verdict == Verdict::Confirmed => {
                judgement.verdict = Verdict::Inconclusive;
                judgement.reason =
                    "The finished sizes fit the claim, but the next is far above it.".into();
            }
            _ => {}
        }
        judgement
    }

    pub(super) fn excess(&self, claim: Claim) -> Option<Excess> {
        let excess = self.stops.excess(|[size, _]| claim.class.ln_at(size));
        excess.filter(|_| claim.bound != Bound::Lower)
    }

    /// `by_clock` is what these times say of the claim.
    pub(super) fn for_the_check(&self, claim: Claim, by_clock: &Judgement) -> internal::Times<'_> {
        internal::Times {
            series: &self.series,
            points: self.points.clone(),
            start_up: self.series.start_up(),
            spent: self.spent,
            class: claim.class,
            verdict: by_clock.verdict,
            was_stopped: self.excess(claim).is_some(),
        }
    }
}

pub(super) fn accounts(rungs: &[Rung]) -> Vec<Account> {
    let runs = rungs.iter().flat_map(|rung| rung.readings.iter().map(|it| (rung.size, it)));
    Vec::from_iter(runs.map(|(size, reading)| Account {
        size: size as f64,
        seconds: reading.seconds,
        kernel: reading.kernel_seconds,
        waiting: reading.waiting_seconds,
    }))
}

fn summary(rung: &Rung) -> Time {
    let mut seconds = Vec::from_iter(rung.readings.iter().map(|it| it.seconds));
    seconds.sort_by(f64::total_cmp);
    Time { size: rung.size as f64, least: seconds[0], median: seconds[seconds.len() / 2] }
}

/// A run that is stopped has no time for its call alone, so whole runs are compared.
fn stops(climb: &Climb) -> Stops {
    let cost = |size: usize, value| Cost { sizes: [size as f64, 0.0], value };
    let finished = climb.rungs.iter().map(|rung| cost(rung.size, rung.effort()));
    let stopped = match climb.ceiling {
        Some(Ceiling { size, failure: Failure::Stopped { seconds, .. } }) => {
            vec![cost(size, seconds)]
        }
        _ => Vec::new(),
    };
    Stops::new(stopped, finished.collect(), true, true)
}
