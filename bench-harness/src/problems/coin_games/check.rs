//! `check coin-games`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use fastrand::Rng;
use thetalab_coin_games::internal::Grid;
use thetalab_coin_games::{Board, Coins, NoMeter, Options, Question, Rule, Variant, solve};
use thetalab_results::internal::Pace;

use super::format;
use super::solve::outcome;
use crate::check::{Reference, Timing};
use crate::failure::Failure;
use crate::files;

const MOST_COINS: usize = 9;

#[derive(Args)]
pub struct Check {
    /// The board of the small inputs [default: triangles of up to 5 rows]
    #[arg(long, value_name = "BOARD")]
    board: Option<Board>,

    /// last-loses or last-wins: what taking the last coin means
    #[arg(long, value_name = "RULE", default_value_t)]
    rule: Rule,
}

impl Check {
    fn board(&self, side: usize) -> Board {
        let triangle = || Board::new(Grid::Triangle, side, side).expect("the triangle is small");
        self.board.clone().unwrap_or_else(triangle)
    }
}

impl Reference for Check {
    type Input = (Board, Coins);
    const FILES: &[(&str, &str)] = &[("{file}", "position.txt")];
    const ANSWER: &str = "win or loss, for the player to move";

    /// The empty board, and every position on its first three cells.
    fn edge_cases(&self) -> Vec<Self::Input> {
        let board = self.board(2);
        (board.full() & Coins::first(3)).subsets().map(|coins| (board.clone(), coins)).collect()
    }

    fn random(&self, rng: &mut Rng) -> Self::Input {
        let (board, coins) = (self.board(rng.usize(3..=5)), rng.usize(1..=MOST_COINS));
        let cells = rng.choose_multiple(0..board.cells(), coins);
        (board, cells.into_iter().map(Coins::at).collect())
    }

    /// A lower triangle, or one move less.
    fn simpler(&self, (board, position): &Self::Input) -> Vec<Self::Input> {
        let lower = (board.rows() > 1).then(|| self.board(board.rows() - 1));
        let lower = lower.filter(|lower| lower != board && lower.check(*position).is_ok());
        let fewer = board.moves(*position).into_iter().map(|it| (board.clone(), *position - it));
        lower.map(|lower| (lower, *position)).into_iter().chain(fewer).collect()
    }

    fn write(&self, input: &Self::Input, _: usize, out: &mut dyn Write) -> io::Result<()> {
        format::write(&input.0, input.1, out)
    }

    fn read(&self, files: &[PathBuf]) -> Result<Self::Input, Failure> {
        files::parse(&files[0], format::LARGEST_FILE, |text| format::read(text, None))
    }

    fn answer(&self, (board, position): &Self::Input) -> Result<String, Failure> {
        let question = Question::new(board, *position, self.rule);
        let found = solve(Variant::Auto, &question, &Options::default(), &mut NoMeter);
        Ok(outcome(found.map_err(Failure::limit)?.wins).into())
    }

    fn timing(&self) -> Timing {
        // The position must stay on the grid that the solver was written for.
        let setup = match self.board.as_ref().map(Board::grid) {
            None | Some(Grid::Triangle) => "{generate} --pattern solid --out {file}",
            Some(Grid::Square) => "{generate} --pattern solid --board square:6 --out {file}",
            Some(Grid::Tactix) => "{generate} --pattern solid --board tactix:6 --out {file}",
        };
        Timing {
            size_label: "coins n",
            setup,
            pace: Pace::Search,
            solve: format!("{{file}} --rule {}", self.rule),
            variants: &[("memo", 22), ("auto", 30)],
        }
    }
}
