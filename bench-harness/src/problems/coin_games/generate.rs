//! Families of positions, for `generate` and for the experiments.

use clap::{Args, ValueEnum};
use thetalab_coin_games::internal::Grid;
use thetalab_coin_games::{Board, Coins};

use super::format;
use crate::failure::Failure;
use crate::problem::Sample;

/// The most coins in each of [`two_parts`].
pub const LARGEST_PART: u64 = 15;

#[derive(Args)]
pub struct GenerateFlags {
    /// The board [default: the smallest triangle that holds the coins, else square:8]
    #[arg(long, value_name = "BOARD")]
    board: Option<Board>,

    /// Where the coins lie
    #[arg(long, value_enum, ignore_case = true, default_value_t = Pattern::Scattered)]
    pattern: Pattern,
}

#[derive(Clone, Copy, ValueEnum)]
enum Pattern {
    /// On random cells
    Scattered,
    /// On the first cells, in one piece
    Solid,
}

pub fn generate(flags: GenerateFlags, sample: &Sample) -> Result<(), Failure> {
    let coins = sample.size_within(0, Board::MAX_CELLS)?;
    let board = flags.board.unwrap_or_else(|| smallest_board(coins));
    if coins > board.cells() {
        return Err(Failure::input(format!(
            "--size is {coins}, but {board} has {} cells; choose a larger --board",
            board.cells()
        )));
    }
    let position = match flags.pattern {
        Pattern::Solid => Coins::first(coins),
        Pattern::Scattered => {
            let mut cells: Vec<_> = board.full().cells().collect();
            fastrand::Rng::with_seed(sample.seed).shuffle(&mut cells);
            cells.into_iter().take(coins).map(Coins::at).collect()
        }
    };
    sample.write(|out| format::write(&board, position, out))
}

/// The smallest triangle that holds this many coins, or else the largest square.
pub fn smallest_board(coins: usize) -> Board {
    let triangles = (1..).map_while(|side| Board::new(Grid::Triangle, side, side).ok());
    let mut boards = triangles.chain(Board::new(Grid::Square, 8, 8));
    boards.find(|board| board.cells() >= coins).expect("no position has more than 64 coins")
}

/// Two parts that do not touch: the top of a triangle, and a strip two rows deep below it. They
/// differ in shape, since the second player would win two equal parts just by copying.
pub fn two_parts(coins_each: usize) -> (Board, [Coins; 2]) {
    let board = Board::new(Grid::Triangle, 8, 8).expect("36 cells fit");
    let zigzag = (0..coins_each).filter_map(|step| board.cell_at(7 - step % 2, step / 2));
    let parts = [Coins::first(coins_each), zigzag.map(Coins::at).collect()];
    (board, parts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_two_parts_are_the_two_components_at_every_size() {
        for coins in 1..=LARGEST_PART as usize {
            let (board, parts) = two_parts(coins);
            assert_eq!(parts.map(Coins::len), [coins; 2]);
            assert_eq!(Vec::from_iter(board.components(parts[0] | parts[1])), parts);
        }
    }
}
