//! How much faster each variant is than the baseline, and where one overtakes another.

use thetalab_growth::{Change, Kind, Ratio};
use thetalab_results::{Axis, Experiment, Metric, Point, Scale, Unit};

use super::points::spans_less_than;
use super::title::title;
use super::writer::Writer;
use crate::blocks::{Block, Table};
use crate::plot::{Guide, Plot, SHORT, TALL, Trace};
use crate::text::Text;
use crate::units::{human, rounded};
use crate::verdicts::comparisons::speed;

/// Where there are too few repeats to test, a lead smaller than this factor may be noise.
const CLEAR_LEAD: f64 = 1.15;

/// With fewer shared sizes, or less change across them, a plot would show no more than the table.
const PLOTTED_SIZES: usize = 3;
const PLOTTED_CHANGE: f64 = 2.0;

/// Crossovers are between pairs, so their list is kept to tables of this many variants.
const MOST_COMPARED: usize = 24;

/// Of the sizes before a crossing, this many are tested for a lead.
const MOST_TRIED: usize = 40;

/// One variant's median times, in rising order of size.
struct Timed<'a> {
    name: &'a str,
    points: Vec<Point>,
    samples: &'a [(f64, f64)],
}

impl<'a> Writer<'a, '_> {
    pub(super) fn speed_ups(&mut self, experiment: &Experiment) -> Vec<Block<'a>> {
        let timed = self.series(experiment).filter(|it| it.quantity.metric == Metric::Seconds);
        let timed = timed.map(|series| {
            let mut points = series.points.clone();
            points.retain(|point| point.x > 0.0 && point.y > 0.0);
            Timed { name: &series.variant, points, samples: &series.samples }
        });
        let timed: Vec<Timed> = timed.filter(|timed| !timed.points.is_empty()).collect();
        // Values of unknown unit may not be times, and then less is not "faster".
        if timed.len() < 2 || experiment.quantity(&Metric::Seconds).unit != Unit::Seconds {
            return Vec::new();
        }
        let plot =
            (!self.is_brief(experiment)).then(|| self.speed_up_plot(experiment, &timed)).flatten();
        let speeds = speeds(&timed, &self.along(experiment, &Metric::Seconds));
        plot.into_iter().chain(speeds).chain(crossovers(&timed, experiment.size_scale)).collect()
    }

    fn speed_up_plot(&mut self, experiment: &Experiment, timed: &[Timed]) -> Option<Block<'a>> {
        let (baseline, others) = timed.split_first()?;
        let (x, y) =
            (self.line_axis(experiment, &Metric::Seconds), Axis::log("speed-up", Unit::Ratio));
        let compared = Vec::from_iter(timed.iter().map(|it| it.name));
        let mut plot = Plot::new(title(experiment, &compared, self.figures, "speed-up"), x, y);
        for other in others {
            let points = other.leads(baseline, experiment.size_scale).into_iter().map(Point::from);
            plot.traces.push(Trace::new(
                Text::plain(self.figures.name(other.name)),
                self.style(other.name),
                points.collect(),
            ));
        }
        let tells_more = |trace: &&Trace| {
            trace.points.len() >= PLOTTED_SIZES && !spans_less_than(PLOTTED_CHANGE, &trace.points)
        };
        plot.traces.iter().find(tells_more)?;
        let shown = self.figures.name(baseline.name);
        let name = Text::plain(format!("{shown} (baseline)"));
        let points = baseline.points.iter().map(|point| (point.x, 1.0)).collect();
        plot.guides.push(Guide { name, pen: self.style(baseline.name).line(), points });
        plot.y_holds.push(1.0);
        plot.height = if others.len() > 2 { TALL } else { SHORT };
        let caption = format!("How many times faster than {shown}, where both were timed.");
        self.size_plot(&format!("{} speed-up", experiment.id), plot, Text::plain(caption))
    }
}

fn speeds<'a>(timed: &[Timed], along: &str) -> Option<Block<'a>> {
    let row = |(index, one): (usize, &Timed)| {
        let last = &one.points[one.points.len() - 1];
        let speed = match index {
            0 => "the baseline".to_owned(),
            _ => speed(one.ratio(&timed[0], f64::INFINITY), Unit::Seconds),
        };
        let cells =
            [one.name.to_owned(), speed, human(last.x, Unit::Count), human(last.y, Unit::Seconds)];
        cells.map(Text::plain).into()
    };
    let caption = format!(
        "Speed against {} at the largest sizes that both reached{along}, with a 99% interval.",
        timed[0].name
    );
    let header = ["variant", "speed", "largest size", "time there"];
    Table::block(&caption, header, timed.iter().enumerate().map(row).collect())
}

fn crossovers<'a>(timed: &[Timed], scale: Scale) -> Option<Block<'a>> {
    if timed.len() > MOST_COMPARED {
        return None;
    }
    let row = |one: &Timed| {
        let passes = |rival: &Timed| one.overtakes(rival, scale);
        let mut passed: Vec<_> =
            timed.iter().filter_map(|rival| Some((passes(rival)?, rival.name))).collect();
        passed.sort_by(|a, b| a.0.total_cmp(&b.0));
        let describe = |&(size, rival): &(f64, &str)| {
            format!("{rival} near {}", human(about(size), Unit::Count))
        };
        let passed = passed.iter().map(describe).collect::<Vec<_>>().join("; ");
        (!passed.is_empty()).then(|| vec![Text::plain(one.name), Text::plain(passed)])
    };
    let caption = "Crossovers: the size from which one variant stays ahead of another.";
    let none = Text::plain("No variant clearly overtakes another at these sizes.");
    Table::block(caption, ["variant", "overtakes"], timed.iter().filter_map(row).collect())
        .or(Some(Block::Paragraph(none)))
}

/// A size between two measured ones is known to about two digits.
fn about(size: f64) -> f64 {
    if size >= 1.0 { rounded(size, 2).round() } else { rounded(size, 2) }
}

impl Timed<'_> {
    /// This one's time over the rival's, at the largest sizes up to `last`.
    fn ratio(&self, rival: &Self, last: f64) -> Option<Ratio> {
        let own = Vec::from_iter(self.samples.iter().copied().filter(|it| it.0 <= last));
        Ratio::at_largest(Kind::Timings, rival.samples, &own)
    }

    /// The size from which this one stays ahead, if it is faster at the end and was slower before.
    fn overtakes(&self, rival: &Self, scale: Scale) -> Option<f64> {
        let change = |last| match self.ratio(rival, last) {
            Some(Ratio { interval: None, estimate, .. }) if estimate >= CLEAR_LEAD => {
                Change::Slower
            }
            Some(Ratio { interval: None, estimate, .. }) if estimate * CLEAR_LEAD <= 1.0 => {
                Change::Faster
            }
            ratio => ratio.map_or(Change::Inconclusive, |it| it.change()),
        };
        let size = crossing(&self.leads(rival, scale), scale)?;
        let before = Vec::from_iter(self.points.iter().filter(|point| point.x < size));
        let mut tried = before.iter().step_by(before.len().div_ceil(MOST_TRIED).max(1));
        let was_slower = tried.any(|point| change(point.x) == Change::Slower);
        (was_slower && change(f64::INFINITY) == Change::Faster).then_some(size)
    }

    /// The time at any size within the measured range, read off the plotted line.
    fn at(&self, size: f64, scale: Scale) -> Option<f64> {
        let next = self.points.partition_point(|point| point.x < size);
        let after = self.points.get(next)?;
        if after.x == size {
            return Some(after.y);
        }
        let before = &self.points[next.checked_sub(1)?];
        let share = match scale {
            Scale::Linear => (size - before.x) / (after.x - before.x),
            Scale::Log => (size / before.x).log(after.x / before.x),
        };
        Some(before.y * (after.y / before.y).powf(share))
    }

    /// How many times faster this is than `rival`, at each size of either that both ranges hold.
    fn leads(&self, rival: &Self, scale: Scale) -> Vec<(f64, f64)> {
        let mut sizes: Vec<f64> =
            self.points.iter().chain(&rival.points).map(|point| point.x).collect();
        sizes.sort_by(f64::total_cmp);
        sizes.dedup();
        let lead = |size| Some((size, rival.at(size, scale)? / self.at(size, scale)?));
        sizes.into_iter().filter_map(lead).collect()
    }
}

/// The size from which a lead stays above 1, if it was once below.
fn crossing(leads: &[(f64, f64)], scale: Scale) -> Option<f64> {
    let behind = leads.iter().rposition(|lead| lead.1 < 1.0)?;
    let ((from, below), (to, above)) = (leads[behind], *leads.get(behind + 1)?);
    let share = below.recip().log(above / below);
    Some(match scale {
        Scale::Linear => from + share * (to - from),
        Scale::Log => from * (to / from).powf(share),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Five repeats at each size, each `step` slower than the last.
    fn samples(sizes: &[f64], step: f64, cost: fn(f64) -> f64) -> Vec<(f64, f64)> {
        let repeats = |&n: &f64| [-2, -1, 0, 1, 2].map(|repeat| (n, cost(n) * step.powi(repeat)));
        sizes.iter().flat_map(repeats).collect()
    }

    fn timed(samples: &[(f64, f64)]) -> Timed<'_> {
        Timed { name: "", points: samples.chunks(5).map(|it| it[2].into()).collect(), samples }
    }

    #[test]
    fn a_crossover_is_found_between_different_ladders() {
        let quadratic = samples(&[4.0, 16.0, 64.0, 256.0], 1.01, |n| n * n);
        let linear = samples(&[10.0, 100.0, 1000.0], 1.01, |n| 50.0 * n);
        let size = timed(&linear).overtakes(&timed(&quadratic), Scale::Log).unwrap();
        assert!((size - 50.0).abs() < 1e-9);
        assert_eq!(timed(&quadratic).overtakes(&timed(&linear), Scale::Log), None);
    }

    #[test]
    fn a_crossing_within_the_noise_is_no_crossover() {
        let overtakes = |step| {
            let sizes = [1.0, 2.0, 4.0];
            let (level, falling) =
                (samples(&sizes, step, |_| 1.0), samples(&sizes, step, |n| 1.3 / n.sqrt()));
            timed(&falling).overtakes(&timed(&level), Scale::Log).is_some()
        };
        assert!(overtakes(1.01) && !overtakes(1.3));
    }
}
