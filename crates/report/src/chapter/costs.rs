//! Time, operations and space against size, with all variants together.

use thetalab_growth::{Bound, Claim};
use thetalab_results::{
    Axis, Experiment, Metric, MetricKind, Point, Quantity, Series, Source, TestResult, Unit,
    Verdict,
};

use super::points::{growth, less_start_up, spans_less_than};
use super::writer::{Writer, paragraph, title};
use crate::blocks::Block;
use crate::plot::{Guide, Plot, Trace};
use crate::text::Text;
use crate::units::human;

/// Curves that each stay within this factor are told in a sentence instead of a plot.
const FLAT: f64 = 1.25;

/// Space below this many bytes is a few stack frames, whose differences mean nothing.
const SLIGHT_SPACE: f64 = 2048.0;

/// One variant's measurements of one metric.
struct Curve<'a> {
    variant: &'a str,
    points: Vec<Point>,
    lower_bounds: Vec<(f64, f64)>,
    start_up: f64,
}

impl<'a> Writer<'a, '_> {
    pub(super) fn costs(&mut self, experiment: &'a Experiment) -> Vec<Block<'a>> {
        let (mut blocks, mut remarks) = (Vec::new(), Vec::new());
        let claimed: Vec<_> = self.tests(experiment).map(|it| &it.test.metric).collect();
        let mut all = Vec::from_iter(self.series(experiment));
        all.retain(|series| !series.points.is_empty() || !series.lower_bounds.is_empty());
        for of_metric in all.chunk_by(|a, b| a.quantity == b.quantity) {
            let quantity = &of_metric[0].quantity;
            let curves: Vec<_> = of_metric.iter().copied().map(Curve::new).collect();
            let is_main = claimed.first().map_or(blocks.is_empty(), |&it| *it == quantity.metric);
            match flatness(&curves, quantity) {
                Some(remark) if !is_main && !claimed.contains(&&quantity.metric) => {
                    remarks.push(remark)
                }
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
        if experiment.source != Source::Code && !starting.is_empty() {
            let amount = |curve: &&Curve| {
                format!("{} for {}", human(curve.start_up, quantity.unit), curve.variant)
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
            let mut plot = Plot::new(title(experiment, subject), x, y);
            curves.iter().for_each(|curve| self.add_curve(&mut plot, experiment, metric, curve));
            let banded = plot.traces.iter().any(|trace| !trace.band.is_empty());
            let bands = if banded { " A pale band has the claimed slope." } else { "" };
            blocks.extend(self.plot(&name, plot, Text::plain(caption + bands)));
        }
        blocks
    }

    /// The first claim on a curve that is not refuted gets a band, and any other a thin line.
    fn add_curve(&self, plot: &mut Plot, experiment: &Experiment, metric: &Metric, curve: &Curve) {
        let (name, style) = (Text::plain(curve.variant), self.style(curve.variant));
        let mut trace = Trace::new(name.clone(), style, curve.points.clone());
        trace.lower_bounds.clone_from(&curve.lower_bounds);
        let mut drawn = Vec::new();
        for TestResult { test, claim, judgement, .. } in self.tests(experiment) {
            let refuted = judgement.verdict == Verdict::Refuted;
            let applies =
                test.metric == *metric || (test.clocked && *metric == Metric::Seconds && !refuted);
            if test.variant != curve.variant || !applies || drawn.contains(&claim.class) {
                continue;
            }
            drawn.push(claim.class);
            let (class, points) = (Text::math(claim.to_string()), curve.guide(claim, refuted));
            if refuted || !trace.band.is_empty() {
                let remark = Text::plain(if refuted { ", refuted" } else { "" });
                plot.guides.push(Guide {
                    name: name.clone() + Text::plain(": ") + class + remark,
                    pen: style.stray(),
                    points,
                });
            } else {
                (trace.name, trace.band) = (name.clone() + Text::plain(": ") + class, points);
            }
        }
        plot.traces.push(trace);
    }
}

impl<'a> Curve<'a> {
    fn new(Series { variant, points, lower_bounds, start_up, .. }: &'a Series) -> Self {
        let mut lower_bounds = lower_bounds.clone();
        lower_bounds.dedup_by_key(|bound| bound.0);
        Self { variant, points: points.clone(), lower_bounds, start_up: *start_up }
    }

    /// Whether it never doubles. A process like that is all start-up.
    fn is_level(&self) -> bool {
        spans_less_than(2.0, &self.points)
    }

    fn without_start_up(&self) -> Self {
        let lower_bounds = self.lower_bounds.iter().map(|&(x, y)| (x, y - self.start_up)).collect();
        let points = less_start_up(&self.points, self.start_up);
        Self { variant: self.variant, points, lower_bounds, start_up: 0.0 }
    }

    /// The claimed growth, on top of the start-up. A tight claim passes through the largest
    /// sizes. A bound or a refuted claim starts at the middle size, to show the curve leaving it.
    fn guide(&self, claim: &Claim, refuted: bool) -> Vec<(f64, f64)> {
        let clear = less_start_up(&self.points, self.start_up);
        let upper_half = &clear[clear.len().saturating_sub(1) / 2..];
        let Some(middle) = upper_half.first() else { return Vec::new() };
        let at = |anchor: &Point, size: f64| anchor.y * growth(&claim.class, anchor.x, size);
        let (mut anchors, first) = match claim.bound {
            Bound::Tight if !refuted => (Vec::from_iter(upper_half.iter().rev().take(3)), 0.0),
            _ => (vec![middle], middle.x),
        };
        anchors.sort_by(|a, b| at(a, middle.x).total_cmp(&at(b, middle.x)));
        let median = anchors[anchors.len() / 2];
        let sizes = self.points.iter().map(|point| point.x).filter(|&size| size >= first);
        sizes.map(|size| (size, self.start_up + at(median, size))).collect()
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
    let what = match (metric, experiment.quantity(metric).kind, experiment.source) {
        (.., Source::Table) => "The imported values.",
        (_, MetricKind::CallTime, _) => "Time for one call.",
        (_, MetricKind::ProcessTime, _) => "Wall-clock time of the whole process.",
        (_, MetricKind::Memory, _) => "Peak resident memory of the whole process.",
        (_, MetricKind::NearlyExactCount, _) => "Counted by valgrind, start-up included.",
        (Metric::Space, _, Source::Code) => "Peak heap and stack, apart from the input.",
        (Metric::Space, ..) => "Peak memory that Python allocates, apart from the input.",
        (.., Source::Code) => "Counted where the work is done.",
        _ => "As the command itself reports them.",
    };
    let mut points = curves.iter().flat_map(|curve| &curve.points);
    match points.any(|point| point.spread.is_some_and(|(low, high)| low < high)) {
        true => format!("{what} Markers are medians; bars span the repeats."),
        false => what.to_owned(),
    }
}
