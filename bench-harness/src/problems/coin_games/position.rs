//! The position that `solve`, `play` and `tournament` start from.

use std::path::{Path, PathBuf};

use clap::Args;
use thetalab_coin_games::{Board, Coins, Rule};

use super::format;
use crate::failure::Failure;
use crate::files;

/// A table for fewer coins is done before a progress bar could be read.
pub const LONG_SOLVE_COINS: usize = 31;

/// The flags that name a position and its rule.
#[derive(Args)]
pub struct PositionFlags {
    /// A position as `generate` writes it, or - for standard input
    #[arg(value_name = "FILE", conflicts_with = "position")]
    file: Option<PathBuf>,

    /// triangle:N, square:N, square:RxC, tactix:N or tactix:RxC, up to 64 cells [default: triangle:6]
    #[arg(long, value_name = "BOARD")]
    board: Option<Board>,

    /// The rows, with o for a coin and . for none, like o/o./ooo [default: a full board]
    #[arg(long, value_name = "ROWS")]
    position: Option<String>,

    /// last-loses or last-wins: what taking the last coin means
    #[arg(long, value_name = "RULE", default_value_t)]
    pub rule: Rule,
}

impl PositionFlags {
    pub fn reads_standard_input(&self) -> bool {
        self.file.as_deref().is_some_and(files::is_stream) || self.position.as_deref() == Some("-")
    }

    pub fn position(&self) -> Result<(Board, Coins), Failure> {
        let read = |text: &str| format::read(text, self.board.as_ref());
        match (self.file.as_deref(), self.position.as_deref()) {
            (Some(path), _) => files::parse(path, format::LARGEST_FILE, read),
            (_, Some("-")) => files::parse(Path::new("-"), format::LARGEST_FILE, read),
            (_, Some(rows)) => read(rows),
            (None, None) => {
                let board = self.board.clone().map_or_else(|| format::DEFAULT_BOARD.parse(), Ok)?;
                Ok((board.clone(), board.full()))
            }
        }
    }
}
