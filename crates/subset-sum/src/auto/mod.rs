//! Subset sum by whatever suits the instance.
//!
//! - Idea: an instance with many solutions yields one to a search of a small part of it, and one
//!   with none often has a short proof. So, in order:
//!   1. Try to refute the target modulo a number that divides most items ([`residues`]).
//!   2. If a few items could make the target, as with a payment, look for few ([`short`]).
//!   3. Try one tiny core ([`differencing`]).
//!   4. Settle the items that are forced, and work out which counts are possible ([`reduce`]).
//!   5. Price the exact methods ([`exact`]). While the cheapest costs much more, try ever larger
//!      cores ([`differencing`], [`neighbours`]) and ever more items ([`few`]), or split the
//!      instance into a few smaller ones ([`strays`]).
//!   6. Run the cheapest exact method.
//! - Time: within a small factor of that method's, after O(n log n) for the reductions. A tick is
//!   an operation of whichever method runs. Space: that method's.
//! - Tested: answers against `brute-force` and `bitset`; each method alone; planted solutions.
//!   The `slow_auto` example searches for inputs on which a named variant is far quicker.

mod branching;
mod differencing;
mod exact;
mod few;
mod join;
mod neighbours;
mod reduce;
mod residues;
mod search;
mod short;
mod shortlist;
mod strays;
mod swaps;

use self::exact::Plan;
use self::few::Few;
use self::join::{CORE_BITS, Core};
use self::reduce::Reduced;
pub(crate) use self::residues::gcd_of;
use self::search::Search;
use self::shortlist::Shortlist;
use crate::positive::{Positive, cancelling_subset};
use crate::{Answer, Error, Meter, Options, Variant};

/// Each core has 16 times the subsets of the one before, at 4 times the cost.
const CORE_BITS_STEP: usize = 4;
/// A core or a refutation is tried only if the exact method costs this many times more.
const CORE_BARGAIN: f64 = 16.0;
/// Steps for each item to build a core.
const CORE_STEPS_PER_ITEM: f64 = 150.0;
/// Strays are split on once the cores have failed up to this size.
const SPLIT_BITS: u32 = 28;

/// Any subset that makes `target`.
pub(crate) fn solve(
    items: &[i128],
    target: i128,
    options: &Options,
    meter: &mut impl Meter,
) -> Result<Answer, Error> {
    let search = &mut Search::new(options, meter);
    let positive = match Positive::new(items, target) {
        Some(positive) if target != 0 => positive,
        trivial => return Ok(Answer::new(trivial.map(|_| Vec::new()), Answer::BOUNDS)),
    };
    if residues::refute(&positive.weights, positive.target, 0.0, search.meter) {
        return Ok(Answer::new(None, residues::NAME));
    }
    let mut few = Shortlist::new(items, target).map(Few::new);
    if let Some(answer) = few.as_mut().and_then(|few| short::find(items.len(), few, search)) {
        return Ok(answer);
    }
    let first_core = Core { bits: *CORE_BITS.start() };
    if let Some(picked) = differencing::find(&positive.weights, positive.target, first_core, search)
    {
        return Ok(Answer::new(Some(positive.lift(picked)), differencing::NAME));
    }
    finish(Reduced::new(positive), few, search)
}

/// A subset of `count` items that makes `target`, by no method that takes over `step_limit`.
pub(crate) fn solve_counted(
    items: &[i128],
    target: i128,
    count: usize,
    step_limit: f64,
    options: &Options,
    meter: &mut impl Meter,
) -> Result<Answer, Error> {
    let positive = Positive::above_least(items, target, count)?;
    let reduced = positive.and_then(|positive| Reduced::with_count(positive, count));
    finish(reduced, None, &mut Search { step_limit, ..Search::new(options, meter) })
}

/// A subset, not the empty one, that makes zero.
pub(crate) fn cancel(
    items: &[i128],
    options: &Options,
    meter: &mut impl Meter,
) -> Result<Answer, Error> {
    let few = Shortlist::new(items, 0).map(Few::new);
    match few
        .and_then(|mut few| short::find(items.len(), &mut few, &mut Search::new(options, meter)))
    {
        Some(answer) => Ok(answer),
        None => cancelling_subset(items, |items, target| solve(items, target, options, meter)),
    }
}

/// Tries cores for as long as they are cheap beside the best exact method, and then that method.
fn finish<M: Meter>(
    reduced: Option<Reduced>,
    mut few: Option<Few>,
    search: &mut Search<M>,
) -> Result<Answer, Error> {
    let Some(reduced) = reduced else { return Ok(Answer::new(None, Answer::BOUNDS)) };
    let Positive { weights, target, .. } = &reduced.positive;
    let answer = |picked: Option<Vec<usize>>, method| {
        Ok(Answer::new(picked.map(|picked| reduced.positive.lift(picked)), method))
    };
    if *target == 0 {
        return answer(Some(Vec::new()), Answer::BOUNDS);
    }
    let plan = Plan::cheapest(&reduced, search.options);
    let feasible = plan.as_ref().ok().filter(|plan| plan.cost.is_feasible(search.options));
    let steps_to_beat =
        feasible.map_or(f64::INFINITY, |plan| plan.cost.steps).min(search.step_limit);
    if reduced.is_refuted_by_residues(steps_to_beat / CORE_BARGAIN, search.meter) {
        return answer(None, residues::NAME);
    }

    let plan = plan?;
    let overhead = CORE_STEPS_PER_ITEM * weights.len() as f64;
    for core in CORE_BITS.step_by(CORE_BITS_STEP).map(|bits| Core { bits }) {
        let steps = core.steps() + overhead;
        if CORE_BARGAIN * steps > steps_to_beat {
            break;
        }
        if let Some(indices) = few.as_mut().and_then(|few| few.advance(usize::MAX, steps, search)) {
            return Ok(Answer::new(Some(indices), few::NAME));
        }
        if !reduced.is_counted
            && let Some(picked) = differencing::find_sorted(weights, *target, core, search)
        {
            return answer(Some(picked), differencing::NAME);
        }
        let trade = |search: &mut Search<M>| {
            let count = reduced.likely_count(&mut search.rng);
            neighbours::find(weights, *target, count, core, search)
        };
        // Short of free weights, this core comes out too small, and there is time for several.
        search.last_try = None;
        let traded = trade(search)
            .or_else(|| (0..search.last_try?.repeats(overhead, steps)).find_map(|_| trade(search)));
        if traded.is_some() {
            return answer(traded, neighbours::NAME);
        }
        if core.bits == SPLIT_BITS
            && let Some(split) = strays::split(&reduced, search.meter)
        {
            let found = solve_cases(&reduced, split, search)?;
            return answer(found.indices, found.method);
        }
    }
    if !search.can_afford(plan.cost) {
        return Err(plan.cost.refusal(Variant::Auto, None, search.options));
    }
    answer(plan.run(&reduced, search), plan.name())
}

/// Positions among the reduced weights. A case that is refused does not stop the others.
fn solve_cases<M: Meter>(
    reduced: &Reduced,
    strays::Split { cases, others }: strays::Split,
    search: &mut Search<M>,
) -> Result<Answer, Error> {
    let Positive { weights, target, .. } = &reduced.positive;
    let items: Vec<i128> = others.iter().map(|&other| weights[other] as i128).collect();
    let mut outcome = Ok(Answer::new(None, residues::NAME));
    for case in cases {
        let rest = *target as i128 - case.iter().map(|&stray| weights[stray] as i128).sum::<i128>();
        let answer = match reduced.counts[0].checked_sub(case.len()) {
            _ if !reduced.is_counted => solve(&items, rest, search.options, search.meter),
            Some(count) => {
                solve_counted(&items, rest, count, search.step_limit, search.options, search.meter)
            }
            None => continue,
        };
        if let Ok(Answer { indices: Some(picked), method }) = answer {
            let picked = picked.into_iter().map(|position| others[position]);
            return Ok(Answer::new(Some(picked.chain(case).collect()), method));
        }
        outcome = outcome.and(answer);
    }
    outcome
}
