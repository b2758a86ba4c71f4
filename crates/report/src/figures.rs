//! The user's choices for figures.

use std::ops::RangeInclusive;

/// How plots are drawn. The default suits the page.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Figures {
    /// Replaces the title of every plot. An empty one leaves titles out.
    pub title: Option<String>,
    /// Replaces the name of the size, on every plot against size.
    pub x_label: Option<String>,
    /// Replaces the name of each experiment's main quantity: that of its first claim.
    pub y_label: Option<String>,
    /// The width and height of every plot in pixels, within [`Self::SIDES`]. Lettering scales too.
    pub size: Option<(u32, u32)>,
    /// Draws in greys alone. Markers and dashes tell curves apart with or without this.
    pub greyscale: bool,
    /// The scales of the plots of costs, in place of those that suit their growth.
    pub axes: Option<Axes>,
    /// Whether each figure is also written as a PDF.
    pub pdf: bool,
}

impl Figures {
    /// Smaller figures have no room for their labels, and larger ones only fill the memory.
    pub const SIDES: RangeInclusive<u32> = 240..=4000;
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
