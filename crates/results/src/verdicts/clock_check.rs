//! Hands a variant's counts and times to the clock's check, which is in `thetalab-growth`.

use thetalab_growth::internal::{Check, ClockCheck, Counts, Time, Times};
use thetalab_growth::{AnyClaim, Bound, Claim, Class, Verdict};

use super::judge::{Judged, judge};
use crate::findings::exhibit::Point;
use crate::plan::probe::Role;
use crate::series::Series;

/// One variant's counts and times, and one claim about them.
pub(super) struct Evidence<'a> {
    pub class: &'a AnyClaim,
    pub role: Role,
    pub counts: &'a Series,
    pub by_counts: &'a Judged,
    pub times: &'a Series,
    pub by_clock: &'a Judged,
}

impl Evidence<'_> {
    pub(super) fn check(&self) -> Check {
        let Self { class, role, counts, by_counts, times, by_clock } = *self;
        let has_two_sizes = counts.two_sizes.is_some();
        let counts = Counts {
            label: &counts.quantity.label,
            is_partial: role == Role::PartialCounting,
            claim: Claim { bound: class.bound(), ..by_counts.claim },
            judgement: &by_counts.judgement,
            is_outgrown: outgrows(counts, class),
            best_fit: counts.survey().best_fit.filter(|_| !has_two_sizes),
            has_two_sizes,
        };
        let judge_times = &|counted: Option<Class>| {
            let one_size = |class| AnyClaim::OneSize(Claim { bound: Bound::Upper, class });
            let bound = counted.map_or_else(|| class.as_upper_bound(), one_size);
            judge(times, &bound).map(|it| it.judgement)
        };
        ClockCheck { counts, times: for_the_check(times, by_clock), judge_times }.check()
    }
}

fn for_the_check<'a>(times: &'a Series, by_clock: &Judged) -> Times<'a> {
    let time = |it: &Point| Time {
        size: it.x,
        least: it.spread.map_or(it.y, |(low, _)| low),
        median: it.y,
    };
    Times {
        series: &times.fit,
        points: times.points.iter().map(time).collect(),
        start_up: times.start_up,
        spent: times.spent,
        class: by_clock.claim.class,
        verdict: by_clock.judgement.verdict,
        was_stopped: by_clock.was_stopped,
    }
}

/// Whether a series grows faster than a claim's class.
pub(super) fn outgrows(series: &Series, class: &AnyClaim) -> bool {
    judge(series, &class.as_upper_bound())
        .is_some_and(|it| it.judgement.verdict == Verdict::Refuted)
}

/// Why the times do not look like the counts that have decided, if they do not.
pub(super) fn difference(by_counts: Verdict, times: &Series, by_clock: &Judged) -> Option<String> {
    thetalab_growth::internal::difference(by_counts, &for_the_check(times, by_clock))
}
