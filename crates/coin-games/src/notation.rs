//! Positions as text: typed (`o/o./ooo`) and drawn.

use crate::board::Grid;
use crate::error::excerpt;
use crate::{Board, Coins, ParseError};

impl Board {
    /// Reads a position typed row by row, `o` for a coin and `.` for none: `o/o./ooo`.
    ///
    /// Rows may also end at a line break. Letter case, blanks, quotes and empty rows do not matter,
    /// so a drawing of the board, or what a spreadsheet writes, can be read back. Commas and
    /// semicolons end rows only if nothing else does.
    pub fn parse_position(&self, text: &str) -> Result<Coins, ParseError> {
        let is_blank = |mark: char| mark.is_whitespace() || "\u{feff}\",;|".contains(mark);
        let rows_ending_at = |ends: &'static str| {
            text.split(|mark| ends.contains(mark)).filter(|row| !row.chars().all(is_blank))
        };
        let in_one_piece = self.rows() > 1 && rows_ending_at("/\n\r").nth(1).is_none();
        let mut typed = rows_ending_at(if in_one_piece { "/\n\r,;|" } else { "/\n\r" });
        let (rows, board) = (self.rows(), self.to_string());
        let mut position = Coins::NONE;
        for index in 0..rows {
            let row = index + 1;
            let Some(text) = typed.next() else {
                return Err(ParseError::MissingRow { row, rows, board });
            };
            let marks = text.chars().filter(|&mark| !is_blank(mark));
            if let Some(found) = marks.clone().find(|mark| !matches!(mark, 'o' | 'O' | '.')) {
                return Err(ParseError::UnknownMark { row, found });
            }
            let (found, expected) = (marks.clone().count(), self.row_length(index));
            if found != expected {
                let text = excerpt(text);
                return Err(ParseError::RowLength { row, text, found, expected, board });
            }
            let present = self.row(index).cells().zip(marks).filter(|&(_, mark)| mark != '.');
            position |= present.map(|(cell, _)| Coins::at(cell)).collect();
        }
        typed.next().map_or(Ok(position), |_| Err(ParseError::ExtraRow { rows, board }))
    }

    /// Writes a position as [`Board::parse_position`] reads it: `o/o./ooo`.
    #[doc(hidden)]
    pub fn notation(&self, position: Coins) -> String {
        let row = |row| self.row(row).cells().map(|cell| mark(position, cell)).collect::<String>();
        (0..self.rows()).map(row).collect::<Vec<_>>().join("/")
    }

    /// Draws a position in the board's shape, one line a row, with no final line break.
    #[doc(hidden)]
    pub fn draw(&self, position: Coins) -> String {
        self.draw_with(1, |cell| mark(position, cell).to_string())
    }

    /// Draws a position with each coin's number in its place.
    #[doc(hidden)]
    pub fn draw_numbered(&self, position: Coins) -> String {
        self.draw_with(3, |cell| match mark(position, cell) {
            'o' => (cell + 1).to_string(),
            gap => gap.to_string(),
        })
    }

    /// `width` is odd, so that a triangle's rows can be offset by exactly half a cell.
    fn draw_with(&self, width: usize, label: impl Fn(usize) -> String) -> String {
        let line = |row| {
            let half_cells = if self.grid() == Grid::Triangle { self.rows() - 1 - row } else { 0 };
            let labels: Vec<_> =
                self.row(row).cells().map(|cell| format!("{:>width$}", label(cell))).collect();
            " ".repeat(half_cells * width.div_ceil(2)) + &labels.join(" ")
        };
        (0..self.rows()).map(line).collect::<Vec<_>>().join("\n")
    }
}

fn mark(position: Coins, cell: usize) -> char {
    if position.contains(Coins::at(cell)) { 'o' } else { '.' }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::testing::{any_position, board};
    use crate::{Board, Coins, Rule};

    #[test]
    fn reads_a_position_however_it_is_spaced() {
        for text in [
            "o/o./ooo",
            "O/O./OOO/",
            "\u{feff}  o\r\n o .\r\n\r\no o o\r\n",
            "o;o.,ooo",
            "o,,\n,,\n\"o\",.,\no,o,o",
        ] {
            assert_eq!(board("triangle:3").parse_position(text), Ok(Coins(0b111011)), "{text}");
        }
    }

    #[test]
    fn an_error_names_the_row() {
        for (text, row) in [("o/ooo/ooo", 2), ("o/oo", 3), ("o/oo/ooo/o", 4), ("x/oo/ooo", 1)] {
            let message = board("triangle:3").parse_position(text).unwrap_err().to_string();
            assert!(message.starts_with(&format!("row {row} ")), "{message}");
        }
    }

    #[test]
    fn draws_the_triangle_centred() {
        let drawn = board("triangle:3").draw_numbered(Coins(0b111011));
        assert_eq!(drawn, "      1\n    2   .\n  4   5   6");
    }

    proptest! {
        #[test]
        fn what_is_written_can_be_read((board, position) in any_position(64)) {
            prop_assert_eq!(board.parse_position(&board.notation(position)), Ok(position));
            prop_assert_eq!(board.parse_position(&board.draw(position)), Ok(position));
        }

        #[test]
        fn no_text_makes_a_parser_panic(
            text in r"(?s).{0,40}|[oO./\n ]{0,20}|(square|triangle):[0-9x×]{0,24}"
        ) {
            if let Ok(board) = text.parse::<Board>() {
                prop_assert!((1..=64).contains(&board.cells()));
            }
            if let Ok(position) = board("triangle:2").parse_position(&text) {
                prop_assert!(position.0 < 8);
            }
            let _ = text.parse::<Rule>();
        }
    }
}
