//! From an interval of slopes to the sides of a class on which the true growth may lie.
//!
//! The verdict follows from those sides and the claim's bound, so the verdicts on `O`, `Ω` and `Θ`
//! of one class cannot contradict each other.

use std::cmp::Ordering;

use super::constants::{ALLOWANCE, CLIFF, VISIBLE};
use super::curve::{Curve, Parts};
use super::fit::Fit;
use crate::claim::{Bound, Verdict};
use crate::class::Class;
use crate::data::Data;
use crate::textbook::TEXTBOOK;

/// Where the true growth may still lie, seen from a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sides {
    pub slower: bool,
    pub same: bool,
    pub faster: bool,
}

impl Sides {
    pub fn only(side: Ordering) -> Self {
        Self { slower: side.is_lt(), same: side.is_eq(), faster: side.is_gt() }
    }

    pub fn verdict(self, bound: Bound) -> Verdict {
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

    /// Holds a class against the fit.
    pub fn of(data: &Data, fit: &Fit, class: Class) -> Self {
        let interval = fit.interval_of(class.is_exponential());
        let [low, best, high] = interval.map(|curve| fit.slope(curve.class));
        let family = interval[1].class.is_exponential().cmp(&class.is_exponential());
        let (claimed, half_step) = (fit.slope(class), fit.slope(class.step()) / 2.0);
        let (timed, has_log) = (data.is_timed(), class.logs > 0.0);
        let allowance = allowance(data, claimed);

        // Warming up and lower-order terms can pull a plain power down as far as caches push it up.
        let pull = if timed && class.simpler().is_none() { ALLOWANCE } else { 0.0 };
        if high < claimed - pull && best < claimed - half_step && family.is_le() {
            return Self::only(Ordering::Less);
        }
        let is_sustained = || !timed || outlasts_a_cliff(data, &interval[1], class);
        if low > claimed + half_step.max(allowance) && is_sustained() {
            return Self::only(Ordering::Greater);
        }

        // A side closes when its rival is outside the interval, and further off than the class.
        let [below, above] = rivals(data, fit, class).map(|rival| fit.slope(rival));
        let [under, over] = [below, above].map(|rival| rival.midpoint(claimed));
        let slower = low <= below || best < under || high < claimed - half_step || family.is_lt();
        let faster = high >= above || best > over || family.is_gt();
        if !(timed && has_log) {
            return Self { slower, same: true, faster };
        }

        // A machine can lend a time a logarithm. So the class's own takes twice the evidence, and
        // one more is forgiven unless it shows plainly, provided that the next power is ruled out.
        let shows_one_more = low > over && high < above + half_step;
        let stays_under = high < class.power + 1.0 - ALLOWANCE
            && best < claimed.midpoint(class.power + 0.5)
            && !shows_one_more
            && family.is_eq();
        Self {
            slower: slower || low <= under || faster && low <= below + allowance,
            same: true,
            faster: faster && !stays_under,
        }
    }
}

/// The power of `n` that a machine may add to a cost of this slope. Steeper work touches more memory.
pub(crate) fn allowance(data: &Data, slope: f64) -> f64 {
    if data.is_timed() { ALLOWANCE * slope.max(1.0).sqrt() } else { 0.0 }
}

/// Whether the work outweighs start-up at the last three sizes, and has left behind by more than a
/// cliff either its own lower-order term or the class.
fn outlasts_a_cliff(data: &Data, curve: &Curve, class: Class) -> bool {
    let Parts { lead, lower, start_up } = curve.parts;
    let work = |n: f64| curve.at(n) - start_up;
    let sizes = || data.points.iter().map(|point| point.n);
    let ratio = |n: f64| work(n).ln() - class.ln_at(n);
    let first = sizes().find(|&n| work(n) > VISIBLE * start_up).unwrap_or(curve.top);
    sizes().nth_back(2).is_some_and(|n| work(n) > start_up)
        && (lead > CLIFF * lower || ratio(curve.top) - ratio(first) > CLIFF.ln_1p())
}

/// The nearest rivals of a class, below and above: a step away, or a textbook class if nearer.
pub(crate) fn rivals(data: &Data, fit: &Fit, class: Class) -> [Class; 2] {
    let gap = |rival: Class| fit.slope(rival) - fit.slope(class);
    // A factor of log log n is a rival only once counts have shown that the class is a little off.
    let [low, _, high] = fit.interval_of(false).map(|curve| gap(curve.class));
    let is_rival = |rival: &Class| {
        rival.is_exponential() == class.is_exponential()
            && rival.compare(class).is_ne()
            && (rival.log_logs == 0.0 || !data.is_timed() && low * high > 0.0)
    };
    let root = Class::N.pow(0.5);
    let [down, up] = match class.is_exponential() {
        // Stirling's formula leaves many exponential counts with a factor of √n.
        true if !data.is_timed() => [root; 2],
        false if class.logs == 0.0 => [root, class.step()],
        _ => [class.step(); 2],
    };
    [down.pow(-1.0), up].map(|step| {
        let stepped = class.times(step);
        let nearer = TEXTBOOK.iter().copied().filter(is_rival);
        nearer.fold(stepped, |nearest, rival| match gap(rival) / gap(nearest) {
            0.0..1.0 => rival,
            _ => nearest,
        })
    })
}
