//! Which size to count next, and when to stop. Only counts decide, so a busy machine gets the same.

use super::breakdown::Breakdown;
use super::constants::NEAR;
use super::doubt::begins;
use super::table::PartCosts;
use crate::claim::{Claim, Verdict};
use crate::class::Class;
use crate::kind::Kind;
use crate::rule::constants::VISIBLE_IN_A_COUNT;

/// The first size. It is doubled twice before any growth is known, which even a factorial can bear.
const FIRST_SIZE: f64 = 2.0;

/// Python's integers get a second digit at 2^30, and C's overflow soon after.
const LARGEST_SIZE: f64 = (1 << 28) as f64;

/// Counting never stops before this many sizes, which give the four rises of a slight part.
const LEAST_SIZES: usize = 6;

/// One size fewer will do for work that grows faster than this power of `n`. It is dear, and plain.
const DEAR_POWER: f64 = 2.5;

/// A process pays for its start-up at every size, so work of this share of it costs little more.
const ENOUGH_BESIDE_START_UP: f64 = 0.5;

/// While the class is in doubt, counting goes on to this many times the work that is enough.
const MORE_IN_DOUBT: f64 = 8.0;

/// Counting also goes on while a part that is this share of the work starts to rise steeply.
const FAINT: f64 = 0.0002;

/// Work that grows more slowly than this power of `n` needs a wide range, so sizes go up fourfold.
const SLOW_POWER: f64 = 0.75;

/// So they do while the work is under this share of the total, which is then nearly all start-up.
const HIDDEN: f64 = 0.03;

/// They never do from below this size, where an exponential may not have shown yet.
const FIRST_WIDE_STEP: f64 = 16.0;

/// Up to this size a steep cost may be exponential, so that doubling the size may never end.
pub const EXPONENTIAL_SIZES: f64 = 256.0;

/// Work that grows faster than this power of `n` may be exponential, so sizes go up by small steps.
const STEEP_POWER: f64 = 3.5;

/// Such a step should multiply the work by about this much.
const STEEP_STEP: f64 = 4.0;

/// Counts that were cut short confirm nothing, since a slight part may not have shown yet. With this
/// many sizes, they may still refute.
pub const LEAST_SIZES_IF_CUT_SHORT: usize = 6;

/// The instructions in one run that are enough for a verdict.
pub const ENOUGH_INSTRUCTIONS: f64 = 4e7;

/// When counting may stop.
#[derive(Clone, Copy, Debug)]
pub struct Stopping {
    /// The work in one run, input included, that is enough.
    pub enough: f64,
    /// What the last run took that is not in its total, such as making its input.
    pub input_cost: f64,
    /// The claim, if there is only one. An upper bound needs no choice among the classes below it.
    pub claim: Option<Claim>,
}

/// The size to count after `samples`, which are in rising order with one for each size, or nothing
/// if they are enough.
pub fn next_size(kind: Kind, samples: &[(f64, PartCosts)], stopping: Stopping) -> Option<f64> {
    let Stopping { enough, input_cost, claim } = stopping;
    let [(_, first), .., (before, earlier), (last, run)] = samples else {
        return Some(samples.last().map_or(FIRST_SIZE, |(last, _)| 2.0 * last));
    };
    let work = |run: &PartCosts| run.total - first.total;
    // Work this faint may be only the jitter of a constant cost.
    let shows = work(earlier) > 0.0 && work(run) > VISIBLE_IN_A_COUNT * run.total;
    let power = if shows { (work(run) / work(earlier)).log(last / before) } else { 0.0 };

    let least_sizes = LEAST_SIZES - usize::from(power > DEAR_POWER);
    let start_up = if kind.has_start_up() { first.total } else { 0.0 };
    let enough = enough.max(ENOUGH_BESIDE_START_UP * start_up);
    let spent = work(run) + input_cost;
    let may_stop = samples.len() >= least_sizes && spent >= enough;
    // With little work counted, a part that outgrows the total may only have started late.
    let steepest = if work(run) < enough { power + NEAR } else { f64::INFINITY };
    let is_done =
        may_stop && (spent >= MORE_IN_DOUBT * enough || is_clear(kind, samples, steepest, claim));
    if is_done || *last >= LARGEST_SIZE {
        return None;
    }

    let is_hidden = work(run) < HIDDEN * run.total;
    let next = if power > STEEP_POWER && *last <= EXPONENTIAL_SIZES {
        // Steps are even, because odd and even sizes often take different paths.
        last + 2.0 * (last * (STEEP_STEP.powf(power.recip()) - 1.0) / 2.0).round().max(1.0)
    } else if *last >= FIRST_WIDE_STEP && (power < SLOW_POWER || is_hidden) && !may_stop {
        4.0 * last
    } else {
        2.0 * last
    };
    Some(next.min(LARGEST_SIZE))
}

/// Whether the counts leave one class or confirm the claim, their class has a power up to
/// `steepest`, and not even a faint part is starting to outgrow it.
fn is_clear(kind: Kind, samples: &[(f64, PartCosts)], steepest: f64, claim: Option<Claim>) -> bool {
    Breakdown::new(kind, samples).is_some_and(|breakdown| {
        let (table, class) = (&breakdown.table, breakdown.classes().best);
        let (power, least) = (class.power.ceil(), FAINT * table.work());
        let next_power = Class::N.pow(power + 1.0);
        let is_starting = |(_, costs)| begins(&table.sizes, costs, power, next_power, least);
        let is_confirmed =
            |claim: Claim| breakdown.sides(claim.class).verdict(claim.bound) == Verdict::Confirmed;
        (breakdown.is_settled() || claim.is_some_and(is_confirmed))
            && class.power <= steepest
            && (class.is_exponential() || !table.parts().any(is_starting))
    })
}

#[cfg(test)]
#[test]
fn a_dear_input_does_not_end_the_count_at_a_late_start() {
    let samples = [128.0, 512.0, 2048.0, 8192.0, 32768.0, 131072.0, 524288.0].map(|n: f64| {
        let (steady, late) = (750.0 * n.sqrt(), 0.2 * n);
        let parts = vec![("steady".into(), steady), ("late".into(), late)];
        (n, PartCosts { total: steady + late, parts })
    });
    let (enough, work) = (ENOUGH_INSTRUCTIONS, samples[6].1.total / 2.0);
    let next = |enough, input_cost| {
        next_size(Kind::Counts, &samples, Stopping { enough, input_cost, claim: None })
    };
    assert!(next(enough, 2.0 * enough).is_some());
    assert!(next(work, 0.0).is_none());
}

#[cfg(test)]
#[test]
fn a_doubt_below_an_upper_bound_does_not_prolong_the_count() {
    let samples = Vec::from_iter((8..16).map(|doublings| {
        let n = f64::from(1 << doublings);
        let (steady, slight) = (1400.0 * n, 4.0 * n * n.log2());
        let parts = vec![("steady".into(), steady), ("slight".into(), slight)];
        (n, PartCosts { total: steady + slight, parts })
    }));
    let goes_on = |claim: &str| {
        let claim = claim.parse().ok();
        let stopping = Stopping { enough: ENOUGH_INSTRUCTIONS, input_cost: 0.0, claim };
        next_size(Kind::Counts, &samples, stopping).is_some()
    };
    assert_eq!(["O(n log n)", "O(n)", "n log n"].map(goes_on), [false, true, true]);
}
