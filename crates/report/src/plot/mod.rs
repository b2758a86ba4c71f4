//! Curves on a pair of axes, laid out as a scene.

mod backend;
mod frame;
mod legend;
mod marks;
mod ruler;
mod style;

use thetalab_results::{Axis, Point};

use crate::scene::{Anchor, At, Lettering, Pen, Scene, font};
use crate::text::Text;
use frame::Frame;
use legend::Legend;
pub(crate) use style::Style;

const WIDTH: i32 = 960;
const EDGE: i32 = 14;
const TITLE_SIZE: i32 = 28;
const TITLE_HEIGHT: i32 = 44;
const SMALLEST_LETTERS: i32 = 22;
const TALLEST_LEGEND: i32 = 700;

/// A report has a hundred plots or more. Their PNGs are sharp at this, and a third lighter than at 1.
const DETAIL: f32 = 0.75;

/// The height of the axes with their labels.
pub(crate) const TALL: i32 = 560;
pub(crate) const SHORT: i32 = 350;

/// A figure of the user's size has at least this many units each way.
const LEAST_ROOM: At = (WIDTH, 640);

#[derive(Clone, Debug)]
pub(crate) struct Plot {
    pub title: Text,
    pub x: Axis,
    pub y: Axis,
    pub height: i32,
    pub traces: Vec<Trace>,
    pub guides: Vec<Guide>,
    /// Values that the vertical axis holds, whatever the data.
    pub y_holds: Vec<f64>,
}

/// Measured points.
#[derive(Clone, Debug)]
pub(crate) struct Trace {
    pub name: Text,
    pub style: Style,
    pub points: Vec<Point>,
    pub lower_bounds: Vec<(f64, f64)>,
    /// Where the points would lie if they grew as claimed.
    pub band: Vec<(f64, f64)>,
}

/// A line to hold the points against. It is cut off at the frame and never widens an axis.
#[derive(Clone, Debug)]
pub(crate) struct Guide {
    pub name: Text,
    pub pen: Pen,
    pub points: Vec<(f64, f64)>,
}

impl Trace {
    pub fn new(name: Text, style: Style, points: Vec<Point>) -> Self {
        Self { name, style, points, lower_bounds: Vec::new(), band: Vec::new() }
    }
}

impl Plot {
    pub fn new(title: Text, x: Axis, y: Axis) -> Self {
        let (traces, guides, y_holds) = Default::default();
        Self { title, x, y, height: TALL, traces, guides, y_holds }
    }

    /// Leaves out the points that the axes have no place for, such as zero on a logarithmic one,
    /// and says how many they were.
    pub fn drop_unplaceable(&mut self) -> usize {
        let (across, up) = (self.x.scale, self.y.scale);
        let placed = |x, y| ruler::place(across, x).and(ruler::place(up, y)).is_some();
        let before = self.point_count();
        for trace in &mut self.traces {
            trace.points.retain(|point| placed(point.x, point.y));
            trace.lower_bounds.retain(|&(x, y)| placed(x, y));
        }
        self.traces.retain(|trace| !trace.points.is_empty() || !trace.lower_bounds.is_empty());
        before - self.point_count()
    }

    pub fn point_count(&self) -> usize {
        self.traces.iter().map(|trace| trace.points.len() + trace.lower_bounds.len()).sum()
    }

    /// Lays the plot out: at its natural size, which grows with the legend, or at a given one.
    pub fn scene(&self, pixels: Option<(u32, u32)>) -> Scene {
        let given = pixels.map(units);
        let (width, legend_room) = given.map_or((WIDTH, TALLEST_LEGEND), |(x, y)| (x, y * 2 / 5));
        let legend = Legend::new(self, (width, legend_room));
        let top = EDGE + if self.title.is_empty() { 0 } else { TITLE_HEIGHT };
        let below = legend.height() + EDGE;
        let height = given.map_or(top + self.height + below, |size| size.1);

        let mut scene = Scene { pixels, detail: DETAIL, ..Scene::new((width, height)) };
        let frame = Frame::draw(self, &mut scene, top, below);
        marks::draw(self, &frame, &mut scene);
        legend.draw(&mut scene, height - below + EDGE / 2);
        let (size, title) = shrunk(&self.title, TITLE_SIZE, width - 2 * EDGE);
        scene.write(Lettering::ink(size, Anchor::Middle), (width / 2, EDGE + TITLE_SIZE), title);
        scene
    }
}

fn units((width, height): (u32, u32)) -> At {
    let (width, height) = (f64::from(width), f64::from(height));
    let zoom = (width / f64::from(LEAST_ROOM.0)).min(height / f64::from(LEAST_ROOM.1));
    ((width / zoom).round() as i32, (height / zoom).round() as i32)
}

/// Fits text into `room` with smaller letters or, failing that, with fewer.
fn shrunk(text: &Text, size: i32, room: i32) -> (i32, Text) {
    let fits = |size: &i32| font::width(text, *size) <= room;
    let size = (SMALLEST_LETTERS..=size).rev().find(fits).unwrap_or(SMALLEST_LETTERS);
    (size, font::fitted(text, size, room))
}
