//! Retrograde analysis at its simplest, with one byte a position: the baseline in the race.
//!
//! `cargo run --release --example byte_table -- triangle:7 last-loses`

use std::error::Error;
use std::io::{Write, stdout};
use std::time::Instant;

use thetalab_coin_games::{Board, Coins, Rule};

/// 4 GiB.
const MOST_CELLS: usize = 32;

/// Goes through the positions in rising order. One that nothing has marked is lost, and marks as
/// won every position that can move to it.
fn solve(board: &Board, rule: Rule) -> (Vec<bool>, u64) {
    let mut won = vec![false; 1 << board.cells()];
    thetalab_meter::internal::prefer_huge_pages(&won);
    won[0] = rule.empty_board_wins();
    let mut losses = 0;
    for position in 0..won.len() {
        if !won[position] {
            losses += 1;
            for &Coins(taken) in board.all_moves() {
                if position & taken as usize == 0 {
                    won[position | taken as usize] = true;
                }
            }
        }
    }
    (won, losses)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let board: Board = arguments.next().as_deref().unwrap_or("triangle:7").parse()?;
    let rule: Rule = arguments.next().as_deref().unwrap_or("last-loses").parse()?;
    if board.cells() > MOST_CELLS {
        return Err(format!("choose a board of at most {MOST_CELLS} cells").into());
    }
    let start = Instant::now();
    let (won, losses) = solve(&board, rule);
    let seconds = start.elapsed().as_secs_f64();
    let outcome = if won[won.len() - 1] { "win" } else { "loss" };
    let json =
        format!(r#""outcome": "{outcome}", "losing_positions": {losses}, "seconds": {seconds}"#);
    Ok(writeln!(stdout(), "{{{json}}}")?)
}
