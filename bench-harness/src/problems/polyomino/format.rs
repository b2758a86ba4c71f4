//! Boards and pieces as text.

use std::io::{self, Write};

use thetalab_polyomino::{Board, Error, Piece};
use thetalab_sheet::{Cell, DecimalMark, Grid, Sheet};

use crate::console;
use crate::failure::Failure;

const OCCUPIED: &str = "x";
/// What a spreadsheet puts between cells. Between two of them, nothing means no cell.
const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

pub fn read_board(text: &str) -> Result<Board, Failure> {
    let grid = find_grid(text)?;
    grid.skipped().into_iter().for_each(console::note);
    board_from(&grid)
}

fn find_grid(text: &str) -> Result<Grid<'_>, thetalab_sheet::Error> {
    Sheet::new(text).grid(|cell| cell.is_number() || cell.is(OCCUPIED))
}

fn board_from(grid: &Grid) -> Result<Board, Failure> {
    let mark = grid.decimal_mark()?;
    let mut cells = Vec::with_capacity(grid.capacity().min(Board::MAX_CELLS + grid.width()));
    thetalab_meter::internal::prepare_to_fill(cells.spare_capacity_mut());
    grid.read_integers(&mut cells, Board::MAX_CELLS, |cell| read_cell(cell, mark))?;
    Board::from_points(grid.width(), cells).map_err(failure)
}

#[inline]
fn read_cell(cell: Cell, mark: DecimalMark) -> Result<i32, thetalab_sheet::Error> {
    match cell.integer(mark) {
        Ok(points) if points.unsigned_abs() <= Board::MAX_POINTS as u64 => Ok(points as i32),
        Ok(_) => {
            Err(cell.error("is beyond ±10^9, the most that a cell may hold; use a larger unit"))
        }
        Err(_) if cell.is(OCCUPIED) => Ok(Board::OCCUPIED),
        Err(error) if cell.is_empty() || cell.is_number() => Err(error),
        Err(_) => Err(cell.error("is neither a whole number nor x, for an occupied cell")),
    }
}

pub fn write_board(board: &Board, out: &mut dyn Write) -> io::Result<()> {
    let mut line = Vec::new();
    for row in 0..board.height() {
        line.clear();
        for col in 0..board.width() {
            match board.get(row, col) {
                Some(points) => write!(line, "{points} ")?,
                None => write!(line, "{OCCUPIED} ")?,
            }
        }
        line.pop();
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}

/// One piece. Titles may stand above it.
pub fn read_piece(text: &str) -> Result<Piece, Failure> {
    find_piece(text).inspect(|_| doubtful_titles(text).into_iter().for_each(console::note))
}

fn find_piece(text: &str) -> Result<Piece, Failure> {
    let lines = numbered_lines(text).filter(|line| !line.is_blank());
    let rows: Vec<Line> = lines.skip_while(|line| line.is_title()).collect();
    if let Some(line) =
        rows.is_empty().then(|| numbered_lines(text).find(|line| !line.is_blank())).flatten()
    {
        return Err(line.fault("is not a piece, and none follows; draw one in rows of # and ."));
    }
    let gaps = || rows.windows(2).map(|pair| (pair[1].number - pair[0].number > 1, pair[1]));
    let starts_another =
        |&(is_gap, line): &(bool, Line)| is_gap || line.is_title() && !line.starts_like_row();
    if let Some((_, line)) = gaps().find(starts_another) {
        return Err(line.fault("starts a second piece; keep one, with no empty line in it"));
    }
    piece_from(&rows)
}

/// A notice of the titles that may be rows with a remark after them.
fn doubtful_titles(text: &str) -> Option<String> {
    let mut lines = numbered_lines(text).filter(|line| line.is_title() && line.starts_like_row());
    let first = lines.next()?;
    let more = match lines.count() {
        0 => String::new(),
        more => format!(", like {more} more"),
    };
    Some(first.fault(&format!("starts like a row, but is skipped as a title{more}.")).message)
}

/// Several pieces, with empty lines or titles between them.
pub fn read_pieces(text: &str) -> Result<Vec<Piece>, Failure> {
    find_pieces(text).inspect(|_| doubtful_titles(text).into_iter().for_each(console::note))
}

fn find_pieces(text: &str) -> Result<Vec<Piece>, Failure> {
    let lines: Vec<Line> = numbered_lines(text).collect();
    let drawings = lines.split(|line| line.is_blank() || line.is_title());
    drawings.filter(|rows| !rows.is_empty()).map(piece_from).collect()
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

fn numbered_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    (1..).zip(text.lines()).map(|(number, text)| Line { number, text })
}

/// Spaces of any width, and the quotes that a spreadsheet adds.
fn is_padding(sign: char) -> bool {
    sign == '"' || sign.is_whitespace() && sign != '\t'
}

impl Line<'_> {
    fn is_blank(self) -> bool {
        self.text.chars().all(|sign| is_padding(sign) || SEPARATORS.contains(&sign))
    }

    /// Whether it has a word. `#x#` and `xxo` are rows with a slip in them, and must not vanish.
    fn is_title(self) -> bool {
        let is_letter = |sign: char| sign.is_alphabetic() && !"xXoO".contains(sign);
        let is_name = || self.text.trim_start().starts_with(is_letter) && !self.text.contains('#');
        is_name() || self.text.chars().filter(|&sign| is_letter(sign)).count() >= 3
    }

    fn starts_like_row(self) -> bool {
        self.text.trim_start().starts_with(['#', '.'])
    }

    fn fault(self, complaint: &str) -> Failure {
        let error = Cell::new(self.text).error(complaint);
        Failure::input(format!("line {}: {error}", self.number))
    }

    /// Which of its places hold a cell.
    fn cells(self) -> Result<Vec<bool>, Failure> {
        let mut cells = Vec::with_capacity(self.text.len());
        let mut field_start = 0;
        for sign in self.text.chars() {
            match sign {
                '#' | '.' => cells.push(sign == '#'),
                _ if is_padding(sign) => {}
                _ if SEPARATORS.contains(&sign) => {
                    cells.resize(cells.len().max(field_start + 1), false);
                    field_start = cells.len();
                }
                _ => {
                    let sign = sign.escape_debug();
                    return Err(self.fault(&format!(
                        "has '{sign}'; draw a piece with # for a cell and . for none"
                    )));
                }
            }
        }
        Ok(cells)
    }

    /// Whether a space stands where it could be meant as "no cell".
    fn has_gaps(self) -> bool {
        let marks = self.text.trim_end();
        !marks.contains(SEPARATORS) && marks.contains(' ')
    }
}

fn piece_from(lines: &[Line]) -> Result<Piece, Failure> {
    if lines.len() > Board::MAX_SIDE {
        return Err(failure(Error::TooLarge));
    }
    let rows = lines.iter().map(|line| line.cells()).collect::<Result<Vec<_>, _>>()?;
    check_spaces(lines, &rows)?;
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    if width.saturating_mul(rows.len()) > Board::MAX_CELLS {
        return Err(failure(Error::TooLarge));
    }
    let padded = rows.iter().flat_map(|row| (0..width).map(|col| row.get(col) == Some(&true)));
    Piece::new(width, padded).map_err(|error| match error {
        Error::Disconnected { row, col } => lines[row].fault(&format!(
            "has a cell, in column {}, that is not connected to the first; a piece's cells must \
             join by edges, not corners",
            col + 1
        )),
        _ => failure(error),
    })
}

/// Spaces are read as padding. Refuses a drawing in which they may stand for "no cell" instead.
fn check_spaces(lines: &[Line], rows: &[Vec<bool>]) -> Result<(), Failure> {
    let indent = |line: &Line| line.text.len() - line.text.trim_start().len();
    let least_indent = lines.iter().map(indent).min().unwrap_or(0);
    let is_spaced = |line: &Line| {
        line.has_gaps() && (indent(line) > least_indent || line.text.trim().contains(' '))
    };
    if !lines.iter().any(is_spaced) {
        return Ok(());
    }
    let has_dots = lines.iter().any(|line| line.text.contains('.'));
    let is_like_first = |(line, row): &(&Line, &Vec<bool>)| match has_dots {
        true => row.len() == rows[0].len(),
        false => line.text.trim_end() == lines[0].text.trim_end(),
    };
    lines.iter().zip(rows).find(|entry| !is_like_first(entry)).map_or(Ok(()), |(line, _)| {
        Err(line.fault("does not line up with the first row; write . wherever there is no cell"))
    })
}

/// The library's error, with its exit code.
pub fn failure(error: Error) -> Failure {
    match error {
        Error::OutOfMemory { variant, needed, limit, would_fit } => {
            Failure::memory_unless(variant, needed, limit, would_fit)
        }
        Error::TooLarge | Error::GameTooLarge => Failure::limit(error),
        _ => Failure::input(error),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_piece_reads_the_same_however_it_was_saved() {
        for text in [
            ".##\n##",
            "My piece\r\n\r\n.##\r\n##.\r\n\r\n",
            "# the S piece\n  .##\n  ##.\n",
            "S\n. # #\n# # .\n",
            "sep=;\n;#;#\n#;#;\n;;\n",
            "\t#\t#\n#\t#\n",
            "\".\",\"#\",\"#\"\n\"#\",\"#\",\".\"\n",
            ".....\n..##.\n.##..\n",
        ] {
            assert_eq!(
                find_piece(text).map(|piece| piece.to_string()),
                Ok(".##\n##.\n".into()),
                "{text}"
            );
        }
    }

    #[test]
    fn a_doubtful_piece_is_refused() {
        for text in
            [" ##\n##\n", "# #\n###\n", "#x#\n###\n", "xxx\n###\n", "##\nnote\n##", "Title\n", ""]
        {
            assert!(read_piece(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_second_piece_is_refused_at_its_line() {
        for (text, line) in [("##\n\n#.\n#.\n", "line 3"), ("I\n##\nL\n#.\n##\n", "line 3")] {
            let message = read_piece(text).unwrap_err().message;
            assert!(message.starts_with(line) && message.contains("second piece"), "{message}");
        }
    }

    #[test]
    fn a_set_is_split_at_empty_lines_and_names() {
        let sizes = read_pieces("domino\n##\nL\n#.\n##\n\n\n#\n")
            .unwrap()
            .iter()
            .map(Piece::size)
            .collect::<Vec<_>>();
        assert_eq!(sizes, [2, 3, 1]);
    }

    #[test]
    fn a_board_survives_writing_and_reading() {
        let board =
            thetalab_polyomino::internal::generate::board((5, 7), -2000..=2000, 9, 1).unwrap();
        let mut text = Vec::new();
        write_board(&board, &mut text).unwrap();
        assert_eq!(read_board(str::from_utf8(&text).unwrap()), Ok(board));
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(2000))]

        #[test]
        fn no_bytes_make_a_reader_panic(bytes in prop_oneof![
            prop::collection::vec(any::<u8>(), 0..60),
            "[-#.x019e,;\t \n\n\"é\u{a0}]{0,40}".prop_map(String::into_bytes),
        ]) {
            if let Ok(text) = thetalab_sheet::decode(&bytes) {
                let _ = find_grid(&text).map(|grid| (board_from(&grid), grid.skipped()));
                let _ = (find_piece(&text), find_pieces(&text), doubtful_titles(&text));
            }
        }
    }
}
