//! Finds the lines among points in two sizes: those along an axis, and diagonals.

use std::collections::HashMap;
use std::fmt;
use std::ops::RangeInclusive;

use crate::class::Class;
use crate::data::SMALLEST_SIZE;
use crate::grammar::sum::Sum;
use crate::notation::{decimal, product};
use crate::rule::constants::MIN_SIZES;

/// A point within this factor of a diagonal is on it: only the rounding of sizes keeps it off.
const ON: f64 = 1.03;

/// A point within this factor of a diagonal is near it.
const NEAR: f64 = 1.5;

/// A diagonal whose points are on it counts as longer by this many, against one of near points.
const ON_LINE_BONUS: usize = 2;

/// The powers k for which `m = n^k` is a diagonal. A flatter or steeper line is all but an axis.
const DIAGONAL_SLOPES: RangeInclusive<f64> = 0.1..=10.0;

/// Of equally long diagonals, this many are looked at.
const MAX_TIES: usize = 64;

/// Points along which one size is fixed, or both grow together. It prints like `m = 16` or `m = 4n`.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// In rising order.
    pub(super) points: Vec<[f64; 2]>,
    letters: [char; 2],
    /// The index of the size that is the line's variable.
    pub(super) along: usize,
    /// The other size is `factor` times this power of that one.
    slope: f64,
    factor: f64,
    /// Whether its points are only near it.
    pub(super) is_rough: bool,
}

impl Line {
    /// The line that stands for all `points` where one size must do: the longest diagonal, or else
    /// the longest line along the first size.
    #[doc(hidden)]
    pub fn principal(points: &[[f64; 2]], letters: [char; 2]) -> Option<Self> {
        let longest =
            || Self::parallels(points, letters, 0).into_iter().max_by_key(|it| it.points.len());
        Self::diagonal(points, letters, None).or_else(longest)
    }

    /// The points, in rising order.
    #[doc(hidden)]
    pub fn points(&self) -> &[[f64; 2]] {
        &self.points
    }

    /// Every line along one size, in rising order of the other.
    pub(crate) fn parallels(points: &[[f64; 2]], letters: [char; 2], along: usize) -> Vec<Self> {
        let mut points = usable(points);
        points.sort_by(|a, b| a[1 - along].total_cmp(&b[1 - along]));
        let line = |points: &[[f64; 2]]| {
            let (points, factor) = (points.to_vec(), points[0][1 - along]);
            Self { points, letters, along, slope: 0.0, factor, is_rough: false }
        };
        points.chunk_by(|a, b| a[1 - along] == b[1 - along]).map(line).collect()
    }

    /// Those of the parallels that are long enough for a verdict.
    pub(crate) fn axes(points: &[[f64; 2]], letters: [char; 2], along: usize) -> Vec<Self> {
        let mut lines = Self::parallels(points, letters, along);
        lines.retain(|line| line.points.len() >= MIN_SIZES);
        lines
    }

    /// For each size, the axis at the least value of the other, if there is one.
    pub(crate) fn edges(points: &[[f64; 2]], letters: [char; 2]) -> [Option<Self>; 2] {
        [0, 1].map(|along| Self::axes(points, letters, along).into_iter().next())
    }

    /// The longest diagonal of a slope or, without one, of slope 1 or from corner to corner.
    pub(super) fn diagonal(
        points: &[[f64; 2]],
        letters: [char; 2],
        slope: Option<f64>,
    ) -> Option<Self> {
        let points = usable(points);
        let (first, last) = (points.first()?, points.last()?);
        // The slope from corner to corner, to two decimals.
        let corners = (100.0 * (last[1] / first[1]).log(last[0] / first[0])).round() / 100.0;
        let slopes = slope.map_or(vec![corners, 1.0], |slope| vec![slope]);
        let slopes = slopes.into_iter().filter(|slope| DIAGONAL_SLOPES.contains(slope));
        let lines = slopes.flat_map(|slope| {
            [NEAR, ON].map(|reach| Self::longest(&points, letters, slope, reach))
        });
        let lines = lines.flatten().filter(|line| line.points.len() >= MIN_SIZES);
        lines.max_by_key(|line| line.points.len() + if line.is_rough { 0 } else { ON_LINE_BONUS })
    }

    /// The line of this slope that has the most sizes within `reach`. Of several, the one that goes furthest.
    fn longest(points: &[[f64; 2]], letters: [char; 2], slope: f64, reach: f64) -> Option<Self> {
        let offset = |point: &[f64; 2]| point[1].ln() - slope * point[0].ln();
        let mut points = points.to_vec();
        points.sort_by(|a, b| offset(a).total_cmp(&offset(b)));
        let (mut start, mut sizes, mut windows) = (0, HashMap::<u64, usize>::new(), Vec::new());
        for (end, point) in points.iter().enumerate() {
            *sizes.entry(point[0].to_bits()).or_default() += 1;
            while offset(point) - offset(&points[start]) > 2.0 * reach.ln() {
                let size = points[start][0].to_bits();
                if *sizes.entry(size).and_modify(|count| *count -= 1).or_default() == 0 {
                    sizes.remove(&size);
                }
                start += 1;
            }
            windows.push((sizes.len(), &points[start..=end]));
        }
        let most = windows.iter().map(|&(count, _)| count).max()?;
        let line = |&(_, window): &(usize, &[[f64; 2]])| {
            let middle = offset(&window[window.len() / 2]);
            let distance = |point: &[f64; 2]| (offset(point) - middle).abs();
            let mut points = window.to_vec();
            points.sort_by(|a, b| a[0].total_cmp(&b[0]).then(distance(a).total_cmp(&distance(b))));
            points.dedup_by_key(|point| point[0]);
            let is_rough = points.iter().any(|point| distance(point) > 2.0 * ON.ln());
            Self { points, letters, along: 0, slope, factor: middle.exp(), is_rough }
        };
        let extent = |line: &Self| line.points.last().map_or(0.0, |end| end[0] * end[1]);
        let ties =
            windows.iter().rev().filter(|&&(count, _)| count == most).take(MAX_TIES).map(line);
        ties.max_by(|a, b| extent(a).total_cmp(&extent(b)))
    }

    pub(crate) fn letter(&self) -> char {
        self.letters[self.along]
    }

    /// The value of the size that is held, if one is.
    pub(super) fn fixed(&self) -> Option<f64> {
        (self.slope == 0.0).then_some(self.factor)
    }

    /// Both sizes, as sums in the line's variable.
    pub(super) fn sizes(&self) -> [Sum; 2] {
        let mut sizes = [Sum::of(1.0, Class::N), Sum::of(self.factor, Class::N.pow(self.slope))];
        sizes.rotate_left(self.along);
        sizes
    }

    /// The place on the line that one of its points stands for.
    pub(super) fn snap(&self, mut point: [f64; 2]) -> [f64; 2] {
        point[1 - self.along] = self.factor * point[self.along].powf(self.slope);
        point
    }
}

impl fmt::Display for Line {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let short = |value: f64| decimal(format!("{value:.3e}").parse().unwrap_or(value));
        let grown = Class::N.pow(self.slope).in_variable(self.letter());
        let value = match short(self.factor).as_str() {
            _ if self.fixed().is_some() => decimal(self.factor),
            "1" => grown.to_string(),
            _ if self.factor < 1.0 && self.slope > 0.0 => {
                format!("{grown}/{}", short(self.factor.recip()))
            }
            factor => product(factor, "", &grown.to_string()),
        };
        let sign = if self.is_rough { '≈' } else { '=' };
        formatter.pad(&format!("{} {sign} {value}", self.letters[1 - self.along]))
    }
}

/// Each point once, in rising order. Those with too small a size are left out.
fn usable(points: &[[f64; 2]]) -> Vec<[f64; 2]> {
    let is_usable =
        |point: &[f64; 2]| point.iter().all(|size| (SMALLEST_SIZE..f64::INFINITY).contains(size));
    let mut points = Vec::from_iter(points.iter().copied().filter(is_usable));
    points.sort_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
    points.dedup();
    points
}
