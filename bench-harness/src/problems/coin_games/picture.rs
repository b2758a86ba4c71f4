//! Boards drawn side by side, with numbered coins.

use thetalab_coin_games::internal::Grid;
use thetalab_coin_games::{Board, Coins};
use thetalab_results::picture::{At, Color, Picture};

use crate::legend::{self, Key};

/// Lengths are in cells.
const MARGIN: f64 = 0.45;
const TITLE_HEIGHT: f64 = 0.42;
const TITLE_ROOM: f64 = 0.8;
const COIN_RADIUS: f64 = 0.44;
/// A row of boards is no wider than this, unless one board is.
const WIDEST: f64 = 22.0;
const MOST_WINNING_MOVES: usize = 16;

/// One board of a picture.
pub struct Panel {
    pub title: String,
    /// Drawn in blue.
    pub coins: Coins,
    /// Drawn in orange, with a ring.
    pub marked: Coins,
}

impl Panel {
    pub fn new(title: impl Into<String>, coins: Coins, marked: Coins) -> Self {
        Self { title: title.into(), coins, marked }
    }
}

/// A position, once for each of the moves that are worth showing.
pub fn moves(id: &str, caption: &str, board: &Board, position: Coins, moves: &[Coins]) -> Picture {
    let title = |taken: Coins| match taken.len() {
        ..=6 => format!("take {taken}"),
        _ => format!(
            "take {} to {}",
            taken.numbers().min().unwrap_or(0),
            taken.numbers().max().unwrap_or(0)
        ),
    };
    let shown = moves.iter().take(MOST_WINNING_MOVES);
    let mut panels: Vec<_> =
        shown.map(|&taken| Panel::new(title(taken), position, taken)).collect();
    match moves.len() {
        0 => panels.push(Panel::new("no winning move", position, Coins::NONE)),
        all if all > panels.len() => {
            panels[MOST_WINNING_MOVES - 1] = Panel::new(
                format!("and {} more", all + 1 - MOST_WINNING_MOVES),
                position,
                Coins::NONE,
            );
        }
        _ => {}
    }
    boards(id, caption, board, &panels, Some(["coins that stay", "coins taken"]))
}

/// The panels in reading order, in as few rows as fit. `keys` name the plain coins and the marked ones.
pub fn boards(
    id: &str,
    caption: &str,
    board: &Board,
    panels: &[Panel],
    keys: Option<[&str; 2]>,
) -> Picture {
    let longest_title = panels.iter().map(|panel| panel.title.chars().count()).max().unwrap_or(0);
    let width =
        (board.columns() as f64).max(0.6 * TITLE_HEIGHT * longest_title as f64) + 2.0 * MARGIN;
    let height = center(board, board.cells() - 1).1 + 0.5 + TITLE_ROOM + 2.0 * MARGIN;
    let rows = panels.len().div_ceil(((WIDEST / width) as usize).max(1)).max(1);
    let across = panels.len().div_ceil(rows).max(1);
    let mut picture = Picture::new(id, caption, (across as f64 * width, rows as f64 * height));
    for (index, panel) in panels.iter().enumerate() {
        let middle = ((index % across) as f64 + 0.5) * width;
        let top = (index / across) as f64 * height + MARGIN;
        picture.text((middle, top + TITLE_HEIGHT / 2.0), TITLE_HEIGHT, Color::INK, &panel.title);
        draw_board(&mut picture, board, panel, (middle, top + TITLE_ROOM));
    }
    let mut entries = match keys.filter(|_| panels.iter().any(|panel| !panel.marked.is_empty())) {
        Some([plain, marked]) => {
            vec![(Key::Disc(Color::BLUE), plain), (Key::Ringed(Color::ORANGE), marked)]
        }
        None => vec![(Key::Disc(Color::BLUE), "coin")],
    };
    entries.push((Key::Disc(Color::PALE), "empty"));
    legend::add(&mut picture, TITLE_HEIGHT, &entries);
    picture
}

fn draw_board(picture: &mut Picture, board: &Board, panel: &Panel, origin: At) {
    for cell in 0..board.cells() {
        let (x, y) = center(board, cell);
        let at = (origin.0 + x, origin.1 + y);
        let (fill, radius) = if panel.marked.contains(Coins::at(cell)) {
            picture.disc(at, COIN_RADIUS + 0.02, Color::INK);
            (Color::ORANGE, COIN_RADIUS - 0.04)
        } else if panel.coins.contains(Coins::at(cell)) {
            (Color::BLUE, COIN_RADIUS)
        } else {
            picture.disc(at, 0.2, Color::PALE);
            continue;
        };
        picture.disc(at, radius, fill);
        picture.text(at, 0.4, fill.contrasting(), cell + 1);
    }
}

/// A cell's centre, from the middle of the board's top edge.
fn center(board: &Board, cell: usize) -> At {
    let (row, column) = board.place(cell);
    let pitch = if board.grid() == Grid::Triangle { 0.75f64.sqrt() } else { 1.0 };
    (column as f64 + 0.5 - board.row_length(row) as f64 / 2.0, row as f64 * pitch + 0.5)
}
