//! All that can be chosen of a report.

use crate::figures::Figures;

/// How a report is drawn.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The plots' words, size and colours.
    pub figures: Figures,
    /// The scales of the plots of costs, in place of those that suit their growth.
    pub axes: Option<Axes>,
    /// Whether each figure is also written as a PDF.
    pub pdf: bool,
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
