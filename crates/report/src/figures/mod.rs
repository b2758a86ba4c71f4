//! The user's choices for figures.

mod memory;
mod range;
mod size;

use std::collections::BTreeMap;

pub use range::SizeRange;
pub use size::FigureSize;

/// How plots are drawn. The default suits the page.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Figures {
    /// Replaces the title of every plot. An empty one leaves titles out.
    pub title: Option<String>,
    /// Replaces the name of the size, on every plot against size.
    pub x_label: Option<String>,
    /// Replaces the name of each experiment's main quantity: that of its first claim.
    pub y_label: Option<String>,
    /// The width and height of every plot.
    pub size: Option<FigureSize>,
    /// Keeps plots and tables of results to these sizes. Verdicts still rest on all of them.
    pub x_range: Option<SizeRange>,
    /// The names that series have in figures and tables of results, by the names that they were measured under.
    pub renames: BTreeMap<String, String>,
    /// Draws the measurements alone: no verdict, claim or fitted formula.
    pub plain: bool,
    /// Draws in greys alone. Markers and dashes tell curves apart with or without this.
    pub greyscale: bool,
    /// The scales of the plots of costs, in place of those that suit their growth.
    pub axes: Option<Axes>,
    /// Whether each figure is also written as a PDF.
    pub pdf: bool,
}

impl Figures {
    /// The name that a series is shown under.
    pub(crate) fn name<'a>(&'a self, series: &'a str) -> &'a str {
        self.renames.get(series).map_or(series, String::as_str)
    }

    /// Whether measurements at this size are shown.
    pub(crate) fn shows(&self, size: f64) -> bool {
        self.x_range.is_none_or(|range| range.contains(size))
    }
}

/// The scales of a plot of cost against size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Axes {
    /// Both are linear, and costs start at zero.
    Linear,
    /// Both are logarithmic, so a power of the size is a straight line.
    Log,
    /// Only the cost is logarithmic, so an exponential is a straight line.
    SemiLog,
}
