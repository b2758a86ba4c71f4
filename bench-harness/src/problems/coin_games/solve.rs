//! `solve coin-games`.

use std::fmt::Write;

use clap::Args;
use serde_json::Value;
use thetalab_coin_games::internal::Table;
use thetalab_coin_games::{
    self as coin_games, Coins, NoMeter, Options, Question, SolveError, Variant,
};

use super::picture;
use super::play::solve::ScoringAndBook;
use super::position::{LONG_SOLVE_COINS, PositionFlags};
use crate::console;
use crate::failure::Failure;
use crate::job::{Job, Solution};

#[derive(Args)]
#[group(skip)]
pub struct SolveFlags {
    #[command(flatten)]
    start: PositionFlags,

    /// Also count the losing positions among all subsets of the coins
    #[arg(long)]
    census: bool,

    #[command(flatten)]
    scoring_and_book: ScoringAndBook,
}

pub fn solve(flags: SolveFlags, job: &Job) -> Result<Solution, Failure> {
    let (board, position) = flags.start.position()?;
    let question =
        Question { board: &board, position, rule: flags.start.rule, census: flags.census };
    let answer = flags.scoring_and_book.answer(&question, job, || search(&question, job))?;
    let found = &answer.found;
    let (caption, moves) = match &answer.score {
        Some(score) => ("The moves with the best margin", &score.best_moves),
        None => ("The winning moves", &found.winning_moves),
    };
    let draw = || Ok(picture::moves("moves", caption, &board, position, moves));
    let mut solution =
        Solution::new(answer.variant, describe(&question, found) + &answer.score_and_source())
            .field("outcome", outcome(found.wins))
            .field("winning_moves", numbered(&found.winning_moves));
    if let Some(losing_positions) = found.losing_positions {
        solution = solution.field("losing_positions", losing_positions);
    }
    if let Some(score) = &answer.score {
        solution =
            solution.field("margin", score.margin).field("best_moves", numbered(&score.best_moves));
    }
    if let Some(from_book) = answer.from_book {
        solution = solution.field("from_book", from_book);
    }
    Ok(solution.picture(job.picture(draw)?))
}

/// Runs the variant that was asked for, under the job's limits and with a progress bar.
fn search(question: &Question, job: &Job) -> Result<(Variant, coin_games::Solution), Failure> {
    let coins = question.position.len();
    let bar = console::progress(&format!("Solving all 2^{coins} positions"), 1);
    let advance = |_, slabs| {
        bar.set_length(slabs);
        bar.inc(1);
    };
    let options = Options {
        memory_limit: job.memory_left(),
        instructions: job.simd(),
        progress: (coins >= LONG_SOLVE_COINS).then_some(&advance),
    };
    let asked: Variant = job.variant()?;
    job.clock(|| {
        let variant = asked.resolve(question, &options);
        let found = coin_games::solve(variant, question, &options, &mut NoMeter);
        Ok((variant, found.map_err(|error| refusal(error, question, &options))?))
    })
}

fn refusal(error: SolveError, question: &Question, options: &Options) -> Failure {
    match error {
        SolveError::TableTooLarge { coins, needed, limit } => {
            let instead = Variant::Auto.resolve(question, options);
            let what = format!("a table of the 2^{coins} positions of {coins} coins");
            let would_fit = (instead != Variant::Retrograde).then_some(instead);
            Failure::memory_unless(what, needed, limit, would_fit)
        }
        SolveError::MemoFull { needed, limit } => {
            let table_fits = Table::bytes_for(question.board, question.position) <= limit;
            let would_fit = table_fits.then_some(Variant::Retrograde);
            Failure::memory_unless("to grow any further, the memo", needed, limit, would_fit)
        }
        SolveError::CensusTooLarge { .. } => Failure::limit(error),
        other => Failure::input(other),
    }
}

/// The word for what happens to the player to move.
pub fn outcome(wins: bool) -> &'static str {
    if wins { "win" } else { "loss" }
}

/// Moves as JSON lists of coin numbers.
fn numbered(moves: &[Coins]) -> Value {
    moves.iter().map(|taken| Value::from_iter(taken.numbers())).collect()
}

fn describe(question: &Question, found: &coin_games::Solution) -> String {
    let Question { board, position, rule, .. } = *question;
    let mut text = format!("{}\n\nOn {board}, under {rule}, ", board.draw_numbered(position));
    text += match (found.wins, found.winning_moves.len()) {
        (true, 0) => "the player to move has already won.",
        (false, _) if position.is_empty() => "the player to move has already lost.",
        (false, _) => "the player to move loses, whatever they take.",
        (true, 1) => "the player to move wins by taking:",
        (true, _) => "the player to move wins by taking any one of:",
    };
    for taken in &found.winning_moves {
        let _ = write!(text, "\n  {taken}");
    }
    if let Some(lost) = found.losing_positions {
        let (coins, all) = (position.len(), (position.len() as f64).exp2());
        let percent = 100.0 * lost as f64 / all;
        let _ =
            write!(text, "\n\nLosing positions: {lost} of the 2^{coins} subsets ({percent:.1}%).");
    }
    text
}
