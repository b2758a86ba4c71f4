//! A figure as layers of shapes and text, from which both its SVG and its PNG are made.
//!
//! Positions are whole units, two to a pixel of the page: short in SVG, and fine enough for print.

pub(crate) mod font;
mod palette;
pub(crate) mod raster;
pub(crate) mod svg;

use thetalab_results::picture::Color;

use crate::text::Text;

/// A position: across, then down.
pub(crate) type At = (i32, i32);

pub(crate) const UNITS_A_PIXEL: u32 = 2;

#[derive(Clone, Debug)]
pub(crate) struct Scene {
    /// Width and height in units.
    pub size: At,
    /// The size of both files, if the user chose it.
    pub pixels: Option<(u32, u32)>,
    /// Otherwise, the pixels of the PNG to a unit.
    pub detail: f32,
    /// From back to front, on white.
    pub layers: Vec<Layer>,
}

/// Marks that look alike. Each layer is one SVG element, which keeps the files small.
#[derive(Clone, Debug)]
pub(crate) enum Layer {
    Shapes(Paint, Vec<Shape>),
    Labels(Lettering, Vec<(At, Text)>),
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Rectangle { corner: At, size: At },
    Disc { center: At, radius: i32 },
    Line(Vec<At>),
    Polygon(Vec<At>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Paint {
    pub fill: Option<Color>,
    pub outline: Option<Pen>,
}

/// A stroke with round ends and corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pen {
    pub color: Color,
    pub width: i32,
    /// The lengths of dashes and gaps in turn, or none for a solid line.
    pub dashes: &'static [u8],
}

/// How text is set. Its position is on the baseline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lettering {
    pub color: Color,
    pub size: i32,
    pub anchor: Anchor,
    /// Whether it reads from bottom to top.
    pub upward: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

impl Pen {
    pub const fn solid(color: Color, width: i32) -> Self {
        Self { color, width, dashes: &[] }
    }
}

impl From<Pen> for Paint {
    fn from(pen: Pen) -> Self {
        Self { fill: None, outline: Some(pen) }
    }
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self { fill: Some(color), outline: None }
    }
}

impl Lettering {
    pub const fn ink(size: i32, anchor: Anchor) -> Self {
        Self { color: Color::INK, size, anchor, upward: false }
    }

    /// How far the baseline lies below the middle of a capital letter.
    pub fn drop(self) -> i32 {
        (self.size * 36 + 50) / 100
    }
}

impl Layer {
    /// Takes in the other layer's marks if they look like its own, or else hands it back.
    pub fn absorb(&mut self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Shapes(ours, all), Self::Shapes(theirs, more)) if *ours == theirs => {
                all.extend(more);
            }
            (Self::Labels(ours, all), Self::Labels(theirs, more)) if *ours == theirs => {
                all.extend(more);
            }
            (_, other) => return Some(other),
        }
        None
    }

    fn colors(&mut self) -> impl Iterator<Item = &mut Color> {
        let colors = match self {
            Self::Shapes(Paint { fill, outline }, _) => {
                [fill.as_mut(), outline.as_mut().map(|pen| &mut pen.color)]
            }
            Self::Labels(lettering, _) => [Some(&mut lettering.color), None],
        };
        colors.into_iter().flatten()
    }
}

impl Scene {
    pub fn new(size: At) -> Self {
        Self { size, pixels: None, detail: 1.0, layers: Vec::new() }
    }

    pub fn draw(&mut self, paint: impl Into<Paint>, shape: Shape) {
        self.add(Layer::Shapes(paint.into(), vec![shape]));
    }

    pub fn write(&mut self, lettering: Lettering, at: At, text: Text) {
        if !text.is_empty() {
            self.add(Layer::Labels(lettering, vec![(at, text)]));
        }
    }

    fn add(&mut self, layer: Layer) {
        let unlike = match self.layers.last_mut() {
            Some(last) => last.absorb(layer),
            None => Some(layer),
        };
        self.layers.extend(unlike);
    }

    /// Replaces every colour by the grey that is as bright.
    pub fn fade_to_grey(&mut self) {
        for color in self.layers.iter_mut().flat_map(Layer::colors) {
            let Color(red, green, blue) = *color;
            let weighted = 299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue);
            let grey = (weighted / 1000) as u8;
            *color = Color(grey, grey, grey);
        }
    }
}
