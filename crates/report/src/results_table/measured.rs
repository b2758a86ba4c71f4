//! One variant's values, as the cells of a table.

use thetalab_results::{Series, Unit};

use crate::figures::Figures;
use crate::units::tabulated;

/// A value of a series in one size or in two.
#[derive(Clone, Copy)]
pub(crate) struct Cost {
    /// The second is 0 where there is only one.
    pub sizes: [f64; 2],
    pub value: f64,
}

/// The values of the runs that finished.
pub(crate) fn costs(series: &Series) -> Vec<Cost> {
    match &series.two_sizes {
        Some(grid) => {
            grid.costs().into_iter().map(|(sizes, value)| Cost { sizes, value }).collect()
        }
        None => series.points.iter().map(|it| Cost { sizes: [it.x, 0.0], value: it.y }).collect(),
    }
}

/// The sizes that any of the costs is at, in rising order.
pub(crate) fn distinct_sizes<'a>(costs: impl Iterator<Item = &'a Cost>) -> Vec<[f64; 2]> {
    let mut sizes = Vec::from_iter(costs.map(|cost| cost.sizes));
    sizes.sort_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
    sizes.dedup();
    sizes
}

pub(crate) fn value_at(costs: &[Cost], sizes: [f64; 2]) -> Option<f64> {
    costs.iter().find(|cost| cost.sizes == sizes).map(|cost| cost.value)
}

/// One variant's values at the sizes that are shown.
pub(super) struct Measured<'a> {
    pub series: &'a Series,
    finished: Vec<Cost>,
    pub stopped: Vec<Cost>,
}

impl<'a> Measured<'a> {
    pub fn new(series: &'a Series, figures: &Figures) -> Self {
        // In two sizes a lower bound does not say which second size it is of.
        let stopped = series.lower_bounds.iter().filter(|_| series.two_sizes.is_none());
        let stopped = stopped.map(|&(size, value)| Cost { sizes: [size, 0.0], value }).collect();
        let [finished, stopped] = [costs(series), stopped].map(|mut all| {
            all.retain(|cost| figures.shows(cost.sizes[0]) && cost.value.is_finite());
            all
        });
        Self { series, finished, stopped }
    }

    pub fn has_values(&self) -> bool {
        self.all().next().is_some()
    }

    pub fn all(&self) -> impl Iterator<Item = &Cost> {
        self.finished.iter().chain(&self.stopped)
    }

    pub fn cell(&self, sizes: [f64; 2]) -> Option<String> {
        let written = |costs| Some(tabulated(value_at(costs, sizes)?, self.series.quantity.unit));
        written(&self.finished).or_else(|| Some(format!("> {}", written(&self.stopped)?)))
    }

    pub fn ratio_cell(&self, baseline: &Self, sizes: [f64; 2]) -> Option<String> {
        let ratio = value_at(&baseline.finished, sizes)? / value_at(&self.finished, sizes)?;
        (ratio.is_finite() && ratio > 0.0).then(|| tabulated(ratio, Unit::Ratio))
    }
}
