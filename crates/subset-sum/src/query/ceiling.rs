//! The greatest sum that does not pass a limit: a quick bound on it, and two ways to find it.

use super::Solver;
use crate::auto::gcd_of;
use crate::bit_row::BitRow;
use crate::cost::{Cost, subsets};
use crate::instance::MAX_TOTAL;
use crate::{Error, Meter, bitset};

/// One half's list, the other's, and the list that it is being merged into.
const LISTS: f64 = 3.0;
const BYTES_PER_SUM: f64 = size_of::<u128>() as f64;

/// The sum wanted is `base + unit * s`, for the greatest sum `s` of the weights up to `room`.
pub(super) struct Ceiling {
    base: i128,
    unit: i128,
    room: u128,
    /// In increasing order. There are none once `room` is known to be a sum.
    weights: Vec<u128>,
}

impl Ceiling {
    /// For the subsets of increasing items, of `count` if given. `None` if all of them pass `limit`.
    pub(crate) fn new(
        sorted: &[i128],
        count: Option<usize>,
        limit: i128,
    ) -> Result<Option<Self>, Error> {
        let Some(count) = count else {
            let lowest: i128 = sorted.iter().map(|&item| item.min(0)).sum();
            let mut weights: Vec<u128> = sorted.iter().map(|item| item.unsigned_abs()).collect();
            weights.sort();
            let room = u128::try_from(limit - lowest).ok();
            return Ok(room.map(|room| Self { base: lowest, unit: 1, room, weights }.reduced()));
        };
        let Some(others) = sorted.len().checked_sub(count) else { return Ok(None) };
        if others < count {
            let total: i128 = sorted.iter().sum();
            let left_out: Vec<i128> = sorted.iter().rev().map(|item| -item).collect();
            let ceiling = Self::new(&left_out, Some(others), limit - total)?;
            return Ok(ceiling.map(|ceiling| Self { base: ceiling.base + total, ..ceiling }));
        }
        let heaviest: i128 = sorted[others..].iter().sum();
        if heaviest <= limit {
            return Ok(Some(Self { base: heaviest, unit: 1, room: 0, weights: Vec::new() }));
        }
        if sorted[..count].iter().sum::<i128>() > limit {
            return Ok(None);
        }

        // Each item is raised by a step so large that one more overshoots, and one fewer loses.
        let least = sorted[0];
        let unit = gcd_of(sorted.iter().map(|item| item.abs_diff(least))) as i128;
        let floor = least.checked_mul(count as i128).ok_or(Error::Overflow)?;
        let spread = heaviest.checked_sub(floor).ok_or(Error::Overflow)?;
        if spread.unsigned_abs().saturating_mul(4 * sorted.len() as u128) >= MAX_TOTAL {
            return Err(Error::Overflow);
        }
        let step = spread / unit + 1;
        let weights = sorted.iter().map(|item| ((item - least) / unit + step) as u128).collect();
        let raise = step * count as i128;
        let room = ((limit - floor) / unit + raise) as u128;
        Ok(Some(Self { base: floor - unit * raise, unit, room, weights }.reduced()))
    }

    /// No sum lies above this and within the limit.
    pub(crate) fn sum(&self) -> i128 {
        self.base + self.unit * self.room as i128
    }

    /// Whether [`Ceiling::sum`] is known to be a sum.
    pub(crate) fn is_reached(&self) -> bool {
        self.weights.is_empty()
    }

    /// Comes down to the greatest sum, if that can be done in `budget` steps.
    ///
    /// # Errors
    /// If no budget would do.
    pub(crate) fn lower(&mut self, budget: f64, solver: &mut Solver) -> Result<(), Error> {
        let options = solver.options;
        let total: u128 = self.weights.iter().sum();
        let window = self.window(total);
        let weights = &self.weights[..self.weights.partition_point(|&it| it <= window.top())];
        let row = bitset::cost(weights.len(), window.top());
        let most_sums = options.memory_limit as f64 / (LISTS * BYTES_PER_SUM);
        let best = if row.steps <= budget && row.is_feasible(options) {
            let (top, meter) = (window.top() as usize, &mut solver.counter);
            let row = BitRow::of(weights, top, options.instruction_set, meter);
            let best = match window {
                Window::Taken { .. } => (0..=top).rfind(|&sum| row.contains(sum)),
                Window::LeftOut { least, .. } => {
                    (least as usize..=top).find(|&it| row.contains(it))
                }
            };
            best.map(|sum| sum as u128)
        } else {
            // The work of a search that fails must not raise the budget of the next.
            let mut allowance = Allowance { steps: budget, most_sums, is_memory_short: false };
            let best = meet_in_the_middle(weights, window, &mut allowance);
            if allowance.is_memory_short && !row.is_feasible(options) {
                let sums = subsets(weights.len().div_ceil(2));
                let bytes = (LISTS * BYTES_PER_SUM * sums).min(row.bytes);
                let bytes = bytes.max(options.memory_limit as f64 + 1.0);
                return Err(Cost { steps: sums, bytes }.refusal(solver.variant, None, options));
            }
            best.inspect(|_| solver.counter.add((budget - allowance.steps) as u64))
        };
        if let Some(best) = best {
            self.room = if matches!(window, Window::Taken { .. }) { best } else { total - best };
            self.weights.clear();
        }
        Ok(())
    }

    /// Settles the weights that are plainly in or out, and divides the rest by their gcd.
    fn reduced(mut self) -> Self {
        let mut total: u128 = self.weights.iter().sum();
        while let Some(&largest) = self.weights.last() {
            let is_in = largest <= self.room && (total <= self.room || 2 * largest >= total);
            if is_in {
                self.room -= largest;
                self.base += self.unit * largest as i128;
            } else if largest <= self.room {
                break;
            }
            total -= largest;
            self.weights.pop();
        }
        self.weights.retain(|&weight| weight > 0);
        let divisor = gcd_of(self.weights.iter().copied());
        self.weights.iter_mut().for_each(|weight| *weight /= divisor);
        self.room = self.room.checked_div(divisor).unwrap_or(0);
        self.unit *= divisor as i128;
        self
    }

    /// The side of the problem with the smaller sums.
    fn window(&self, total: u128) -> Window {
        let least = total - self.room;
        let mut lightest = 0;
        let enough = self.weights.iter().find_map(|weight| {
            lightest += weight;
            (lightest >= least).then_some(lightest)
        });
        let alone = self.weights.iter().copied().find(|&weight| weight >= least);
        match enough.into_iter().chain(alone).min() {
            Some(top) if top < self.room => Window::LeftOut { least, top },
            _ => Window::Taken { top: self.room },
        }
    }
}

/// The sums among which to look.
#[derive(Clone, Copy)]
enum Window {
    /// The greatest sum of the weights taken.
    Taken { top: u128 },
    /// The least sum, from `least` on, of those left out. `top` is one such.
    LeftOut { least: u128, top: u128 },
}

impl Window {
    fn top(self) -> u128 {
        let (Self::Taken { top } | Self::LeftOut { top, .. }) = self;
        top
    }
}

/// The best sum in the window, unless the allowance runs out.
fn meet_in_the_middle(sorted: &[u128], window: Window, allowance: &mut Allowance) -> Option<u128> {
    // Alternate weights make halves that are alike, and heavy ones first keep the lists short.
    let mut half = |first| {
        let mut weights = sorted.iter().rev().skip(first).step_by(2);
        weights.try_fold(vec![0], |sums, &it| allowance.add(&sums, it, window.top()))
    };
    let (rising, falling) = (half(0)?, half(1)?);
    // How many sums of the second half keep a pair below `limit`, as the first half's sum rises.
    let mut below = falling.len();
    let mut count_below = |low: u128, limit: u128| {
        while below > 0 && low + falling[below - 1] >= limit {
            below -= 1;
        }
        below
    };
    let lows = rising.into_iter();
    match window {
        Window::Taken { top } => lows.map(|low| low + falling[count_below(low, top + 1) - 1]).max(),
        Window::LeftOut { least, .. } => {
            lows.filter_map(|low| Some(low + falling.get(count_below(low, least))?)).min()
        }
    }
}

/// What the lists of sums may still take. Their length shows only as they are built.
struct Allowance {
    steps: f64,
    most_sums: f64,
    is_memory_short: bool,
}

impl Allowance {
    /// The distinct increasing sums up to `room`, with and without `weight`.
    fn add(&mut self, sums: &[u128], weight: u128, room: u128) -> Option<Vec<u128>> {
        let raised = &sums[..sums.partition_point(|sum| sum + weight <= room)];
        let length = sums.len() + raised.len();
        self.steps -= length as f64;
        self.is_memory_short = length as f64 > self.most_sums;
        if self.steps < 0.0 || self.is_memory_short {
            return None;
        }
        let mut merged = Vec::with_capacity(length);
        let (mut without, mut with) = (0, 0);
        while without < sums.len() && with < raised.len() {
            let (plain, heavier) = (sums[without], raised[with] + weight);
            merged.push(plain.min(heavier));
            without += usize::from(plain <= heavier);
            with += usize::from(heavier <= plain);
        }
        merged.extend(&sums[without..]);
        merged.extend(raised[with..].iter().map(|sum| sum + weight));
        Some(merged)
    }
}
