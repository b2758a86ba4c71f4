//! The figures of an experiment in two sizes that show all of its points.

use thetalab_growth::TwoSizeModel;
use thetalab_results::internal::{Source, TestResult};
use thetalab_results::{Axis, Experiment, Metric, Point, Series, Unit};

use super::title::title;
use super::writer::Writer;
use crate::blocks::Block;
use crate::plot::{Plot, SHORT, Style, Trace};
use crate::text::Text;
use crate::units::human;

/// More curves than this cannot be told apart.
const MOST_CURVES: usize = 8;

/// A cost under this many times the start-up is lost in its noise.
const CLEAR_OF_START_UP: f64 = 1.35;

impl<'a> Writer<'a, '_> {
    /// The size axis of a plot that has one curve a variant. In two sizes it names their line.
    pub(super) fn line_axis(&self, experiment: &Experiment, metric: &Metric) -> Axis {
        let mut axis = self.size_axis(experiment);
        if self.figures.x_label.is_none() {
            axis.label += &self.along(experiment, metric);
        }
        axis
    }

    /// Such as `, where m = n`, or nothing in one size.
    pub(super) fn along(&self, experiment: &Experiment, metric: &Metric) -> String {
        let series = self.series(experiment).filter(|it| it.quantity.metric == *metric);
        let mut lines = Vec::from_iter(series.filter_map(|it| Some(it.line.as_ref()?.to_string())));
        lines.sort();
        lines.dedup();
        if lines.is_empty() { String::new() } else { format!(", where {}", lines.join(" or ")) }
    }

    /// A plot for each variant, with a curve for each value of the second size.
    pub(super) fn grids(&mut self, experiment: &Experiment) -> Vec<Block<'a>> {
        let main = |name: &str| self.result.main_series(&experiment.id, name);
        let all = Vec::from_iter(experiment.variants.iter().filter_map(|it| main(&it.name)));
        all.into_iter().filter_map(|series| self.grid(experiment, series)).collect()
    }

    fn grid(&mut self, experiment: &Experiment, series: &Series) -> Option<Block<'a>> {
        let (costs, second) =
            (series.two_sizes.as_ref()?.costs(), experiment.second_size.as_ref()?);
        let mut curves = by_second_size(costs.iter().map(|&([n, m], cost)| (m, (n, cost))));
        // Where the second size follows from the first, each of its values is a lone point.
        if curves.iter().any(|curve| curve.1.len() > 1) {
            curves.retain(|curve| curve.1.len() > 1);
        }
        let step = curves.len().div_ceil(MOST_CURVES).max(1);
        let y = Axis::log(&series.quantity.label, series.quantity.unit);
        let variant = self.figures.name(&series.variant);
        let what = if experiment.source == Source::Code { variant } else { &y.label };
        let title = title(experiment, &[&series.variant], self.figures, what);
        let mut plot = Plot::new(title, self.size_axis(experiment), y);
        plot.traces = self.traces(second.letter, curves.into_iter().step_by(step));
        let which = if step > 1 { "some values" } else { "each value" };
        let caption = format!("{variant}, with a curve for {which} of {}.", second.label);
        let name = format!("{} {} by {}", experiment.id, series.variant, second.letter);
        let own = self.variant_subject(experiment, &series.variant);
        let family = std::mem::replace(&mut self.subject, own);
        let figure = self.size_plot(&name, plot, Text::plain(caption));
        self.subject = family;
        figure
    }

    /// Measured over claimed at every point, against the claimed cost, if the test has two sizes.
    pub(super) fn grid_ratio_plot(&self, result: &TestResult) -> Option<Plot> {
        let (grid, whole) = (result.series.two_sizes.as_ref()?, result.two_sizes.as_ref()?);
        let fitted = whole.judgement.model.as_ref().filter(|model| !model.exact);
        let start_up = fitted.map_or(result.series.start_up, TwoSizeModel::constant);
        let mut ratios = Vec::new();
        for (sizes, cost) in grid.costs() {
            let claimed = whole.claim.at(sizes);
            if cost > CLEAR_OF_START_UP * start_up && claimed.is_normal() {
                ratios.push((sizes[1], (claimed, (cost - start_up) / claimed)));
            }
        }
        ratios.sort_by(|a, b| a.1.0.total_cmp(&b.1.0));
        let last = ratios.last().map_or(1.0, |&(_, (_, ratio))| ratio);
        ratios.iter_mut().for_each(|(_, (_, ratio))| *ratio /= last);

        let title = Text::plain(self.figures.name(&result.test.variant))
            + Text::math(format!(" against {}", whole.claim));
        let x = Axis::log("claimed cost", Unit::Count);
        let mut plot = Plot::new(title, x, Axis::log("measured ÷ claimed", Unit::Ratio));
        (plot.height, plot.y_holds) = (SHORT, vec![0.5, 2.0]);
        let curves = by_second_size(ratios.iter().copied());
        plot.traces = if curves.len() <= MOST_CURVES {
            self.traces(grid.letters()[1], curves.into_iter())
        } else {
            let points = ratios.into_iter().map(|(_, point)| point.into()).collect();
            vec![Trace::new(Text::plain("all points"), self.style(&result.test.variant), points)]
        };
        Some(plot)
    }

    fn traces(&self, letter: char, curves: impl Iterator<Item = (f64, Vec<Point>)>) -> Vec<Trace> {
        let trace = |(index, (second, points))| {
            let name = Text::plain(format!("{letter} = {}", human(second, Unit::Count)));
            Trace::new(name, Style::nth(index, self.figures.greyscale), points)
        };
        curves.enumerate().map(trace).collect()
    }
}

/// Gathers `(second size, point)` into curves, in rising order of that size.
fn by_second_size(points: impl Iterator<Item = (f64, (f64, f64))>) -> Vec<(f64, Vec<Point>)> {
    let mut points = Vec::from_iter(points);
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    let curve =
        |same: &[(f64, (f64, f64))]| (same[0].0, same.iter().map(|it| it.1.into()).collect());
    points.chunk_by(|a, b| a.0 == b.0).map(curve).collect()
}
