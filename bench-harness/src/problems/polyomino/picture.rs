//! A board as a heat map, with pieces on it.

use std::ops::Range;

use thetalab_arena::internal::State;
use thetalab_polyomino::internal::game::{Position, Rules};
use thetalab_polyomino::{Board, Piece, Placement};
use thetalab_results::picture::{Color, Picture};

use crate::legend::{self, Key};

/// Larger boards are drawn in square blocks of cells, so that no side has more than this many.
const MOST_BLOCKS: usize = 128;
/// Past this many cells a side, their numbers would be too small to read.
const MOST_NUMBERED: usize = 32;

/// The board with the best placement, or alone if there is none.
pub fn placement(board: &Board, piece: &Piece, best: Option<Placement>) -> Picture {
    let (caption, laid) = match best {
        Some(best) => (
            format!(
                "The best placement: {} points, turned {}°",
                best.score,
                best.rotation.degrees()
            ),
            vec![Laid::new(piece, best, Color::RED)],
        ),
        None => ("No placement is legal".into(), Vec::new()),
    };
    let reach = |start: fn(&Laid) -> i64, length: fn(&Piece) -> usize, side: usize| {
        let span = |laid: &Laid| {
            start(laid).min(0)..(start(laid) + length(&laid.piece) as i64).max(side as i64)
        };
        laid.first().map_or(0..side as i64, span)
    };
    let rows = reach(|laid| laid.row, Piece::height, board.height());
    let cols = reach(|laid| laid.col, Piece::width, board.width());
    Canvas::new(board, rows, cols).draw(
        "placement",
        caption,
        &laid,
        &[(Key::Square(Color::RED), "the piece")],
    )
}

/// A game in progress. Overhangs are cut off, so that the board stays put from move to move.
pub fn game(rules: &Rules, state: &State<Position>) -> Picture {
    let colors = [Color::RED, Color::GREEN].into_iter().cycle();
    let lay =
        |(&mv, color)| Laid::new(&rules.pieces()[rules.piece(mv)], rules.placement(mv), color);
    let laid: Vec<Laid> = state.position.moves().iter().zip(colors).map(lay).collect();

    let board = rules.board();
    let [red, green] = state.totals;
    let caption = format!("After move {}: red {red}, green {green}", state.plies);
    Canvas::new(board, 0..board.height() as i64, 0..board.width() as i64).draw(
        "game",
        caption,
        &laid,
        &[(Key::Square(Color::RED), "red"), (Key::Square(Color::GREEN), "green")],
    )
}

/// A turned piece in its place.
struct Laid {
    piece: Piece,
    row: i64,
    col: i64,
    color: Color,
}

impl Laid {
    fn new(piece: &Piece, at: Placement, color: Color) -> Self {
        Self { piece: piece.turned(at.rotation), row: at.row, col: at.col, color }
    }
}

/// What lies in one square of the picture.
#[derive(Clone, Copy, Default)]
struct Block {
    points: i64,
    free: u32,
    occupied: u32,
    covered: u32,
    /// Which of the pieces is on it.
    piece: Option<usize>,
}

impl Block {
    fn mean(&self) -> Option<f64> {
        (self.free > 0).then(|| self.points as f64 / f64::from(self.free))
    }
}

/// The part of the plane that is drawn.
struct Canvas {
    rows: Range<i64>,
    cols: Range<i64>,
    /// The cells along a block's side.
    step: usize,
    /// The blocks along a row.
    across: usize,
    blocks: Vec<Block>,
}

impl Canvas {
    fn new(board: &Board, rows: Range<i64>, cols: Range<i64>) -> Self {
        let (height, width) = ((rows.end - rows.start) as usize, (cols.end - cols.start) as usize);
        let step = height.max(width).div_ceil(MOST_BLOCKS);
        let across = width.div_ceil(step);
        let blocks = vec![Block::default(); height.div_ceil(step) * across];
        let mut canvas = Self { rows, cols, step, across, blocks };
        for (row, col) in
            (0..board.height()).flat_map(|row| (0..board.width()).map(move |col| (row, col)))
        {
            let Some(block) = canvas.block(row as i64, col as i64) else { continue };
            match board.get(row, col) {
                Some(points) => {
                    (block.points, block.free) = (block.points + points, block.free + 1)
                }
                None => block.occupied += 1,
            }
        }
        canvas
    }

    fn block(&mut self, row: i64, col: i64) -> Option<&mut Block> {
        let along = |at: i64, range: &Range<i64>| {
            range.contains(&at).then(|| (at - range.start) as usize / self.step)
        };
        let index = along(row, &self.rows)? * self.across + along(col, &self.cols)?;
        self.blocks.get_mut(index)
    }

    fn draw(mut self, id: &str, caption: String, laid: &[Laid], pieces: &[(Key, &str)]) -> Picture {
        let half_a_block = (self.step * self.step).div_ceil(2) as u32;
        for (index, laid) in laid.iter().enumerate() {
            for (row, col) in laid.piece.cells() {
                if let Some(block) = self.block(laid.row + row as i64, laid.col + col as i64) {
                    block.covered += 1;
                    // A small piece must show even where it fills no block.
                    if block.covered >= half_a_block
                        || laid.piece.size() < MOST_BLOCKS * half_a_block as usize
                    {
                        block.piece = Some(index);
                    }
                }
            }
        }
        let down = self.blocks.len() / self.across;
        let side = down.max(self.across) as f64;
        let (margin, line) = (side / 50.0, (side / 120.0).min(0.12));
        let scale = match self.step {
            1 => String::new(),
            step => format!("; each square is the mean of {step} x {step} cells"),
        };
        let caption = format!("{caption}{scale}.");
        let size = (self.across as f64 + 2.0 * margin, down as f64 + 2.0 * margin);
        let mut picture = Picture::new(id, caption, size);
        let corner = |index: usize| {
            (margin + (index % self.across) as f64, margin + (index / self.across) as f64)
        };

        let means = || self.blocks.iter().filter_map(Block::mean);
        let (least, most) = (means().fold(f64::MAX, f64::min), means().fold(f64::MIN, f64::max));
        let is_numbered = self.step == 1 && side <= MOST_NUMBERED as f64;
        let digits = least.to_string().len().max(most.to_string().len());
        for (index, block) in self.blocks.iter().enumerate() {
            let heat =
                block.mean().map(|mean| (mean - least) / (most - least).max(f64::MIN_POSITIVE));
            let fill = match (block.piece.map(|piece| laid[piece].color), heat) {
                (Some(color), Some(heat)) => Color::WHITE.toward(color, 0.6 + 0.4 * heat),
                _ if block.occupied > 0 => Color::INK,
                (Some(color), None) => Color::WHITE.toward(color, 0.2),
                (None, Some(heat)) => Color::WHITE.toward(Color::BLUE, 0.06 + 0.6 * heat),
                (None, None) => continue,
            };
            let (x, y) = corner(index);
            picture.rectangle((x, y), (1.0, 1.0), fill);
            if is_numbered && block.free > 0 {
                let height = (1.4 / digits as f64).min(0.45);
                picture.text((x + 0.5, y + 0.5), height, fill.contrasting(), block.points);
            }
        }
        for (index, block) in
            self.blocks.iter().enumerate().filter(|(_, block)| block.piece.is_some())
        {
            let (x, y) = corner(index);
            let col = index % self.across;
            let edges = [
                (index.checked_sub(self.across), [(x, y), (x + 1.0, y)]),
                (Some(index + self.across), [(x, y + 1.0), (x + 1.0, y + 1.0)]),
                ((col > 0).then(|| index - 1), [(x, y), (x, y + 1.0)]),
                ((col + 1 < self.across).then_some(index + 1), [(x + 1.0, y), (x + 1.0, y + 1.0)]),
            ];
            for (neighbour, ends) in edges {
                if neighbour.and_then(|index| self.blocks.get(index)?.piece) != block.piece {
                    picture.line(ends, line, Color::INK);
                }
            }
        }
        let shade = |heat: f64| Key::Square(Color::WHITE.toward(Color::BLUE, 0.06 + 0.6 * heat));
        let mut entries = vec![
            (shade(0.1), "fewer points"),
            (shade(1.0), "more"),
            (Key::Square(Color::INK), "occupied"),
        ];
        entries.extend(pieces);
        legend::add(&mut picture, (side / 24.0).max(0.36), &entries);
        picture
    }
}
