//! `check polyomino`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use fastrand::Rng;
use thetalab_polyomino::internal::generate;
use thetalab_polyomino::{Board, NoMeter, Options, Piece, solve};
use thetalab_results::internal::Pace;

use super::format::{self, failure};
use crate::check::{Reference, Timing, each_replaced, each_without, smaller_numbers};
use crate::failure::Failure;
use crate::files;

const LONGEST_SIDE: usize = 6;

#[derive(Args)]
pub struct Check {}

type Input = (Board, Piece);

/// The input, unless the board is empty or the piece does not fit it.
fn input(rows: &[Vec<Option<i64>>], piece: &Piece) -> Option<Input> {
    let board = Board::new(rows.first()?.len(), rows.concat()).ok()?;
    board.fits(piece).then(|| (board, piece.clone()))
}

impl Reference for Check {
    type Input = Input;
    const FILES: &[(&str, &str)] = &[("{file}", "board.txt"), ("{piece}", "piece.txt")];
    const ANSWER: &str = "the best score, or none if no placement is legal";

    /// No free cell, only losses, a turn, an overhang, a mirror image, and a sum past 32 bits.
    fn edge_cases(&self) -> Vec<Input> {
        let cases = [
            ("5", "#"),
            ("x", "#"),
            ("-5", "#"),
            ("1\n2", "##"),
            ("5 x", "##"),
            ("x 5 x\nx x x", "##\n#."),
            ("-1 -2\n-3 -4", "##\n##"),
            ("9 9 0\n0 9 9", ".##\n##."),
            ("1000000000 1000000000 1000000000", "###"),
        ];
        let read =
            |(board, piece)| format::read_board(board).ok().zip(format::read_piece(piece).ok());
        cases.into_iter().filter_map(read).collect()
    }

    fn random(&self, rng: &mut Rng) -> Input {
        let size = (rng.usize(1..=LONGEST_SIDE), rng.usize(1..=LONGEST_SIDE));
        let (area, least) = (size.0 * size.1, if rng.bool() { 1 } else { -9 });
        let board = generate::board(size, least..=9, rng.usize(..=area / 3), rng.u64(..));
        let piece = generate::ragged(size, rng.usize(1..=area.min(8)), rng.u64(..));
        (board.expect("the board is small"), piece.expect("the piece has cells and room"))
    }

    fn simpler(&self, (board, piece): &Input) -> Vec<Input> {
        let row = |row| Vec::from_iter((0..board.width()).map(|col| board.get(row, col)));
        let rows = Vec::from_iter((0..board.height()).map(row));
        let narrower = (0..board.width()).map(|col| {
            Vec::from_iter(rows.iter().map(|row| [&row[..col], &row[col + 1..]].concat()))
        });
        let plainer = |cell: &Option<i64>| match *cell {
            Some(points) => smaller_numbers(points, 0).map(Some).collect(),
            None => vec![Some(0)],
        };
        let cells = Vec::from_iter(piece.cells());
        let pieces = each_without(&cells).flat_map(|cells| {
            let places =
                (0..piece.height()).flat_map(|row| (0..piece.width()).map(move |col| (row, col)));
            Piece::new(piece.width(), places.map(|place| cells.contains(&place)))
        });
        let boards = each_without(&rows).chain(narrower);
        let boards = boards.chain(each_replaced(&rows, |row| each_replaced(row, plainer)));
        let smaller = pieces.filter_map(|piece| input(&rows, &piece));
        smaller.chain(boards.filter_map(|rows| input(&rows, piece))).collect()
    }

    fn write(&self, (board, piece): &Input, file: usize, out: &mut dyn Write) -> io::Result<()> {
        if file == 0 { format::write_board(board, out) } else { write!(out, "{piece}") }
    }

    fn read(&self, files: &[PathBuf]) -> Result<Input, Failure> {
        let board = files::parse(&files[0], u64::MAX, format::read_board)?;
        Ok((board, files::parse(&files[1], u64::MAX, format::read_piece)?))
    }

    fn answer(&self, (board, piece): &Input) -> Result<String, Failure> {
        let found = solve(board, piece, &Options::default(), &mut NoMeter).map_err(failure)?;
        Ok(found.best.map_or("none".into(), |best| best.score.to_string()))
    }

    fn timing(&self) -> Timing {
        Timing {
            size_label: "board side n",
            setup: "{generate} --piece {piece} --out {file}",
            pace: Pace::Search,
            solve: "{file} --piece {piece}".into(),
            variants: &[("naive", 256), ("auto", 2048)],
        }
    }
}
