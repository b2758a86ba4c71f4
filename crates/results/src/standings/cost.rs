//! The size at which variants are compared, and what each costs there.

use super::FamilyResult;
use crate::series::Series;

/// A size that all were run at is preferred to a larger one that needs estimates, up to this factor.
const WORTH_GIVING_UP: f64 = 4.0;
/// A series stopped short if its last point is below another's by these factors in size and in cost.
const FAR_SMALLER: f64 = 16.0;
const FAR_CHEAPER: f64 = 1000.0;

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

/// The largest sizes that all have reached. One that failed, shows no growth or stopped short does
/// not hold the others back, unless all do.
pub(super) fn common_sizes<'a>(
    families: impl Iterator<Item = &'a FamilyResult<'a>> + Clone,
) -> Option<Sizes> {
    let sound = families.clone().filter(|it| it.failure.is_none()).filter_map(|it| it.series);
    let sound = Vec::from_iter(sound.filter(|series| series.fit.flaw().is_none()));
    let telling = sound.iter().filter(|own| !sound.iter().any(|other| stopped_short(own, other)));
    let mut all = Vec::from_iter(telling.map(|series| Cost::all(series)));
    if all.is_empty() {
        all.extend(families.filter_map(|it| it.series).map(Cost::all));
    }
    all.retain(|costs| !costs.is_empty());
    let tops = all.iter().filter_map(|costs| Some(costs.last()?.sizes));
    let reached = tops.min_by(|a, b| a.extent().total_cmp(&b.extent()))?;
    let is_shared = |sizes: &Sizes| all.iter().all(|own| own.iter().any(|it| it.sizes == *sizes));
    let shared = all[0].iter().map(|cost| cost.sizes).rfind(is_shared);
    // Nothing is estimated between pairs of sizes.
    let is_near = |it: &Sizes| it.second.is_some() || WORTH_GIVING_UP * it.first >= reached.first;
    Some(shared.filter(is_near).unwrap_or(reached))
}

/// Whether a series ended early for some other reason than its cost, as a busy machine may make it.
fn stopped_short(series: &Series, other: &Series) -> bool {
    let Some((top, others)) = series.points.last().zip(other.points.last()) else { return false };
    series.quantity.metric == other.quantity.metric
        && FAR_SMALLER * top.x < others.x
        && FAR_CHEAPER * top.y < others.y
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
