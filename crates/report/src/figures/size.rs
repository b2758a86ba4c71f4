//! The size of a figure, on a screen or on paper.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// The width and height of a plot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FigureSize {
    /// For a screen. Lettering scales with the figure.
    Pixels {
        /// Within [`Self::PIXELS`].
        width: u32,
        /// Within [`Self::PIXELS`].
        height: u32,
    },
    /// For print, at 72 points to the inch. Lettering has the same size in any such figure.
    Points {
        /// Within [`Self::POINTS`].
        width: f64,
        /// Within [`Self::POINTS`].
        height: f64,
    },
}

const POINTS_A_UNIT: [(&str, f64); 4] = [
    ("in", FigureSize::POINTS_AN_INCH),
    ("cm", FigureSize::POINTS_AN_INCH / 2.54),
    ("mm", FigureSize::POINTS_AN_INCH / 25.4),
    ("pt", 1.0),
];

impl FigureSize {
    /// Smaller figures have no room for their labels, and larger ones only fill the memory.
    pub const PIXELS: RangeInclusive<u32> = 240..=4000;
    /// The same for print: from half a column of a paper to the width of a slide.
    pub const POINTS: RangeInclusive<f64> = 108.0..=972.0;
    pub(crate) const POINTS_AN_INCH: f64 = 72.0;

    pub(crate) fn is_drawable(self) -> bool {
        match self {
            Self::Pixels { width, height } => {
                [width, height].iter().all(|it| Self::PIXELS.contains(it))
            }
            Self::Points { width, height } => {
                [width, height].iter().all(|it| Self::POINTS.contains(it))
            }
        }
    }

    /// The limits, as advice.
    pub(crate) fn limits() -> String {
        let (fewest, most) = Self::PIXELS.into_inner();
        let [shortest, longest] =
            [Self::POINTS.start(), Self::POINTS.end()].map(|it| it / Self::POINTS_AN_INCH);
        format!(
            "keep each side from {fewest} to {most} pixels, or from {shortest}in to {longest}in"
        )
    }

    /// A unit after the height alone is that of both sides, as in `3.5x2.5in`.
    fn read(text: &str) -> Option<Self> {
        let text = text.to_lowercase().replace("px", "").replace(',', ".");
        let (width, height) = text.split_once(['x', '×'])?;
        let (width, height) = (width.trim(), height.trim());
        let unit_of = |side: &str| POINTS_A_UNIT.into_iter().find(|(name, _)| side.ends_with(name));
        let Some(last_unit) = unit_of(height) else {
            return Some(Self::Pixels { width: width.parse().ok()?, height: height.parse().ok()? });
        };
        let points = |side: &str| {
            let (name, points) = unit_of(side).unwrap_or(last_unit);
            Some(side.strip_suffix(name).unwrap_or(side).trim().parse::<f64>().ok()? * points)
        };
        Some(Self::Points { width: points(width)?, height: points(height)? })
    }
}

impl FromStr for FigureSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let size = Self::read(text).ok_or(
            "write WIDTHxHEIGHT in pixels like 800x500, or in in, cm, mm or pt like 3.5inx2.5in",
        )?;
        if size.is_drawable() { Ok(size) } else { Err(Self::limits()) }
    }
}

impl fmt::Display for FigureSize {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pixels { width, height } => write!(formatter, "{width}x{height}"),
            Self::Points { width, height } => write!(formatter, "{width}ptx{height}pt"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_unit_gives_the_same_points() {
        for text in ["3.5inx2.5in", "3.5 X 2,5 IN", "8.89cm×63.5mm", "252ptx180pt"] {
            let Ok(FigureSize::Points { width, height }) = text.parse() else { panic!("{text}") };
            assert!((width - 252.0).abs() < 1e-9 && (height - 180.0).abs() < 1e-9, "{text}");
        }
        assert_eq!("800pxx500px".parse(), Ok(FigureSize::Pixels { width: 800, height: 500 }));
    }

    #[test]
    fn other_sizes_are_refused() {
        for text in ["", "3.5in", "3.5x2.5", "3inx400", "1inx3in", "3x14in", "nanx3in", "3x2ft"] {
            assert!(text.parse::<FigureSize>().is_err(), "{text}");
        }
    }
}
