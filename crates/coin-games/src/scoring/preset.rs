//! Ready-made scorings that suit any board.

use std::fmt;

use super::Scoring;
use crate::{Board, Coins};

/// A ready-made [`Scoring`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Preset {
    /// Length only. Moves of two and four coins cost points, and the win is worth little.
    Lengths,
    /// A move earns the square of its length, so three coins are worth more than the win.
    LongMoves,
    /// Coins in the first two and the last two rows are red and cost points.
    RedRows,
}

impl Preset {
    /// Every preset.
    pub const ALL: [Self; 3] = [Self::Lengths, Self::LongMoves, Self::RedRows];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Lengths => "lengths",
            Self::LongMoves => "long-moves",
            Self::RedRows => "red-rows",
        }
    }

    /// The preset's points on a board.
    pub fn scoring(self, board: &Board) -> Scoring {
        match self {
            Self::Lengths => {
                Scoring { by_length: vec![1, -2, 4, -3, 6, 8], coin_points: vec![], win_bonus: 3 }
            }
            Self::LongMoves => {
                let longest = board.all_moves().first().copied().map_or(0, Coins::len) as i32;
                let by_length = (1..=longest).map(|length| length * length).collect();
                Scoring { by_length, coin_points: vec![], win_bonus: 5 }
            }
            Self::RedRows => {
                let is_red = |row| row < 2 || row + 2 >= board.rows();
                let points = |cell| if is_red(board.place(cell).0) { -1 } else { 2 };
                let coin_points = board.full().cells().map(points).collect();
                Scoring { by_length: vec![], coin_points, win_bonus: 5 }
            }
        }
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::board;

    #[test]
    fn red_coins_fill_the_first_two_and_last_two_rows() {
        let points = Preset::RedRows.scoring(&board("triangle:5")).coin_points;
        assert_eq!(points, [-1, -1, -1, 2, 2, 2, -1, -1, -1, -1, -1, -1, -1, -1, -1]);
    }

    #[test]
    fn long_moves_are_worth_more_than_the_win() {
        let scoring = Preset::LongMoves.scoring(&board("square:3x4"));
        assert_eq!((scoring.by_length, scoring.win_bonus), (vec![1, 4, 9, 16], 5));
    }
}
