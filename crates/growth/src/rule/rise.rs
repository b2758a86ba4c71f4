//! The cost of an item: the work at a size, divided by a class.

use super::constants::{ALLOWANCE, VISIBLE};
use super::fit::Fit;
use super::interval::Family;
use crate::class::Class;
use crate::data::{Data, Point};

/// A trend is read over sizes that span this factor, in size or in the class.
const SPAN_OF_A_TREND: f64 = 3.0;

/// The cost of an item is rising if it grows by this power of that span. A factor of `log n` adds less.
const LEAST_RISE: f64 = ALLOWANCE / 2.0;

/// The sizes at which the work shows beside start-up, with start-up taken off their costs.
pub(crate) fn work(data: &Data, fit: &Fit) -> Vec<Point> {
    let fitted = fit.interval_of(Family::Polynomial).best.parts.start_up;
    let start_up = data.points.iter().map(|point| point.cost).fold(fitted, f64::min);
    let is_hidden = |point: &Point| point.cost - start_up <= VISIBLE * start_up;
    let first = data.points.iter().rposition(is_hidden).map_or(0, |hidden| hidden + 1);
    data.points[first..]
        .iter()
        .map(|&point| Point { cost: point.cost - start_up, ..point })
        .collect()
}

/// The logarithm of the cost of an item.
pub(crate) fn ln_per_item(point: &Point, class: Class) -> f64 {
    point.cost.ln() - class.ln_at(point.n)
}

/// Whether the cost of an item rises over the largest sizes.
pub(crate) fn is_still_rising(data: &Data, fit: &Fit, class: Class) -> bool {
    let work = work(data, fit);
    let points = if work.len() > 1 { &work } else { &data.points };
    let last = &points[points.len() - 1];
    let ln_span =
        |from: &Point| (last.n / from.n).ln().max(class.ln_at(last.n) - class.ln_at(from.n));
    let from =
        points.iter().rfind(|from| ln_span(from) >= SPAN_OF_A_TREND.ln()).unwrap_or(&points[0]);
    ln_per_item(last, class) - ln_per_item(from, class) > LEAST_RISE * ln_span(from)
}
