//! A position as a file: the rows, with the board's name and any title above them.

use std::io::{self, Write};

use thetalab_coin_games::internal::Grid;
use thetalab_coin_games::{Board, Coins, ParseError};

use crate::failure::Failure;

/// The board when none is named.
pub const DEFAULT_BOARD: &str = "triangle:6";
/// A position has at most 64 marks, so this leaves ample room for titles and padding.
pub const LARGEST_FILE: u64 = 64 << 10;

impl From<ParseError> for Failure {
    fn from(error: ParseError) -> Self {
        Self::input(error)
    }
}

/// Reads a position on the board that the text or the `--board` flag names.
pub fn read(text: &str, flag: Option<&Board>) -> Result<(Board, Coins), Failure> {
    let has_content = |line: &&str| !line.starts_with("```") && !line.chars().all(is_padding);
    let lines: Vec<_> = text.split(['\n', '\r']).filter(has_content).collect();
    let titles = lines.iter().take_while(|line| is_title(line)).count();
    let named = (0..titles).rev().find_map(|line| Some((line, board_name(lines[line])?)));
    let board = match (&named, flag) {
        (Some((_, name)), _) => name.parse()?,
        (None, Some(flag)) => flag.clone(),
        (None, None) => DEFAULT_BOARD.parse()?,
    };
    if let Some(flag) = flag.filter(|&flag| *flag != board) {
        return Err(Failure::input(format!(
            "the position is on {board}, but --board is {flag}; leave --board out"
        )));
    }
    // If every line looks like a title, the rows are mistyped, and should get the error for that.
    let after_name = named.map_or(0, |(line, _)| line + 1);
    let first_row = if titles < lines.len() { titles } else { after_name };
    let position = board.parse_position(&lines[first_row..].join("\n"))?;
    Ok((board, position))
}

/// Writes what [`read`] reads.
pub fn write(board: &Board, position: Coins, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{board}\n{}", board.draw(position))
}

fn is_padding(mark: char) -> bool {
    mark.is_whitespace() || "\",;|".contains(mark)
}

/// Whether a line has words. A single stray letter is more likely a mistyped row.
fn is_title(line: &str) -> bool {
    let mut letters = line.chars().filter(|c| c.is_alphabetic() && !c.eq_ignore_ascii_case(&'o'));
    let first = letters.next();
    line.trim_start().starts_with('#') || letters.any(|letter| Some(letter) != first)
}

/// The first word like `square:4x5` in a title.
fn board_name(title: &str) -> Option<String> {
    let title = title.to_lowercase();
    Grid::ALL.into_iter().find_map(|grid| {
        let size = title.split_once(&format!("{grid}:"))?.1.trim_start();
        let size = size.split(|c: char| !c.is_ascii_digit() && !"x×*".contains(c)).next()?;
        (!size.is_empty()).then(|| format!("{grid}:{size}"))
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn named(text: &str) -> Result<(String, u64), Failure> {
        read(text, None).map(|(board, position)| (board.to_string(), position.0))
    }

    #[test]
    fn titles_and_separators_change_nothing() {
        for text in [
            "tactix:2x3\no.o/oo.",
            "```text\ntactix:2x3\no.o\noo.\n```\n",
            "Exercise 4, 1/2/2024\r\n\r\nBoard: TacTix:2X3\r\nO . O\r\nO O .\r\n",
            "\"tactix:2x3\";;\n;;\no;.;o\no;o;.\n",
            "# tactix:2x3\ro\t.\to\ro\to\t.",
        ] {
            assert_eq!(named(text), Ok(("tactix:2x3".into(), 0b011101)), "{text}");
        }
    }

    #[test]
    fn rows_that_look_like_titles_are_an_error() {
        let stray = Failure::from(ParseError::UnknownMark { row: 1, found: 'n' });
        assert_eq!(named("square:2\no,o,note\no,.,note\n"), Err(stray));
        assert!(["", "square:2", "no position here"].iter().all(|text| named(text).is_err()));
    }

    #[test]
    fn two_different_boards_are_refused() {
        let flag: Board = "tactix:2".parse().unwrap();
        assert!(read("square:2\noo/oo", Some(&flag)).is_err());
        assert!(read("tactix:2\noo/oo", Some(&flag)).is_ok());
    }

    proptest! {
        #[test]
        fn whatever_is_accepted_survives_writing_and_reading(
            text in r"(?s).{0,60}|(İ|square:|triangle:)[0-3x]{0,3}\n[o./\n]{0,8}"
        ) {
            if let Ok((board, position)) = read(&text, None) {
                let mut written = Vec::new();
                write(&board, position, &mut written).unwrap();
                prop_assert_eq!(read(str::from_utf8(&written).unwrap(), None), Ok((board, position)));
            }
        }
    }
}
