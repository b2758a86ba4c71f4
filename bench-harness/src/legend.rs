//! The key below a picture, which goes with it into a file of its own.

use thetalab_results::picture::{Color, Picture};

/// How wide a letter is, in heights of the text.
const LETTER: f64 = 0.52;
/// The room for a sample before its words, and between one entry and the next.
const SAMPLE: f64 = 1.5;
const GAP: f64 = 1.2;
const ROW: f64 = 1.6;

#[derive(Clone, Copy)]
pub enum Key {
    Square(Color),
    Disc(Color),
    /// A disc with a dark rim.
    Ringed(Color),
    Line(Color),
    /// A letter or sign that is written in the picture.
    Sign(&'static str),
}

/// Adds the entries below the picture, in as many rows as they need. `height` is that of their text.
pub fn add(picture: &mut Picture, height: f64, entries: &[(Key, &str)]) {
    let words = |text: &str| LETTER * height * text.chars().count() as f64;
    let width = |text: &str| (SAMPLE + GAP) * height + words(text);
    let room = entries.iter().map(|entry| width(entry.1)).fold(picture.size.0, f64::max);
    let (mut left, mut y) = (0.0, picture.size.1 + ROW * height / 2.0);
    for &(key, text) in entries {
        if left + width(text) > room {
            (left, y) = (0.0, y + ROW * height);
        }
        let (x, half) = (left + height, height / 2.0);
        match key {
            Key::Square(fill) => picture.rectangle((x - half, y - half), (height, height), fill),
            Key::Disc(fill) => picture.disc((x, y), half, fill),
            Key::Ringed(fill) => {
                picture.disc((x, y), 1.1 * half, Color::INK);
                picture.disc((x, y), 0.8 * half, fill);
            }
            Key::Line(color) => picture.line([(x - half, y), (x + half, y)], height / 4.0, color),
            Key::Sign(sign) => picture.text((x, y), height, Color::INK, sign),
        }
        picture.text(
            (x + (SAMPLE - 0.6) * height + words(text) / 2.0, y),
            height,
            Color::INK,
            text,
        );
        left += width(text);
    }
    picture.size = (room, y + ROW * height / 2.0);
}
