//! A claim about time: gathers counts and times until they settle it, or the limits are reached.

use thetalab_growth::internal::Spent;
use thetalab_growth::{Claim, Class, Verdict};

use super::climb::Climb;
use super::counts::Counts;
use super::decide::{Decision, Wants, decide};
use super::input_drop;
use super::times::accounts;
use crate::limits::Limits;
use crate::outcome::{Metric, Outcome};
use crate::run::{Probe, Runner};

/// A call that is shorter than this many seconds at the largest size is mostly cache misses there.
const SHORT_CALL: f64 = 100e-6;

/// Counts go to at most this many times the largest size that was timed.
const PAST_THE_TIMES: usize = 4;

/// Each size is timed in this many rounds before the clock checks counts, or decides alone.
const ROUNDS_TO_CHECK: usize = 2;
const ROUNDS_TO_DECIDE: usize = 3;
/// The clock gives up after this many.
const MOST_ROUNDS: usize = 12;

const DROP_HIDES_THE_CALL: &str = "Much of the call's time goes to dropping its input, which cannot be \
    told from its work here. Have the closure return its input too, as in `|map| (map.len(), map)`.";
const COUNTS_WOULD_HELP: &str =
    "Valgrind's counts would tell a cache from a fault, and see a factor of log n.";
const WORK_MAY_BE_SKIPPED: &str = "The call costs the same at every size, so the optimiser may have \
    removed its work, or it returns an iterator that nothing runs. Have it return what it computes, \
    or claim O(1).";

/// If the call `may_skip_work`, seeing none confirms nothing.
pub(crate) fn judge(
    runner: &mut dyn Runner,
    claim: Claim,
    limits: Limits,
    may_skip_work: bool,
) -> Result<Outcome, String> {
    let mut climb = Climb::new(runner, Probe::Clock, limits)?;
    let mut counts = count(runner, claim, &climb);
    if climb.top().least(|it| it.seconds) < SHORT_CALL {
        climb.keep_warm();
    }
    let least_rounds = if counts.is_ok() { ROUNDS_TO_CHECK } else { ROUNDS_TO_DECIDE };
    while climb.rounds < least_rounds && climb.repeat(runner)? {}

    let mut outcome = loop {
        let Decision { mut outcome, wants } = decide(claim, &counts, &climb);
        let is_drop_left_out = outcome.metric == Metric::Instructions
            && counts.as_ref().is_ok_and(Counts::leave_out_the_whole_drop);
        let is_too_fast =
            outcome.verdict != Verdict::Confirmed && outcome.measured > Some(claim.class);
        if is_too_fast
            && !is_drop_left_out
            && input_drop::hides_the_call(runner, &mut climb, claim.class)
        {
            outcome.withhold(DROP_HIDES_THE_CALL.into());
            return Ok(outcome);
        }
        let largest_timed = climb.top().size;
        let has_counted = wants == Wants::MoreCounts
            && counts.as_mut().is_ok_and(|counts| counts.extend(runner, largest_timed));
        if !(has_counted || time_more(runner, &mut climb, wants, outcome.verdict)?) {
            break outcome;
        }
    };

    if outcome.verdict == Verdict::Inconclusive && counts.is_err() {
        outcome.notes.push(COUNTS_WOULD_HELP.into());
    }
    climb.qualify(&mut outcome);
    let sees_no_work = outcome.measured == Some(Class::ONE) && claim.class >= Class::N;
    if may_skip_work && sees_no_work {
        outcome.withhold(WORK_MAY_BE_SKIPPED.into());
    }
    Ok(outcome)
}

/// An error is a clause that says why there are no counts.
fn count(runner: &mut dyn Runner, claim: Claim, climb: &Climb) -> Result<Counts, String> {
    if Spent::of(&accounts(&climb.rungs)) == Spent::Waiting {
        return Err("most of the time is waiting".into());
    }
    let reach = match &climb.ceiling {
        Some(ceiling) => ceiling.size - 1,
        None => climb.top().size.saturating_mul(PAST_THE_TIMES),
    };
    let largest_size = reach.min(climb.limits.largest_size);
    Counts::take(runner, claim, Limits { largest_size, ..climb.limits })
}

/// Takes the times that might change a verdict. Returns whether there were any to take.
fn time_more(
    runner: &mut dyn Runner,
    climb: &mut Climb,
    wants: Wants,
    verdict: Verdict,
) -> Result<bool, String> {
    Ok(match (wants, verdict) {
        _ if climb.rounds >= MOST_ROUNDS => false,
        (Wants::Nothing, _) => false,
        (Wants::LargerSizes, _) => {
            let has_grown = climb.grow(runner)?;
            if has_grown {
                climb.repeat(runner)?;
            }
            has_grown
        }
        (Wants::Rounds | Wants::MoreCounts, Verdict::Inconclusive) => {
            // Noise is the cheaper explanation, so a larger size is tried only every other time.
            let is_turn = climb.rounds > ROUNDS_TO_DECIDE && climb.rounds.is_multiple_of(2);
            let has_grown = is_turn && climb.grow(runner)?;
            climb.repeat(runner)? || has_grown
        }
        // A verdict that fails the test, or that the counts do not share, gets one round more.
        (Wants::Rounds | Wants::MoreCounts, _) => {
            climb.rounds <= ROUNDS_TO_DECIDE && climb.repeat(runner)?
        }
    })
}
