//! Arithmetic on the points of a curve.

use thetalab_results::Point;

/// The point with `change` applied to its value and to both ends of its spread.
pub(super) fn adjusted(point: &Point, change: impl Fn(f64) -> f64) -> Point {
    let moved = Point::from((point.x, change(point.y)));
    match point.spread {
        Some((low, high)) => moved.spread(change(low), change(high)),
        None => moved,
    }
}

/// Whether no value is more than `factor` times another.
pub(super) fn spans_less_than(factor: f64, points: &[Point]) -> bool {
    let least = points.iter().map(|point| point.y).fold(f64::INFINITY, f64::min);
    points.iter().all(|point| point.y <= factor * least)
}
