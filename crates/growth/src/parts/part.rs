//! The class of one part: the highest power of `n` that it outgrows, and how its rises grow.

use super::constants::{
    LARGE, LEAST_SIZE_FOR_A_LOGARITHM, NEAR, PLAIN, SLIGHT, SLIGHT_FOR_A_LOGARITHM,
};
use super::rises::{Excess, Rises, Steps};
use crate::class::Class;
use crate::rule::interval::Interval;
use crate::textbook::TEXTBOOK;

/// The highest power of `n` that a cost is divided by.
const MAX_POWER: u8 = 8;

/// A part that outgrows this power of `n` may be an exponential.
const LEAST_POWER_OF_AN_EXPONENTIAL: f64 = 2.0;

/// A fitted base is refined this many times.
const BASE_ROUNDS: usize = 8;

/// A part whose cost keeps rising.
#[derive(Clone, Debug)]
pub(super) struct Part {
    /// Nothing, for the total.
    pub(super) name: Option<String>,
    /// Its cost at the largest size.
    pub(super) cost: f64,
    /// The classes that it may have.
    pub(super) classes: Interval<Class>,
    pub(super) rises: Rises,
}

impl Part {
    /// Nothing, if the part does not outgrow a constant by enough of the `work`.
    pub(super) fn new(name: Option<&str>, sizes: &[f64], costs: &[f64], work: f64) -> Option<Self> {
        let sustained = |power: f64, steps: Steps, share: f64| {
            Rises::new(sizes, costs, power, steps).filter(|rises| rises.are_sustained(share * work))
        };
        let last_steps = Steps { stride: 1, count: (sizes.len() - 2).min(3) };
        // The fewer or the longer the steps, the more they must rise. Double steps see through the
        // scatter of random inputs, and through tables that grow fourfold.
        let outgrown = |power: u8| {
            sustained(power.into(), Steps { stride: 1, count: 4 }, SLIGHT)
                .or_else(|| sustained(power.into(), Steps { stride: 2, count: 3 }, LARGE))
                .or_else(|| sustained(power.into(), last_steps, LARGE))
        };
        let rises = (0..=MAX_POWER).rev().find_map(outgrown)?;
        let exponential = sustained(0.0, last_steps, 0.0)
            .filter(|_| rises.power >= LEAST_POWER_OF_AN_EXPONENTIAL)
            .and_then(|rises| Some((exponential(&rises)?, rises)));
        let (classes, rises) = exponential.unwrap_or_else(|| (polynomial(&rises, work), rises));
        Some(Self { name: name.map(String::from), cost: costs[costs.len() - 1], classes, rises })
    }

    /// What the leading term is worth at the largest size.
    pub(super) fn lead(&self) -> f64 {
        let last = self.rises.terms(self.classes.best).pop();
        last.filter(|&lead| lead > 0.0).map_or(self.cost, |lead| lead.min(self.cost))
    }

    /// The powers of `n` by which the part outgrows its best class.
    pub(super) fn excess(&self) -> Excess {
        Some(self.rises.excess(self.classes.best))
            .filter(|excess| excess.mean.is_finite())
            .unwrap_or_default()
    }

    /// Whether the rises are those of a class, as far as their scatter can tell.
    pub(super) fn allows(&self, class: Class) -> bool {
        let Excess { low, mean, high, .. } = self.rises.excess(class);
        let margin = if class.is_exponential() { NEAR } else { PLAIN };
        class.is_exponential() == self.classes.best.is_exponential()
            && class > Class::N.pow(self.rises.power)
            && mean.is_finite()
            && (low - margin..=high + margin).contains(&0.0)
    }
}

/// Whether a class is `√n`, or a whole power of `n` with at most one logarithm.
pub(super) fn is_common(class: Class) -> bool {
    let whole = class.power.round();
    [Class::ROOT, Class::polynomial(whole, 0.0), Class::polynomial(whole, 1.0)].contains(&class)
}

/// The class whose rises are nearest to these, with how far they are.
fn nearest(rises: &Rises, classes: impl Iterator<Item = Class>) -> Option<(Class, Excess)> {
    let compared = classes.map(|class| (class, rises.excess(class)));
    compared
        .filter(|(_, excess)| excess.mean.is_finite())
        .min_by(|(_, a), (_, b)| a.mean.abs().total_cmp(&b.mean.abs()))
}

/// The classes above the power that the rises are taken over.
fn polynomial(rises: &Rises, work: f64) -> Interval<Class> {
    let (power, logarithm) = (Class::N.pow(rises.power), rises.logarithm());
    let next_power = power.times(Class::N);
    let common = [logarithm, power.times(Class::ROOT), next_power];
    let common = common.into_iter().filter(|&class| is_common(class));
    let Some((best, excess)) = nearest(rises, common) else { return Interval::exactly(logarithm) };
    if let Some(rare) = rare(rises, excess).filter(|_| rises.sum() >= LARGE * work) {
        return Interval::exactly(rare);
    }
    if best != logarithm && excess.mean.abs() < NEAR && excess.low > -2.0 * NEAR {
        return Interval::exactly(best);
    }

    // Otherwise only the slowest rise is certain. A higher power would show most in the last one.
    let over_logarithm = rises.excess(logarithm);
    let is_early = rises.power > 0.0 && rises.smallest_size() < LEAST_SIZE_FOR_A_LOGARITHM;
    let low = match over_logarithm.low - NEAR {
        ..NEAR if is_early || rises.steady_sum() < SLIGHT_FOR_A_LOGARITHM * work => power,
        ..NEAR => logarithm,
        least => power.times(Class::N.pow(least.min(1.0))),
    };
    let levels_off = over_logarithm.mean.min(over_logarithm.last) < NEAR;
    let high = if levels_off { logarithm } else { next_power };
    Interval { low, best: if low <= logarithm { low } else { best }, high }
}

/// A rare class, if the rises plainly have it. `excess` is over the nearest common class.
fn rare(rises: &Rises, excess: Excess) -> Option<Class> {
    if excess.low < PLAIN && excess.high > -PLAIN {
        return None;
    }
    let above = |class: &Class| !class.is_exponential() && *class > Class::N.pow(rises.power);
    let listed = nearest(rises, TEXTBOOK.iter().copied().filter(above));
    let next_power = Class::N.pow(rises.power + 1.0);
    let power = next_power.power + rises.excess(next_power).mean;
    let fitted = Class::N.pow((power * 100.0).round() / 100.0);
    let fitted = (excess.mean.abs() > NEAR / 2.0 && above(&fitted)).then_some(fitted);
    let mut candidates = listed.map(|(class, _)| class).into_iter().chain(fitted);
    candidates.find(|&class| rises.excess(class).furthest() < PLAIN)
}

/// An exponential class, if the rises of the plain cost follow one better than any power of `n`.
fn exponential(rises: &Rises) -> Option<Interval<Class>> {
    let n = rises.middle_size();
    let mut fitted = Class::EXP.pow(rises.excess(Class::LOG).mean / n);
    for _ in 0..BASE_ROUNDS {
        fitted.rate += rises.excess(fitted).mean / n;
    }
    let power = Class::N.pow(rises.excess(Class::LOG).mean);
    let scatter = |class| rises.excess(class).high - rises.excess(class).low;
    // Two steps have no scatter to compare, and then only a very high power is suspect.
    let has_scatter = rises.amounts.len() > 2;
    let fits_better = match has_scatter {
        true => scatter(fitted) < scatter(power),
        false => power.power > f64::from(MAX_POWER) / 2.0 + NEAR,
    };
    if !(fitted.is_exponential() && fits_better) {
        return None;
    }
    let listed = nearest(rises, TEXTBOOK.iter().copied().filter(Class::is_exponential));
    let is_near = |excess: Excess| excess.mean.abs() < NEAR && excess.furthest() < 2.0 * NEAR;
    if let Some((class, _)) = listed.filter(|&(_, excess)| has_scatter && is_near(excess)) {
        return Some(Interval::exactly(class));
    }
    // Over so few sizes, a factor of n² can pass for a change of base.
    let with = |power: f64| Class::EXP.pow((fitted.rate + power / n).max(fitted.rate / 2.0));
    let Excess { low, high, .. } = rises.excess(fitted);
    Some(Interval { low: with(low - 2.0), best: fitted.rounded(), high: with(high + 2.0) })
}
