//! Everything that two players agree on before the first move.

use super::{Scoring, ScoringError};
use crate::{Board, Coins, Rule, SolveError};

/// A board, its starting position, a rule and a scoring.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    board: Board,
    start: Coins,
    rule: Rule,
    scoring: Scoring,
    keeps_score: bool,
}

impl Game {
    /// A game from the full board in which only winning counts, for one point.
    pub fn new(board: Board, rule: Rule) -> Self {
        let scoring = Scoring { win_bonus: 1, ..Scoring::default() };
        Self { start: board.full(), board, rule, scoring, keeps_score: false }
    }

    /// The same game from another position.
    pub fn starting_at(self, start: Coins) -> Result<Self, SolveError> {
        self.board.check(start)?;
        Ok(Self { start, ..self })
    }

    /// The same game with points.
    pub fn scored(self, scoring: Scoring) -> Result<Self, ScoringError> {
        scoring.check(&self.board)?;
        Ok(Self { scoring, keeps_score: true, ..self })
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The position before the first move.
    pub fn start(&self) -> Coins {
        self.start
    }

    /// Who wins.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// What moves and winning are worth.
    pub fn scoring(&self) -> &Scoring {
        &self.scoring
    }

    /// Whether the game was given a scoring.
    pub fn keeps_score(&self) -> bool {
        self.keeps_score
    }

    /// What a move earns, apart from the winner's bonus.
    pub fn points(&self, taken: Coins) -> i32 {
        self.scoring.points(taken)
    }

    /// What a move adds to its player's lead: its points and, if it ends the game, the bonus.
    pub(crate) fn gain(&self, position: Coins, taken: Coins) -> i32 {
        self.points(taken) - if taken == position { self.empty_board_margin() } else { 0 }
    }

    /// The bonus, as the player who faces an empty board sees it.
    pub(super) fn empty_board_margin(&self) -> i32 {
        if self.rule.empty_board_wins() { self.scoring.win_bonus } else { -self.scoring.win_bonus }
    }
}
