//! What a plot shows.

use thetalab_results::{Axis, Point, Scale, Unit};

use super::ruler;
use super::style::Style;
use crate::figures::{Axes, SizeRange};
use crate::scene::Pen;
use crate::text::Text;

/// The height of the axes with their labels.
pub(crate) const TALL: i32 = 510;
pub(crate) const SHORT: i32 = 330;

#[derive(Clone, Debug)]
pub(crate) struct Plot {
    pub title: Text,
    pub x: Axis,
    pub y: Axis,
    pub height: i32,
    pub traces: Vec<Trace>,
    pub guides: Vec<Guide>,
    /// Values that each axis holds, whatever the data.
    pub x_holds: Vec<f64>,
    pub y_holds: Vec<f64>,
}

/// Measured points.
#[derive(Clone, Debug)]
pub(crate) struct Trace {
    pub name: Text,
    pub style: Style,
    pub points: Vec<Point>,
    pub lower_bounds: Vec<(f64, f64)>,
    /// The fitted curve. Points that it does not reach are joined by straight lines.
    pub fit: Vec<(f64, f64)>,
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
        Self { name, style, points, lower_bounds: Vec::new(), fit: Vec::new() }
    }
}

impl Plot {
    pub fn new(title: Text, x: Axis, y: Axis) -> Self {
        let (traces, guides, x_holds, y_holds) = Default::default();
        Self { title, x, y, height: TALL, traces, guides, x_holds, y_holds }
    }

    /// Keeps to the sizes in a range. The axis runs to each end that cuts points off, and no further
    /// than the points at the other.
    pub fn crop(&mut self, range: SizeRange) {
        let points = self.traces.iter().flat_map(|trace| &trace.points);
        let from = range.from.filter(|&from| points.clone().any(|point| point.x < from));
        let to = range.to.filter(|&to| points.clone().any(|point| point.x > to));
        self.x_holds.extend(from.into_iter().chain(to));
        for trace in &mut self.traces {
            trace.points.retain(|point| range.contains(point.x));
            trace.lower_bounds.retain(|&(size, _)| range.contains(size));
        }
        self.guides.retain(|guide| guide.points.iter().any(|&(size, _)| range.contains(size)));
    }

    /// Gives a plot of costs the user's scales, and says whether that left out any points.
    ///
    /// The fastest variant may be measured a thousand times further than the rest. A linear axis
    /// that held it all would press them against its start, so it ends soon after most of them,
    /// unless the user has chosen its end.
    pub fn rescale(&mut self, axes: Axes, has_chosen_end: bool) -> bool {
        if self.y.scale != Scale::Log || self.y.unit == Unit::Ratio || self.x.unit != Unit::Count {
            return false;
        }
        self.x.scale = if axes == Axes::Log { Scale::Log } else { Scale::Linear };
        if axes == Axes::Linear {
            self.y.scale = Scale::Linear;
            self.y_holds.push(0.0);
        }
        let last = |trace: &Trace| trace.points.iter().map(|point| point.x).reduce(f64::max);
        let mut ends = Vec::from_iter(self.traces.iter().filter_map(last));
        ends.sort_by(f64::total_cmp);
        let before = self.point_count();
        if let Some(middle) = ends.get(ends.len().saturating_sub(1) / 2)
            && axes != Axes::Log
            && !has_chosen_end
        {
            for trace in &mut self.traces {
                trace.points.retain(|point| point.x <= 2.0 * middle);
                trace.lower_bounds.retain(|bound| bound.0 <= 2.0 * middle);
            }
        }
        self.point_count() < before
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
}
