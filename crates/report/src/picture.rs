//! Scaling a picture to a readable size, as a scene of few layers.

use std::ops::RangeInclusive;

use thetalab_results::picture::{Mark, Picture};

use crate::scene::{At, Layer, Lettering, Pen, Scene, font};
use crate::text::Text;

/// A picture is scaled to fit this box, and a wide one to fit the page.
const USUAL: (f64, f64) = (1920.0, 720.0);
const USUAL_AREA: f64 = 960.0 * 640.0;

/// It grows or shrinks until its smallest text has such a size, within the limit on its sides.
const READABLE_TEXT: RangeInclusive<f64> = 18.0..=28.0;
const LONGEST_SIDE: f64 = 2400.0;

const MARGIN: i32 = 8;

/// How far down the pile of layers a mark looks for one like it.
const SEARCH_DEPTH: usize = 512;

pub(crate) fn scene(picture: &Picture) -> Scene {
    let sound = |side: f64| if side.is_finite() && side > 1e-9 { side } else { 1.0 };
    let size = (sound(picture.size.0), sound(picture.size.1));
    let zoom = Zoom(scale(picture, size));
    let (width, height) = zoom.at(size);
    let mut scene = Scene::new((width + MARGIN, height + MARGIN));
    let mut tops = vec![0; (scene.size.0 * scene.size.1) as usize];
    picture.marks.iter().for_each(|mark| sink(&mut scene, &mut tops, zoom.mark(mark)));
    scene
}

fn scale(picture: &Picture, (width, height): (f64, f64)) -> f64 {
    let usual = (USUAL.0 / width).min(USUAL.1 / height).min((USUAL_AREA / width / height).sqrt());
    let texts = picture.marks.iter().filter_map(|mark| match *mark {
        Mark::Text { height, .. } if height > 0.0 => Some(height),
        _ => None,
    });
    let readable =
        |text: f64| usual.clamp(READABLE_TEXT.start() / text, READABLE_TEXT.end() / text);
    let scale = texts.reduce(f64::min).map_or(usual, readable).max(usual / 2.0);
    let scale = scale.min(LONGEST_SIDE / width.max(height));
    // A whole number gives all the cells of a board the same size.
    if scale >= 2.0 { scale.floor() } else { scale }
}

#[derive(Clone, Copy)]
struct Zoom(f64);

impl Zoom {
    fn units(self, length: f64) -> i32 {
        (length * self.0).clamp(-4.0 * LONGEST_SIDE, 4.0 * LONGEST_SIDE).round() as i32
    }

    fn at(self, (x, y): (f64, f64)) -> At {
        (MARGIN + self.units(x), MARGIN + self.units(y))
    }

    /// The mark as a layer, and the corners of a box around it. No mark is too small to see.
    fn mark(self, mark: &Mark) -> (Layer, [At; 2]) {
        let around = |(x, y): At, across, down| [(x - across, y - down), (x + across, y + down)];
        match *mark {
            Mark::Rectangle { corner, size, fill } => {
                let far = self.at((corner.0 + size.0, corner.1 + size.1));
                let corner = self.at(corner);
                let size = ((far.0 - corner.0).max(1), (far.1 - corner.1).max(1));
                (Layer::tile(fill, corner, size), [corner, (corner.0 + size.0, corner.1 + size.1)])
            }
            Mark::Disc { center, radius, fill } => {
                let (center, radius) = (self.at(center), self.units(radius).max(1));
                (
                    Layer::line(Pen::solid(fill, 2 * radius), &[center]),
                    around(center, radius, radius),
                )
            }
            Mark::Line { ref points, width, color } => {
                let mut points: Vec<At> = points.iter().map(|&point| self.at(point)).collect();
                points.dedup_by(|next, kept| next == kept && self.0 < 2.0);
                let width = self.units(width).max(1);
                let boxes = points.iter().map(|&point| around(point, width / 2 + 1, width / 2 + 1));
                let hull = boxes.reduce(|[a, b], [c, d]| {
                    [(a.0.min(c.0), a.1.min(c.1)), (b.0.max(d.0), b.1.max(d.1))]
                });
                (Layer::line(Pen::solid(color, width), &points), hull.unwrap_or_default())
            }
            Mark::Text { center, height, color, ref text } => {
                let (center, size, text) =
                    (self.at(center), self.units(height).max(1), Text::plain(text));
                let lettering = Lettering { color, ..Lettering::centred(size) };
                let corners = around(center, font::width(&text, size) / 2, size / 2);
                let baseline = (center.0, center.1 + lettering.drop());
                (Layer::label(lettering, baseline, &text), corners)
            }
        }
    }
}

/// Sinks a mark into a layer that looks like it, if nothing that it covers lies above that layer.
/// A board of many cells becomes one layer a colour, and looks the same.
///
/// `tops` has, for each unit square, the highest layer that may have painted it.
fn sink(scene: &mut Scene, tops: &mut [u32], (mark, [near, far]): (Layer, [At; 2])) {
    let ((width, height), layers) = (scene.size, &mut scene.layers);
    let (left, right) = (near.0.clamp(0, width), far.0.clamp(0, width));
    let rows = (near.1.max(0)..far.1.min(height))
        .map(|y| (y * width + left) as usize..(y * width + right) as usize);
    let covered = rows.clone().filter_map(|row| tops[row].iter().max().copied()).max();
    let lowest = (covered.unwrap_or(0) as usize).max(layers.len().saturating_sub(SEARCH_DEPTH));
    let home = (lowest..layers.len()).find(|&it| layers[it].absorb(&mark)).unwrap_or_else(|| {
        layers.push(mark);
        layers.len() - 1
    });
    rows.for_each(|row| tops[row].fill(home as u32));
}

#[cfg(test)]
mod tests {
    use thetalab_results::picture::Color;

    use super::*;

    #[test]
    fn a_chessboard_is_one_layer_a_colour() {
        let mut board = Picture::new("board", "", (8.0, 8.0));
        for (x, y) in (0..64).map(|cell| (cell % 8, cell / 8)) {
            let fill = if (x + y) % 2 == 0 { Color::INK } else { Color::PALE };
            board.rectangle((f64::from(x), f64::from(y)), (1.0, 1.0), fill);
        }
        assert_eq!(scene(&board).layers.len(), 2);
    }

    #[test]
    fn a_mark_never_sinks_below_one_that_it_covers() {
        let mut target = Picture::new("target", "", (8.0, 8.0));
        for (radius, fill) in [(4.0, Color::RED), (3.0, Color::WHITE), (2.0, Color::RED)] {
            target.disc((4.0, 4.0), radius, fill);
        }
        assert_eq!(scene(&target).layers.len(), 3);
    }
}
