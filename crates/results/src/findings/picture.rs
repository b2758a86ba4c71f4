//! Drawings as plain data. The report turns them into SVG and PNG.
//!
//! Coordinates are in any unit that suits the drawing, such as one cell of a board, with the
//! origin at the top left. The renderer scales the whole to a readable size.

use serde::{Deserialize, Serialize};

/// A position: across, then down.
pub type At = (f64, f64);

/// A colour, as red, green and blue. The hues are Okabe and Ito's colour-blind-safe set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Color(pub u8, pub u8, pub u8);

#[allow(missing_docs, reason = "the names say it all")]
impl Color {
    pub const WHITE: Self = Self(255, 255, 255);
    pub const PALE: Self = Self(236, 236, 236);
    pub const GREY: Self = Self(150, 150, 150);
    pub const INK: Self = Self(34, 34, 34);
    pub const BLUE: Self = Self(0, 114, 178);
    pub const SKY: Self = Self(86, 180, 233);
    pub const GREEN: Self = Self(0, 158, 115);
    pub const YELLOW: Self = Self(240, 228, 66);
    pub const ORANGE: Self = Self(230, 159, 0);
    pub const RED: Self = Self(213, 94, 0);
    pub const VIOLET: Self = Self(204, 121, 167);

    /// The colour `share` of the way from this one to `other`.
    pub fn toward(self, other: Self, share: f64) -> Self {
        let mix = |from: u8, to: u8| {
            (f64::from(from) + (f64::from(to) - f64::from(from)) * share.clamp(0.0, 1.0)).round()
                as u8
        };
        Self(mix(self.0, other.0), mix(self.1, other.1), mix(self.2, other.2))
    }

    /// Ink or white, whichever reads better on this colour.
    pub fn contrasting(self) -> Self {
        let brightness =
            0.299 * f64::from(self.0) + 0.587 * f64::from(self.1) + 0.114 * f64::from(self.2);
        if brightness > 135.0 { Self::INK } else { Self::WHITE }
    }
}

/// One mark on a picture. Later marks cover earlier ones.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "each field is described by the method of `Picture` that sets it")]
pub enum Mark {
    Rectangle { corner: At, size: At, fill: Color },
    Disc { center: At, radius: f64, fill: Color },
    Line { points: Vec<At>, width: f64, color: Color },
    Text { center: At, height: f64, color: Color, text: String },
}

/// A drawing on white.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Picture {
    /// Names the picture's files, after the study's name.
    pub id: String,
    /// What it shows.
    pub caption: String,
    /// Width and height, in the drawing's own unit.
    pub size: At,
    /// What is drawn, from back to front.
    pub marks: Vec<Mark>,
}

impl Picture {
    /// An empty picture.
    pub fn new(id: impl Into<String>, caption: impl Into<String>, size: At) -> Self {
        Self { id: id.into(), caption: caption.into(), size, marks: Vec::new() }
    }

    /// Fills a rectangle, given its top-left corner.
    pub fn rectangle(&mut self, corner: At, size: At, fill: Color) {
        self.marks.push(Mark::Rectangle { corner, size, fill });
    }

    /// Fills a circle.
    pub fn disc(&mut self, center: At, radius: f64, fill: Color) {
        self.marks.push(Mark::Disc { center, radius, fill });
    }

    /// Joins points with straight lines.
    pub fn line(&mut self, points: impl IntoIterator<Item = At>, width: f64, color: Color) {
        self.marks.push(Mark::Line { points: points.into_iter().collect(), width, color });
    }

    /// Writes one line of text around a point. A character is about 0.6 of `height` wide.
    pub fn text(&mut self, center: At, height: f64, color: Color, text: impl ToString) {
        self.marks.push(Mark::Text { center, height, color, text: text.to_string() });
    }
}
