//! How much faster each variant is than the baseline, and where one overtakes another.

use thetalab_results::{Axis, Experiment, Metric, Point, Scale, Unit};

use super::points::spans_less_than;
use super::writer::{Writer, title};
use crate::blocks::{Block, Table};
use crate::plot::{Guide, Plot, SHORT, TALL, Trace};
use crate::text::Text;
use crate::units::{human, rounded};

/// A lead smaller than this factor may be noise, and makes no crossover.
const CLEAR_LEAD: f64 = 1.15;

/// With fewer shared sizes, or less change across them, a plot would show no more than the table.
const PLOTTED_SIZES: usize = 3;
const PLOTTED_CHANGE: f64 = 2.0;

/// Crossovers are between pairs, so their list is kept to tables of this many variants.
const MOST_COMPARED: usize = 24;

/// One variant's median times, in rising order of size.
struct Timed<'a> {
    name: &'a str,
    points: Vec<Point>,
}

impl<'a> Writer<'a, '_> {
    pub(super) fn speed_ups(&mut self, experiment: &Experiment) -> Vec<Block<'a>> {
        let timed = self.series(experiment).filter(|it| it.quantity.metric == Metric::Seconds);
        let timed = timed.map(|series| {
            let mut points = series.points.clone();
            points.retain(|point| point.x > 0.0 && point.y > 0.0);
            Timed { name: &series.variant, points }
        });
        let timed: Vec<Timed> = timed.filter(|timed| !timed.points.is_empty()).collect();
        // Values of unknown unit may not be times, and then less is not "faster".
        if timed.len() < 2 || experiment.quantity(&Metric::Seconds).unit != Unit::Seconds {
            return Vec::new();
        }
        let plot = self.speed_up_plot(experiment, &timed);
        let speeds = speeds(&timed, experiment.size_scale);
        plot.into_iter().chain(speeds).chain(crossovers(&timed, experiment.size_scale)).collect()
    }

    fn speed_up_plot(&mut self, experiment: &Experiment, timed: &[Timed]) -> Option<Block<'a>> {
        let (baseline, others) = timed.split_first()?;
        let (x, y) = (self.size_axis(experiment), Axis::log("speed-up", Unit::Ratio));
        let mut plot = Plot::new(title(experiment, "speed-up"), x, y);
        for other in others {
            let points = other.leads(baseline, experiment.size_scale).into_iter().map(Point::from);
            plot.traces.push(Trace::new(
                Text::plain(other.name),
                self.style(other.name),
                points.collect(),
            ));
        }
        let tells_more = |trace: &&Trace| {
            trace.points.len() >= PLOTTED_SIZES && !spans_less_than(PLOTTED_CHANGE, &trace.points)
        };
        plot.traces.iter().find(tells_more)?;
        let name = Text::plain(format!("{} (baseline)", baseline.name));
        let points = baseline.points.iter().map(|point| (point.x, 1.0)).collect();
        plot.guides.push(Guide { name, pen: self.style(baseline.name).line(), points });
        plot.y_holds.push(1.0);
        plot.height = if others.len() > 2 { TALL } else { SHORT };
        let caption =
            format!("How many times faster than {}, where both were timed.", baseline.name);
        self.plot(&format!("{} speed-up", experiment.id), plot, Text::plain(caption))
    }
}

fn speeds<'a>(timed: &[Timed], scale: Scale) -> Option<Block<'a>> {
    let row = |(index, one): (usize, &Timed)| {
        let last = &one.points[one.points.len() - 1];
        let speed = match one.leads(&timed[0], scale).pop() {
            _ if index == 0 => "the baseline".to_owned(),
            Some((size, lead)) => format!("{} at {}", in_words(lead), human(size, Unit::Count)),
            None => "no size in common".to_owned(),
        };
        let cells =
            [one.name.to_owned(), speed, human(last.x, Unit::Count), human(last.y, Unit::Seconds)];
        cells.map(Text::plain).into()
    };
    let caption =
        format!("Speed against {}, at the largest size that both reached.", timed[0].name);
    let header = ["variant", "speed", "largest size", "time there"];
    Table::block(&caption, header, timed.iter().enumerate().map(row).collect())
}

fn crossovers<'a>(timed: &[Timed], scale: Scale) -> Option<Block<'a>> {
    if timed.len() > MOST_COMPARED {
        return None;
    }
    let row = |one: &Timed| {
        let passes = |rival: &Timed| {
            let at_best =
                one.extreme(|(least, _)| least).leads(&rival.extreme(|(_, most)| most), scale);
            let was_behind = at_best.iter().any(|lead| lead.1 < 1.0);
            crossover(&one.leads(rival, scale), scale).filter(|_| was_behind)
        };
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

fn in_words(lead: f64) -> String {
    match rounded(lead.max(lead.recip()), 2) {
        1.0 => "the same".to_owned(),
        factor => format!(
            "{} {}",
            human(factor, Unit::Ratio),
            if lead > 1.0 { "faster" } else { "slower" }
        ),
    }
}

/// A size between two measured ones is known to about two digits.
fn about(size: f64) -> f64 {
    if size >= 1.0 { rounded(size, 2).round() } else { rounded(size, 2) }
}

impl Timed<'_> {
    /// The same curve through one end of each point's spread.
    fn extreme(&self, end: fn((f64, f64)) -> f64) -> Self {
        let points =
            self.points.iter().map(|point| (point.x, point.spread.map_or(point.y, end)).into());
        Self { name: self.name, points: points.collect() }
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

/// The size from which a lead stays above 1, if it ends clearly above and was once clearly below.
fn crossover(leads: &[(f64, f64)], scale: Scale) -> Option<f64> {
    leads.last().filter(|last| last.1 >= CLEAR_LEAD)?;
    leads.iter().find(|lead| lead.1 <= CLEAR_LEAD.recip())?;
    let behind = leads.iter().rposition(|lead| lead.1 < 1.0)?;
    let ((from, below), (to, above)) = (leads[behind], leads[behind + 1]);
    let share = below.recip().log(above / below);
    Some(match scale {
        Scale::Linear => from + share * (to - from),
        Scale::Log => from * (to / from).powf(share),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timed(sizes: &[f64], cost: fn(f64) -> f64) -> Timed<'static> {
        Timed { name: "", points: sizes.iter().map(|&n| (n, cost(n)).into()).collect() }
    }

    #[test]
    fn a_crossover_is_found_between_different_ladders() {
        let quadratic = timed(&[4.0, 16.0, 64.0, 256.0], |n| n * n);
        let linear = timed(&[10.0, 100.0, 1000.0], |n| 50.0 * n);
        let size = crossover(&linear.leads(&quadratic, Scale::Log), Scale::Log).unwrap();
        assert!((size - 50.0).abs() < 1e-9);
        assert_eq!(crossover(&quadratic.leads(&linear, Scale::Log), Scale::Log), None);
    }

    #[test]
    fn noise_around_a_tie_is_no_crossover() {
        assert_eq!(
            crossover(&[(1.0, 0.95), (2.0, 1.05), (4.0, 0.97), (8.0, 1.2)], Scale::Log),
            None
        );
    }
}
