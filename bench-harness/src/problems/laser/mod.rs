//! The laser game on the command line.

mod check;
mod format;
mod lesson;
mod picture;
mod study;

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use thetalab_laser::{Board, NoMeter, Options, SolveError, Variant};
use thetalab_sheet::{Cell, DecimalMark};

use crate::failure::Failure;
use crate::files;
use crate::job::{Job, Solution};
use crate::problem::{Problem, Sample};
use crate::quantity;

/// Room for the largest board, with every word spelled out.
const LARGEST_FILE: u64 = 1 << 30;

pub fn problem() -> Problem {
    Problem::new::<Variant>(study::NAME, "The best path through the laser game", study::study)
        .solve(
            &[
                "board.csv",
                "board.csv --score-only --json",
                "board.csv --variant strips --epsilon 0.25 --picture path.svg",
            ],
            solve,
        )
        .generate(&["--size 1000 > board.csv", "--size 8 --columns 12 --colors disjoint"], generate)
        .check::<check::Check>(&["'python3 solve.py {file}'", "'./laser < {file}' --time 'O(n^2)'"])
}

#[derive(Args)]
struct Flags {
    /// A table with the columns piece, color and points; - reads standard input
    file: PathBuf,

    /// Find the score and no path
    #[arg(long)]
    score_only: bool,

    /// With --variant strips: hold n^E rows, from 0 (least memory) to 1 (least time) [default: 0.5]
    #[arg(long, value_name = "E", value_parser = epsilon, allow_negative_numbers = true)]
    epsilon: Option<f64>,
}

fn epsilon(text: &str) -> Result<f64, &'static str> {
    let cell = Cell::new(text);
    let number = DecimalMark::of([cell]).and_then(|mark| cell.float(mark)).ok();
    number.filter(|number| (0.0..=1.0).contains(number)).ok_or("write a number from 0 to 1")
}

fn solve(flags: Flags, job: &Job) -> Result<Solution, Failure> {
    let variant = job.variant()?;
    if flags.epsilon.is_some() && variant != Variant::Strips {
        let complaint = format!("--epsilon means nothing to {variant}; add --variant strips");
        return Err(Failure::input(complaint));
    }
    let board = files::parse(&flags.file, LARGEST_FILE, format::read)?;
    let options = Options {
        variant,
        epsilon: flags.epsilon.unwrap_or(Options::default().epsilon),
        score_only: flags.score_only,
        memory_limit: job.memory_left(),
        instruction_set: job.simd(),
    };
    let best = job
        .clock(|| thetalab_laser::solve(&board, &options, &mut NoMeter))
        .map_err(|error| refusal(error, options.memory_limit))?;

    let score = best.as_ref().map(|best| best.score);
    let path = best.and_then(|best| best.path);
    let letters = path.as_ref().map(ToString::to_string);
    Ok(Solution::new(options.variant_for(&board), in_words(score, letters.as_deref()))
        .field("score", score)
        .field("path", letters)
        .picture(job.picture(|| Ok(picture::draw(&board, path.as_ref())))?))
}

fn in_words(score: Option<u32>, path: Option<&str>) -> String {
    match (score, path) {
        (None, _) => "There is no path: every way to the top-left cell meets a dead end.".into(),
        (Some(score), None) => format!("Best score: {score}"),
        (Some(score), Some("")) => format!("Best score: {score}\nThe start is the goal."),
        (Some(score), Some(path)) => format!(
            "Best score: {score}\nPath from the bottom-right cell (Left, Up, Diagonal): {path}"
        ),
    }
}

fn refusal(error: SolveError, memory_limit: u64) -> Failure {
    match error {
        SolveError::Memory { variant, needed, fits } => {
            Failure::memory_unless(variant, needed, memory_limit, fits)
        }
        SolveError::TooDeep(_) => Failure::limit(format!("{error}; use --variant auto")),
        _ => Failure::input(error),
    }
}

#[derive(Args)]
struct GenerateFlags {
    /// The number of receptors; --size is the number of generators [default: a square board]
    #[arg(long, value_name = "M", value_parser = quantity::whole)]
    columns: Option<u64>,

    /// How the colours are drawn
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    colors: Colors,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Colors {
    /// All five are equally likely
    #[default]
    Random,
    /// No generator matches a receptor: the worst case of the recursion
    Disjoint,
}

fn generate(flags: GenerateFlags, sample: &Sample) -> Result<(), Failure> {
    let rows = sample.size_within(1, Board::MAX_SIDE)?;
    let columns = flags.columns.map_or(rows, |count| count.try_into().unwrap_or(usize::MAX));
    let board = match flags.colors {
        Colors::Random => Board::random(rows, columns, sample.seed),
        Colors::Disjoint => Board::without_matches(rows, columns, sample.seed),
    };
    let board = board.map_err(|error| format::refusal(error, "raise --columns"))?;
    sample.write(|out| format::write(&board, out))
}
