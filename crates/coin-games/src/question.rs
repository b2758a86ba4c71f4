//! What a solver is asked.

use crate::{Board, Coins, Rule};

/// A position to solve.
#[derive(Clone, Copy, Debug)]
pub struct Question<'a> {
    /// The board.
    pub board: &'a Board,
    /// The coins on it.
    pub position: Coins,
    /// What taking the last coin means.
    pub rule: Rule,
    /// Whether to count the lost subsets of the position too.
    pub census: bool,
}

impl<'a> Question<'a> {
    /// Asks who wins and by which moves, with no census.
    pub fn new(board: &'a Board, position: Coins, rule: Rule) -> Self {
        Self { board, position, rule, census: false }
    }
}
