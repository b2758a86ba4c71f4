//! One variant's measurements of one metric, with the formula that was fitted to them.

use thetalab_growth::{Class, Model};
use thetalab_results::{Point, Series};

use super::contact::{Contact, contact};
use super::points::{adjusted, spans_less_than};

/// Less work than this share of the start-up is lost in its noise.
const CLEAR_OF_START_UP: f64 = 0.35;

/// The smallest sizes weigh little in a fit. Its curve starts where it comes this close to them.
pub(super) const FOLLOWS: f64 = 1.25;

/// A formula is not drawn if a quarter of the later points lie this many times above or below it.
const ASTRAY: f64 = 1.4;

/// The straight pieces of a drawn formula, on either kind of axis.
const PIECES: u8 = 64;

pub(super) struct Curve<'a> {
    pub variant: &'a str,
    pub points: Vec<Point>,
    pub lower_bounds: Vec<(f64, f64)>,
    pub model: Option<Model>,
    /// The part of each point that does not grow.
    pub start_up: f64,
    /// What the points no longer hold of the model.
    subtracted: f64,
}

impl<'a> Curve<'a> {
    /// `judged` is the formula that a verdict rests on, if one does.
    pub fn new(series: &'a Series, judged: Option<&Model>) -> Self {
        let mut lower_bounds = series.lower_bounds.clone();
        lower_bounds.dedup_by_key(|bound| bound.0);
        let model = judged.cloned().or_else(|| Model::of(&series.fit));
        let constant = model.iter().flat_map(|it| &it.terms[1..]).find(|it| !it.class.grows());
        let start_up = match constant {
            Some(constant) if series.start_up > 0.0 => constant.coefficient.max(0.0),
            _ => series.start_up,
        };
        let (variant, points) = (&series.variant, series.points.clone());
        Self { variant, points, lower_bounds, model, start_up, subtracted: 0.0 }
    }

    /// Whether it never doubles. A process like that is all start-up.
    pub fn is_level(&self) -> bool {
        spans_less_than(2.0, &self.points)
    }

    /// What is left without the start-up, from the size on where that is enough to see. The formula
    /// must see it too, or small sizes that lie a little high would draw a plateau.
    pub fn without_start_up(&self) -> Self {
        let Self { variant, start_up, .. } = *self;
        let buried = |point: &Point| {
            let fitted = self.model.as_ref().map_or(f64::INFINITY, |model| model.at(point.x));
            let least = point.spread.map_or(point.y, |(low, _)| low).min(fitted);
            start_up > 0.0 && least < start_up * (1.0 + CLEAR_OF_START_UP)
        };
        let clear = &self.points[self.points.iter().rposition(buried).map_or(0, |last| last + 1)..];
        Self {
            variant,
            points: clear.iter().map(|point| adjusted(point, |value| value - start_up)).collect(),
            lower_bounds: self.lower_bounds.iter().map(|&(x, y)| (x, y - start_up)).collect(),
            model: self.model.clone(),
            start_up: 0.0,
            subtracted: self.subtracted + start_up,
        }
    }

    /// The fitted formula as a line, up to the largest size. Nothing, if it describes the points badly.
    pub fn fitted(&self) -> Vec<(f64, f64)> {
        let Some(model) = &self.model else { return Vec::new() };
        let at = |size| model.at(size) - self.subtracted;
        let is_within = |factor: f64, it: &Point| (at(it.x) / it.y).ln().abs() < factor.ln();
        let first = self.points.iter().position(|point| is_within(FOLLOWS, point));
        let followed = &self.points[first.unwrap_or(self.points.len())..];
        let astray = followed.iter().filter(|point| !is_within(ASTRAY, point)).count();
        match followed {
            [first, _, .., last] if 4 * astray < followed.len() => line(first.x, last.x, at),
            _ => Vec::new(),
        }
    }

    /// A claimed growth, from where the points still follow it, to show them leaving it.
    pub fn claimed(&self, class: &Class) -> Vec<(f64, f64)> {
        let Self { mut points, lower_bounds, .. } = self.without_start_up();
        // A run that was stopped may be all that refutes the claim.
        let finished = points.last().map_or(f64::INFINITY, |last| last.x);
        points
            .extend(lower_bounds.into_iter().filter(|&(size, _)| size > finished).map(Point::from));
        points.retain(|point| point.x > 0.0 && point.y > 0.0);
        let (Some(Contact { first, through }), Some(last)) =
            (contact(&points, class), points.last())
        else {
            return Vec::new();
        };
        line(first.x, last.x, |size| self.start_up + through.y * class.growth(through.x, size))
    }
}

fn line(from: f64, to: f64, value: impl Fn(f64) -> f64) -> Vec<(f64, f64)> {
    let shares = (0..=PIECES).map(|piece| f64::from(piece) / f64::from(PIECES));
    let sizes = shares.flat_map(|it| [from * (to / from).powf(it), from + (to - from) * it]);
    let mut line = Vec::from_iter(sizes.map(|size| (size, value(size))));
    line.sort_by(|a, b| a.0.total_cmp(&b.0));
    line
}
