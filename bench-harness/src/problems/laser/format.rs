//! The board file: a table with the columns `piece`, `color` and `points`.

use std::cell::LazyCell;
use std::io::{self, Write};

use thetalab_laser::{Board, BoardError, Color, Piece};
use thetalab_sheet::{Cell, Error, Sheet};

use crate::console;
use crate::failure::Failure;

/// Each column's name, then the other names that it answers to.
const PIECE: &[&str] = &["piece", "kind", "type"];
const COLOR: &[&str] = &["color", "colour"];
const POINTS: &[&str] = &["points", "score", "value"];

/// The pieces that label the rows, and those that label the columns.
const SIDES: [&str; 2] = ["generator", "receptor"];

pub fn read(text: &str) -> Result<Board, Failure> {
    let table = Sheet::new(text).table(&[PIECE, COLOR, POINTS])?;
    let (kind, color, points) = (table.column(PIECE)?, table.column(COLOR)?, table.column(POINTS)?);
    // Finding the mark takes a pass over the file, and plain digits need none.
    let mark = LazyCell::new(|| table.decimal_mark(points));
    let whole = |cell: Cell| cell.text().parse().or_else(|_| cell.integer((*mark).clone()?));

    let mut sides = [Vec::new(), Vec::new()];
    for row in table.rows() {
        let row = row?;
        let side = &mut sides[read_side(row.cell(kind))?];
        side.push(read_piece(row.cell(color), row.cell(points), whole)?);
        if side.len() > Board::MAX_SIDE {
            let error = BoardError::TooLarge(side.len());
            return Err(Failure::limit(format!("line {}: {error}", row.line())));
        }
    }
    table.skipped().into_iter().for_each(console::note);
    let [generators, receptors] = sides;
    Board::new(generators, receptors).map_err(|error| {
        refusal(error, "add a row for each, like 'generator,red,5' and 'receptor,blue,7'")
    })
}

/// A board that is too large is past a limit. One with an empty side is mended by `advice`.
pub fn refusal(error: BoardError, advice: &str) -> Failure {
    match error {
        BoardError::TooLarge(_) => Failure::limit(error),
        _ => Failure::input(format!("{error}; {advice}")),
    }
}

fn read_side(cell: Cell) -> Result<usize, Error> {
    let side = find_word(cell, SIDES);
    side.ok_or_else(|| unknown(cell, "kind of piece", "generator or receptor"))
}

fn read_piece(
    color: Cell,
    points: Cell,
    whole: impl Fn(Cell) -> Result<i64, Error>,
) -> Result<Piece, Error> {
    let index = find_word(color, Color::ALL.map(Color::name)).ok_or_else(|| {
        unknown(color, "colour", "red, green, blue, yellow or violet, or the first letter of one")
    })?;
    let worth = u8::try_from(whole(points)?).ok();
    worth.and_then(|worth| Piece::new(Color::ALL[index], worth).ok()).ok_or_else(|| {
        points.error(format!("is out of range; a piece is worth 1 to {} points", Piece::MAX_POINTS))
    })
}

/// The word that a cell spells or is the initial of. No two of them may have the same initial.
fn find_word<const N: usize>(cell: Cell, words: [&str; N]) -> Option<usize> {
    let initial = cell.text().bytes().next()?.to_ascii_lowercase();
    let index = words.iter().position(|word| word.as_bytes()[0] == initial)?;
    (cell.text().len() == 1 || cell.is(words[index])).then_some(index)
}

fn unknown(cell: Cell, what: &str, choices: &str) -> Error {
    let fault =
        if cell.is_empty() { format!("the {what} is missing") } else { format!("is not a {what}") };
    cell.error(format!("{fault}; write {choices}"))
}

pub fn write(board: &Board, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "piece,color,points")?;
    for (kind, pieces) in SIDES.into_iter().zip([board.generators(), board.receptors()]) {
        for piece in pieces {
            writeln!(out, "{kind},{},{}", piece.color(), piece.points())?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn written(board: &Board) -> Vec<u8> {
        let mut bytes = Vec::new();
        write(board, &mut bytes).unwrap();
        bytes
    }

    #[test]
    fn a_board_reads_the_same_however_it_was_saved() {
        let clean = read("piece,color,points\ngenerator,red,9\nreceptor,violet,100\n").unwrap();
        for text in [
            "My board\r\n\r\nPiece;Colour;Points\r\nGenerator;RED;9,0\r\n;;\r\nReceptor;V;100,0\r\n",
            "points\tnote\tcolor\tpiece\n100\tlast\tv\tr\n9\t\tr\tg\n",
            "piece color points\n  generator  r  9\n  receptor  v  100",
        ] {
            assert_eq!(read(text).as_ref(), Ok(&clean), "{text}");
        }
    }

    proptest! {
        #[test]
        fn what_is_written_is_read_back(rows in 1..20usize, columns in 1..20usize, seed: u64) {
            let board = Board::random(rows, columns, seed).unwrap();
            prop_assert_eq!(read(str::from_utf8(&written(&board)).unwrap()), Ok(board));
        }

        #[test]
        fn a_damaged_file_is_refused_or_gains_no_pieces(damage: Vec<(prop::sample::Index, u8)>, hits in 1..6usize) {
            let mut bytes = written(&Board::random(3, 3, 0).unwrap());
            for (place, byte) in damage.into_iter().take(hits) {
                *place.get_mut(&mut bytes) = byte;
            }
            if let Ok(Ok(board)) = thetalab_sheet::decode(&bytes).map(|text| read(&text)) {
                prop_assert!(board.rows() + board.columns() <= 6);
            }
        }

        #[test]
        fn no_bytes_make_a_board_without_a_header(bytes: Vec<u8>) {
            prop_assert!(!thetalab_sheet::decode(&bytes).is_ok_and(|text| read(&text).is_ok()));
        }
    }
}
