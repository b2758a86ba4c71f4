//! The state that the methods of `auto` share.

use fastrand::Rng;

use crate::cost::Cost;
use crate::{Meter, Options};

/// Work that is less likely than this to find a solution is not worth doing.
pub(crate) const HOPELESS: f64 = 0.01;
/// Cores are picked at random, but the same way every time.
const SEED: u64 = 0;

/// What the methods share.
pub(crate) struct Search<'a, M> {
    pub options: &'a Options,
    pub meter: &'a mut M,
    pub rng: Rng,
    /// A method that would take more steps than this is refused.
    pub step_limit: f64,
    /// The latest core that was searched.
    pub last_try: Option<Try>,
}

impl<'a, M: Meter> Search<'a, M> {
    pub(crate) fn new(options: &'a Options, meter: &'a mut M) -> Self {
        Self {
            options,
            meter,
            rng: Rng::with_seed(SEED),
            step_limit: f64::INFINITY,
            last_try: None,
        }
    }

    pub(crate) fn can_afford(&self, cost: Cost) -> bool {
        cost.is_feasible(self.options) && cost.steps <= self.step_limit
    }
}

/// What a core took to search, and how many solutions one like it has on average.
#[derive(Clone, Copy)]
pub(crate) struct Try {
    pub steps: f64,
    pub solutions: f64,
}

impl Try {
    /// How many more like it are worth making within `budget`, if each has this `overhead`.
    pub(crate) fn repeats(self, overhead: f64, budget: f64) -> usize {
        let affordable = budget / (self.steps + overhead);
        if affordable * self.solutions > HOPELESS {
            (affordable as usize).saturating_sub(1)
        } else {
            0
        }
    }
}
