//! Reduces every question to one about positive weights.

use crate::instance::MAX_TOTAL;
use crate::{Answer, Error};

/// Positive weights and a target from 0 to their total.
///
/// It starts from a subset of the original items. Picking a weight *toggles* its item, so a
/// negative item, which starts inside, weighs what leaving it out would add.
#[derive(Clone, Debug)]
pub(crate) struct Positive {
    pub weights: Vec<u128>,
    pub target: u128,
    /// For each weight, its item.
    origins: Vec<usize>,
    /// For each item, whether it is in the starting subset.
    inside: Vec<bool>,
}

impl Positive {
    /// `None` if the target is out of the items' range.
    pub(crate) fn new(items: &[i128], target: i128) -> Option<Self> {
        let mut positive = Self {
            weights: items.iter().map(|&item| item as u128).collect(),
            target: 0,
            origins: (0..items.len()).collect(),
            inside: vec![false; items.len()],
        };
        let mut lowest = 0;
        // Most lists are positive already, and on a dense one each pass is a twentieth of the time.
        if items.iter().any(|&item| item <= 0) {
            lowest = items.iter().map(|&item| item.min(0)).sum();
            positive.origins.retain(|&index| items[index] != 0);
            positive.weights =
                positive.origins.iter().map(|&it| items[it].unsigned_abs()).collect();
            positive.inside = items.iter().map(|&item| item < 0).collect();
        }
        positive.target = u128::try_from(target - lowest).ok()?;
        (positive.target <= positive.total()).then_some(positive)
    }

    /// Weights of which only sets of `count` can make the target: each is raised by a step so
    /// large that one more overshoots, and one fewer falls short. `None` if none can.
    pub(crate) fn with_count(
        items: &[i128],
        target: i128,
        count: usize,
    ) -> Result<Option<Self>, Error> {
        let Some(mut positive) = Self::above_least(items, target, count)? else { return Ok(None) };
        let mut sorted = positive.weights.clone();
        sorted.sort_unstable();
        let one_fewer: u128 = sorted.iter().rev().take(count.saturating_sub(1)).sum();
        let step = 1 + positive.target.max(one_fewer.saturating_sub(positive.target));
        if step.saturating_mul(items.len() as u128) >= MAX_TOTAL {
            return Err(Error::Overflow);
        }
        positive.weights.iter_mut().for_each(|weight| *weight += step);
        positive.target += step * count as u128;
        Ok(Some(positive))
    }

    /// The items shifted so that the least weighs 1, with the target that `count` of them must
    /// then make. `None` if that is out of range.
    pub(crate) fn above_least(
        items: &[i128],
        target: i128,
        count: usize,
    ) -> Result<Option<Self>, Error> {
        let shift = 1 - items.iter().min().unwrap_or(&1);
        let weights: Vec<u128> = items.iter().map(|item| (item + shift) as u128).collect();
        let total = weights.iter().fold(0u128, |total, &weight| total.saturating_add(weight));
        if total >= MAX_TOTAL {
            return Err(Error::Overflow);
        }
        let target = shift.checked_mul(count as i128).and_then(|raise| raise.checked_add(target));
        let target = target.and_then(|target| u128::try_from(target).ok());
        Ok(target.filter(|&target| target <= total && count <= items.len()).map(|target| Self {
            weights,
            target,
            origins: (0..items.len()).collect(),
            inside: vec![false; items.len()],
        }))
    }

    pub(crate) fn total(&self) -> u128 {
        self.weights.iter().sum()
    }

    /// The original items that result from picking the weights at these positions.
    pub(crate) fn lift(&self, picked: Vec<usize>) -> Vec<usize> {
        let mut inside = self.inside.clone();
        picked.into_iter().for_each(|position| inside[self.origins[position]] ^= true);
        positions(&inside)
    }

    /// Leaves out the weights that pass the target on their own.
    pub(crate) fn drop_too_heavy(&mut self) {
        let mut fits = self.weights.iter().map(|&weight| weight <= self.target);
        self.origins.retain(|_| fits.next() == Some(true));
        self.weights.retain(|&weight| weight <= self.target);
    }

    /// Puts the weights in increasing order.
    pub(crate) fn sort(&mut self) {
        let mut pairs: Vec<_> = self.weights.iter().copied().zip(self.origins.drain(..)).collect();
        pairs.sort_unstable();
        (self.weights, self.origins) = pairs.into_iter().unzip();
    }

    /// Decides the last weight for good.
    pub(crate) fn settle_last(&mut self, picked: bool) {
        if let (Some(weight), Some(origin), true) = (self.weights.pop(), self.origins.pop(), picked)
        {
            self.target -= weight;
            self.inside[origin] ^= true;
        }
    }

    /// Decides the first `settled` weights for good, all alike.
    pub(crate) fn settle_first(&mut self, settled: usize, picked: bool) {
        for (weight, origin) in self.weights.drain(..settled).zip(self.origins.drain(..settled)) {
            if picked {
                self.target -= weight;
                self.inside[origin] ^= true;
            }
        }
    }

    /// Asks which weights to leave out instead.
    pub(crate) fn complement(&mut self) {
        self.target = self.total() - self.target;
        self.origins.iter().for_each(|&origin| self.inside[origin] ^= true);
    }
}

/// Where the flags are set. It has no branch, since those of a subset cannot be predicted.
pub(crate) fn positions(flags: &[bool]) -> Vec<usize> {
    let mut positions = vec![0; flags.iter().filter(|&&is_set| is_set).count() + 1];
    let mut found = 0;
    for (position, &is_set) in flags.iter().enumerate() {
        positions[found] = position;
        found += usize::from(is_set);
    }
    positions.truncate(found);
    positions
}

/// A non-empty subset that adds up to zero, from a solver that would return the empty one.
///
/// Unless an item is zero, such a subset has items of both signs. So try each item of the scarcer
/// sign as the first of its sign, and ask `solve` to cancel it.
pub(crate) fn cancelling_subset(
    items: &[i128],
    mut solve: impl FnMut(&[i128], i128) -> Result<Answer, Error>,
) -> Result<Answer, Error> {
    if let Some(zero) = items.iter().position(|&item| item == 0) {
        return Ok(Answer::new(Some(vec![zero]), Answer::BOUNDS));
    }
    let scarcer = if items.iter().map(|item| item.signum()).sum::<i128>() > 0 { -1 } else { 1 };
    let mut others = items.to_vec();
    let mut answer = Answer::new(None, Answer::BOUNDS);
    for first in (0..items.len()).filter(|&index| items[index].signum() == scarcer) {
        others[first] = 0;
        answer = solve(&others, -items[first])?;
        if let Some(mut indices) = answer.indices {
            indices.push(first);
            return Ok(Answer::new(Some(indices), answer.method));
        }
    }
    Ok(answer)
}
