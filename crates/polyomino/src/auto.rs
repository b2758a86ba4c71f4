//! Picks a variant by its expected time, and holds every variant to the memory limit.
//!
//! - Idea: each variant prices the instance from its own plan, with constants measured on one core.
//! - Time and space: those of the variant picked, after Θ(n²) at most to count the piece's runs.
//! - Tested: its picks for a small and a large piece, and under a memory limit.

use thetalab_meter::Variants;

use crate::instance::{Cost, Instance};
use crate::{Error, Variant, fft, naive, runs};

/// How much slower than the fastest variant one that fits in memory may be, and still be picked
/// unasked. Saving memory must not turn seconds into days.
const MOST_SLOWDOWN: f64 = 100.0;
const ALWAYS_BEARABLE_NANOSECONDS: f64 = 10e9;

/// The variant to run: the one asked for, or else the fastest that fits.
pub(crate) fn admit(instance: &Instance) -> Result<Variant, Error> {
    let (asked, limit) = (instance.options.variant, instance.options.memory_limit);
    if cost(asked, instance).is_some_and(|cost| cost.bytes <= limit) {
        return Ok(asked);
    }
    let priced = |&variant: &Variant| Some((variant, cost(variant, instance)?));
    let mut ranking: Vec<(Variant, Cost)> = Variant::ALL.iter().filter_map(priced).collect();
    ranking.sort_by(|a, b| a.1.nanoseconds.total_cmp(&b.1.nanoseconds));

    let &(wanted, ideal) = ranking.iter().find(|entry| entry.0 == asked).unwrap_or(&ranking[0]);
    let bearable = (ideal.nanoseconds * MOST_SLOWDOWN).max(ALWAYS_BEARABLE_NANOSECONDS);
    match ranking.iter().find(|(_, cost)| cost.bytes <= limit) {
        Some(&(variant, cost)) if asked == Variant::Auto && cost.nanoseconds <= bearable => {
            Ok(variant)
        }
        fitting => Err(Error::OutOfMemory {
            variant: wanted,
            needed: ideal.bytes,
            limit,
            would_fit: fitting.map(|entry| entry.0),
        }),
    }
}

fn cost(variant: Variant, instance: &Instance) -> Option<Cost> {
    let cost = match variant {
        Variant::Naive => naive::cost(instance),
        Variant::Runs => runs::cost(instance),
        Variant::Fft => fft::cost(instance),
        Variant::Auto => return None,
    };
    let piece = instance.piece();
    let turned_copies = (instance.turns.len() * piece.height() * piece.width()) as u64;
    Some(Cost { bytes: cost.bytes + turned_copies, ..cost })
}
