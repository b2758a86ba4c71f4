//! How a part's cost per item rises from one size to the next.

use super::constants::FADING;
use crate::class::Class;

/// Some steps that end at the largest size.
#[derive(Clone, Copy)]
pub(super) struct Steps {
    /// How many sizes one step spans.
    pub(super) stride: usize,
    pub(super) count: usize,
}

/// The steps by which a cost rises once it is divided by a whole power of `n`.
#[derive(Clone, Debug)]
pub(super) struct Rises {
    /// The power of `n` that the cost is divided by.
    pub(super) power: f64,
    /// The cost at this size is taken off first, and with it any start-up.
    first_size: f64,
    /// The sizes between which the steps lie.
    sizes: Vec<f64>,
    /// What each step adds to the cost at the largest size.
    pub(super) amounts: Vec<f64>,
}

impl Rises {
    /// Nothing, if there are too few sizes for these steps.
    pub(super) fn new(sizes: &[f64], costs: &[f64], power: f64, steps: Steps) -> Option<Self> {
        let start = sizes.len().checked_sub(1 + steps.stride * steps.count).filter(|&it| it > 0)?;
        let chosen =
            |all: &[f64]| Vec::from_iter(all[start..].iter().copied().step_by(steps.stride));
        let mut rises = Self { power, first_size: sizes[0], sizes: chosen(sizes), amounts: vec![] };
        rises.amounts = rises.amounts_of(costs[0], &chosen(costs));
        Some(rises)
    }

    fn amounts_of(&self, first_cost: f64, costs: &[f64]) -> Vec<f64> {
        let items = |n: f64| match self.power {
            0.0 => 1.0,
            power => n.powf(power) - self.first_size.powf(power),
        };
        let scaled = |(&n, cost)| (cost - first_cost) * (items(self.largest_size()) / items(n));
        let scaled = Vec::from_iter(self.sizes.iter().zip(costs).map(scaled));
        scaled.array_windows().map(|[before, after]: &[f64; 2]| after - before).collect()
    }

    pub(super) fn largest_size(&self) -> f64 {
        self.sizes[self.sizes.len() - 1]
    }

    pub(super) fn smallest_size(&self) -> f64 {
        self.sizes[0]
    }

    pub(super) fn middle_size(&self) -> f64 {
        self.sizes[self.sizes.len() / 2]
    }

    /// The sum if no step rose more than the least does. A late start adds nothing to it.
    pub(super) fn steady_sum(&self) -> f64 {
        self.amounts.iter().copied().fold(f64::INFINITY, f64::min) * self.amounts.len() as f64
    }

    pub(super) fn sum(&self) -> f64 {
        self.amounts.iter().sum()
    }

    /// The slowest common class that rises at all: the power times `log n`.
    pub(super) fn logarithm(&self) -> Class {
        Class::polynomial(self.power, 1.0)
    }

    /// For each step, the term of this class that would rise as much, by its worth at the largest size.
    pub(super) fn terms(&self, class: Class) -> Vec<f64> {
        let at = |n: f64| class.growth(self.largest_size(), n);
        let costs = Vec::from_iter(self.sizes.iter().map(|&n| at(n)));
        let expected = self.amounts_of(at(self.first_size), &costs);
        self.amounts.iter().zip(expected).map(|(amount, expected)| amount / expected).collect()
    }

    /// From each step to the next, the power of `n` by which the rises outgrow those of a class.
    pub(super) fn excess(&self, class: Class) -> Excess {
        let terms = self.terms(class);
        let spans = self.sizes.array_windows().map(|[first, _, last]| (last / first).ln() / 2.0);
        let steps = terms.array_windows().zip(spans).map(|([a, b], span)| ((b / a).ln(), span));
        let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
        let (mut all_growth, mut all_spans, mut last) = (0.0, 0.0, 0.0);
        for (growth, span) in steps {
            last = growth / span;
            (low, high) = (low.min(last), high.max(last));
            (all_growth, all_spans) = (all_growth + growth, all_spans + span);
        }
        Excess { low, mean: all_growth / all_spans, high, last }
    }

    /// Whether every step rises, by amounts that do not fade and that come to `least` or more.
    pub(super) fn are_sustained(&self, least: f64) -> bool {
        // One jump is a change of method, so the other steps must bring a part of the amount.
        let others = self.sum() - self.amounts.iter().copied().fold(0.0, f64::max);
        let excess = self.excess(self.logarithm());
        self.amounts.iter().all(|&amount| amount > 0.0)
            && self.sum() >= least
            && others >= least / self.amounts.len() as f64
            && excess.low > FADING
            && excess.mean > FADING / 2.0
    }
}

/// The least, the mean, the greatest and the last of some powers of `n`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Excess {
    pub(super) low: f64,
    pub(super) mean: f64,
    pub(super) high: f64,
    pub(super) last: f64,
}

impl Excess {
    /// How far the furthest is from zero. It is infinite for a class that does not rise at all.
    pub(super) fn furthest(self) -> f64 {
        if self.mean.is_finite() { self.high.max(-self.low) } else { f64::INFINITY }
    }
}
