//! The best placement of a polyomino, and the game.

mod check;
mod format;
mod game;
mod lesson;
mod picture;
mod play;
mod study;

use std::path::PathBuf;

use clap::Args;
use thetalab_polyomino::internal::generate;
use thetalab_polyomino::{Board, Error, NoMeter, Options, Piece, Placement, Variant};

use self::format::failure;
use crate::failure::Failure;
use crate::job::{Job, Solution};
use crate::problem::{Problem, Sample};
use crate::{files, quantity};

/// Room for the largest board, in ten-digit numbers.
const LARGEST_FILE: u64 = 4 << 30;
/// A larger piece is not drawn in the text of an answer.
const LARGEST_DRAWN_SIDE: usize = 40;

pub fn problem() -> Problem {
    Problem::new::<Variant>(
        study::NAME,
        "The place where a piece covers the most points",
        study::study,
    )
    .solve(
        &[
            "board.txt --piece piece.txt",
            "board.csv --piece piece.txt --variant fft --picture best.png --json",
        ],
        solve,
    )
    .generate(
        &[
            "--size 1024 --piece piece.txt > board.txt",
            "--size 64 --least -9 --occupied 100 --piece piece.txt --cells 5 --out board.txt",
        ],
        generate,
    )
    .check::<check::Check>(&["'python3 solve.py {file} {piece}'"])
    .play(&["--opponent search", "--seat second --picture 'move-{n}.png'"], play::play)
    .tournament(
        &["--games 200", "--players greedy,search --board board.txt --pieces set.txt --json"],
        play::tournament,
    )
}

#[derive(Args)]
struct Flags {
    /// A grid of whole numbers, with x for an occupied cell; - reads standard input
    board: PathBuf,

    /// The piece, as rows of # (a cell) and . (none)
    #[arg(long, value_name = "FILE")]
    piece: PathBuf,
}

fn solve(flags: Flags, job: &Job) -> Result<Solution, Failure> {
    let mut options = Options::from(job.variant::<Variant>()?);
    if files::is_stream(&flags.board) && files::is_stream(&flags.piece) {
        return Err(Failure::input("only one of the board and the piece can be standard input"));
    }
    let piece = files::parse(&flags.piece, LARGEST_FILE, format::read_piece)?;
    let board = files::parse(&flags.board, LARGEST_FILE, format::read_board)?;
    (options.memory_limit, options.instructions) = (job.memory_left(), job.simd());

    let solved = job.clock(|| thetalab_polyomino::solve(&board, &piece, &options, &mut NoMeter));
    let solution = solved.map_err(|error| match error {
        Error::PieceTooLarge { .. } => failure(error).in_file(&flags.piece),
        _ => failure(error),
    })?;
    let best = solution.best;
    Ok(Solution::new(solution.variant, describe(&piece, best))
        .field("score", best.map(|best| best.score))
        .field("rotation", best.map(|best| best.rotation.degrees()))
        .field("row", best.map(|best| best.row))
        .field("col", best.map(|best| best.col))
        .picture(job.picture(|| Ok(picture::placement(&board, &piece, best)))?))
}

fn describe(piece: &Piece, best: Option<Placement>) -> String {
    let Some(Placement { score, rotation, row, col }) = best else {
        return "No placement is legal: wherever the piece lands, it covers an occupied cell."
            .into();
    };
    let is_small = piece.height().max(piece.width()) <= LARGEST_DRAWN_SIDE;
    let drawing = if is_small { piece.turned(rotation).to_string() } else { String::new() };
    format!(
        "Best score: {score}\nTurn the piece {}° clockwise, and put the top-left corner of its \
         bounding box at row {row}, column {col} (from 0).\n\n{drawing}",
        rotation.degrees()
    )
}

#[derive(Args)]
struct GenerateFlags {
    /// The fewest points in a cell
    #[arg(long, value_name = "POINTS", default_value_t = 1, allow_negative_numbers = true, value_parser = points())]
    least: i64,

    /// The most points in a cell
    #[arg(long, value_name = "POINTS", default_value_t = 9, allow_negative_numbers = true, value_parser = points())]
    most: i64,

    /// How many cells are occupied [default: one for every 64 rows]
    #[arg(long, value_name = "N", value_parser = quantity::whole)]
    occupied: Option<u64>,

    /// Also write a ragged piece, to this file
    #[arg(long, value_name = "FILE")]
    piece: Option<PathBuf>,

    /// The cells of that piece [default: a quarter of the board's]
    #[arg(long, value_name = "K", value_parser = quantity::whole, requires = "piece")]
    cells: Option<u64>,
}

fn points() -> impl clap::builder::TypedValueParser<Value = i64> {
    clap::value_parser!(i64).range(-Board::MAX_POINTS..=Board::MAX_POINTS)
}

fn generate(flags: GenerateFlags, sample: &Sample) -> Result<(), Failure> {
    let side = sample.size_within(1, Board::MAX_CELLS.isqrt())?;
    let (size, area) = ((side, side), (side * side) as u64);
    let within = |flag: &str, count: u64, least: u64| match (least..=area).contains(&count) {
        true => Ok(count as usize),
        false => Err(Failure::input(format!(
            "{flag} {count} must be from {least} to {area}, the board's cells"
        ))),
    };
    let occupied = within("--occupied", flags.occupied.unwrap_or(side as u64 / 64), 0)?;
    let cells = within("--cells", flags.cells.unwrap_or(area.div_ceil(4)), 1)?;
    let (least, most) = (flags.least, flags.most);
    if least > most {
        return Err(Failure::input(format!(
            "--least {least} is above --most {most}; give both, in order"
        )));
    }
    if let Some(path) = &flags.piece {
        if *path == sample.out {
            return Err(Failure::input(
                "the piece and the board need a file each; change --piece or --out",
            ));
        }
        let piece = generate::ragged(size, cells, sample.seed).map_err(failure)?;
        files::write(path, |out| write!(out, "{piece}"))?;
    }
    let board = generate::board(size, least..=most, occupied, sample.seed).map_err(failure)?;
    sample.write(|out| format::write_board(&board, out))
}
