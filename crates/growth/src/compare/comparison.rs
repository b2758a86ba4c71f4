//! Whether the class has changed, and with it the ratio.

use std::cmp::Ordering;
use std::fmt;

use super::ratio::{Change, Ratio};
use crate::analysis::Analysis;
use crate::class::Class;
use crate::rule::interval::Family;
use crate::rule::sides::{Sides, allowance};
use crate::series::Series;
use crate::survey::survey;
use crate::two_sizes::line::Line;
use crate::two_sizes::series::TwoSizeSeries;

/// A new series against an old one.
///
/// ```
/// use thetalab_growth::{Change, Comparison, GrowthChange, Kind, Series};
///
/// let sizes = [8.0, 16.0, 32.0, 64.0, 128.0];
/// let old = Series::new(Kind::Counts, sizes.map(|n| (n, 900.0 * n)));
/// let new = Series::new(Kind::Counts, sizes.map(|n| (n, n * n)));
/// let found = Comparison::new(&old, &new);
/// assert_eq!((found.change(), found.growth), (Change::Faster, GrowthChange::Worse));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// New over old, unless the ranges of sizes do not meet.
    pub ratio: Option<Ratio>,
    /// Whether the class has changed.
    pub growth: GrowthChange,
    /// The class that fits the old series best, and that of the new one.
    pub classes: [Option<Class>; 2],
    /// In two sizes, the line that the ratio and the classes are of.
    pub line: Option<Line>,
}

/// Whether a cost is in another class than it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum GrowthChange {
    /// It grows more slowly.
    Better,
    /// It grows faster.
    Worse,
    /// It keeps in step.
    Same,
    /// These measurements cannot tell.
    Inconclusive,
}

impl fmt::Display for GrowthChange {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Better => "better",
            Self::Worse => "worse",
            Self::Same => "same",
            Self::Inconclusive => "inconclusive",
        })
    }
}

impl Comparison {
    /// Compares two series of one kind. Their sizes need not be the same.
    pub fn new(old: &Series, new: &Series) -> Self {
        let series = [old, new];
        let growth = match series.map(|it| it.analysis.as_ref().filter(|_| it.flaw.is_none())) {
            [Some(old), Some(new)] => growth(old, new),
            _ => GrowthChange::Inconclusive,
        };
        let (kind, old, new) = (new.kind, &old.samples, &new.samples);
        let ratio = match growth {
            GrowthChange::Better | GrowthChange::Worse => Ratio::at_largest(kind, old, new),
            GrowthChange::Same | GrowthChange::Inconclusive => Ratio::pooled(kind, old, new),
        };
        Self { ratio, growth, classes: series.map(|it| survey(it).best_fit), line: None }
    }

    /// Compares along a diagonal and along each axis, at the points that both have. Growth is worse
    /// if it is on any of them, and the figures are those of the first that bears this out.
    pub fn in_two_sizes(old: &TwoSizeSeries, new: &TwoSizeSeries) -> Self {
        let (known, mut points, letters) = (old.points(), new.points(), new.letters());
        points.retain(|point| {
            known.binary_search_by(|it| it.partial_cmp(point).unwrap_or(Ordering::Less)).is_ok()
        });
        let axes = Line::edges(&points, letters);
        let compare = |line: Line| {
            let found = Self::new(&old.along(&line), &new.along(&line));
            let classes = found.classes.map(|class| Some(class?.in_variable(line.letter())));
            Self { classes, line: Some(line), ..found }
        };
        let all = Vec::from_iter(
            Line::principal(&points, letters)
                .into_iter()
                .chain(axes.into_iter().flatten())
                .map(compare),
        );
        let first = |growth| all.iter().find(|it| it.growth == growth).cloned();
        let changed = first(GrowthChange::Worse).or_else(|| first(GrowthChange::Better));
        // An axis often shows little but start-up, so the diagonal is reported unless the growth
        // has changed on some line.
        changed.or(all.first().cloned()).unwrap_or(Self {
            ratio: None,
            growth: GrowthChange::Inconclusive,
            classes: [None; 2],
            line: None,
        })
    }

    /// Whether the cost has changed.
    pub fn change(&self) -> Change {
        self.ratio.map_or(Change::Inconclusive, |ratio| ratio.change())
    }
}

fn growth(old: &Analysis, new: &Analysis) -> GrowthChange {
    if let (Some(old), Some(new)) = (old.leading_term(), new.leading_term()) {
        return match new.compare(old) {
            Ordering::Less => GrowthChange::Better,
            Ordering::Equal => GrowthChange::Same,
            Ordering::Greater => GrowthChange::Worse,
        };
    }
    let classes =
        |of: &Analysis| of.fit.interval_of(Family::of(of.best_class())).map(|curve| curve.class);
    let (before, after) = (classes(old), classes(new));
    // One outgrows the other if the rule refutes for it the fastest class that the other may have.
    let outgrows = |one: &Analysis, class| {
        Sides::of(&one.data, &one.fit, class) == Sides::only(Ordering::Greater)
    };
    match (outgrows(new, before.high), outgrows(old, after.high)) {
        (true, false) => return GrowthChange::Worse,
        (false, true) => return GrowthChange::Better,
        _ => {}
    }
    let slope = |class: Class| new.fit.slope(class);
    let step = slope(after.best.step());
    let (before, after) = (before.map(slope), after.map(slope));
    let is_near = (after.best - before.best).abs() < step / 2.0;
    let widest_gap = (after.high - before.low).max(before.high - after.low);
    match is_near && widest_gap < step.max(allowance(&new.data, after.best)) {
        true => GrowthChange::Same,
        false => GrowthChange::Inconclusive,
    }
}
