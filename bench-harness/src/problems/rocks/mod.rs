//! Rocks on the command line.

mod check;
mod format;
mod lesson;
mod picture;
mod play;
mod setup;
mod study;
mod words;

use clap::Args;
use serde_json::{Value, json};
use thetalab_rocks::internal::{Table, tabulate};
use thetalab_rocks::{Game, NoMeter, Options, Pattern, Piles, SolveError, Variant};

use self::setup::{Setup, refusal};
use crate::failure::Failure;
use crate::job::{Job, Solution};
use crate::problem::{NoFlags, Problem, Sample};

/// The most positions that `--table` prints.
const LARGEST_TABLE: u128 = 1 << 24;

pub fn problem() -> Problem {
    Problem::new::<Variant>(study::NAME, "Who wins a game of two piles of rocks", study::study)
        .solve(
            &["5 5", "1e18 1e18 --moves '1,0 3,0 4,0 0,1'", "8 12 --rule last-loses --table"],
            solve,
        )
        .generate(&["--size 1000 | xargs thetalab solve rocks"], generate)
        .check::<check::Check>(&[
            "'python3 solve.py {file}'",
            "'python3 solve.py {file}' --moves '1,0 0,2' --rule last-loses",
        ])
        .play(&["7 5", "10 10 --moves '2,1 1,2 1,0' --seat second"], play::play)
}

#[derive(Args)]
struct Flags {
    #[command(flatten)]
    setup: Setup,

    /// Also print who wins from every position up to N and M
    #[arg(long)]
    table: bool,
}

fn solve(flags: Flags, job: &Job) -> Result<Solution, Failure> {
    let (game, piles) = flags.setup.into_game()?;
    let variant = job.variant()?;
    let table =
        flags.table.then(|| printable_table(&game, piles, job.memory_left())).transpose()?;
    let options = Options { variant, memory_limit: job.memory_left(), instruction_set: job.simd() };
    let found = job
        .clock(|| thetalab_rocks::solve(&game, piles, &options, &mut NoMeter))
        .map_err(|error| refusal(error, &options))?;

    let mut text = words::solution(&game, piles, &found);
    if let Some(table) = table.as_ref().filter(|_| !job.wants_json()) {
        text = format!("{}\n{text}", format::grid(table));
    }
    let moves: Value = found.winning_moves.iter().map(|taken| json!([taken.0, taken.1])).collect();
    Ok(Solution::new(found.variant, text)
        .field("outcome", found.outcome.to_string())
        .field("winning_moves", moves)
        .field("pattern", found.pattern.as_ref().map(pattern_json))
        .field("table", table.as_ref().map(format::rows))
        .picture(job.picture(|| Ok(picture::draw(&game, piles)))?))
}

fn printable_table(game: &Game, piles: Piles, memory_limit: u64) -> Result<Table, Failure> {
    if piles.positions() > LARGEST_TABLE {
        return Err(Failure::limit(format!(
            "--table prints at most {LARGEST_TABLE} positions, and {piles} has more; use smaller \
             piles, or leave out --table"
        )));
    }
    tabulate(game, piles, memory_limit, &mut NoMeter).map_err(|error| match error {
        SolveError::Memory { needed, .. } => Failure::memory("--table", needed, memory_limit),
        _ => Failure::limit(error),
    })
}

fn pattern_json(pattern: &Pattern) -> Value {
    json!({
        "preperiods": pattern.cycles().map(|cycle| cycle.preperiod),
        "periods": pattern.cycles().map(|cycle| cycle.period),
    })
}

/// Two piles, each from half of the size up to all of it.
fn generate(_: NoFlags, sample: &Sample) -> Result<(), Failure> {
    let size = sample.size_within(0, Piles::MAX.try_into().unwrap_or(usize::MAX))? as u64;
    let mut rng = fastrand::Rng::with_seed(sample.seed);
    let [n, m] = [(); 2].map(|()| rng.u64(size / 2..=size));
    sample.write(|out| writeln!(out, "{n} {m}"))
}
