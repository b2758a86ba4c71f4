//! The claims about what an idea saves, and about which moves are worth trying.

use super::Atlas;
use crate::search::ISOMORPHIC_SKIPS;
use crate::search::memo::Memo;
use crate::search::shapes::Shapes;
use crate::solve::ask;
use crate::{Board, Coins, Counter, Options, Question, SolveError};

/// The moves of one length, over many positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveLength {
    /// The legal moves.
    pub legal: u64,
    /// Those that win under `last-loses`.
    pub winning: u64,
}

impl Atlas<'_> {
    /// Counts the moves of every position with more than `coins` coins. Entry k is for moves that
    /// take k coins.
    pub fn move_lengths(&self, coins: usize) -> Vec<MoveLength> {
        let mut lengths = vec![MoveLength::default(); self.board.all_moves()[0].len() + 1];
        for position in self.board.full().subsets().filter(|position| position.len() > coins) {
            for taken in self.board.moves(position) {
                lengths[taken.len()].legal += 1;
                lengths[taken.len()].winning += u64::from(!self.wins(position - taken));
            }
        }
        lengths
    }
}

/// One position solved by `shapes` twice: skipping isomorphic moves, and trying them too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IsomorphicMoves {
    /// The moves skipped.
    pub skipped: u64,
    /// The positions visited when they are skipped.
    pub nodes_skipping: u64,
    /// The positions visited when they are not.
    pub nodes_not_skipping: u64,
}

/// Measures what skipping isomorphic moves saves on one position.
pub fn isomorphic_moves(
    question: &Question,
    options: &Options,
) -> Result<IsomorphicMoves, SolveError> {
    question.board.check(question.position)?;
    let count = |skip_isomorphic_moves| {
        let shapes = Shapes { board: question.board, skip_isomorphic_moves };
        let (solver, mut counter) = (Memo::new(question, shapes, options), Counter::default());
        ask(solver, question, &mut counter).map(|_| counter)
    };
    let (skipping, not_skipping) = (count(true)?, count(false)?);
    Ok(IsomorphicMoves {
        skipped: skipping.tallied(ISOMORPHIC_SKIPS),
        nodes_skipping: skipping.ticks(),
        nodes_not_skipping: not_skipping.ticks(),
    })
}

/// The ways to halve a square board, each with its name.
pub fn halves(board: &Board) -> [(&'static str, Coins); 3] {
    let side = |keep: &dyn Fn(usize, usize) -> bool| {
        let kept = |&cell: &usize| keep(board.place(cell).0, board.place(cell).1);
        (0..board.cells()).filter(kept).map(Coins::at).collect()
    };
    [
        ("one side of the diagonal", side(&|row, column| column < row)),
        ("one side with the diagonal", side(&|row, column| column <= row)),
        ("the upper rows", side(&|row, _| 2 * row < board.rows())),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rule;
    use crate::testing::board;

    #[test]
    fn one_side_of_the_diagonal_has_82_moves() {
        let board = board("square:6");
        assert_eq!(halves(&board).map(|(_, half)| half.len()), [15, 21, 18]);
        assert_eq!(board.moves(halves(&board)[0].1).len(), 82);
    }

    #[test]
    fn counts_the_openings_of_the_full_board_by_length() {
        let board = board("triangle:4");
        let lengths = Atlas::new(&board, &Options::default()).unwrap().move_lengths(9);
        let counts: Vec<_> = lengths.iter().map(|moves| (moves.legal, moves.winning)).collect();
        assert_eq!(counts, [(0, 0), (10, 0), (18, 0), (9, 0), (3, 3)]);
    }

    #[test]
    fn beside_a_memo_a_skipped_move_saves_exactly_one_visit() {
        let board = board("triangle:5");
        let question = Question::new(&board, board.full(), Rule::LastLoses);
        let saved = isomorphic_moves(&question, &Options::default()).unwrap();
        assert!(saved.skipped > 0);
        assert_eq!(saved.nodes_skipping + saved.skipped, saved.nodes_not_skipping);
    }
}
