//! Winner/loser depth-first search, as the rules state it.
//!
//! - Idea: a position is won if some move leads to a lost one. Stop at the first such move.
//! - Recurrence: `won(s) = OR over moves m ⊆ s of !won(s - m)`, so `T(n) ≈ n T(n-1)` at worst.
//! - Ticks: one a position visited.
//! - Tested: against positions worked by hand; every other solver is tested against it.

use super::Solver;
use crate::{Coins, Meter, Question, Rule, SolveError};

pub(crate) struct Plain {
    rule: Rule,
    moves: Vec<Coins>,
}

impl Plain {
    pub(crate) fn new(question: &Question) -> Self {
        let mut moves = question.board.moves(question.position).into_vec();
        // Reading order, since trying long moves first is the next solver's idea.
        moves.sort_by_key(|taken| (taken.cells().next(), *taken));
        Self { rule: question.rule, moves }
    }

    pub(crate) fn search(&self, position: Coins, meter: &mut impl Meter) -> bool {
        meter.tick();
        if position.is_empty() {
            return self.rule.empty_board_wins();
        }
        let mut legal = self.moves.iter().filter(|&&taken| position.contains(taken));
        legal.any(|&taken| !self.search(position - taken, meter))
    }
}

impl Solver for Plain {
    fn wins(&mut self, position: Coins, meter: &mut impl Meter) -> Result<bool, SolveError> {
        Ok(self.search(position, meter))
    }
}
