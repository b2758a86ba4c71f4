//! Which size to count next, and when to stop. Only counts decide, so a busy machine gets the same.

use super::breakdown::Breakdown;
use super::constants::NEAR;
use super::doubt::begins;
use super::table::PartCosts;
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

/// No exponential algorithm finishes a size past this.
const EXPONENTIAL_SIZES: f64 = 256.0;

/// Work that grows faster than this power of `n` may be exponential, so sizes go up by small steps.
const STEEP_POWER: f64 = 3.5;

/// Such a step should multiply the work by about this much.
const STEEP_STEP: f64 = 4.0;

/// Counts that were cut short confirm nothing, since a slight part may not have shown yet. With this
/// many sizes, they may still refute.
pub const LEAST_SIZES_IF_CUT_SHORT: usize = 6;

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
        may_stop && (spent >= MORE_IN_DOUBT * enough || is_clear(kind, samples, steepest));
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

/// Whether the counts leave one class, of a power up to `steepest`, and not even a faint part is
/// starting to outgrow it.
fn is_clear(kind: Kind, samples: &[(f64, PartCosts)], steepest: f64) -> bool {
    Breakdown::new(kind, samples).is_some_and(|breakdown| {
        let (table, class) = (&breakdown.table, breakdown.classes().best);
        let (power, least) = (class.power.ceil(), FAINT * table.work());
        let next_power = Class::N.pow(power + 1.0);
        let is_starting = |(_, costs)| begins(&table.sizes, costs, power, next_power, least);
        breakdown.is_settled()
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
    assert!(next_size(Kind::Counts, &samples, 2.0 * enough, enough).is_some());
    assert!(next_size(Kind::Counts, &samples, 0.0, work).is_none());
}
