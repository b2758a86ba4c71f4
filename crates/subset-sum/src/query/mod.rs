//! Questions beyond yes and no: the closest sum, the fewest items, and every solution.
//!
//! Each comes down to exact questions, which the variant answers.

mod all;
mod ceiling;
mod closest;
mod fewest;

use std::num::NonZeroUsize;

use crate::{Answer, Counter, Error, Instance, Meter, Options, Variant, auto};

/// Steps for each item to set up one exact question, which its ticks leave out.
const SETUP_STEPS_PER_ITEM: f64 = 100.0;

/// Which subsets are wanted. The default is any one that makes the target.
///
/// The choices combine in this order: the closest sum, then the fewest items, then all such subsets.
///
/// ```
/// use std::num::NonZeroUsize;
/// use thetalab_subset_sum::{Instance, NoMeter, Options, Query, Variant};
///
/// let payment = Instance::new([40, 10, 30, 20, 50], 61)?;
/// let query = Query::default().closest().fewest().all(NonZeroUsize::MAX);
/// let found = Variant::Auto.query(&payment, query, &Options::default(), &mut NoMeter)?;
/// assert_eq!(found.subsets, [[0, 3], [1, 4]]);
/// assert_eq!(found.more, Some(false));
/// # Ok::<(), thetalab_subset_sum::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Query {
    closest: bool,
    fewest: bool,
    limit: Option<NonZeroUsize>,
}

impl Query {
    /// Accepts the sums nearest to the target, on either side. For a partition, the fairest split.
    #[must_use]
    pub fn closest(self) -> Self {
        Self { closest: true, ..self }
    }

    /// Asks for as few items as possible. It changes nothing if the instance fixes their number.
    #[must_use]
    pub fn fewest(self) -> Self {
        Self { fewest: true, ..self }
    }

    /// Lists up to `limit` subsets. Each split of an [`Instance::partition`] is listed once.
    #[must_use]
    pub fn all(self, limit: NonZeroUsize) -> Self {
        Self { limit: Some(limit), ..self }
    }
}

/// The subsets that answer a [`Query`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solutions {
    /// Each subset's increasing positions, the shorter subsets first. Empty if none will do.
    pub subsets: Vec<Vec<usize>>,
    /// Whether there are more than these. `None` without [`Query::all`].
    pub more: Option<bool>,
    /// What found the first subset, or showed that there is none, as in [`Answer::method`].
    pub method: &'static str,
}

impl Variant {
    /// Finds the subsets that `query` asks for. "Closest", "fewest" and "no more" are all proved.
    ///
    /// # Errors
    /// As [`Variant::solve`], if a proof is out of reach. No guess is returned in its place.
    pub fn query(
        self,
        instance: &Instance,
        query: Query,
        options: &Options,
        meter: &mut impl Meter,
    ) -> Result<Solutions, Error> {
        if query == Query::default() {
            // Nothing changes method here, so nothing needs to be counted.
            let Answer { indices, method } = self.solve(instance, options, meter)?;
            return Ok(Solutions { subsets: Vec::from_iter(indices), more: None, method });
        }
        let mut solver = Solver { variant: self, options, counter: Counter::default(), setup: 0.0 };
        let solutions = solver.query(instance, query);
        meter.add(solver.counter.ticks());
        solutions
    }
}

/// Answers exact questions, and keeps track of the work, by which the searches change method.
struct Solver<'a> {
    variant: Variant,
    options: &'a Options,
    counter: Counter,
    setup: f64,
}

impl Solver<'_> {
    fn solve(&mut self, instance: &Instance) -> Result<Answer, Error> {
        self.set_up(instance.items());
        self.variant.solve(instance, self.options, &mut self.counter)
    }

    /// Asks `auto` for `count` items, at least one, by no method that takes over `steps`.
    fn solve_within(&mut self, goal: &Instance, count: usize, steps: f64) -> Result<Answer, Error> {
        let (items, target) = (goal.items(), goal.twice_target() / 2);
        self.set_up(items);
        auto::solve_counted(items, target, count, steps, self.options, &mut self.counter)
    }

    fn set_up(&mut self, items: &[i128]) {
        self.setup += SETUP_STEPS_PER_ITEM * (items.len() + 1) as f64;
    }

    fn steps(&self) -> f64 {
        self.counter.ticks() as f64 + self.setup
    }

    fn query(&mut self, instance: &Instance, query: Query) -> Result<Solutions, Error> {
        let Answer { indices, mut method } =
            if query.closest { closest::find(instance, self)? } else { self.solve(instance)? };
        let Some(first) = indices else {
            return Ok(Solutions { subsets: Vec::new(), more: query.limit.map(|_| false), method });
        };

        // One exact instance for each sum that will do, with a subset that solves it.
        let sum = instance.sum(&first);
        let mut goals = vec![(instance.with_target(sum), first)];
        let opposite = instance.twice_target() - sum;
        if opposite != sum && (query.fewest || query.limit.is_some()) {
            let goal = instance.with_target(opposite);
            goals.extend(self.solve(&goal)?.indices.map(|subset| (goal, subset)));
        }
        if query.fewest && instance.count().is_none() {
            (goals, method) = fewest::find(goals, method, self)?;
        }

        let Some(limit) = query.limit else {
            return Ok(Solutions { subsets: vec![goals.swap_remove(0).1], more: None, method });
        };
        let (mut subsets, more) = all::list(goals, limit.get(), self)?;
        subsets.sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        Ok(Solutions { subsets, more: Some(more), method })
    }
}

/// An instance with an exact target, and a subset that solves it.
type Solved = (Instance, Vec<usize>);
