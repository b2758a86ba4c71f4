//! Which size a variant should be timed at next, given what its sizes so far have cost.
//!
//! The choice depends on the stored rows alone, so a resumed run retraces the same steps.

use thetalab_results::Pace;

/// A command's time says something about the job once it is this many times the start-up.
const CLEAR_OF_START_UP: f64 = 1.5;
/// A search adds sizes until this many are clear of the start-up.
const ENOUGH_CLEAR_SIZES: usize = 10;
/// Sizes closer than this in time tell nothing new.
const LEAST_STEP: f64 = 1.2;
/// A search strides no further than this factor in time, so that an exponential command is not
/// sent from milliseconds to hours by one doubling.
const LONGEST_STRIDE: f64 = 6.0;

/// The factor in size by which a search crosses the start-up plateau.
const LEAP: u64 = 8;
const EXPONENTIAL_SIZES: std::ops::Range<u64> = 2..64;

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
    pub fn new(pace: Pace, ladder: Vec<u64>) -> Self {
        Self { pace, ladder, steps: Vec::new(), ceiling: u64::MAX, spent: 0.0 }
    }

    pub fn record(&mut self, step: Step) {
        self.spent += step.cost;
        self.steps.insert(self.steps.partition_point(|known| known.size < step.size), step);
    }

    /// Rules out this size and all larger ones.
    pub fn stop_at(&mut self, size: u64, cost: f64) {
        self.spent += cost;
        self.ceiling = self.ceiling.min(size);
    }

    /// The sizes that have ended well so far.
    pub fn sizes(&self) -> impl Iterator<Item = u64> {
        self.steps.iter().map(|step| step.size).filter(|&size| size < self.ceiling)
    }

    /// The next size and its likely cost, if one is worth timing and fits in `allowance` seconds.
    pub fn next(&self, allowance: f64) -> Option<(u64, f64)> {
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
            Pace::Climb => self.offer(rung?, allowance),
            // Half is held back for the sizes in between, which together cost as much as the top.
            Pace::Search => self
                .leap(top)
                .or(rung)
                .and_then(|rung| self.stride(top.size, rung, allowance / 2.0))
                .or_else(|| self.fill_in(allowance)),
        }
    }

    /// While the time is all start-up, most rungs tell nothing and are skipped, except at the small
    /// sizes where an exponential command takes off.
    fn leap(&self, top: &Step) -> Option<u64> {
        let flat = top.seconds < LEAST_STEP * self.start_up();
        let landing = top.size.saturating_mul(LEAP).min(*self.ladder.last()?);
        (flat && landing > top.size && !EXPONENTIAL_SIZES.contains(&top.size)).then_some(landing)
    }

    fn start_up(&self) -> f64 {
        self.steps.iter().map(|step| step.seconds).fold(f64::INFINITY, f64::min)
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

    /// As far toward `rung` as is safe.
    fn stride(&self, top: u64, rung: u64, allowance: f64) -> Option<(u64, f64)> {
        // A power law would keep its last factor, an exponential would square it.
        let worst_growth = |size| self.growth_to(size).powi(2);
        let nearer = std::iter::successors(Some(rung), |&size| between(top, size)).take(4);
        let safe = |&size: &u64| {
            size < self.ceiling && (worst_growth(size) <= LONGEST_STRIDE.powi(2) || size == top + 1)
        };
        let worthwhile = |&size: &u64| size == rung || self.growth_to(size) >= LEAST_STEP;
        nearer.filter(safe).filter(worthwhile).find_map(|size| self.offer(size, allowance))
    }

    /// The middle of the widest gap in time above the start-up.
    fn fill_in(&self, allowance: f64) -> Option<(u64, f64)> {
        let start_up = self.start_up();
        let is_clear = |step: &Step| step.seconds >= CLEAR_OF_START_UP * start_up;
        if self.steps.iter().filter(|step| is_clear(step)).count() >= ENOUGH_CLEAR_SIZES {
            return None;
        }
        let top = self.steps.last()?;
        let inner = self.steps.windows(2).filter(|pair| is_clear(&pair[1])).filter_map(|pair| {
            let middle = between(pair[0].size, pair[1].size)?;
            Some((pair[1].seconds / pair[0].seconds, middle, (pair[0].cost * pair[1].cost).sqrt()))
        });
        // Above a size that timed out, the gap has no known end.
        let outer = between(top.size, self.ceiling).filter(|_| self.ceiling < u64::MAX);
        let outer = outer.map(|middle| (LONGEST_STRIDE, middle, top.cost * self.growth_to(middle)));
        let gaps = inner.chain(outer).filter(|&(width, size, cost)| {
            width >= LEAST_STEP.powi(2) && cost <= allowance && size < self.ceiling
        });
        gaps.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, size, cost)| (size, cost))
    }
}

fn distance(from: u64, to: u64) -> f64 {
    (to.max(1) as f64 / from.max(1) as f64).ln().max(f64::MIN_POSITIVE)
}

/// The geometric middle, if a whole number lies between.
fn between(low: u64, high: u64) -> Option<u64> {
    let middle = (low as f64 * high as f64).sqrt().round() as u64;
    Some(middle.max(low + 1)).filter(|&middle| middle < high)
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
    fn a_search_finds_enough_sizes_above_the_start_up() {
        let models: [fn(f64) -> f64; 4] =
            [|n| 3e-8 * n, |n| 2e-8 * n * n, |n| 5e-8 * n.powi(3), |n| 1e-7 * 1.618f64.powf(n)];
        for work in models {
            let climb = simulate(Pace::Search, 8.0, |n| 0.015 + work(n));
            let clear = climb.sizes().filter(|&size| work(size as f64) > 0.0075).count();
            assert!(clear >= 8 && climb.spent < 9.0, "{climb:?}");
        }
    }

    #[test]
    fn a_search_of_a_flat_command_ends_at_the_top_of_the_ladder() {
        let sizes: Vec<_> = simulate(Pace::Search, 8.0, |_| 0.01).sizes().collect();
        assert_eq!((sizes.len(), sizes.last()), (13, Some(&(1 << 30))));
    }

    #[test]
    fn fixed_sizes_ignore_the_budget_but_not_a_timeout() {
        assert_eq!(simulate(Pace::Fixed, 0.0, |n| n / 100.0).sizes().last(), Some(256));
    }
}
