//! A figure as SVG. It has no ids or style sheets, so many can share a page and editors keep it whole.

pub(crate) mod export;
pub(crate) mod font;
mod layer;

pub(crate) use layer::{At, Layer, Lettering, Pen};
use thetalab_results::picture::Color;

use crate::figures::FigureSize;
use crate::text::Text;

pub(crate) const UNITS_A_PIXEL: u32 = 2;

/// In a PDF of no given size in print. A plot is then as wide as a column of a paper, and its ticks have 7 points.
const UNITS_AN_INCH: f32 = 246.0;

/// The resolution of a PNG for print, which is what publishers ask for.
const DOTS_AN_INCH: f64 = 300.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Scene {
    /// Width and height in units.
    pub size: At,
    /// The size of its files, if the user chose it.
    pub given: Option<FigureSize>,
    /// Otherwise, the pixels of the PNG to a unit.
    pub detail: f32,
    /// SVG that lies on the white, below the layers.
    pub backdrop: String,
    /// From back to front.
    pub layers: Vec<Layer>,
    pub grey: bool,
}

impl Scene {
    pub fn new(size: At) -> Self {
        Self { size, detail: 1.0, ..Self::default() }
    }

    pub fn add(&mut self, layer: Layer) {
        if !self.layers.last_mut().is_some_and(|last| last.absorb(&layer)) {
            self.layers.push(layer);
        }
    }

    pub fn line(&mut self, pen: Pen, points: &[At]) {
        self.add(Layer::line(pen, points));
    }

    pub fn write(&mut self, lettering: Lettering, at: At, text: Text) {
        if !text.is_empty() {
            self.add(Layer::label(lettering, at, &text));
        }
    }

    /// Replaces every colour by the grey that is as bright.
    pub fn fade_to_grey(&mut self) {
        self.grey = true;
    }

    /// The `<svg>` element.
    pub fn svg(&self) -> String {
        let ((across, down), backdrop) = (self.size, &self.backdrop);
        let natural = |units: i32| units.unsigned_abs().div_ceil(UNITS_A_PIXEL);
        let [width, height] = match self.given {
            Some(FigureSize::Points { width, height }) => {
                [width, height].map(|it| format!("{}pt", it as f32))
            }
            Some(FigureSize::Pixels { width, height }) => [width, height].map(|it| it.to_string()),
            None => [across, down].map(|it| natural(it).to_string()),
        };
        let layers = String::from_iter(self.layers.iter().map(|it| it.element(|c| self.paint(c))));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {across} {down}\" font-family=\"Helvetica,Arial,sans-serif\" \
             fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\
             <path fill=\"#fff\" d=\"M0 0h{across}v{down}H0z\"/>{backdrop}{layers}</svg>"
        )
    }

    /// The PNG file, with `comment` in its header.
    pub fn png(&self, comment: &str) -> std::io::Result<Vec<u8>> {
        let natural = |units: i32| (units as f32 * self.detail).round() as u32;
        let dots =
            |points: f64| (points / FigureSize::POINTS_AN_INCH * DOTS_AN_INCH).round() as u32;
        let (pixels, resolution) = match self.given {
            Some(FigureSize::Points { width, height }) => {
                ((dots(width), dots(height)), Some(DOTS_AN_INCH))
            }
            Some(FigureSize::Pixels { width, height }) => ((width, height), None),
            None => ((natural(self.size.0), natural(self.size.1)), None),
        };
        export::png(&self.svg(), pixels, resolution, comment).map_err(std::io::Error::other)
    }

    /// The PDF file, with `comment` near its end.
    pub fn pdf(&self, comment: &str) -> std::io::Result<Vec<u8>> {
        let inches = match self.given {
            Some(FigureSize::Points { width, .. }) => (width / FigureSize::POINTS_AN_INCH) as f32,
            _ => self.size.0 as f32 / UNITS_AN_INCH,
        };
        export::pdf(&self.svg(), inches, comment).map_err(std::io::Error::other)
    }

    fn paint(&self, Color(red, green, blue): Color) -> String {
        let grey = (299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000;
        let [red, green, blue] = if self.grey { [grey as u8; 3] } else { [red, green, blue] };
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}
