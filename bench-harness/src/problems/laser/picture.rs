//! The board, a path and the pairs that it collects. One cell is one unit.

use thetalab_laser::internal::Cell;
use thetalab_laser::{Board, NoMeter, Options, Path, Piece, solve};
use thetalab_results::picture::{At, Color, Picture};

use crate::legend::{self, Key};

/// On a board with a longer side, cells are too small to tell apart.
const MOST_DRAWN_CELLS: usize = 48;
/// Up to this side, each cell shows its value in the table.
const MOST_NUMBERED_CELLS: usize = 16;
/// The path across a larger board is drawn through about this many of its cells.
const OUTLINE_POINTS: usize = 2000;

/// The room for the pieces, left of the board and above it.
const MARGIN: f64 = 1.2;
const TEXT: f64 = 0.29;
/// Stands in a cell from which no path reaches the top left.
const DEAD_END: &str = "–";

pub fn draw(board: &Board, path: Option<&Path>) -> Picture {
    if board.rows().max(board.columns()) <= MOST_DRAWN_CELLS {
        in_detail(board, path)
    } else {
        in_outline(board, path)
    }
}

fn paint(piece: Piece) -> Color {
    use thetalab_laser::Color::{Blue, Green, Red, Violet, Yellow};
    match piece.color() {
        Red => Color::RED,
        Green => Color::GREEN,
        Blue => Color::BLUE,
        Yellow => Color::YELLOW,
        Violet => Color::VIOLET,
    }
}

/// The colour of a cell in which this generator meets a receptor of its colour.
fn tint(generator: Piece) -> Color {
    paint(generator).toward(Color::WHITE, 0.55)
}

fn is_numbered(board: &Board) -> bool {
    board.rows().max(board.columns()) <= MOST_NUMBERED_CELLS
}

fn center(cell: Cell) -> At {
    (MARGIN + cell.column as f64 + 0.5, MARGIN + cell.row as f64 + 0.5)
}

fn in_detail(board: &Board, path: Option<&Path>) -> Picture {
    let mut caption = "Generators stand left of the rows and receptors above the columns, each \
                       with its colour and points."
        .to_owned();
    let is_numbered = is_numbered(board);
    if is_numbered {
        caption += " Each cell shows the most points on a path from there to the top left.";
    }
    if let Some(score) = path.and_then(|path| path.score(board).ok()) {
        caption += &format!(
            " The line is a best path from the bottom right; it collects the ringed pairs, for \
             {score} points."
        );
    }
    let size = (MARGIN + board.columns() as f64 + 0.1, MARGIN + board.rows() as f64 + 0.1);
    let mut picture = Picture::new("board", caption, size);

    for (row, &generator) in board.generators().iter().enumerate() {
        for cell in (0..board.columns()).map(|column| Cell { row, column }) {
            let fill = board.points_at(cell).map_or(Color::PALE, |_| tint(generator));
            let (x, y) = center(cell);
            picture.rectangle((x - 0.47, y - 0.47), (0.94, 0.94), fill);
            if is_numbered {
                picture.text((x, y), TEXT, Color::INK, value(board, cell));
            }
        }
    }

    let visited: Vec<_> = path.iter().flat_map(|path| path.cells(board)).collect();
    picture.line(visited.iter().copied().map(center), 0.1, Color::INK);
    let mut collected = Vec::new();
    for cell in visited {
        if let Some(points) = board.points_at(cell) {
            let color = paint(board.generators()[cell.row]);
            let label = if is_numbered { value(board, cell) } else { format!("+{points}") };
            token(&mut picture, center(cell), color, label, true);
            collected.push(cell);
        } else if is_numbered {
            token(&mut picture, center(cell), Color::WHITE, value(board, cell), false);
        } else {
            picture.disc(center(cell), 0.13, Color::INK);
        }
    }

    let mut place = |at: At, piece: Piece, is_collected: bool| {
        // The letter is for readers who cannot tell the colours apart.
        let label = format!("{}{}", &piece.color().name()[..1], piece.points());
        token(&mut picture, at, paint(piece), label, is_collected);
    };
    for (row, &generator) in board.generators().iter().enumerate() {
        let is_collected = collected.iter().any(|cell| cell.row == row);
        place((MARGIN / 2.0, center(Cell { row, column: 0 }).1), generator, is_collected);
    }
    for (column, &receptor) in board.receptors().iter().enumerate() {
        let is_collected = collected.iter().any(|cell| cell.column == column);
        place((center(Cell { row: 0, column }).0, MARGIN / 2.0), receptor, is_collected);
    }
    add_key(&mut picture, board, path.is_some(), collected.first());
    picture
}

/// The key names what this board shows, in the colours that it has there.
fn add_key(picture: &mut Picture, board: &Board, has_path: bool, collected: Option<&Cell>) {
    let cells = || {
        (0..board.rows())
            .flat_map(|row| (0..board.columns()).map(move |column| Cell { row, column }))
    };
    let mut entries = Vec::new();
    for cell in cells().filter(|&cell| board.points_at(cell).is_some()) {
        let generator = board.generators()[cell.row];
        let words = format!("{} match", generator.color().name());
        if entries.iter().all(|(_, known)| *known != words) {
            entries.push((Key::Square(tint(generator)), words));
        }
    }
    if cells().any(|cell| board.points_at(cell).is_none()) {
        entries.push((Key::Square(Color::PALE), "no match".into()));
    }
    if has_path {
        entries.push((Key::Line(Color::INK), "a best path".into()));
    }
    if let Some(cell) = collected {
        entries
            .push((Key::Ringed(paint(board.generators()[cell.row])), "ringed: collected".into()));
    }
    if is_numbered(board) && cells().any(|cell| value(board, cell) == DEAD_END) {
        entries.push((Key::Sign(DEAD_END), "a dead end".into()));
    }
    let entries = Vec::from_iter(entries.iter().map(|(key, words)| (*key, words.as_str())));
    legend::add(picture, TEXT, &entries);
}

/// A cell's value in the table is the best score on the board that ends there.
fn value(board: &Board, Cell { row, column }: Cell) -> String {
    let part =
        Board::new(board.generators()[..=row].to_vec(), board.receptors()[..=column].to_vec());
    let options = Options { score_only: true, ..Options::default() };
    let best = part.ok().and_then(|part| solve(&part, &options, &mut NoMeter).ok().flatten());
    best.map_or(DEAD_END.into(), |best| best.score.to_string())
}

fn token(picture: &mut Picture, at: At, color: Color, label: String, is_ringed: bool) {
    if is_ringed {
        picture.disc(at, 0.48, Color::INK);
    }
    picture.disc(at, 0.41, color);
    picture.text(at, TEXT, color.contrasting(), label);
}

/// The board as a unit square, whatever its shape, and the course of the path.
fn in_outline(board: &Board, path: Option<&Path>) -> Picture {
    const EDGE: f64 = 0.08;
    let (rows, columns) = (board.rows(), board.columns());
    let mut caption = format!("A board of {rows} × {columns} cells, drawn as a square.");
    if let Some(score) = path.and_then(|path| path.score(board).ok()) {
        caption += &format!(" The line is a best path, for {score} points.");
    }
    let mut picture = Picture::new("board", caption, (1.0 + 2.0 * EDGE, 1.0 + 2.0 * EDGE));
    picture.rectangle((EDGE, EDGE), (1.0, 1.0), Color::PALE);
    let title = format!("{rows} generators × {columns} receptors");
    picture.text((0.5 + EDGE, EDGE / 2.0), 0.035, Color::INK, title);

    if let Some(path) = path {
        let along = |index: usize, count: usize| EDGE + (index as f64 + 0.5) / count as f64;
        let cells = path.cells(board).step_by(path.steps().len() / OUTLINE_POINTS + 1);
        let cells = cells.chain([Cell { row: 0, column: 0 }]);
        let points = cells.map(|cell| (along(cell.column, columns), along(cell.row, rows)));
        picture.line(points, 0.004, Color::INK);
        legend::add(&mut picture, 0.035, &[(Key::Line(Color::INK), "a best path")]);
    }
    picture
}

#[cfg(test)]
#[test]
fn a_cell_shows_the_best_score_from_there_or_a_dead_end() {
    use thetalab_laser::Color::{Green, Red};

    let pieces =
        |list: [_; 2]| list.map(|(color, points)| Piece::new(color, points).unwrap()).into();
    let board = Board::new(pieces([(Red, 9), (Green, 1)]), pieces([(Red, 3), (Red, 2)])).unwrap();
    let values =
        [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(row, column)| value(&board, Cell { row, column }));
    assert_eq!(values, ["12", "–", "12", "12"]);
}

#[cfg(test)]
#[test]
fn the_key_has_the_colours_of_the_cells() {
    use thetalab_laser::Color::{Blue, Green, Red};
    use thetalab_results::picture::Mark;

    let pieces = |colors: [_; 3]| colors.map(|color| Piece::new(color, 1).unwrap()).into();
    let board = Board::new(pieces([Red, Green, Blue]), pieces([Green, Red, Red])).unwrap();
    let (mut of_cells, mut of_key) = (Vec::new(), Vec::new());
    for mark in draw(&board, None).marks {
        if let Mark::Rectangle { corner: (_, y), fill, .. } = mark {
            if y < MARGIN + 3.0 { of_cells.push(fill) } else { of_key.push(fill) }
        }
    }
    assert_eq!(of_key.len(), 3, "red, green and no match");
    assert!(of_cells.iter().all(|fill| of_key.contains(fill)));
    assert!(of_key.iter().all(|fill| of_cells.contains(fill)));
}
