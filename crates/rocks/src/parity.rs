//! The standard game in closed form.
//!
//! - Idea: the mover loses exactly when both piles are even. Every move from there makes a pile
//!   odd, and from anywhere else one move makes both even.
//! - Ticks: one a position looked at.
//! - Tested: answers against `recursive` and `table`.

use crate::{Game, Meter, Move, Outcome, Piles, Rule};

pub(crate) fn applies_to(game: &Game) -> bool {
    game.rule() == Rule::LastWins && game.moves() == [Move(0, 1), Move(1, 0), Move(1, 1)]
}

pub(crate) fn winning_moves(game: &Game, piles: Piles, meter: &mut impl Meter) -> Vec<Move> {
    game.winning_moves(piles, |Piles(first, second)| {
        meter.tick();
        Outcome::loss_if(first % 2 == 0 && second % 2 == 0)
    })
}
