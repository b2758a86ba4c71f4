//! The built-in font, and the width of text in it.
//!
//! An SVG names Helvetica and Arial instead. Both are a little narrower, so what fits here fits there.

use std::sync::LazyLock;

pub(super) use dejavu::sans_condensed::regular as file;
use ttf_parser::Face;

use crate::text::Text;

/// The size of an exponent and the height of its baseline, as shares of the text's size.
pub(super) const RAISED_SIZE: f32 = 0.72;
pub(super) const RAISED_BY: f32 = 0.38;

const SMALLEST_LETTERS: i32 = 22;

static FACE: LazyLock<Face> = LazyLock::new(|| Face::parse(file(), 0).expect("the font is sound"));

/// Where each letter ends.
fn ends(text: &Text, size: i32) -> impl Iterator<Item = f32> {
    let letters = text.0.iter().flat_map(|run| run.text.chars().map(|letter| (letter, run.raised)));
    letters.scan(0.0, move |end, (letter, raised)| {
        let advance = FACE.glyph_hor_advance(FACE.glyph_index(letter).unwrap_or_default());
        let size = size as f32 * if raised { RAISED_SIZE } else { 1.0 };
        *end += size * f32::from(advance.unwrap_or(0)) / f32::from(FACE.units_per_em());
        Some(*end)
    })
}

pub(crate) fn width(text: &Text, size: i32) -> i32 {
    ends(text, size).last().unwrap_or(0.0).ceil() as i32
}

/// The text, cut short if it is wider than `room`.
pub(crate) fn fitted(text: &Text, size: i32, room: i32) -> Text {
    let kept = ends(text, size).take_while(|&end| end <= (room - size) as f32).count();
    if width(text, size) <= room { text.clone() } else { text.elided(kept) }
}

/// Fits text into `room` with smaller letters or, failing that, with fewer.
pub(crate) fn shrunk(text: &Text, size: i32, room: i32) -> (i32, Text) {
    let fits = |size: &i32| width(text, *size) <= room;
    let size = (SMALLEST_LETTERS..=size).rev().find(fits).unwrap_or(SMALLEST_LETTERS);
    (size, fitted(text, size, room))
}
