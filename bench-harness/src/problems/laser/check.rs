//! `check laser`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use fastrand::Rng;
use thetalab_laser::{Board, Color, NoMeter, Options, Piece, solve};
use thetalab_results::internal::Pace;

use super::format;
use crate::check::{Reference, Timing, each_replaced, each_without, smaller_numbers};
use crate::failure::Failure;
use crate::files;

const LONGEST_SIDE: usize = 8;

#[derive(Args)]
pub struct Check {}

fn piece(color: Color, points: u8) -> Piece {
    Piece::new(color, points).expect("the points are within range")
}

impl Reference for Check {
    type Input = Board;
    const FILES: &[(&str, &str)] = &[("{file}", "board.csv")];
    const ANSWER: &str = "the best score, or none if there is no path";

    /// Single cells, single lines and squares, where every cell matches or none does.
    fn edge_cases(&self) -> Vec<Board> {
        let shapes = [(1, 1), (1, 2), (2, 1), (2, 2), (2, 3), (3, 2), (6, 6)];
        let boards = shapes.into_iter().flat_map(|(rows, columns)| {
            [Color::Red, Color::Green].map(|color| {
                let generators = vec![piece(Color::Red, Piece::MAX_POINTS); rows];
                Board::new(generators, vec![piece(color, Piece::MAX_POINTS); columns])
            })
        });
        boards.flatten().collect()
    }

    /// With few colours, matches and dead ends are common.
    fn random(&self, rng: &mut Rng) -> Board {
        let colors = &Color::ALL[..rng.usize(2..=Color::ALL.len())];
        let [generators, receptors] = [(); 2].map(|()| {
            let pieces = 0..rng.usize(1..=LONGEST_SIDE);
            let any = |_| piece(colors[rng.usize(..colors.len())], rng.u8(1..=Piece::MAX_POINTS));
            pieces.map(any).collect()
        });
        Board::new(generators, receptors).expect("neither side is empty")
    }

    fn simpler(&self, board: &Board) -> Vec<Board> {
        let (left, top) = (board.generators(), board.receptors());
        let cheaper = |old: &Piece| {
            smaller_numbers(old.points().into(), 1).map(|it| piece(old.color(), it as u8)).collect()
        };
        // Dropping a row and a column together keeps the other cells on their diagonals.
        let both =
            each_without(left).flat_map(|it| each_without(top).map(move |top| (it.clone(), top)));
        let sides = both
            .chain(each_without(left).map(|left| (left, top.to_vec())))
            .chain(each_without(top).map(|top| (left.to_vec(), top)))
            .chain(each_replaced(left, cheaper).into_iter().map(|left| (left, top.to_vec())))
            .chain(each_replaced(top, cheaper).into_iter().map(|top| (left.to_vec(), top)));
        sides.flat_map(|(left, top)| Board::new(left, top)).collect()
    }

    fn write(&self, board: &Board, _: usize, out: &mut dyn Write) -> io::Result<()> {
        format::write(board, out)
    }

    fn read(&self, files: &[PathBuf]) -> Result<Board, Failure> {
        files::parse(&files[0], u64::MAX, format::read)
    }

    fn answer(&self, board: &Board) -> Result<String, Failure> {
        let options = Options { score_only: true, ..Options::default() };
        let best = solve(board, &options, &mut NoMeter).map_err(Failure::limit)?;
        Ok(best.map_or("none".into(), |best| best.score.to_string()))
    }

    fn timing(&self) -> Timing {
        Timing {
            size_label: "board side n",
            setup: "{generate} --out {file}",
            pace: Pace::Search,
            solve: "{file} --score-only".into(),
            variants: &[("table", 1 << 12), ("auto", 1 << 17)],
        }
    }
}
