//! What the counts and the times so far say of a claim. Counts decide, and the clock checks them.

use thetalab_growth::internal::{self, Check, ClockCheck, LEAST_SIZES_IF_CUT_SHORT};
use thetalab_growth::{Bound, Claim, Verdict, survey};

use super::blame::fault;
use super::climb::Climb;
use super::counts::Counts;
use super::times::Times;
use crate::outcome::{Metric, Outcome};

/// An outcome, and what might still change it.
pub(super) struct Decision {
    pub outcome: Outcome,
    pub wants: Wants,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wants {
    Nothing,
    /// More rounds of timing, in case noise has made the verdict.
    Rounds,
    LargerSizes,
    /// Counts at larger sizes, or failing that, more rounds.
    MoreCounts,
}

/// If there are no `counts`, a clause says why.
pub(super) fn decide(claim: Claim, counts: &Result<Counts, String>, climb: &Climb) -> Decision {
    let times = Times::of(climb);
    let by_clock = times.judge(claim);
    let clock_alone = |note: String| {
        let mut outcome =
            Outcome::new(claim, &by_clock, Metric::Seconds, &times.series, times.costs());
        outcome.notes.push(note);
        // The sizes that finished do not show how the one that was stopped grows.
        outcome.measured = outcome.measured.filter(|_| times.excess(claim).is_none());
        let wants = match by_clock.verdict {
            Verdict::Confirmed if by_clock.is_still_rising => Wants::LargerSizes,
            Verdict::Confirmed => Wants::Nothing,
            Verdict::Refuted | Verdict::Inconclusive => Wants::Rounds,
        };
        Decision { outcome, wants }
    };
    let counts = match counts {
        Ok(counts) => counts,
        Err(cause) => return clock_alone(format!("No instructions were counted, since {cause}.")),
    };

    let series = counts.series();
    let as_upper_bound = |class| Claim { bound: Bound::Upper, class };
    let by_counts = thetalab_growth::judge(&series, &claim);
    let is_outgrown =
        thetalab_growth::judge(&series, &as_upper_bound(claim.class)).verdict == Verdict::Refuted;
    let may_refute = is_outgrown && counts.profiles.len() >= LEAST_SIZES_IF_CUT_SHORT;
    if let Some(cause) = counts.cut_short.as_ref().filter(|_| !may_refute) {
        return clock_alone(format!("Too few instructions were counted, since {cause}."));
    }
    if by_counts.verdict == Verdict::Inconclusive {
        let decision = clock_alone(format!("The instructions leave it open. {}", by_counts.reason));
        // Larger counts are dear, so they are only taken if the clock does not confirm the claim.
        return match decision.wants {
            Wants::Nothing => decision,
            _ => Decision { wants: Wants::MoreCounts, ..decision },
        };
    }

    let mut outcome =
        Outcome::new(claim, &by_counts, Metric::Instructions, &series, counts.costs());
    let check = ClockCheck {
        counts: internal::Counts {
            label: "instructions",
            is_partial: false,
            claim,
            judgement: &by_counts,
            is_outgrown,
            best_fit: match counts.leave_out_a_drop() {
                true => survey(&counts.series_with_drops()).best_fit,
                false => outcome.measured,
            },
            has_two_sizes: false,
        },
        times: times.for_the_check(claim, &by_clock),
        judge_times: &|class| Some(times.judge(as_upper_bound(class.unwrap_or(claim.class)))),
    };
    match check.check() {
        Check::Stands { wants_larger_sizes } => {
            outcome.fault = is_outgrown.then(|| fault(counts, claim.class)).flatten();
            let wants = if wants_larger_sizes { Wants::LargerSizes } else { Wants::Nothing };
            Decision { outcome, wants }
        }
        Check::Fails(cause) => clock_alone(cause),
        Check::NeedsMoreCounts(cause) => {
            Decision { wants: Wants::MoreCounts, ..clock_alone(cause) }
        }
    }
}
