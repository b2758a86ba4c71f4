//! The way into each variant, past the limits.

use thetalab_meter::Variants;

use crate::cost::Cost;
use crate::positive::{Positive, cancelling_subset};
use crate::{Answer, Error, Instance, Meter, Options, Variant};
use crate::{
    auto, balancing, bitset, brute_force, fft, meet_in_the_middle, row, schroeppel_shamir, table,
};

impl Variant {
    /// Finds a subset or shows that there is none. The same input always gives the same subset.
    ///
    /// # Errors
    /// If the work would pass the memory limit or take days; the check comes before the work.
    pub fn solve(
        self,
        instance: &Instance,
        options: &Options,
        meter: &mut impl Meter,
    ) -> Result<Answer, Error> {
        let items = instance.items();
        let (count, non_empty) = (instance.count(), instance.is_non_empty());
        let is_possible =
            count.is_none_or(|count| count <= items.len() && count >= non_empty as usize);
        let Some(target) = instance.target().filter(|_| is_possible) else {
            return Ok(Answer::new(None, Answer::BOUNDS));
        };
        let must_cancel = non_empty && target == 0 && count.is_none();
        match (self, count) {
            (Self::Auto, Some(count)) => {
                auto::solve_counted(items, target, count, f64::INFINITY, options, meter)
            }
            (Self::Auto, None) if must_cancel => auto::cancel(items, options, meter),
            (Self::Auto, None) => auto::solve(items, target, options, meter),
            (_, Some(count)) => {
                self.run(Positive::with_count(items, target, count)?, options, meter)
            }
            (_, None) if must_cancel => cancelling_subset(items, |items, target| {
                self.run(Positive::new(items, target), options, meter)
            }),
            (_, None) => self.run(Positive::new(items, target), options, meter),
        }
    }

    fn run(
        self,
        positive: Option<Positive>,
        options: &Options,
        meter: &mut impl Meter,
    ) -> Result<Answer, Error> {
        let Some(positive) = positive else { return Ok(Answer::new(None, Answer::BOUNDS)) };
        let (weights, target) = (&positive.weights[..], positive.target);
        if let Some(cost) = self.cost(weights, target).filter(|cost| !cost.is_feasible(options)) {
            return Err(cost.refusal(
                self,
                Some(Self::cheapest(weights, target, options)),
                options,
            ));
        }
        let picked = match self {
            Self::BruteForce => brute_force::find(weights, target, meter),
            Self::Table => table::find(weights, target as usize, meter),
            Self::Row => row::find(weights, target as usize, meter),
            Self::Bitset => bitset::find(weights, target as usize, options.instruction_set, meter),
            Self::MeetInTheMiddle => meet_in_the_middle::find(weights, target, meter),
            Self::SchroeppelShamir => schroeppel_shamir::find(weights, target, meter),
            Self::Fft => fft::find(weights, target as usize, meter),
            Self::Balancing => balancing::find(weights, target, meter),
            Self::Auto => unreachable!("auto makes its own reductions"),
        };
        Ok(Answer::new(picked.map(|picked| positive.lift(picked)), self.name()))
    }

    /// `None` for `auto`, whose cost shows only as it goes.
    fn cost(self, weights: &[u128], target: u128) -> Option<Cost> {
        Some(match self {
            Self::BruteForce => brute_force::cost(weights),
            Self::Table => table::cost(weights, target),
            Self::Row => row::cost(weights, target),
            Self::Bitset => bitset::cost(weights.len(), target),
            Self::MeetInTheMiddle => meet_in_the_middle::cost(weights),
            Self::SchroeppelShamir => schroeppel_shamir::cost(weights),
            Self::Fft => fft::cost(weights, target),
            Self::Balancing => balancing::cost(weights),
            Self::Auto => return None,
        })
    }

    /// The quickest named variant that is sure to finish, or else `auto`.
    fn cheapest(weights: &[u128], target: u128, options: &Options) -> Self {
        let costs = Self::ALL.iter().filter_map(|&it| Some((it, it.cost(weights, target)?)));
        let feasible = costs.filter(|(_, cost)| cost.is_feasible(options));
        feasible.min_by(|a, b| a.1.steps.total_cmp(&b.1.steps)).map_or(Self::Auto, |(it, _)| it)
    }
}
