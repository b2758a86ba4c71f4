//! What `--scoring` and `--book` add to `solve`.

use std::fmt::Write;
use std::path::PathBuf;

use clap::Args;
use thetalab_coin_games::internal::{Game, Margins};
use thetalab_coin_games::{Coins, NoMeter, Options, Question, Solution, SolveError, Variant};

use super::book::BookFile;
use super::scoring;
use crate::console;
use crate::failure::Failure;
use crate::job::Job;

/// The flags that `solve`, `play` and `tournament` share.
#[derive(Args)]
pub struct ScoringAndBook {
    /// Points for moves and for winning: a TOML file, or lengths, long-moves or red-rows
    #[arg(long, value_name = "FILE|PRESET")]
    scoring: Option<PathBuf>,

    /// Keep solved positions in this file from run to run; it is made if missing
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
}

/// The answer with points.
pub struct Score {
    pub margin: i32,
    /// In order of the coins' numbers.
    pub best_moves: Vec<Coins>,
}

/// Everything that `solve` has found.
pub struct Answer {
    pub variant: Variant,
    pub found: Solution,
    pub score: Option<Score>,
    /// With a book, whether it had the answer.
    pub from_book: Option<bool>,
}

impl ScoringAndBook {
    pub(super) fn game(&self, question: &Question) -> Result<Game, Failure> {
        let game = Game::new(question.board.clone(), question.rule);
        let game = game.starting_at(question.position).map_err(Failure::input)?;
        match &self.scoring {
            Some(source) => scoring::apply(game, source),
            None => Ok(game),
        }
    }

    pub(super) fn book(&self, game: &Game, memory_limit: u64) -> Result<Option<BookFile>, Failure> {
        let open =
            |path: &PathBuf| BookFile::open(path, game.board().grid(), game.rule(), memory_limit);
        self.book.as_ref().map(open).transpose()
    }

    pub(super) fn reads_standard_input(&self) -> bool {
        self.scoring.as_deref().is_some_and(crate::files::is_stream)
    }

    /// Answers a question, by `search` unless the book knows.
    pub fn answer(
        &self,
        question: &Question,
        job: &Job,
        search: impl FnOnce() -> Result<(Variant, Solution), Failure>,
    ) -> Result<Answer, Failure> {
        let game = self.game(question)?;
        // The book is the memo of `shapes`. Any other variant that is asked for must really run.
        let may_recall = matches!(job.variant()?, Variant::Auto | Variant::Shapes);
        let book = self.book(&game, job.memory_left())?;
        // The margins need the most memory, so a refusal comes before any other work.
        let score = game
            .keeps_score()
            .then(|| job.clock(|| Score::of(&game, job.memory_left())))
            .transpose()?;

        let recalled = book
            .as_ref()
            .filter(|_| may_recall)
            .and_then(|file| job.clock(|| file.book().recall(question)));
        let from_book = book.as_ref().map(|_| recalled.is_some());
        let (variant, found) =
            recalled.map_or_else(search, |found| Ok((Variant::Shapes, found)))?;
        if let Some(file) = book {
            file.book().learn(question, &found);
            if let Err(failure) = file.save() {
                console::announce(failure);
                console::note("thetalab: the answer was not added to the book");
            }
        }
        Ok(Answer { variant, found, score, from_book })
    }
}

impl Score {
    fn of(game: &Game, memory_limit: u64) -> Result<Self, Failure> {
        let (start, options) = (game.start(), Options { memory_limit, ..Options::default() });
        let margins =
            Margins::build(game, start, &options, &mut NoMeter).map_err(|error| match error {
                SolveError::TableTooLarge { coins, needed, limit } => {
                    let what =
                        format!("with --scoring, a table of the margins of 2^{coins} positions");
                    Failure::memory(what, needed, limit)
                }
                other => Failure::input(other),
            })?;
        let mut best_moves = margins.best_moves(start);
        best_moves.sort_by(|a, b| a.cells().cmp(b.cells()));
        Ok(Self { margin: margins.margin(start), best_moves })
    }
}

impl Answer {
    /// What follows the outcome in the text.
    pub fn score_and_source(&self) -> String {
        let mut text = String::new();
        if let Some(Score { margin, best_moves }) = &self.score {
            let how = [".", ", by taking:", ", by taking any one of:"][best_moves.len().min(2)];
            let _ = write!(
                text,
                "\n\nWhen both play for points, the margin of the player to move is {margin:+}{how}"
            );
            for taken in best_moves {
                let _ = write!(text, "\n  {taken}");
            }
        }
        if self.from_book == Some(true) {
            text += "\n\nThe outcome was in the book.";
        }
        text
    }
}
