//! The methods that always settle the question, and the choice among them.

use std::borrow::Cow;
use std::ops::Range;

use thetalab_meter::Variants;

use super::branching;
use super::few::{self, Sorted};
use super::join::{self, Layout};
use super::reduce::{Bundles, Reduced, runs};
use super::search::Search;
use super::swaps::{self, Swaps};
use crate::cost::Cost;
use crate::positive::Positive;
use crate::{Error, Meter, Options, Variant, balancing, bitset};

#[derive(Clone, Copy, Debug)]
enum Method {
    Bitset,
    Balancing,
    Branching { light: usize },
    Join,
    Few,
    Swaps,
}

/// An exact method and its cost.
pub(super) struct Plan {
    method: Method,
    pub cost: Cost,
}

impl Plan {
    /// The quickest method that fits in memory, or else the one that needs the least.
    pub(crate) fn cheapest(reduced: &Reduced, options: &Options) -> Result<Self, Error> {
        let rank = |plan: &Self| match plan.cost.fits(options) {
            true => (false, plan.cost.steps),
            false => (true, plan.cost.bytes),
        };
        let order = |a: &Self, b: &Self| rank(a).partial_cmp(&rank(b)).expect("no cost is NaN");
        Ok(Self::all(reduced, options)?.into_iter().min_by(order).expect("bitset is always there"))
    }

    fn all(reduced: &Reduced, options: &Options) -> Result<Vec<Self>, Error> {
        let Positive { weights, target, .. } = &*uncounted(reduced)?;
        let bundles = Bundles::new(weights).weights;
        let sizes: Vec<usize> = runs(weights).map(|run| run.len() + 1).collect();
        let most = reduced.counts[reduced.counts.len() - 1];
        let few = few::cost(weights.len(), most);
        let plans = [
            (Method::Bitset, bitset::cost(bundles.len(), *target)),
            (Method::Balancing, balancing::cost(weights)),
            (Method::Join, Layout::new(&sizes, options).cost),
            (Method::Few, Cost { steps: few.steps * reduced.counts.len() as f64, ..few }),
        ];
        let branching = branching::plan(&bundles, *target, options);
        let branching = branching.map(|(light, cost)| (Method::Branching { light }, cost));
        let swaps = swaps_of(reduced).map(|swaps| (Method::Swaps, swaps.cost()));
        Ok(plans
            .into_iter()
            .chain(branching)
            .chain(swaps)
            .map(|(method, cost)| Self { method, cost })
            .collect())
    }

    pub(crate) fn name(&self) -> &'static str {
        match self.method {
            Method::Bitset => Variant::Bitset.name(),
            Method::Balancing => Variant::Balancing.name(),
            Method::Branching { .. } => branching::NAME,
            Method::Join => join::NAME,
            Method::Few => few::NAME,
            Method::Swaps => swaps::NAME,
        }
    }

    /// Positions among the reduced weights.
    pub(crate) fn run<M: Meter>(
        &self,
        reduced: &Reduced,
        search: &mut Search<M>,
    ) -> Option<Vec<usize>> {
        let positive = uncounted(reduced).expect("it was made once to be priced");
        let (weights, target) = (&positive.weights, positive.target);
        let bundles = Bundles::new(weights);
        match self.method {
            Method::Bitset => {
                let instruction_set = search.options.instruction_set;
                bitset::find(&bundles.weights, target as usize, instruction_set, search.meter)
                    .map(|picked| bundles.untie(picked))
            }
            Method::Balancing => balancing::find(weights, target, search.meter),
            Method::Branching { light } => branching::find(&bundles.weights, target, light, search)
                .map(|picked| bundles.untie(picked)),
            Method::Join => {
                let multiples = |run: Range<usize>| {
                    (0..=run.len() as u128).map(|taken| taken * weights[run.start]).collect()
                };
                let groups: Vec<Vec<u128>> = runs(weights).map(multiples).collect();
                let taken = join::find(&groups, target, search)?;
                Some(runs(weights).zip(taken).flat_map(|(run, taken)| run.take(taken)).collect())
            }
            Method::Swaps => swaps_of(reduced)?.find(search.meter),
            Method::Few => {
                let Positive { weights, target, .. } = &reduced.positive;
                let sorted = Sorted::new(weights.iter().map(|&weight| weight as i128));
                reduced
                    .counts
                    .iter()
                    .find_map(|&count| sorted.find(count, *target as i128, search.meter))
            }
        }
    }
}

/// `None` unless the count is known.
fn swaps_of(reduced: &Reduced) -> Option<Swaps> {
    let &[count] = &reduced.counts[..] else { return None };
    Swaps::new(&reduced.positive.weights, reduced.positive.target, count)
}

/// The same weights in the same order, raised if need be so that the count takes care of itself.
fn uncounted(reduced: &Reduced) -> Result<Cow<'_, Positive>, Error> {
    let positive = &reduced.positive;
    if !reduced.is_counted {
        return Ok(Cow::Borrowed(positive));
    }
    let items: Vec<i128> = positive.weights.iter().map(|&weight| weight as i128).collect();
    let raised = Positive::with_count(&items, positive.target as i128, reduced.counts[0])?;
    Ok(Cow::Owned(raised.expect("the count is a possible one")))
}

#[cfg(test)]
mod tests {
    use thetalab_meter::internal::InstructionSet;

    use super::*;
    use crate::NoMeter;

    /// Small instances would never reach most methods through `auto`.
    #[test]
    fn every_method_agrees_with_a_list_of_all_subsets() {
        let mut rng = fastrand::Rng::with_seed(1);
        let sets: Vec<_> = InstructionSet::available().collect();
        let mut answers = [0; 2];
        for case in 0..3000 {
            let largest = [6, 60, 600, 1 << 70][case % 4];
            let items: Vec<i128> = (0..rng.usize(2..12)).map(|_| rng.i128(1..largest)).collect();
            let planted = rng.choose_multiple(&items, items.len() / 2);
            let target = planted.iter().copied().sum::<i128>() + rng.i128(0..2);
            let count = rng.bool().then_some(planted.len());
            let solves = |subset: &[usize]| {
                subset.iter().map(|&it| items[it]).sum::<i128>() == target
                    && count.is_none_or(|count| count == subset.len())
            };
            let subset =
                |mask: usize| Vec::from_iter((0..items.len()).filter(|it| mask >> it & 1 == 1));
            let exists = (0..1 << items.len()).any(|mask| solves(&subset(mask)));

            let reduced = match count {
                Some(count) => Positive::above_least(&items, target, count)
                    .unwrap()
                    .and_then(|it| Reduced::with_count(it, count)),
                None => Positive::new(&items, target).and_then(Reduced::new),
            };
            let Some(reduced) = reduced else {
                assert!(!exists);
                continue;
            };
            if reduced.positive.target == 0 {
                assert!(solves(&reduced.positive.lift(Vec::new())));
                continue;
            }
            let options =
                Options { instruction_set: sets[case / 4 % sets.len()], memory_limit: 1 << 24 };
            for plan in
                Plan::all(&reduced, &options).unwrap().iter().filter(|it| it.cost.fits(&options))
            {
                let picked = plan.run(&reduced, &mut Search::new(&options, &mut NoMeter));
                let found = picked.map(|picked| solves(&reduced.positive.lift(picked)));
                assert_eq!(
                    found,
                    exists.then_some(true),
                    "{:?} {items:?} {target} {count:?}",
                    plan.method
                );
            }
            answers[usize::from(exists)] += 1;
        }
        assert!(answers.iter().all(|&cases| cases > 200), "{answers:?}");
    }
}
