//! The sum nearest to the target.
//!
//! Each side of the target has a nearest sum that is not yet ruled out, and the nearer of the two
//! is tried. Where sums are dense, one of the first few is reached. Where they are sparse, a
//! [`Ceiling`] skips the gap, with a budget that grows with the work spent on trying.

use super::Solver;
use super::ceiling::Ceiling;
use crate::{Answer, Error, Instance};

/// Skipping may take this many times the steps spent so far. It is retried when they have doubled.
const BUDGET_FACTOR: f64 = 8.0;
/// If the gap is too large to skip in the memory allowed, sums are tried for this many steps.
const MOST_STEPS: f64 = 2e9;

/// The sums on one side of the target. Above it the signs are turned, so both sides work downwards.
struct Side {
    sign: i128,
    sorted: Vec<i128>,
    /// No sum between this and the target can be made.
    ceiling: Ceiling,
    /// The solver's steps at which to try skipping.
    next_skip: f64,
}

impl Side {
    /// `None` if there is plainly no sum on this side.
    fn new(instance: &Instance, sign: i128) -> Result<Option<Self>, Error> {
        let mut sorted: Vec<i128> = instance.items().iter().map(|item| sign * item).collect();
        sorted.sort_unstable();
        // The target itself is left to the lower side.
        let start = (sign * instance.twice_target() - i128::from(sign < 0)).div_euclid(2);
        let ceiling = Ceiling::new(&sorted, instance.count(), start)?;
        Ok(ceiling.map(|ceiling| Self { sign, sorted, ceiling, next_skip: 1.0 }))
    }
}

/// A subset with the nearest sum; of two sums equally near, the lower.
pub(super) fn find(instance: &Instance, solver: &mut Solver) -> Result<Answer, Error> {
    let mut sides = Vec::from_iter(Side::new(instance, 1)?);
    sides.extend(Side::new(instance, -1)?);
    let distance = |side: &Side| side.sign * instance.twice_target() - 2 * side.ceiling.sum();
    while let Some(nearer) = (0..sides.len()).min_by_key(|&side| distance(&sides[side])) {
        let side = &mut sides[nearer];
        let spent = solver.steps();
        if !side.ceiling.is_reached() && spent >= side.next_skip {
            side.next_skip = 2.0 * spent;
            match side.ceiling.lower(BUDGET_FACTOR * spent, solver) {
                Err(refusal) if spent > MOST_STEPS => return Err(refusal),
                _ => continue,
            }
        }
        let sum = side.ceiling.sum();
        let answer = solver.solve(&instance.with_target(side.sign * sum))?;
        if answer.indices.is_some() {
            return Ok(answer);
        }
        match Ceiling::new(&side.sorted, instance.count(), sum - 1)? {
            Some(ceiling) => side.ceiling = ceiling,
            None => drop(sides.remove(nearer)),
        }
    }
    Ok(Answer::new(None, Answer::BOUNDS))
}
