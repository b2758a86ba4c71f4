//! A scene as PNG.

use std::io;

use thetalab_results::picture::Color;
use tiny_skia::{FillRule, LineCap, LineJoin, Path, PathBuilder, Pixmap, Rect};
use tiny_skia::{Stroke, StrokeDash, Transform};

use super::palette::{self, Rgb};
use super::{Anchor, At, Layer, Lettering, Paint, Pen, Scene, Shape, font};
use crate::text::Text;

/// The ends of a wider line show that they are round.
const WIDEST_RULE: i32 = 3;

/// The PNG file, with `comment` in its header.
pub(crate) fn encode(scene: &Scene, comment: &str) -> io::Result<Vec<u8>> {
    let natural = |units: i32| (units as f32 * scene.detail).round() as u32;
    let (width, height) = scene.pixels.unwrap_or((natural(scene.size.0), natural(scene.size.1)));
    let mut pixmap = Pixmap::new(width, height).ok_or(io::ErrorKind::InvalidInput)?;
    pixmap.fill(tiny_skia::Color::WHITE);
    let zoom = width as f32 / scene.size.0 as f32;
    let mut canvas = Canvas { pixmap, zoom, inks: vec![[255; 3]] };
    for layer in &scene.layers {
        canvas.layer(layer);
    }
    let (colors, mut indices) = palette::reduce(canvas.pixmap.data().as_chunks().0, &canvas.inks);

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(colors.as_flattened());
    if colors.len() <= 16 {
        encoder.set_depth(png::BitDepth::Four);
        let pairs = indices.chunks(width as usize).flat_map(|row| row.chunks(2));
        indices = pairs.map(|pair| pair[0] << 4 | pair.get(1).unwrap_or(&0)).collect();
    }
    encoder.set_filter(png::FilterType::NoFilter);
    encoder.set_compression(png::Compression::Best);
    encoder.add_text_chunk("Comment".to_owned(), comment.to_owned())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&indices)?;
    writer.finish()?;
    Ok(file)
}

struct Canvas {
    pixmap: Pixmap,
    /// Pixels to a unit.
    zoom: f32,
    /// The colours painted with, as opposed to the blends along their edges.
    inks: Vec<Rgb>,
}

impl Canvas {
    fn layer(&mut self, layer: &Layer) {
        match layer {
            Layer::Shapes(paint, shapes) => self.shapes(*paint, shapes),
            Layer::Labels(lettering, labels) => self.labels(*lettering, labels),
        }
    }

    fn shapes(&mut self, Paint { fill, outline }: Paint, shapes: &[Shape]) {
        let zoom = Transform::from_scale(self.zoom, self.zoom);
        let fill = fill.map(|color| self.ink(color));
        let outline = outline.map(|pen| (self.ink(pen.color), stroke(pen), pen));
        for shape in shapes {
            let Some(path) = path(shape) else { continue };
            if let Some(ink) = &fill {
                self.pixmap.fill_path(&path, ink, FillRule::Winding, zoom, None);
            }
            let Some((ink, stroke, pen)) = &outline else { continue };
            match self.rule(shape, *pen) {
                Some(rule) => self.pixmap.fill_rect(rule, ink, Transform::identity(), None),
                None => self.pixmap.stroke_path(&path, ink, stroke, zoom, None),
            }
        }
    }

    /// A thin level or upright line as whole pixels, so that grids and axes are crisp at any size.
    fn rule(&self, shape: &Shape, pen: Pen) -> Option<Rect> {
        let Shape::Line(points) = shape else { return None };
        let &[(x0, y0), (x1, y1)] = &points[..] else { return None };
        if (x0 != x1 && y0 != y1) || !pen.dashes.is_empty() || pen.width > WIDEST_RULE {
            return None;
        }
        let thickness = (pen.width as f32 * self.zoom + 0.25).floor().max(1.0);
        let [left, top, right, bottom] = [x0.min(x1), y0.min(y1), x0.max(x1), y0.max(y1)]
            .map(|units| self.pixels(units) - (thickness / 2.0).floor());
        Rect::from_ltrb(left, top, right + thickness, bottom + thickness)
    }

    fn labels(&mut self, lettering: Lettering, labels: &[(At, Text)]) {
        let (ink, size) = (self.ink(lettering.color), lettering.size as f32 * self.zoom);
        for ((x, y), text) in labels {
            let Some(letters) = font::outline(text, size) else { continue };
            let lead = match lettering.anchor {
                Anchor::Start => 0,
                Anchor::Middle => font::width(text, lettering.size) / 2,
                Anchor::End => font::width(text, lettering.size),
            };
            let place = Transform::from_translate(self.pixels(*x), self.pixels(*y))
                .pre_rotate(if lettering.upward { -90.0 } else { 0.0 })
                .pre_translate(-self.pixels(lead), 0.0);
            self.pixmap.fill_path(&letters, &ink, FillRule::Winding, place, None);
        }
    }

    fn pixels(&self, units: i32) -> f32 {
        (units as f32 * self.zoom).round()
    }

    fn ink(&mut self, Color(red, green, blue): Color) -> tiny_skia::Paint<'static> {
        self.inks.push([red, green, blue]);
        let mut paint = tiny_skia::Paint::default();
        paint.set_color_rgba8(red, green, blue, 255);
        paint
    }
}

fn stroke(pen: Pen) -> Stroke {
    Stroke {
        width: pen.width as f32,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        dash: StrokeDash::new(pen.dashes.iter().copied().map(f32::from).collect(), 0.0),
        ..Stroke::default()
    }
}

fn path(shape: &Shape) -> Option<Path> {
    let mut path = PathBuilder::new();
    match *shape {
        Shape::Rectangle { corner: (x, y), size: (width, height) } => {
            path.push_rect(Rect::from_xywh(x as f32, y as f32, width as f32, height as f32)?);
        }
        Shape::Disc { center: (x, y), radius } => {
            path.push_circle(x as f32, y as f32, radius as f32)
        }
        Shape::Line(ref points) | Shape::Polygon(ref points) => {
            let (&(x, y), rest) = points.split_first()?;
            path.move_to(x as f32, y as f32);
            rest.iter().for_each(|&(x, y)| path.line_to(x as f32, y as f32));
            if matches!(shape, Shape::Polygon(_)) {
                path.close();
            }
        }
    }
    path.finish()
}
