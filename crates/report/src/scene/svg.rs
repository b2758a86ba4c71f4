//! A scene as SVG. It has no ids or style sheets, so many can share a page and editors keep it whole.

use thetalab_results::picture::Color;

use super::font::{RAISED_BY, RAISED_SIZE};
use super::{Anchor, At, Layer, Lettering, Paint, Pen, Scene, Shape, UNITS_A_PIXEL};
use crate::text::{Text, xml};

/// The `<svg>` element.
pub(crate) fn encode(scene: &Scene) -> String {
    let (across, down) = scene.size;
    let natural = |units: i32| units.unsigned_abs().div_ceil(UNITS_A_PIXEL);
    let (width, height) = scene.pixels.unwrap_or((natural(across), natural(down)));
    let layers: String = scene.layers.iter().map(layer).collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {across} {down}\" font-family=\"Helvetica,Arial,sans-serif\" fill=\"none\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\">\
         <path fill=\"#fff\" d=\"M0 0h{across}v{down}H0z\"/>{layers}</svg>"
    )
}

fn layer(layer: &Layer) -> String {
    match layer {
        Layer::Shapes(paint, shapes) if let Some(dots) = dots(*paint, shapes) => dots,
        Layer::Shapes(Paint { fill, outline }, shapes) => {
            let fill = fill.map(|color| format!(" fill=\"{}\"", hex(color))).unwrap_or_default();
            let stroke = outline.map(stroke).unwrap_or_default();
            // Smoothing would leave pale seams between the cells of a board.
            let tiles = shapes.iter().all(|shape| matches!(shape, Shape::Rectangle { .. }));
            let edges = if tiles { " shape-rendering=\"crispEdges\"" } else { "" };
            let data = shapes.iter().map(path).collect::<String>().replace(" -", "-");
            format!("<path{fill}{stroke}{edges} d=\"{data}\"/>")
        }
        Layer::Labels(Lettering { color, size, anchor, upward }, labels) => {
            let anchor = match anchor {
                Anchor::Start => "",
                Anchor::Middle => " text-anchor=\"middle\"",
                Anchor::End => " text-anchor=\"end\"",
            };
            let label = |((x, y), text): &(At, Text)| {
                let place = match upward {
                    true => format!("transform=\"translate({x} {y}) rotate(-90)\""),
                    false => format!("x=\"{x}\" y=\"{y}\""),
                };
                format!("<text {place}>{}</text>", spans(text, *size))
            };
            let labels: String = labels.iter().map(label).collect();
            format!("<g fill=\"{}\" font-size=\"{size}\"{anchor}>{labels}</g>", hex(*color))
        }
    }
}

/// Discs of one size as the round ends of tiny strokes, which take a quarter of the bytes of arcs.
fn dots(Paint { fill, outline }: Paint, shapes: &[Shape]) -> Option<String> {
    let &Shape::Disc { radius, .. } = shapes.first()? else { return None };
    let dot = |shape: &Shape| match *shape {
        Shape::Disc { center: (x, y), radius: own } if own == radius => {
            Some(format!("M{x} {y}h.1"))
        }
        _ => None,
    };
    let data = shapes.iter().map(dot).collect::<Option<String>>()?;
    let pass = |color, width| format!("<path{} d=\"{data}\"/>", stroke(Pen::solid(color, width)));
    Some(match (fill?, outline) {
        (fill, None) => pass(fill, 2 * radius),
        (fill, Some(rim)) if rim.color == fill => pass(fill, 2 * radius + rim.width),
        (fill, Some(rim)) => {
            pass(rim.color, 2 * radius + rim.width) + &pass(fill, 2 * radius - rim.width)
        }
    })
}

fn stroke(Pen { color, width, dashes }: Pen) -> String {
    let mut attributes = format!(" stroke=\"{}\" stroke-width=\"{width}\"", hex(color));
    if !dashes.is_empty() {
        let lengths: Vec<_> = dashes.iter().map(u8::to_string).collect();
        attributes += &format!(" stroke-dasharray=\"{}\"", lengths.join(" "));
    }
    attributes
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

fn path(shape: &Shape) -> String {
    match *shape {
        Shape::Rectangle { corner: (x, y), size: (width, height) } => {
            format!("M{x} {y}h{width}v{height}h-{width}z")
        }
        Shape::Disc { center: (x, y), radius } => {
            // An arc's radii grow until it reaches its end, so these are half circles.
            format!(
                "M{} {y}a1 1 0 0 1 {across} 0a1 1 0 0 1-{across} 0",
                x - radius,
                across = 2 * radius
            )
        }
        Shape::Line(ref points) => line(points),
        Shape::Polygon(ref points) => line(points) + "z",
    }
}

fn line(points: &[At]) -> String {
    let start = points.first().map(|(x, y)| format!("M{x} {y}"));
    let steps =
        points.windows(2).map(|pair| match (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1) {
            (across, 0) => format!("h{across}"),
            (0, down) => format!("v{down}"),
            (across, down) => format!("l{across} {down}"),
        });
    start.into_iter().chain(steps).collect()
}

fn hex(Color(red, green, blue): Color) -> String {
    if [red, green, blue].iter().all(|channel| channel % 17 == 0) {
        format!("#{:x}{:x}{:x}", red / 17, green / 17, blue / 17)
    } else {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}
