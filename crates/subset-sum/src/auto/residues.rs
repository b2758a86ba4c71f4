//! Refutes a target by its remainder.
//!
//! If `d` divides all but a few weights, only those few can change a sum's remainder modulo `d`,
//! and they may be unable to make the target's. Such a `d` divides every weight of most short
//! runs, so the greatest common divisors of a few runs are the candidates.

use fxhash::FxHashSet;

use crate::Meter;

pub(super) const NAME: &str = "residues";

/// Random numbers this many have a common factor about once in 250 times.
const RUN_LENGTH: usize = 8;
const RUNS: usize = 16;
/// A modulus is given up after so many remainders have been looked at, as the steps allow.
const LEAST_WORK: usize = 1 << 8;
const MOST_WORK: usize = 1 << 16;
/// A division of 128 bits, and a look-up in a hash set.
const STEPS_PER_REMAINDER: f64 = 15.0;

/// Whether some modulus shows, in about `steps`, that no subset makes `target`. Even with no steps
/// to spare, each modulus gets a quick look.
pub(super) fn refute(weights: &[u128], target: u128, steps: f64, meter: &mut impl Meter) -> bool {
    let moduli = moduli(weights);
    let affordable = steps / (STEPS_PER_REMAINDER * moduli.len() as f64);
    let most_work = (affordable as usize).clamp(LEAST_WORK, MOST_WORK);
    moduli.into_iter().any(|modulus| refute_modulo(modulus, weights, target, most_work, meter))
}

/// Numbers that may divide nearly all the weights, in increasing order.
pub(super) fn moduli(weights: &[u128]) -> Vec<u128> {
    let runs = weights.chunks_exact(RUN_LENGTH);
    let stride = runs.len().div_ceil(RUNS).max(1);
    let divisors = runs.step_by(stride).map(|run| gcd_of(run.iter().copied()));
    let mut moduli: Vec<u128> = divisors.filter(|&divisor| divisor > 1).collect();
    moduli.sort_unstable();
    moduli.dedup();
    moduli
}

fn refute_modulo(
    modulus: u128,
    weights: &[u128],
    target: u128,
    most_work: usize,
    meter: &mut impl Meter,
) -> bool {
    let wanted = target % modulus;
    let mut made = vec![0];
    let mut seen = FxHashSet::from_iter([0]);
    let mut work = 0;
    for weight in weights {
        meter.tick();
        let step = weight % modulus;
        if step == 0 {
            continue;
        }
        work += made.len();
        if work > most_work || seen.contains(&wanted) {
            return false;
        }
        for earlier in 0..made.len() {
            meter.tick();
            let remainder = (made[earlier] + step) % modulus;
            made.extend(seen.insert(remainder).then_some(remainder));
        }
    }
    !seen.contains(&wanted)
}

/// The greatest common divisor; 0 if there are no numbers but 0.
pub(crate) fn gcd_of(numbers: impl IntoIterator<Item = u128>) -> u128 {
    let mut divisor = 0;
    for mut number in numbers {
        while divisor != 0 {
            (number, divisor) = (divisor, number % divisor);
        }
        divisor = number;
        if divisor == 1 {
            break;
        }
    }
    divisor
}
