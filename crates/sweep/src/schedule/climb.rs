//! Which size a variant should be timed at next, given what its sizes so far have cost.
//!
//! The choice depends on the stored rows alone, so a resumed run retraces the same steps.

use thetalab_results::internal::Pace;

/// A size that has been timed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub size: u64,
    /// One call.
    pub seconds: f64,
    /// The whole child, with its input and checks.
    pub cost: f64,
}

/// One variant's way up its ladder.
#[derive(Debug)]
pub(super) struct Climb {
    pace: Pace,
    ladder: Vec<u64>,
    /// In rising order of size.
    steps: Vec<Step>,
    /// The smallest size that did not end well.
    ceiling: u64,
    /// What all attempts have cost.
    pub spent: f64,
}

impl Climb {
    pub(super) fn new(pace: Pace, ladder: Vec<u64>) -> Self {
        Self { pace, ladder, steps: Vec::new(), ceiling: u64::MAX, spent: 0.0 }
    }

    pub(super) fn record(&mut self, step: Step) {
        self.spent += step.cost;
        self.steps.insert(self.steps.partition_point(|known| known.size < step.size), step);
    }

    /// Rules out this size and all larger ones.
    pub(super) fn stop_at(&mut self, size: u64, cost: f64) {
        self.spent += cost;
        self.ceiling = self.ceiling.min(size);
    }

    /// The sizes that have ended well so far.
    pub(super) fn sizes(&self) -> impl Iterator<Item = u64> {
        self.steps.iter().map(|step| step.size).filter(|&size| size < self.ceiling)
    }

    /// The next size and its likely cost, if one is worth timing and fits in `allowance` seconds.
    pub(super) fn next(&self, allowance: f64) -> Option<(u64, f64)> {
        let Some(top) = self.steps.last() else {
            return self
                .ladder
                .first()
                .filter(|&&size| size < self.ceiling)
                .map(|&size| (size, 0.0));
        };
        let rung = self.ladder.iter().copied().find(|&size| size > top.size);
        match self.pace {
            Pace::Fixed => rung.filter(|&size| size < self.ceiling).map(|size| (size, 0.0)),
            // The search is for programs. Rust code has no start-up to leave behind.
            Pace::Climb | Pace::Search => self.offer(rung?, allowance),
        }
    }

    fn offer(&self, size: u64, allowance: f64) -> Option<(u64, f64)> {
        let cost = self.steps.last()?.cost * self.growth_to(size);
        (size < self.ceiling && cost <= allowance).then_some((size, cost))
    }

    /// The factor by which the cost should grow from the top size to `size`.
    fn growth_to(&self, size: u64) -> f64 {
        let [.., below, top] = self.steps.as_slice() else { return 1.0 };
        let last_factor = (top.seconds / below.seconds).max(top.cost / below.cost).max(1.0);
        last_factor.powf(distance(top.size, size) / distance(below.size, top.size))
    }
}

fn distance(from: u64, to: u64) -> f64 {
    (to.max(1) as f64 / from.max(1) as f64).ln().max(f64::MIN_POSITIVE)
}

#[cfg(test)]
mod tests {
    use thetalab_results::ladder;

    use super::*;

    const TIME_CAP: f64 = 3.0;

    /// Climbs on a model of a command, with no clock.
    fn simulate(pace: Pace, budget: f64, seconds: impl Fn(f64) -> f64) -> Climb {
        let mut climb = Climb::new(pace, ladder::doublings(1, 1 << 30));
        while let Some((size, _)) = climb.next(budget - climb.spent) {
            match seconds(size as f64) {
                seconds if seconds > TIME_CAP => climb.stop_at(size, TIME_CAP),
                seconds => climb.record(Step { size, seconds, cost: seconds }),
            }
        }
        climb
    }

    #[test]
    fn a_slow_machine_stops_lower_and_both_keep_the_budget() {
        let [fast, slow] =
            [1e-9, 1e-7].map(|unit| simulate(Pace::Climb, 2.0, |n| 0.002 + unit * n * n));
        assert_eq!((fast.sizes().last(), slow.sizes().last()), (Some(32768), Some(2048)));
        assert!(fast.spent <= 2.0 && slow.spent <= 2.0);
    }

    #[test]
    fn fixed_sizes_ignore_the_budget_but_not_a_timeout() {
        assert_eq!(simulate(Pace::Fixed, 0.0, |n| n / 100.0).sizes().last(), Some(256));
    }
}
