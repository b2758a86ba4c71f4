//! Marks that look alike, as one SVG element.
//!
//! Positions are whole units, two to a pixel of the page: short in SVG, and fine enough for print.

use thetalab_results::picture::Color;

use super::font::{RAISED_BY, RAISED_SIZE};
use crate::text::{Text, xml};

/// A position: across, then down.
pub(crate) type At = (i32, i32);

/// A stroke with round ends and corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pen {
    pub color: Color,
    pub width: i32,
    /// The lengths of dashes and gaps in turn, or none for a solid line.
    pub dashes: &'static [u8],
}

impl Pen {
    pub const fn solid(color: Color, width: i32) -> Self {
        Self { color, width, dashes: &[] }
    }
}

/// How text is set. Its position is on the baseline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lettering {
    pub color: Color,
    pub size: i32,
    /// SVG's `text-anchor`.
    pub anchor: &'static str,
    /// Whether it reads from bottom to top.
    pub upward: bool,
}

impl Lettering {
    pub const fn centred(size: i32) -> Self {
        Self { color: Color::INK, size, anchor: "middle", upward: false }
    }

    /// How far the baseline lies below the middle of a capital letter.
    pub fn drop(self) -> i32 {
        (self.size * 36 + 50) / 100
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Look {
    Lines(Pen),
    Shapes(Color, Pen),
    Tiles(Color),
    Labels(Lettering),
}

#[derive(Clone, Debug)]
pub(crate) struct Layer {
    look: Look,
    /// Path data, or `<text>` elements.
    content: String,
}

impl Layer {
    /// A lone point is a disc as wide as the pen, in a quarter of the bytes that arcs would take.
    pub fn line(pen: Pen, points: &[At]) -> Self {
        let content = path(points) + if points.len() == 1 { "h.1" } else { "" };
        Self { look: Look::Lines(pen), content }
    }

    pub fn polygon(fill: Color, rim: Pen, corners: &[At]) -> Self {
        Self { look: Look::Shapes(fill, rim), content: path(corners) + "z" }
    }

    pub fn circle(fill: Color, rim: Pen, (x, y): At, radius: i32) -> Self {
        let half = |across: i32| format!("a{radius} {radius} 0 0 0 {across} 0");
        let content = format!("M{} {y}{}{}", x - radius, half(2 * radius), half(-2 * radius));
        Self { look: Look::Shapes(fill, rim), content }
    }

    pub fn tile(fill: Color, (x, y): At, (width, height): At) -> Self {
        Self { look: Look::Tiles(fill), content: format!("M{x} {y}h{width}v{height}h-{width}z") }
    }

    pub fn label(lettering: Lettering, (x, y): At, text: &Text) -> Self {
        let turn = format!(" transform=\"rotate(-90 {x} {y})\"");
        let (turn, spans) =
            (if lettering.upward { &turn } else { "" }, spans(text, lettering.size));
        let content = format!("<text x=\"{x}\" y=\"{y}\"{turn}>{spans}</text>");
        Self { look: Look::Labels(lettering), content }
    }

    /// Takes in the other layer's marks if they look like its own, and says whether it did.
    pub fn absorb(&mut self, other: &Self) -> bool {
        let alike = self.look == other.look;
        self.content += if alike { &other.content } else { "" };
        alike
    }

    /// The SVG element, with each colour as `paint` writes it.
    pub fn element(&self, paint: impl Fn(Color) -> String) -> String {
        let fill = |color| format!(" fill=\"{}\"", paint(color));
        let stroke = |Pen { color, width, dashes }| {
            let solid = format!(" stroke=\"{}\" stroke-width=\"{width}\"", paint(color));
            let lengths = Vec::from_iter(dashes.iter().map(u8::to_string)).join(" ");
            if dashes.is_empty() {
                solid
            } else {
                format!("{solid} stroke-dasharray=\"{lengths}\"")
            }
        };
        let attributes = match self.look {
            Look::Lines(pen) => stroke(pen),
            Look::Shapes(color, rim) => fill(color) + &stroke(rim),
            // Smoothing would leave pale seams between the cells of a board.
            Look::Tiles(color) => fill(color) + " shape-rendering=\"crispEdges\"",
            Look::Labels(Lettering { color, size, anchor, .. }) => {
                let (fill, labels) = (fill(color), &self.content);
                return format!(
                    "<g{fill} font-size=\"{size}\" text-anchor=\"{anchor}\">{labels}</g>"
                );
            }
        };
        format!("<path{attributes} d=\"{}\"/>", self.content.replace(" -", "-"))
    }
}

fn path(points: &[At]) -> String {
    let start = points.first().map(|(x, y)| format!("M{x} {y}"));
    let steps =
        points.windows(2).map(|pair| match (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1) {
            (across, 0) => format!("h{across}"),
            (0, down) => format!("v{down}"),
            (across, down) => format!("l{across} {down}"),
        });
    start.into_iter().chain(steps).collect()
}

/// Exponents move the baseline with `dy`, since Firefox ignores `baseline-shift`.
fn spans(text: &Text, size: i32) -> String {
    let (small, rise) = ((RAISED_SIZE * size as f32).round(), (RAISED_BY * size as f32).round());
    let spans = text.0.iter().enumerate().map(|(index, run)| match (run.raised, xml(&run.text)) {
        (true, text) => format!("<tspan dy=\"-{rise}\" font-size=\"{small}\">{text}</tspan>"),
        (false, text) if index > 0 => format!("<tspan dy=\"{rise}\">{text}</tspan>"),
        (false, text) => text,
    });
    spans.collect()
}
