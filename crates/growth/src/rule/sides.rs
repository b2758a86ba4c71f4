//! From an interval of slopes to the sides of a class on which the true growth may lie.
//!
//! The verdict follows from those sides and the claim's bound, so the verdicts on `O`, `Ω` and `Θ`
//! of one class cannot contradict each other.

use std::cmp::Ordering;

use super::constants::{ALLOWANCE, CLIFF, VISIBLE};
use super::curve::{Curve, Parts};
use super::fit::Fit;
use super::interval::{Family, Interval};
use crate::claim::{Bound, Verdict};
use crate::class::Class;
use crate::data::Data;
use crate::kind::Kind;
use crate::textbook::TEXTBOOK;

/// A time only outgrows a class if its work outweighs start-up at this many of the largest sizes.
/// Over fewer, one cliff could be all of the growth.
const SIZES_OF_WORK: usize = 3;

/// Where the true growth may still lie, seen from a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sides {
    pub(crate) slower: bool,
    pub(crate) same: bool,
    pub(crate) faster: bool,
}

impl Sides {
    pub(crate) const ALL: Self = Self { slower: true, same: true, faster: true };

    pub(crate) fn only(side: Ordering) -> Self {
        Self { slower: side.is_lt(), same: side.is_eq(), faster: side.is_gt() }
    }

    /// The sides that either leaves open.
    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            slower: self.slower || other.slower,
            same: self.same || other.same,
            faster: self.faster || other.faster,
        }
    }

    pub(crate) fn verdict(self, bound: Bound) -> Verdict {
        let (for_it, against_it) = match bound {
            Bound::Tight => (self.same, self.slower || self.faster),
            Bound::Upper => (self.same || self.slower, self.faster),
            Bound::Lower => (self.same || self.faster, self.slower),
        };
        match (for_it, against_it) {
            (true, false) => Verdict::Confirmed,
            (false, true) => Verdict::Refuted,
            _ => Verdict::Inconclusive,
        }
    }

    /// Compares a class with the fit.
    pub(crate) fn of(data: &Data, fit: &Fit, class: Class) -> Self {
        let interval = fit.interval_of(Family::of(class));
        let Interval { low, best, high } = interval.map(|curve| fit.slope(curve.class));
        let family = Family::of(interval.best.class).cmp(&Family::of(class));
        let (claimed, half_step) = (fit.slope(class), fit.slope(class.step()) / 2.0);
        let (timed, has_log) = (data.is_timed(), class.logs > 0.0);
        let allowance = allowance(data, claimed);

        // Warming up and lower-order terms can pull a plain power down as far as caches push it up.
        let pull = if timed && class.simpler().is_none() { ALLOWANCE } else { 0.0 };
        // The fixed cost of a call can flatten a logarithm by any amount, and no curve that slow is
        // fitted with one. So a time that rises at all may be a logarithm, and may be no constant.
        let may_be_log = data.kind == Kind::Timings && class <= Class::LOG && low > 0.0;
        if high < claimed - pull && best < claimed - half_step && family.is_le() && !may_be_log {
            return Self::only(Ordering::Less);
        }
        let is_sustained = || !timed || outlasts_a_cliff(data, &interval.best, class);
        if low > claimed + half_step.max(allowance) && is_sustained() {
            return Self::only(Ordering::Greater);
        }

        // A side is ruled out when its rival is outside the interval, and further from the estimate
        // than the class is.
        let rivals = Rivals::of(data, fit, class);
        let (below, above) = (fit.slope(rivals.below), fit.slope(rivals.above));
        let (halfway_down, halfway_up) = (below.midpoint(claimed), above.midpoint(claimed));
        let slower =
            low <= below || best < halfway_down || high < claimed - half_step || family.is_lt();
        let faster = high >= above
            || best > halfway_up
            || family.is_gt()
            || may_be_log && class < Class::LOG;
        if !(timed && has_log) {
            return Self { slower, same: true, faster };
        }

        // Caches can make a time grow by an extra factor of log n. So the class's own logarithm is
        // only confirmed if the whole interval is nearer to the class than to the rival below. One
        // more logarithm is allowed unless it shows plainly, provided that the next power of n is
        // ruled out and the estimate is nearer to the class than to half a power more.
        let shows_one_more = low > halfway_up && high < above + half_step;
        let (next_power, half_power_more) = (class.power + 1.0, class.power + 0.5);
        let stays_under = high < next_power - ALLOWANCE
            && best < claimed.midpoint(half_power_more)
            && !shows_one_more
            && family.is_eq();
        Self {
            slower: slower || low <= halfway_down || faster && low <= below + allowance,
            same: true,
            faster: faster && !stays_under,
        }
    }
}

/// The power of `n` that a machine may add to a cost of this slope. Steeper work touches more memory.
pub(crate) fn allowance(data: &Data, slope: f64) -> f64 {
    if data.is_timed() { ALLOWANCE * slope.max(1.0).sqrt() } else { 0.0 }
}

/// Whether the work outweighs start-up at the largest sizes, and has outgrown either its own
/// lower-order term or the class by more than a cliff.
fn outlasts_a_cliff(data: &Data, curve: &Curve, class: Class) -> bool {
    let Parts { lead, lower, start_up } = curve.parts;
    let work = |n: f64| curve.at(n) - start_up;
    let sizes = || data.points.iter().map(|point| point.n);
    let ratio = |n: f64| work(n).ln() - class.ln_at(n);
    let first = sizes().find(|&n| work(n) > VISIBLE * start_up).unwrap_or(curve.largest_size);
    sizes().nth_back(SIZES_OF_WORK - 1).is_some_and(|n| work(n) > start_up)
        && (lead > CLIFF * lower || ratio(curve.largest_size) - ratio(first) > CLIFF.ln_1p())
}

/// The nearest classes on each side of one: a step away, or a textbook class if that is nearer.
pub(crate) struct Rivals {
    pub(crate) below: Class,
    pub(crate) above: Class,
}

impl Rivals {
    pub(crate) fn of(data: &Data, fit: &Fit, class: Class) -> Self {
        let gap = |rival: Class| fit.slope(rival) - fit.slope(class);
        // A factor of log log n is a rival only once counts have shown that the class is a little off.
        let gaps = fit.interval_of(Family::Polynomial).map(|curve| gap(curve.class));
        let is_outside_interval = gaps.low * gaps.high > 0.0;
        let is_rival = |rival: &Class| {
            rival.is_exponential() == class.is_exponential()
                && rival.compare(class).is_ne()
                && (rival.log_logs == 0.0 || !data.is_timed() && is_outside_interval)
        };
        let (step_down, step_up) = match Family::of(class) {
            // Stirling's formula leaves many exponential counts with a factor of √n.
            Family::Exponential if !data.is_timed() => (Class::ROOT, Class::ROOT),
            Family::Polynomial if class.logs == 0.0 => (Class::ROOT, class.step()),
            _ => (class.step(), class.step()),
        };
        let nearest = |step: Class| {
            let textbook = TEXTBOOK.iter().copied().filter(is_rival);
            textbook.fold(class.times(step), |nearest, rival| {
                let is_nearer_on_that_side = (0.0..1.0).contains(&(gap(rival) / gap(nearest)));
                if is_nearer_on_that_side { rival } else { nearest }
            })
        };
        Self { below: nearest(step_down.pow(-1.0)), above: nearest(step_up) }
    }
}
