//! Which run a search for sizes should make next, given the runs so far.
//!
//! It leaves the start-up plateau in leaps, doubles the work until the budget would not pay for the
//! repeats, fills in the gaps, and repeats only the sizes that tell. The choice depends on the
//! stored rows and the budget that is left, so a resumed run retraces its steps.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use thetalab_results::Verdict;

use super::policy::{Policy, Tried};

/// The factor in size by which the plateau is crossed.
const LEAP: u64 = 8;
/// An exponential takes off somewhere among these, so the plateau is crossed by them at first.
const SMALL_SIZES: [u64; 6] = [2, 8, 16, 24, 32, 64];
/// This many of the largest sizes are filled in and repeated.
const TELLING_SIZES: usize = 10;
/// No gap is filled once this many of them refute a claim.
const ENOUGH_TO_REFUTE: usize = 8;
/// A gap is filled if its ends are this far apart in value, or more than the widest allowed.
const NARROWEST_GAP: f64 = 1.4;
const WIDEST_GAP: f64 = 4.5;

/// One run to make.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Step {
    pub size: u64,
    pub repeat: u32,
    /// The seconds that it should take, or zero if nothing tells.
    pub cost: f64,
}

#[derive(Debug)]
pub(super) struct Search {
    first: u64,
    /// The smallest size that is out of bounds, or did not end well.
    ceiling: u64,
    /// The climb does not end by choice until it has passed this size.
    floor: u64,
    policy: Box<dyn Policy>,
    tried: BTreeMap<u64, Tried>,
}

impl Search {
    pub(super) fn new(first: u64, last: u64, policy: Box<dyn Policy>) -> Self {
        // A size of 1 plays no part in a verdict.
        let first = first.max(2).min(last);
        Self { first, ceiling: last.saturating_add(1), floor: 0, policy, tried: BTreeMap::new() }
    }

    /// On a busy machine any run may be long, which must not end the climb below this size.
    pub(super) fn passing(self, floor: u64) -> Self {
        Self { floor, ..self }
    }

    pub(super) fn record(&mut self, size: u64, value: f64, cost: f64) {
        let tried = self.tried.entry(size).or_insert(Tried { runs: 0, value, cost });
        let (value, cost) = (tried.value.min(value), tried.cost.min(cost));
        *tried = Tried { runs: tried.runs + 1, value, cost };
    }

    /// Rules out this size and all larger ones.
    pub(super) fn stop_at(&mut self, size: u64) {
        self.ceiling = self.ceiling.min(size);
        self.tried.split_off(&size);
    }

    /// The next run, if one is worth making within `allowance` seconds. `verdict` judges the runs
    /// so far, which takes time, so it is asked only where it matters.
    pub(super) fn next(&self, allowance: f64, verdict: impl Fn() -> Verdict) -> Option<Step> {
        let Some((_, top)) = self.tried.last_key_value() else {
            let step = Step { size: self.first, repeat: 0, cost: 0.0 };
            return (self.first < self.ceiling).then_some(step);
        };
        let (telling, judged) = (self.telling(), LazyCell::new(verdict));
        let verdict = || *judged;
        self.climb(top, &telling, allowance, &verdict)
            .or_else(|| self.fill_gap(&telling, allowance, &verdict))
            .or_else(|| self.repeat(&telling, allowance, &verdict))
    }

    /// A run at a larger size than any so far.
    fn climb(
        &self,
        top: &Tried,
        telling: &[(u64, Tried)],
        allowance: f64,
        verdict: &dyn Fn() -> Verdict,
    ) -> Option<Step> {
        let least_cost = self.least(|tried| tried.cost);
        let rounds = self.policy.reserved_rounds(top, least_cost);
        let strides = [self.policy.stride(), self.policy.stride().sqrt()];
        let mut steps = strides.into_iter().filter_map(|stride| self.higher(stride));
        let step = steps.find(|step| is_affordable(step, rounds, telling, allowance));
        let is_low = self.tried.keys().all(|&size| size <= self.floor);
        step.filter(|_| is_low || self.policy.climbs_on(top, least_cost, verdict))
    }

    /// A run between two sizes that are far apart.
    fn fill_gap(
        &self,
        telling: &[(u64, Tried)],
        allowance: f64,
        verdict: &dyn Fn() -> Verdict,
    ) -> Option<Step> {
        // A leap may land so high that all its repeats would leave nothing for the sizes below it.
        let rounds = self.policy.repeats().min(self.policy.least_rounds());
        let step =
            widest_gap(telling).filter(|step| is_affordable(step, rounds, telling, allowance));
        step.filter(|_| telling.len() < ENOUGH_TO_REFUTE || verdict() != Verdict::Refuted)
    }

    /// Another run of the size that has had fewest, unless a whole round has settled the claims.
    fn repeat(
        &self,
        telling: &[(u64, Tried)],
        allowance: f64,
        verdict: &dyn Fn() -> Verdict,
    ) -> Option<Step> {
        let is_due =
            |(_, it): &&(u64, Tried)| it.runs < self.policy.repeats() && it.cost <= allowance;
        let &(size, tried) = telling.iter().filter(is_due).min_by_key(|(_, it)| it.runs)?;
        let ends_round = telling.iter().all(|(_, it)| it.runs == tried.runs);
        let is_settled = ends_round
            && tried.runs >= self.policy.least_rounds()
            && verdict() != Verdict::Inconclusive;
        (!is_settled).then_some(Step { size, repeat: tried.runs, cost: tried.cost })
    }

    fn least(&self, of: impl Fn(&Tried) -> f64) -> f64 {
        self.tried.values().map(of).fold(f64::INFINITY, f64::min)
    }

    /// The largest sizes that stand clear of start-up, the one below them, and the first.
    fn telling(&self) -> Vec<(u64, Tried)> {
        let all = Vec::from_iter(self.tried.iter().map(|(&size, &tried)| (size, tried)));
        let level = self.policy.clear_of_start_up() * self.least(|it| it.value);
        let clear = all.iter().rev().take_while(|(_, it)| it.value > level).count();
        [&all[..1], &all[(all.len() - clear.min(TELLING_SIZES)).max(2) - 1..]].concat()
    }

    /// The size at which the work should be `factor` times that of the largest.
    fn higher(&self, factor: f64) -> Option<Step> {
        let effort = |tried: &Tried| self.policy.effort(tried);
        let start_up = self.least(effort);
        let mut down = self.tried.iter().rev().map(|(&size, it)| (size, effort(it) - start_up));
        let (top, work) = down.next()?;
        let noise = (self.policy.clear_of_start_up() - 1.0) * start_up;
        // Without a clear size below to compare with, the work is taken to grow steeply.
        let guess = if top < SMALL_SIZES[5] { top as f64 / 2.0 } else { 2.0 };
        let power = match down.next() {
            Some((below, less)) if less > noise => (work / less).log(top as f64 / below as f64),
            Some((below, _)) => (work / noise).log(top as f64 / below as f64).max(guess),
            None => guess,
        };
        let power = power.max(1.0);
        let wanted = match work > noise {
            true => on_grid(top as f64 * factor.powf(power.round().recip())).max(top + 1),
            false => {
                SMALL_SIZES.into_iter().find(|&size| size > top).unwrap_or(top.saturating_mul(LEAP))
            }
        };
        let size = match (wanted < self.ceiling, self.ceiling < 2 * top || work <= noise) {
            (true, _) => wanted,
            (false, true) => between(top, self.ceiling).filter(|&size| size > top + top / 16)?,
            (false, false) => self.ceiling - 1,
        };
        let growth = if work > noise { (size as f64 / top as f64).powf(power) } else { 1.0 };
        let cost = self.tried[&top].cost * (start_up + work * growth) / (start_up + work);
        Some(Step { size, repeat: 0, cost })
    }
}

/// Whether a new size can have so many rounds, after the sizes that tell have had theirs.
fn is_affordable(step: &Step, rounds: u32, telling: &[(u64, Tried)], allowance: f64) -> bool {
    let owed = telling.iter().map(|(_, it)| f64::from(rounds.saturating_sub(it.runs)) * it.cost);
    step.cost <= (allowance - owed.sum::<f64>()) / f64::from(rounds)
}

/// The middle of the widest gap in value among the telling sizes.
fn widest_gap(telling: &[(u64, Tried)]) -> Option<Step> {
    let least = if telling.len() > TELLING_SIZES + 1 { WIDEST_GAP } else { NARROWEST_GAP };
    let gaps = telling.array_windows().skip(1).filter_map(|&[(low, under), (high, over)]| {
        let step =
            Step { size: between(low, high)?, repeat: 0, cost: (under.cost * over.cost).sqrt() };
        Some((over.value / under.value, step)).filter(|&(width, _)| width >= least)
    });
    gaps.max_by(|(one, _), (other, _)| one.total_cmp(other)).map(|(_, step)| step)
}

/// The nearest of eight sizes a doubling. Commands then share sizes, and many are powers of two.
fn on_grid(size: f64) -> u64 {
    ((8.0 * size.log2()).round() / 8.0).exp2().round() as u64
}

/// A size near the geometric middle, and a power of two if there is room for one.
fn between(low: u64, high: u64) -> Option<u64> {
    let middle = (low as f64 * high as f64).sqrt();
    let choices = [middle.log2().round().exp2() as u64, on_grid(middle), middle.round() as u64];
    let is_central =
        |size: u64| (size as f64 / middle).ln().abs() < (high as f64 / middle).ln() / 2.0;
    choices.into_iter().find(|&size| low < size && size < high && is_central(size))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schedule::policy::{Calls, Checks, Processes};

    const BUDGET: f64 = 45.0;
    const TIME_CAP: f64 = BUDGET / 10.0 * 2.5;

    const LONG_CALL: f64 = BUDGET / 100.0;

    fn of_calls() -> Search {
        Search::new(1, 1 << 30, Box::new(Calls { repeats: 5, budget: BUDGET }))
    }

    fn check_of_calls(is_compared: bool) -> Checks {
        Checks { own: Box::new(Calls { repeats: 5, budget: BUDGET }), is_compared }
    }

    /// Searches a model of a noisy command, with no clock. Returns each run's size and seconds.
    fn simulate(start_up: f64, work: fn(f64) -> f64, verdict: Verdict) -> Vec<(u64, f64)> {
        let policy = Processes { repeats: 5, budget: BUDGET };
        follow(Search::new(1, 1 << 30, Box::new(policy)), start_up, work, verdict)
    }

    fn follow(
        mut search: Search,
        start_up: f64,
        work: fn(f64) -> f64,
        verdict: Verdict,
    ) -> Vec<(u64, f64)> {
        let (mut runs, mut spent) = (Vec::new(), 0.0);
        while let Some(Step { size, .. }) = search.next(BUDGET - spent, || verdict) {
            let noise = 1.0 + 0.3 * (runs.len() as f64 * 0.618).fract();
            let seconds = (noise * (start_up + work(size as f64))).min(TIME_CAP);
            match seconds {
                TIME_CAP => search.stop_at(size),
                _ => search.record(size, seconds, seconds),
            }
            spent += seconds;
            runs.push((size, seconds));
        }
        runs
    }

    fn total<'a>(runs: impl IntoIterator<Item = &'a (u64, f64)>) -> f64 {
        runs.into_iter().map(|run| run.1).sum()
    }

    #[test]
    fn the_budget_goes_to_sizes_far_above_start_up() {
        let models: [fn(f64) -> f64; 5] = [
            |n| 3e-8 * n,
            |n| 1e-6 * n + 2e-11 * n * n,
            |n| 5e-8 * n.powi(3),
            |n| 1e-7 * 1.618f64.powf(n),
            |n| 2e-6 * n.exp2(),
        ];
        for (work, start_up) in models.into_iter().flat_map(|work| [(work, 0.002), (work, 0.1)]) {
            let runs = simulate(start_up, work, Verdict::Inconclusive);
            let is_clear = |run: &&(u64, f64)| work(run.0 as f64) > start_up / 2.0;
            let clear = BTreeMap::from_iter(runs.iter().filter(is_clear).copied());
            assert!(clear.len() >= 6 && clear.values().any(|&seconds| seconds > 2.0), "{runs:?}");
            assert!((0.6..1.05).contains(&(total(&runs) / BUDGET)), "{runs:?}");
            assert!(total(runs.iter().filter(is_clear)) > 0.9 * total(&runs), "{runs:?}");
        }
    }

    #[test]
    fn a_settled_claim_ends_the_climb_once_a_run_is_long() {
        let [open, confirmed, refuted] =
            [Verdict::Inconclusive, Verdict::Confirmed, Verdict::Refuted]
                .map(|verdict| simulate(0.05, |n| 2e-8 * n * n, verdict));
        let top = |runs: &[(u64, f64)]| runs.iter().map(|run| run.0).max();
        assert!(top(&refuted) <= top(&confirmed) && top(&confirmed) < top(&open));
        assert!(confirmed.iter().any(|run| run.1 > BUDGET / 40.0), "{confirmed:?}");
        assert!(total(&confirmed) < 0.6 * BUDGET && total(&refuted) < 0.3 * BUDGET);
    }

    #[test]
    fn a_call_gets_the_whole_budget_only_while_its_claim_is_open() {
        let [open, confirmed, refuted] =
            [Verdict::Inconclusive, Verdict::Confirmed, Verdict::Refuted]
                .map(|verdict| follow(of_calls(), 0.0, |n| 2e-8 * n, verdict));
        assert!(total(&open) > 0.6 * BUDGET, "{open:?}");
        for runs in [confirmed, refuted] {
            assert!(total(&runs) < 0.15 * BUDGET, "{runs:?}");
            assert!(runs.iter().any(|run| run.1 > LONG_CALL), "{runs:?}");
        }
    }

    #[test]
    fn a_call_is_followed_to_large_sizes_however_slowly_its_interpreter_starts() {
        for start_up in [0.02, 0.5, 1.0, 2.0] {
            let (mut search, mut spent) = (of_calls(), 0.0);
            let mut longest: f64 = 0.0;
            while let Some(step) = search.next(BUDGET - spent, || Verdict::Confirmed) {
                let call = 3e-7 * step.size as f64;
                search.record(step.size, call, start_up + 3.0 * call);
                (spent, longest) = (spent + start_up + 3.0 * call, longest.max(call));
            }
            assert!(longest > LONG_CALL, "{start_up}: {search:?}");
            assert!(spent < 1.1 * BUDGET, "{start_up}: {spent}");
        }
    }

    #[test]
    fn a_settled_call_that_stays_short_does_not_spend_the_budget_on_its_input() {
        let (mut search, mut spent) = (of_calls(), 0.0);
        while let Some(step) = search.next(BUDGET - spent, || Verdict::Confirmed) {
            let cost = 0.02 + 1e-7 * step.size as f64;
            search.record(step.size, 1e-6, cost);
            spent += cost;
        }
        assert!(spent < 0.4 * BUDGET, "{spent}");
    }

    #[test]
    fn a_stall_does_not_end_a_check_below_the_counted_sizes() {
        let check = check_of_calls(false);
        let search = Search::new(1, 1 << 30, Box::new(check)).passing(1024);
        let stalls_at_16 = |n: f64| 1e-6 * n + if n == 16.0 { 0.5 } else { 0.0 };
        let runs = follow(search, 0.01, stalls_at_16, Verdict::Confirmed);
        assert!(runs.iter().any(|&(size, _)| size > 1024), "{runs:?}");
    }

    #[test]
    fn a_check_repeats_its_sizes_only_to_compare_them_or_while_a_claim_is_open() {
        let runs_of_largest = |is_compared, verdict| {
            let search = Search::new(1, 1 << 12, Box::new(check_of_calls(is_compared)));
            let runs = follow(search, 0.01, |n| 1e-6 * n, verdict);
            runs.iter().filter(|&&(size, _)| size == 1 << 12).count()
        };
        assert_eq!(runs_of_largest(false, Verdict::Confirmed), 1);
        assert_eq!(runs_of_largest(true, Verdict::Confirmed), 2);
        assert_eq!(runs_of_largest(false, Verdict::Inconclusive), 5);
    }

    #[test]
    fn a_flat_command_is_followed_to_the_last_size() {
        let runs = simulate(0.01, |_| 0.0, Verdict::Inconclusive);
        assert!(runs.len() < 30 && runs.iter().any(|run| run.0 == 1 << 30), "{runs:?}");
    }
}
