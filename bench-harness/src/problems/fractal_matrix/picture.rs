//! The two patterns, and a product with its factors.

use thetalab_fractal_matrix::{Matrix, Shape};
use thetalab_results::picture::{At, Color, Picture};

use crate::legend::{self, Key};

/// The side of one matrix in a drawing, and the space around it.
const PANEL: f64 = 16.0;
const GAP: f64 = 3.0;
const TITLE: f64 = 1.4;
/// A larger matrix is drawn with several cells to a square.
const MOST_SQUARES: usize = 64;
/// Up to this size squares are set apart, and up to the next they show their numbers.
const LARGEST_RULED: usize = 32;
const LARGEST_NUMBERED: usize = 8;

pub fn symbol(shape: Shape) -> &'static str {
    match shape {
        Shape::Delta => "Δ",
        Shape::Nabla => "∇",
        _ => shape.name(),
    }
}

pub fn patterns() -> Picture {
    const SIZES: [usize; 3] = [4, 8, 16];
    let caption = "The free cells of Δ and ∇ matrices. Doubling n makes three copies of the \
                   pattern and one quadrant of zeros.";
    let step = PANEL + GAP;
    let mut picture = Picture::new("patterns", caption, (3.0 * step + GAP, 2.0 * step + GAP / 2.0));
    for (row, (shape, color)) in
        [(Shape::Delta, Color::BLUE), (Shape::Nabla, Color::ORANGE)].into_iter().enumerate()
    {
        for (column, n) in SIZES.into_iter().enumerate() {
            let free: usize = (0..n).map(|i| shape.free_columns(n, i).count()).sum();
            let title = format!("{}, n = {n}: {free} cells", symbol(shape));
            let corner = (GAP + column as f64 * step, GAP + row as f64 * step);
            panel(&mut picture, corner, &title, n, |i, j| shape.is_free(n, i, j).then_some(color));
        }
    }
    let entries =
        [(Color::BLUE, "free in Δ"), (Color::ORANGE, "free in ∇"), (Color::PALE, "always zero")];
    legend::add(&mut picture, TITLE, &entries.map(|(color, text)| (Key::Square(color), text)));
    picture
}

pub fn product(x: &Matrix<f64>, y: &Matrix<f64>, z: &Matrix<f64>) -> Picture {
    let n = x.size();
    let merged = n.next_power_of_two().div_ceil(MOST_SQUARES);
    let mut caption = format!("X, Y and their product, {n} × {n}.");
    if merged > 1 {
        caption += &format!(" A square shows the largest of {merged} × {merged} cells.");
    }
    let step = PANEL + GAP;
    let mut picture = Picture::new("product", caption, (3.0 * step + GAP, step + GAP / 2.0));
    let titled = |name, matrix: &Matrix<f64>| format!("{name} ({})", symbol(matrix.shape()));
    let panels = [(titled("X", x), x, "×"), (titled("Y", y), y, "="), ("XY".into(), z, "")];
    for (index, (title, matrix, sign)) in panels.into_iter().enumerate() {
        let corner = (GAP + index as f64 * step, GAP);
        values(&mut picture, corner, &title, matrix, merged);
        picture.text((corner.0 + PANEL + GAP / 2.0, GAP + PANEL / 2.0), 2.0, Color::INK, sign);
    }
    let entries = [(Color::BLUE, "positive"), (Color::RED, "negative"), (Color::PALE, "zero")];
    legend::add(&mut picture, TITLE, &entries.map(|(color, text)| (Key::Square(color), text)));
    picture
}

/// Draws a matrix with `merged` × `merged` cells to a square.
fn values(picture: &mut Picture, corner: At, title: &str, matrix: &Matrix<f64>, merged: usize) {
    let side = matrix.size().div_ceil(merged);
    let mut squares = vec![0.0f64; side * side];
    for (row, column, value) in matrix.entries() {
        let square = &mut squares[row / merged * side + column / merged];
        if value.abs() > square.abs() {
            *square = value;
        }
    }
    let largest = squares.iter().fold(0.0, |largest, value| value.abs().max(largest));
    let color = |value: f64| {
        let hue = if value > 0.0 { Color::BLUE } else { Color::RED };
        Color::WHITE.toward(hue, 0.35 + 0.65 * value.abs() / largest)
    };
    let square = |i: usize, j: usize| Some(squares[i * side + j]).filter(|&value| value != 0.0);
    panel(picture, corner, title, side, |i, j| square(i, j).map(color));
    if side > LARGEST_NUMBERED {
        return;
    }
    let cell = PANEL / side as f64;
    for (i, j, value) in matrix.entries() {
        let text = short(value);
        let center = (corner.0 + (j as f64 + 0.5) * cell, corner.1 + (i as f64 + 0.5) * cell);
        let height = (1.3 * cell / text.len().max(3) as f64).min(2.0);
        picture.text(center, height, color(value).contrasting(), text);
    }
}

/// A number to three significant digits, or whole if that is no longer.
fn short(value: f64) -> String {
    let rounded = format!("{value:.2e}");
    let plain = if value.fract() == 0.0 { value } else { rounded.parse().unwrap_or(value) };
    std::cmp::min_by_key(plain.to_string(), rounded, String::len)
}

/// A titled grid of `side` × `side` squares, pale where `fill` gives no colour.
fn panel(
    picture: &mut Picture,
    (left, top): At,
    title: &str,
    side: usize,
    fill: impl Fn(usize, usize) -> Option<Color>,
) {
    picture.text((left + PANEL / 2.0, top - 1.1), TITLE, Color::INK, title);
    let (cell, rule) = (PANEL / side as f64, if side <= LARGEST_RULED { 0.08 } else { 0.0 });
    for (i, j) in (0..side).flat_map(|i| (0..side).map(move |j| (i, j))) {
        let corner = (left + j as f64 * cell, top + i as f64 * cell);
        picture.rectangle(corner, (cell - rule, cell - rule), fill(i, j).unwrap_or(Color::PALE));
    }
}
