//! Where the line of a claim meets the points that do not bear it out.

use thetalab_growth::Class;
use thetalab_results::Point;

use super::curve::FOLLOWS;

/// The slope at a point is taken over this many steps, so that one noisy size does not set it.
const STEPS: usize = 2;

/// Slopes on log-log axes that differ by less than this look alike.
const LIKE_SLOPE: f64 = 0.1;

pub(super) struct Contact<'a> {
    /// The point that the line goes through.
    pub through: &'a Point,
    /// The line starts here, since the points from here to that one are all close to it.
    pub first: &'a Point,
}

/// Points that outgrow the class get the line that touches them from below. For others it starts
/// where they run most nearly parallel to it. Sizes must rise, and all figures be positive.
pub(super) fn contact<'a>(points: &'a [Point], class: &Class) -> Option<Contact<'a>> {
    // The logarithm of measured over claimed, which is level where the claim holds.
    let excess = Vec::from_iter(points.iter().map(|point| point.y.ln() - class.ln_at(point.x)));
    let lowest = (0..points.len()).min_by(|&a, &b| excess[a].total_cmp(&excess[b]))?;
    let outgrows = excess.last()? - excess[lowest] > FOLLOWS.ln() || 2 * lowest < points.len() - 1;
    let slope = |from: usize| {
        let to = from + STEPS;
        ((excess[to] - excess[from]) / (points[to].x / points[from].x).ln()).abs()
    };
    let mut starts = 0..points.len().saturating_sub(STEPS);
    let flattest = starts.clone().map(slope).fold(f64::INFINITY, f64::min);
    let through = match outgrows {
        true => lowest,
        false => starts.find(|&start| slope(start) <= flattest + LIKE_SLOPE).unwrap_or(0),
    };
    let astray =
        excess[..through].iter().rposition(|it| (it - excess[through]).abs() > FOLLOWS.ln());
    Some(Contact { through: &points[through], first: &points[astray.map_or(0, |last| last + 1)] })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The size at which the line starts, and that of the point that it goes through.
    fn sizes(claim: &str, cost: fn(f64) -> f64) -> [f64; 2] {
        let points =
            Vec::from_iter((1..=16).map(|k| 2f64.powi(k)).map(|n| Point::from((n, cost(n)))));
        let Contact { first, through } = contact(&points, &claim.parse().unwrap()).unwrap();
        [first.x, through.x]
    }

    #[test]
    fn a_line_lies_below_points_that_outgrow_it() {
        assert_eq!(sizes("n", |n| n * n), [2.0, 2.0]);
        // Overhead rules the small sizes, and the cost an item is least at 4,096.
        assert_eq!(sizes("n", |n| 4096.0 + n + n * n / 4096.0), [2048.0, 4096.0]);
    }

    #[test]
    fn a_line_starts_where_slower_points_still_follow_it() {
        assert_eq!(sizes("n^2", |n| n), [2.0, 2.0]);
        // Level, then quadratic from 64 to 1,024, and linear from there.
        assert_eq!(sizes("n^2", |n| n.max(64.0) * n.clamp(64.0, 1024.0)), [64.0, 64.0]);
    }
}
