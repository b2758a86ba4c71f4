//! Time, operations and space against size, with all variants together.

use thetalab_growth::Judgement;
use thetalab_results::internal::{Quantity, Source, TestResult};
use thetalab_results::{Axis, Experiment, Metric, Series, Unit, Verdict};

use super::curve::Curve;
use super::points::spans_less_than;
use super::title::title;
use super::writer::{Writer, paragraph};
use crate::blocks::Block;
use crate::plot::{Guide, Plot, Trace};
use crate::text::Text;
use crate::units::human;

/// Curves that each stay within this factor are told in a sentence instead of a plot.
const FLAT: f64 = 1.25;

/// Space below this many bytes is a few stack frames, whose differences mean nothing.
const SLIGHT_SPACE: f64 = 2048.0;

impl<'a> Writer<'a, '_> {
    pub(super) fn costs(&mut self, experiment: &'a Experiment) -> Vec<Block<'a>> {
        let (mut blocks, mut remarks) = (Vec::new(), Vec::new());
        let claimed = Vec::from_iter(self.tests(experiment).map(|it| &it.shown().quantity.metric));
        let mut all = Vec::from_iter(self.series(experiment));
        all.retain(|series| !series.points.is_empty() || !series.lower_bounds.is_empty());
        let mut groups = Vec::from_iter(all.chunk_by(|a, b| a.quantity == b.quantity));
        let first = experiment
            .variants
            .iter()
            .find_map(|it| self.result.main_series(&experiment.id, &it.name));
        let main = claimed.first().copied().or(first.map(|it| &it.quantity.metric));
        groups.sort_by_key(|group| Some(&group[0].quantity.metric) != main);
        for of_metric in groups {
            let quantity @ Quantity { metric, .. } = &of_metric[0].quantity;
            let curves: Vec<_> = of_metric.iter().map(|it| self.curve(experiment, it)).collect();
            let is_main = Some(metric) == main;
            let is_needed = is_main || claimed.contains(&metric);
            let compares =
                *metric == Metric::Seconds && curves.len() > 1 && experiment.family.is_empty();
            match flatness(&curves, quantity) {
                _ if self.is_brief(experiment) && !is_needed && !compares => {}
                Some(remark) if !is_needed => remarks.push(remark),
                _ => blocks.extend(self.cost_plots(experiment, quantity, &curves, is_main)),
            }
        }
        if blocks.is_empty() {
            remarks.push("There are too few measurements here for a plot.".to_owned());
        }
        blocks.extend(paragraph(Text::plain(remarks.join(" "))));
        blocks
    }

    fn tests(&self, experiment: &Experiment) -> impl Iterator<Item = &'a TestResult> {
        self.result.tests().filter(|it| it.test.experiment == experiment.id)
    }

    /// The tests that speak of a variant's metric, each with its judgement of that metric.
    fn judged(
        &self,
        experiment: &Experiment,
        variant: &str,
        metric: &Metric,
    ) -> impl Iterator<Item = (&'a TestResult, &'a Judgement)> {
        let own = self.tests(experiment).filter(move |it| it.test.variant == variant);
        own.filter_map(move |it| match metric {
            _ if it.test.metric == *metric => Some((it, &it.judgement)),
            Metric::Seconds if it.judgement.verdict != Verdict::Refuted || it.times.is_some() => {
                Some((it, it.clock.as_ref()?))
            }
            _ => None,
        })
    }

    fn curve(&self, experiment: &Experiment, series: &'a Series) -> Curve<'a> {
        let mut judged = self.judged(experiment, &series.variant, &series.quantity.metric);
        Curve::new(series, judged.find_map(|(_, judgement)| judgement.model.as_ref()))
    }

    /// The plot of what was measured and, for whole processes, one of the work without start-up.
    fn cost_plots(
        &mut self,
        experiment: &Experiment,
        quantity: &Quantity,
        curves: &[Curve],
        is_main: bool,
    ) -> Vec<Block<'a>> {
        let metric = &quantity.metric;
        let subject = match metric {
            Metric::Seconds if quantity.unit == Unit::Seconds => "time",
            Metric::Seconds => "values",
            Metric::Operations => "operations",
            Metric::Space => "space",
            Metric::Tally(name) => name,
        };
        let name = format!("{} {subject}", experiment.id);
        let chosen_label = self.figures.y_label.as_ref().filter(|_| is_main);
        let label = chosen_label.unwrap_or(&quantity.label);
        let mut views =
            vec![(name.clone(), label.clone(), curves, introduction(experiment, metric, curves))];

        let starting: Vec<&Curve> = curves.iter().filter(|curve| curve.start_up > 0.0).collect();
        let growing = curves.iter().filter(|curve| curve.start_up > 0.0 || !curve.is_level());
        let net: Vec<Curve> = growing.map(Curve::without_start_up).collect();
        if experiment.source != Source::Code && !self.is_brief(experiment) && !starting.is_empty() {
            let amount = |curve: &&Curve| {
                format!(
                    "{} for {}",
                    human(curve.start_up, quantity.unit),
                    self.figures.name(curve.variant)
                )
            };
            let amounts = match starting[..] {
                [only] if curves.len() == 1 => human(only.start_up, quantity.unit),
                _ => starting.iter().map(amount).collect::<Vec<_>>().join(", "),
            };
            let caption = format!(
                "The same with start-up subtracted ({amounts}), which is what a verdict judges. \
                 Sizes that are mostly start-up are left out."
            );
            let label = chosen_label.cloned().unwrap_or(format!("{label} less start-up"));
            views.push((format!("{name} net"), label, &net, caption));
        }

        let mut blocks = Vec::new();
        for (name, label, curves, caption) in views {
            let (x, y) = (self.line_axis(experiment, metric), Axis::log(label, quantity.unit));
            let what = if experiment.source == Source::Code { subject } else { &y.label };
            let shown = curves
                .iter()
                .filter(|it| it.points.iter().any(|point| self.figures.shows(point.x)));
            let shown = Vec::from_iter(shown.map(|curve| curve.variant));
            let mut plot = Plot::new(title(experiment, &shown, self.figures, what), x, y);
            curves.iter().for_each(|curve| self.add_curve(&mut plot, experiment, metric, curve));
            let fitted = plot.traces.iter().any(|trace| !trace.fit.is_empty());
            let lines = if fitted {
                " A line is a fitted formula, or joins the markers where none fits."
            } else {
                ""
            };
            blocks.extend(self.size_plot(&name, plot, Text::plain(caption + lines)));
        }
        blocks
    }

    /// The first confirmed claim on a curve is named beside it, and one that is not gets a thin line.
    fn add_curve(&self, plot: &mut Plot, experiment: &Experiment, metric: &Metric, curve: &Curve) {
        let (name, style) =
            (Text::plain(self.figures.name(curve.variant)), self.style(curve.variant));
        let mut trace = Trace::new(name.clone(), style, curve.points.clone());
        trace.lower_bounds.clone_from(&curve.lower_bounds);
        if self.figures.plain {
            return plot.traces.push(trace);
        }
        trace.fit = curve.fitted();
        for (test @ TestResult { claim, judgement, .. }, _) in
            self.judged(experiment, curve.variant, metric)
        {
            let named = name.clone() + Text::math(format!(": {}", test.stated()));
            match judgement.verdict {
                Verdict::Confirmed if trace.name == name => trace.name = named,
                Verdict::Confirmed => {}
                verdict => plot.guides.push(Guide {
                    name: named + Text::plain(format!(", {verdict}")),
                    pen: style.stray(),
                    points: curve.claimed(&claim.class),
                }),
            }
        }
        plot.traces.push(trace);
    }
}

/// A sentence that says all that a plot would, if there is one.
fn flatness(curves: &[Curve], quantity: &Quantity) -> Option<String> {
    let most =
        curves.iter().flat_map(|curve| &curve.points).map(|point| point.y).reduce(f64::max)?;
    let level = curves.iter().all(|curve| spans_less_than(FLAT, &curve.points));
    let flat = level || (quantity.metric == Metric::Space && most < SLIGHT_SPACE);
    let finished = curves.iter().all(|curve| curve.lower_bounds.is_empty());
    (flat && finished && quantity.metric != Metric::Seconds).then(|| {
        format!(
            "Not plotted: {}, never above {} and hardly changing with size.",
            quantity.label,
            human(most, quantity.unit)
        )
    })
}

fn introduction(experiment: &Experiment, metric: &Metric, curves: &[Curve]) -> String {
    let what = match experiment.source {
        Source::Table => "The imported values.".to_owned(),
        _ => experiment.quantity(metric).method,
    };
    let mut points = curves.iter().flat_map(|curve| &curve.points);
    match points.any(|point| point.spread.is_some_and(|(low, high)| low < high)) {
        true => format!("{what} Markers are medians; bars span the repeats."),
        false => what,
    }
}
