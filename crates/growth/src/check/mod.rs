//! Counts decide, and the clock checks them. `docs/method.md` gives the rule.
//!
//! A count is a lower bound on the work. That it grows too fast stands, unless the clock shows that
//! the growth ends. Any other verdict needs the count to be all of the work.

pub(crate) mod accounts;
pub(crate) mod stops;
mod unit_time;

use accounts::Spent;
use unit_time::{Rise, UnitTimes};

use crate::claim::{Bound, Claim, Verdict};
use crate::class::Class;
use crate::judge::Judgement;
use crate::series::Series;

/// A busy machine cannot make the time for each counted step rise by this factor.
const BEYOND_NOISE: f64 = 8.0;
/// Under this factor, the time for each step is taken to be level.
const LEVEL: f64 = 2.0;
/// A partial count stands for all the work while the time for each step rises by less than this.
const PARTIAL_COUNT_KEEPS_UP: f64 = 3.0;
/// A rise has ended if the time for each step is level over the largest sizes that span this factor.
const PLATEAU: f64 = 8.0;
/// The clock has tested a prediction once that is a rise by this factor.
const TESTED: f64 = 16.0;
/// A call that is shorter than this many seconds may be mostly the cost of starting cold.
const COLD_CALL: f64 = 0.001;
/// A check asks for no larger size once a run takes this many seconds.
const LONGEST_CHECK: f64 = 2.0;

/// What the clock makes of a verdict by counts.
pub enum Check {
    /// The verdict stands.
    Stands {
        /// Whether larger sizes might still overturn it.
        wants_larger_sizes: bool,
    },
    /// The counts do not tell how the time grows, for the reason in this sentence.
    Fails(String),
    /// The same, but counts at larger sizes would tell a cache from a change of method.
    NeedsMoreCounts(String),
}

/// What the counts say of a claim.
pub struct Counts<'a> {
    /// What was counted, such as "instructions".
    pub label: &'a str,
    /// Whether the count misses some kinds of work, as bytecodes miss work in C.
    pub is_partial: bool,
    /// The claim. In two sizes, it is what the claim comes to along the counts' line.
    pub claim: Claim,
    /// The verdict that is checked.
    pub judgement: &'a Judgement,
    /// Whether they grow faster than the claim's class.
    pub is_outgrown: bool,
    /// The class that fits them best. Nothing, in two sizes.
    pub best_fit: Option<Class>,
    /// Whether the claim is in two sizes.
    pub has_two_sizes: bool,
}

/// The times of the same work, and what they say of the same claim.
pub struct Times<'a> {
    /// The times as they are judged.
    pub series: &'a Series,
    /// In rising order of size.
    pub points: Vec<Time>,
    /// The part of each time that does not grow with the size.
    pub start_up: f64,
    /// Where the time went.
    pub spent: Spent,
    /// The claim's class, along the times' line if there are two sizes.
    pub class: Class,
    /// The clock's own verdict.
    pub verdict: Verdict,
    /// Whether a run was stopped far above the claim.
    pub was_stopped: bool,
}

/// The seconds that the runs at one size took.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Time {
    pub size: f64,
    pub least: f64,
    pub median: f64,
}

/// Counts and times of the same work, and one claim about them.
pub struct ClockCheck<'a> {
    /// The evidence that decides.
    pub counts: Counts<'a>,
    /// The evidence that checks it.
    pub times: Times<'a>,
    /// Judges the times against a class as an upper bound, or against the claim's own if none is given.
    pub judge_times: &'a dyn Fn(Option<Class>) -> Option<Judgement>,
}

impl ClockCheck<'_> {
    /// Holds the verdict of the counts against the times.
    pub fn check(&self) -> Check {
        match (self.counts.claim.bound, self.counts.judgement.verdict) {
            (Bound::Lower, Verdict::Confirmed) => Check::Stands { wants_larger_sizes: false },
            (Bound::Upper | Bound::Tight, Verdict::Refuted) if self.counts.is_outgrown => {
                self.check_that_growth_goes_on()
            }
            _ => self.check_that_all_work_is_counted(),
        }
    }

    /// A part that is steep at the counted sizes predicts a rise in the time at larger ones.
    fn check_that_growth_goes_on(&self) -> Check {
        let stands = Check::Stands { wants_larger_sizes: false };
        let Counts { claim, judgement, best_fit, has_two_sizes: false, .. } = self.counts else {
            return stands;
        };
        let steep = judgement.parts.first().map(|part| (part.class, part.share));
        let steep = steep.or(best_fit.map(|class| (class, 1.0)));
        let Some(((class, share), (_, counted))) = steep.zip(judgement.range) else {
            return stands;
        };
        let excess = |size: f64| class.ln_at(size) - claim.class.ln_at(size);
        let predicted = |size: f64| 1.0 - share + share * (excess(size) - excess(counted)).exp();

        let observed =
            UnitTimes::new(&self.times, claim.class).starting_at(counted / 2.0).most_rise();
        match observed.filter(|rise| predicted(rise.to) >= TESTED * predicted(rise.from)) {
            Some(Rise { from, to, factor }) if factor < LEVEL => Check::Fails(format!(
                "The {} grow too fast up to size {counted}, but the times from {from} to {to} show \
                 that this does not go on.",
                self.counts.label
            )),
            Some(_) => stands,
            None => {
                // Only a rise that the clock can reach is worth waiting for, and none that it has seen.
                let is_seen = observed.is_some_and(|rise| rise.factor >= LEVEL);
                let reach =
                    self.times.points.last().map(|top| top.size * LONGEST_CHECK / top.median);
                let can_reach = reach.is_some_and(|size| predicted(size) >= TESTED);
                Check::Stands { wants_larger_sizes: can_reach && !is_seen && self.is_quick() }
            }
        }
    }

    fn check_that_all_work_is_counted(&self) -> Check {
        let label = self.counts.label;
        if self.times.was_stopped {
            return Check::Fails(format!("The {label} do not account for that run."));
        }
        if self.times.spent == Spent::Waiting {
            return Check::Fails(format!(
                "Most of the time is waiting, which {label} do not show."
            ));
        }
        // The claim stands in for the growth of the counts in two sizes, and where they are partial,
        // since the work that those miss may be all that the claim allows.
        let is_partial = self.counts.is_partial;
        let counted = self.counts.best_fit.filter(|_| !is_partial);
        let unit_times = UnitTimes::new(&self.times, counted.unwrap_or(self.times.class));
        let rise = unit_times.sure_rise();
        let factor = rise.map_or(1.0, |rise| rise.factor);
        let against_counts = (self.judge_times)(counted);
        if is_partial && !self.partial_count_keeps_up(factor, &unit_times) {
            return Check::Fails(format!("The {label} may miss some of the work."));
        }

        // Where both were measured, a cache may explain a rise. Past the counts, so may another method.
        let is_unexplained =
            against_counts.as_ref().is_some_and(|it| it.verdict == Verdict::Refuted);
        let last_counted = self.counts.judgement.range.map_or(0.0, |(_, last)| last);
        let past_counts =
            unit_times.starting_at(last_counted).sure_rise().filter(|_| self.is_long());
        let mut rises = [rise.filter(|_| is_unexplained), past_counts].into_iter().flatten();
        if let Some(Rise { from, to, factor }) = rises.find(|it| it.factor >= BEYOND_NOISE) {
            let place =
                if self.times.spent == Spent::Kernel { ", mostly in the kernel" } else { "" };
            let cause = format!(
                "From size {from} to {to}, the time grows {factor:.0} times as much as the {label} \
                 predict{place}."
            );
            let may_be_cache = !is_unexplained && self.times.spent == Spent::Computing;
            return if may_be_cache { Check::NeedsMoreCounts(cause) } else { Check::Fails(cause) };
        }

        let is_uncounted = is_partial || self.times.spent == Spent::Kernel;
        // Where all the work is counted, only a rise past the counts can be more than a cache's.
        let is_suspect = match is_uncounted {
            true => factor >= LEVEL,
            false => past_counts.is_some_and(|rise| rise.factor >= BEYOND_NOISE / LEVEL),
        };
        let is_rising = against_counts.is_some_and(|it| it.is_still_rising);
        Check::Stands { wants_larger_sizes: is_suspect && is_rising && self.is_quick() }
    }

    /// Work that is not counted may add a logarithm, which the clock cannot rule out. So a partial
    /// count never refutes a claim as too high.
    fn partial_count_keeps_up(&self, rise: f64, unit_times: &UnitTimes) -> bool {
        // A count of the claimed class could be all the work. A rise that caches cause then ends,
        // and one from a power of n that the count misses does not.
        let has_levelled_off = self.counts.best_fit == Some(self.times.class)
            && unit_times.over_the_last(PLATEAU).is_some_and(|rise| rise.factor < LEVEL);
        self.counts.judgement.verdict == Verdict::Confirmed
            && self.times.verdict != Verdict::Refuted
            && self.times.series.flaw().is_none()
            && (rise < PARTIAL_COUNT_KEEPS_UP || has_levelled_off)
    }

    fn is_long(&self) -> bool {
        self.times.points.last().is_some_and(|top| top.median > COLD_CALL)
    }

    fn is_quick(&self) -> bool {
        self.times.points.last().is_some_and(|top| top.median < LONGEST_CHECK)
    }
}

/// Why the times do not look like the counts that have decided, if they do not.
pub fn difference(by_counts: Verdict, times: &Times) -> Option<String> {
    let verdict = times.verdict;
    let differs = verdict != by_counts && ![verdict, by_counts].contains(&Verdict::Inconclusive);
    let rise = UnitTimes::new(times, times.class).sure_rise();
    match (by_counts, rise) {
        (Verdict::Confirmed, Some(Rise { from, to, factor }))
            if factor >= BEYOND_NOISE || (differs && factor >= LEVEL) =>
        {
            Some(format!(
                "By the clock, each step gets {factor:.1} times as slow from size {from} to {to}, as \
                 it does when the data outgrows the caches."
            ))
        }
        (Verdict::Confirmed, _) if differs => Some(
            "The clock's curve differs, since the time for each step changes with the size.".into(),
        ),
        _ => differs.then(|| "The clock is too coarse to show this.".into()),
    }
}
