//! The axes of a plot, and where a value lies between them.

use plotters::coord::CoordTranslate;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::{Cartesian2d, ChartBuilder, Color as _, IntoDrawingArea};
use plotters::prelude::{PathElement, RGBColor, SVGBackend};
use thetalab_results::Scale;
use thetalab_results::picture::Color;

use super::data::Plot;
use super::ruler::{Ruler, TICK_TEXT, place};
use super::style::Style;
use crate::scene::{At, Lettering, Pen, Scene, font};
use crate::text::Text;

/// The margin around a plot.
pub(super) const EDGE: i32 = 14;

const GRID: RGBColor = RGBColor(238, 238, 238);
const AXIS: Pen = Pen::solid(Color(102, 102, 102), 2);
const TICK: i32 = 7;
const AXIS_TEXT: i32 = 26;
const BELOW_AXIS: i32 = 80;
const RIGHT_MARGIN: i32 = 30;

/// The height of the lowest frame that still shows a curve, with the labels below it.
pub(super) const LEAST_HEIGHT: i32 = 100 + BELOW_AXIS;

/// One slow repeat widens a logarithmic axis by at most this factor. Its bar ends at the frame.
const SPREAD_REACH: f64 = 2.0;

/// A position along both rulers.
type Place = (f64, f64);

pub(super) struct Frame {
    scales: (Scale, Scale),
    coordinates: Cartesian2d<RangedCoordf64, RangedCoordf64>,
}

impl Frame {
    /// Draws the grid, axes and labels, leaving `top` and `below` units free.
    pub fn draw(plot: &Plot, scene: &mut Scene, top: i32, below: i32) -> Self {
        let (width, height) = scene.size;
        let stopped = plot.traces.iter().flat_map(|trace| &trace.lower_bounds);
        let top = top + if stopped.clone().count() > 0 { Style::ARROW / 2 } else { 0 };
        let points = plot.traces.iter().flat_map(|trace| &trace.points);
        let xs = points.clone().map(|point| point.x).chain(stopped.clone().map(|at| at.0));
        let xs: Vec<f64> = xs.chain(plot.x_holds.iter().copied()).collect();
        let spreads = points.clone().filter_map(|point| {
            let (low, high) = point.spread?;
            Some(match plot.y.scale {
                Scale::Log => [low.max(point.y / SPREAD_REACH), high.min(point.y * SPREAD_REACH)],
                Scale::Linear => [low, high],
            })
        });
        let spreads = spreads.flatten();
        let ys = points.map(|point| point.y).chain(spreads).chain(stopped.map(|at| at.1));
        let ys: Vec<f64> = ys.chain(plot.y_holds.iter().copied()).collect();

        let inner_height = height - top - below - BELOW_AXIS;
        let y = Ruler::up(&plot.y, &ys, inner_height);
        let widest = y.ticks.iter().map(|tick| font::width(&tick.label, TICK_TEXT)).max();
        let left = EDGE + AXIS_TEXT + EDGE + widest.unwrap_or(0) + 2 * TICK;
        let x = Ruler::across(&plot.x, &xs, width - left - RIGHT_MARGIN, RIGHT_MARGIN - TICK);
        let (inner_width, right) = (x.length, width - left - x.length);

        let coordinates = {
            let size = (width.unsigned_abs(), height.unsigned_abs());
            let area = SVGBackend::with_string(&mut scene.backdrop, size).into_drawing_area();
            let area = area.margin(top, below + BELOW_AXIS, left, right);
            let chart = ChartBuilder::on(&area).build_cartesian_2d(x.low..x.high, y.low..y.high);
            let mut chart = chart.expect("drawing into a string cannot fail");
            let upright = x.ticks.iter().map(|it| [(it.place, y.low), (it.place, y.high)]);
            let level = y.ticks.iter().map(|it| [(x.low, it.place), (x.high, it.place)]);
            let grid = upright.chain(level).map(|it| PathElement::new(it, GRID.stroke_width(2)));
            chart.draw_series(grid).expect("drawing into a string cannot fail");
            chart.as_coord_spec().clone()
        };
        let frame = Self { scales: (plot.x.scale, plot.y.scale), coordinates };
        frame.draw_axes(scene, &x, &y);

        let (size, label) = font::shrunk(&Text::math(&plot.x.label), AXIS_TEXT, inner_width);
        let at = (left + inner_width / 2, height - below - 10);
        scene.write(Lettering::centred(size), at, label);
        let room = inner_height + 2 * top.min(BELOW_AXIS);
        let (size, label) = font::shrunk(&Text::math(&plot.y.label), AXIS_TEXT, room);
        let upward = Lettering { upward: true, ..Lettering::centred(size) };
        scene.write(upward, (EDGE + AXIS_TEXT * 3 / 4, top + inner_height / 2), label);
        frame
    }

    /// Plotters would label the ticks too, but it cannot raise an exponent.
    fn draw_axes(&self, scene: &mut Scene, x: &Ruler, y: &Ruler) {
        let [(left, top), (right, bottom)] = self.corners();
        let across =
            x.ticks.iter().map(|it| (self.coordinates.translate(&(it.place, y.low)).0, &it.label));
        let up =
            y.ticks.iter().map(|it| (self.coordinates.translate(&(x.low, it.place)).1, &it.label));
        scene.line(AXIS, &[(left, top), (left, bottom), (right, bottom)]);
        across.clone().for_each(|(x, _)| scene.line(AXIS, &[(x, bottom), (x, bottom + TICK)]));
        up.clone().for_each(|(y, _)| scene.line(AXIS, &[(left, y), (left - TICK, y)]));
        let below = Lettering::centred(TICK_TEXT);
        let (beside, drop) = (Lettering { anchor: "end", ..below }, below.drop());
        for (x, label) in across {
            scene.write(below, (x, bottom + 2 * (TICK + drop)), label.clone());
        }
        up.for_each(|(y, label)| scene.write(beside, (left - 2 * TICK, y + drop), label.clone()));
    }

    fn place(&self, x: f64, y: f64) -> Option<Place> {
        place(self.scales.0, x).zip(place(self.scales.1, y))
    }

    pub fn at(&self, x: f64, y: f64) -> Option<At> {
        self.place(x, y).map(|place| self.coordinates.translate(&place))
    }

    /// The top left and bottom right corners.
    pub fn corners(&self) -> [At; 2] {
        let (x, y) = (self.coordinates.get_x_range(), self.coordinates.get_y_range());
        [(x.start, y.end), (x.end, y.start)].map(|place| self.coordinates.translate(&place))
    }

    /// Draws the parts of a line that lie inside the frame. Clamping would draw a false plateau.
    pub fn draw_clipped(&self, scene: &mut Scene, pen: Pen, points: &[(f64, f64)]) {
        let places: Vec<Place> = points.iter().filter_map(|&(x, y)| self.place(x, y)).collect();
        let mut pieces: Vec<Vec<At>> = Vec::new();
        for [from, to] in
            places.windows(2).filter_map(|pair| self.clip(pair[0], pair[1], pen.width / 2))
        {
            let [from, to] = [from, to].map(|place| self.coordinates.translate(&place));
            match pieces.last_mut() {
                Some(piece) if piece.last() == Some(&from) => piece.push(to),
                _ => pieces.push(vec![from, to]),
            }
        }
        pieces.into_iter().for_each(|piece| scene.line(pen, &straightened(&piece)));
    }

    /// The part of a segment that keeps `inset` units from the frame.
    fn clip(&self, from: Place, to: Place, inset: i32) -> Option<[Place; 2]> {
        let (x, y) = (self.coordinates.get_x_range(), self.coordinates.get_y_range());
        let (mut enter, mut leave) = (0f64, 1f64);
        let [near, far] = self.corners();
        for (range, length, start, end) in
            [(x, far.0 - near.0, from.0, to.0), (y, far.1 - near.1, from.1, to.1)]
        {
            let inset = (range.end - range.start) * f64::from(inset) / f64::from(length);
            let [a, b] =
                [range.start + inset, range.end - inset].map(|edge| (edge - start) / (end - start));
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        }
        let along =
            |share: f64| (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1));
        (enter < leave).then(|| [along(enter), along(leave)])
    }
}

/// Leaves out the points that lie within a unit of the line between the others, so that rounding
/// puts no kinks into a straight guide (Ramer, Douglas and Peucker's method).
fn straightened(points: &[At]) -> Vec<At> {
    let &[first, .., last] = points else { return points.to_vec() };
    let (across, down) = (f64::from(last.0 - first.0), f64::from(last.1 - first.1));
    let offset =
        |(x, y): At| (across * f64::from(y - first.1) - down * f64::from(x - first.0)).abs();
    let farthest =
        (0..points.len()).max_by(|&a, &b| offset(points[a]).total_cmp(&offset(points[b])));
    match farthest.filter(|&index| offset(points[index]) > 1.2 * across.hypot(down)) {
        Some(bend) => {
            [&straightened(&points[..=bend])[..], &straightened(&points[bend..])[1..]].concat()
        }
        None => vec![first, last],
    }
}
