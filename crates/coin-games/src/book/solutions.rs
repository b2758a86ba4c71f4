//! Whole answers, out of the book and into it.

use super::Book;
use crate::search::Solver;
use crate::{Board, Coins, Meter, NoMeter, Question, Solution, SolveError};

impl Book {
    /// The answer to a question, if the book knows where every move leads. It holds no census.
    ///
    /// # Panics
    /// If the question is of another grid or rule.
    pub fn recall(&self, question: &Question) -> Option<Solution> {
        let Question { board, position, rule, census } = *question;
        assert_eq!(rule, self.rule, "the book is for another rule");
        board.check(position).ok()?;
        let is_known = |taken| taken == position || self.wins(board, position - taken).is_some();
        if census || !board.moves(position).into_iter().all(is_known) {
            return None;
        }
        crate::solve::ask(Reader { book: self, board }, question, &mut NoMeter).ok()
    }

    /// Records a solved position, and the position after each of its moves.
    ///
    /// # Panics
    /// If the question is of another grid or rule.
    pub fn learn(&mut self, question: &Question, solution: &Solution) {
        let Question { board, position, rule, .. } = *question;
        assert_eq!(rule, self.rule, "the book is for another rule");
        self.record(board, position, solution.wins);
        for taken in board.moves(position) {
            self.record(board, position - taken, !solution.winning_moves.contains(&taken));
        }
    }
}

/// Answers for positions that are empty or in the book.
struct Reader<'a> {
    book: &'a Book,
    board: &'a Board,
}

impl Solver for Reader<'_> {
    fn wins(&mut self, position: Coins, _: &mut impl Meter) -> Result<bool, SolveError> {
        Ok(self.book.wins(self.board, position).unwrap_or(self.book.rule.empty_board_wins()))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::any_position;
    use crate::{Options, Rule, Variant, solve};

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(60))]

        #[test]
        fn what_is_learnt_is_recalled((board, position) in any_position(10)) {
            for rule in Rule::ALL {
                let question = Question::new(&board, position, rule);
                let solved = solve(Variant::Retrograde, &question, &Options::default(), &mut NoMeter).unwrap();
                let mut book = Book::new(board.grid(), rule);
                prop_assert_eq!(book.recall(&question).is_some(), position.len() < 2);
                book.learn(&question, &solved);
                let recalled = book.recall(&question).unwrap();
                prop_assert_eq!((recalled.wins, recalled.winning_moves), (solved.wins, solved.winning_moves));
                prop_assert_eq!(book.recall(&Question { census: true, ..question }), None);
            }
        }
    }
}
