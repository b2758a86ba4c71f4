//! Which size to count next, and when to stop. Only counts decide, so a busy machine gets the same.

use super::breakdown::Breakdown;
use super::constants::LEAST_WORK;
use super::doubt::starts_steeply;
use super::table::PartCosts;
use crate::kind::Kind;

/// The first sizes. They are small enough for a factorial.
const FIRST_SIZES: [f64; 3] = [2.0, 4.0, 8.0];

/// Python's integers get a second digit at 2^30, and C's overflow soon after.
const LARGEST_SIZE: f64 = (1 << 28) as f64;

/// Counting never stops before this many sizes, which give the four rises of a slight part.
const LEAST_SIZES: usize = 6;

/// While the class is in doubt, counting goes on to this many times the work that is enough.
const MORE_IN_DOUBT: f64 = 8.0;

/// Counting also goes on while a part that is this share of the work starts to rise steeply.
const FAINT: f64 = 0.0002;

/// Work that grows more slowly than this power of `n` needs a wide range, so sizes go up fourfold.
const SLOW_POWER: f64 = 0.75;

/// Work that grows faster than this power of `n` may be exponential, so sizes go up by small steps.
const STEEP_POWER: f64 = 3.5;

/// Such a step should multiply the work by about this much.
const STEEP_STEP: f64 = 4.0;

/// The instructions in one run that are enough for a verdict.
pub const ENOUGH_INSTRUCTIONS: f64 = 4e7;

/// The size to count after `samples`, which are in rising order with one for each size, or nothing
/// if they are enough.
///
/// `input_cost` is what it took to make the last input, if that is not in its total. `enough` is the
/// work in one run, input included, after which counting may stop.
pub fn next_size(
    kind: Kind,
    samples: &[(f64, PartCosts)],
    input_cost: f64,
    enough: f64,
) -> Option<f64> {
    if let Some(&size) = FIRST_SIZES.get(samples.len()) {
        return Some(size);
    }
    let [.., (before, earlier), (last, run)] = samples else { return None };
    let first_total = samples[0].1.total;
    let work = |run: &PartCosts| run.total - first_total;
    let has_work = !kind.has_start_up() || work(run) >= LEAST_WORK * run.total;
    let spent = work(run) + input_cost;
    let may_stop = samples.len() >= LEAST_SIZES && has_work && spent >= enough;
    let is_done = may_stop && (spent >= MORE_IN_DOUBT * enough || is_clear(kind, samples));
    if is_done || *last >= LARGEST_SIZE {
        return None;
    }

    // Work this faint may be only the jitter of a constant cost.
    let shows = work(earlier) > 0.0 && work(run) > FAINT * run.total;
    let power = if shows { (work(run) / work(earlier)).log(last / before) } else { 0.0 };
    let is_steep = power > STEEP_POWER && work(run) > LEAST_WORK * LEAST_WORK * run.total;
    let is_far = kind.has_start_up() && work(run) < LEAST_WORK * LEAST_WORK * run.total;
    let next = if is_steep && *last <= 1000.0 {
        // Steps are even, because odd and even sizes often take different paths.
        last + 2.0 * (last * (STEEP_STEP.powf(power.recip()) - 1.0) / 2.0).round().max(1.0)
    } else if *last >= 16.0 && (power < SLOW_POWER || is_far) && !may_stop {
        4.0 * last
    } else {
        2.0 * last
    };
    Some(next.min(LARGEST_SIZE))
}

/// Whether the counts leave one class, and not even a faint part is starting to outgrow it.
fn is_clear(kind: Kind, samples: &[(f64, PartCosts)]) -> bool {
    Breakdown::new(kind, samples).is_some_and(|breakdown| {
        let (table, class) = (&breakdown.table, breakdown.classes().best);
        let is_starting = |(_, costs)| {
            starts_steeply(&table.sizes, costs, class.power.ceil(), FAINT * table.work())
        };
        breakdown.is_settled() && (class.is_exponential() || !table.columns().any(is_starting))
    })
}
