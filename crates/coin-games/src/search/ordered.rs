//! Depth-first search that tries the likeliest moves first.
//!
//! - Idea: a long move leaves a small tree, so try the longest first. Ahead of those, try a
//!   shortlist of the moves that last won with as many coins on the board (killer moves).
//! - Recurrence: that of `plain`; only the order differs.
//! - Ticks: one a position visited.
//! - Tested: against `plain`, and that the shortlist's tallies add up.

use super::{SHORTLIST_HITS, SHORTLIST_TRIES, Solver};
use crate::board::Moves;
use crate::{Board, Coins, Meter, Question, Rule, SolveError};

const SHORTLIST_LENGTH: usize = 2;

/// The order of moves, which every later search shares.
pub(crate) struct MoveOrder {
    longest_first: Vec<Coins>,
    /// For each number of coins on the board, the latest winner first.
    shortlists: [[Coins; SHORTLIST_LENGTH]; Board::MAX_CELLS + 1],
}

/// The legal moves of one position, the shortlisted ones first.
pub(crate) struct Candidates {
    pub moves: Moves,
    shortlisted: usize,
    coins: usize,
}

impl MoveOrder {
    pub(crate) fn new(question: &Question) -> Self {
        Self {
            longest_first: question.board.moves(question.position).into_vec(),
            shortlists: [[Coins::NONE; SHORTLIST_LENGTH]; Board::MAX_CELLS + 1],
        }
    }

    #[inline]
    pub(crate) fn candidates(&self, position: Coins) -> Candidates {
        let shortlist = &self.shortlists[position.len()];
        let legal = |taken: &Coins| position.contains(*taken) && !taken.is_empty();
        let mut moves: Moves = shortlist.iter().copied().filter(legal).collect();
        let shortlisted = moves.len();
        let others = self.longest_first.iter().copied().filter(legal);
        moves.extend(others.filter(|taken| !shortlist.contains(taken)));
        Candidates { moves, shortlisted, coins: position.len() }
    }

    /// Notes which of the candidates won, if any did.
    #[inline]
    pub(crate) fn learn(
        &mut self,
        tried: &Candidates,
        winner: Option<usize>,
        meter: &mut impl Meter,
    ) {
        meter.tally(SHORTLIST_TRIES, (tried.shortlisted > 0).into());
        let Some(winner) = winner else { return };
        meter.tally(SHORTLIST_HITS, (winner < tried.shortlisted).into());
        let (shortlist, taken) = (&mut self.shortlists[tried.coins], tried.moves[winner]);
        let dropped = shortlist.iter().position(|&old| old == taken);
        shortlist[..=dropped.unwrap_or(SHORTLIST_LENGTH - 1)].rotate_right(1);
        shortlist[0] = taken;
    }
}

pub(crate) struct Ordered {
    rule: Rule,
    order: MoveOrder,
}

impl Ordered {
    pub(crate) fn new(question: &Question) -> Self {
        Self { rule: question.rule, order: MoveOrder::new(question) }
    }

    fn search(&mut self, position: Coins, meter: &mut impl Meter) -> bool {
        meter.tick();
        if position.is_empty() {
            return self.rule.empty_board_wins();
        }
        let candidates = self.order.candidates(position);
        let winner =
            candidates.moves.iter().position(|&taken| !self.search(position - taken, meter));
        self.order.learn(&candidates, winner, meter);
        winner.is_some()
    }
}

impl Solver for Ordered {
    fn wins(&mut self, position: Coins, meter: &mut impl Meter) -> Result<bool, SolveError> {
        Ok(self.search(position, meter))
    }
}
