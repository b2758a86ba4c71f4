//! The size at which variants are compared, and what each costs there.

use super::FamilyResult;
use crate::series::Series;

/// A size that all were run at is preferred to a larger one that needs estimates, up to this factor.
const WORTH_GIVING_UP: f64 = 4.0;

/// The size of an input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sizes {
    /// The size.
    pub first: f64,
    /// The second size, if the experiment has two.
    pub second: Option<f64>,
}

/// The value of a series at one place.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    /// The place.
    pub sizes: Sizes,
    /// In the unit of the series.
    pub value: f64,
    /// Whether it was read off the line between the measured sizes on either side.
    pub is_interpolated: bool,
}

impl Sizes {
    /// One number for how large the input is.
    fn extent(self) -> f64 {
        self.first * self.second.unwrap_or(1.0)
    }
}

/// The largest sizes that all have reached. One that failed or shows no growth does not hold the
/// others back, unless all do.
pub(super) fn common_sizes<'a>(
    families: impl Iterator<Item = &'a FamilyResult<'a>> + Clone,
) -> Option<Sizes> {
    let measured = |is_wanted: fn(&FamilyResult, &Series) -> bool| {
        let series = families.clone().filter_map(|it| it.series.filter(|own| is_wanted(it, own)));
        Vec::from_iter(series.map(Cost::all).filter(|costs| !costs.is_empty()))
    };
    let mut all =
        measured(|family, series| family.failure.is_none() && series.fit.flaw().is_none());
    if all.is_empty() {
        all = measured(|_, _| true);
    }
    let tops = all.iter().filter_map(|costs| Some(costs.last()?.sizes));
    let reached = tops.min_by(|a, b| a.extent().total_cmp(&b.extent()))?;
    let is_shared = |sizes: &Sizes| all.iter().all(|own| own.iter().any(|it| it.sizes == *sizes));
    let shared = all[0].iter().map(|cost| cost.sizes).rfind(is_shared);
    // Nothing is estimated between pairs of sizes.
    let is_near = |it: &Sizes| it.second.is_some() || WORTH_GIVING_UP * it.first >= reached.first;
    Some(shared.filter(is_near).unwrap_or(reached))
}

impl Cost {
    /// The cost at `wanted`. If that is not within the series, the measured one nearest to it; if
    /// nothing is wanted, the last.
    pub(super) fn near(series: &Series, wanted: Option<Sizes>) -> Option<Self> {
        let all = Self::all(series);
        let Some(sizes) = wanted else { return all.last().copied() };
        let next = all.partition_point(|cost| cost.sizes.extent() < sizes.extent());
        if let Some(&measured) = all.iter().find(|cost| cost.sizes == sizes) {
            return Some(measured);
        }
        match (all[..next].last(), all.get(next)) {
            (Some(below), Some(above)) if series.two_sizes.is_none() && below.value > 0.0 => {
                // A straight line on log-log axes, which is exact for any power of the size.
                let (from, to) = (below.sizes.first, above.sizes.first);
                let along = (sizes.first / from).log(to / from);
                let value = below.value * (above.value / below.value).powf(along);
                Some(Self { sizes, value, is_interpolated: true })
            }
            (below, above) => below.or(above).copied(),
        }
    }

    /// What was measured, from the smallest input to the largest.
    fn all(series: &Series) -> Vec<Self> {
        let cost = |first, second, value| Self {
            sizes: Sizes { first, second },
            value,
            is_interpolated: false,
        };
        let mut all = match &series.two_sizes {
            Some(grid) => Vec::from_iter(
                grid.costs().into_iter().map(|([n, m], value)| cost(n, Some(m), value)),
            ),
            None => series.points.iter().map(|point| cost(point.x, None, point.y)).collect(),
        };
        all.sort_by(|a, b| a.sizes.extent().total_cmp(&b.sizes.extent()));
        all
    }
}
