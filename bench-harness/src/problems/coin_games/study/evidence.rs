//! The names, wording and exhibits that the parts of the study share.

use std::error::Error;

use thetalab_coin_games::{Board, Coins, Rule};

use super::super::solve::outcome;

pub const NAME: &str = "coin-games";
/// The board on which the folk claims are tried: the one that the contest programs played on.
pub const TRIAL_BOARD: &str = "triangle:6";

pub type Fallible<T> = Result<T, Box<dyn Error>>;

pub fn id(name: &str) -> String {
    format!("{NAME}.{name}")
}

/// Like `12.3%`.
pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// The command that solves a position, with the outcome that it should print.
pub fn check(board: &Board, position: Coins, rule: Rule, wins: bool) -> String {
    let (rows, outcome) = (board.notation(position), outcome(wins));
    format!("thetalab solve {NAME} --board {board} --position {rows} --rule {rule}  # {outcome}")
}
