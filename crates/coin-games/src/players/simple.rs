//! The players that do not look past their own move.

use super::{Decision, Player, Rng, best_move, shuffled_moves};
use crate::Coins;
use crate::scoring::Game;

/// Any legal move, each equally likely.
pub(crate) struct Random<'a>(pub &'a Game);

impl Player for Random<'_> {
    fn choose(&mut self, position: Coins, rng: &mut Rng) -> Decision {
        Decision::new(shuffled_moves(self.0, position, rng)[0], 0)
    }
}

/// The move that scores most. The bonus counts if the move ends the game.
pub(crate) struct Greedy<'a>(pub &'a Game);

impl Player for Greedy<'_> {
    fn choose(&mut self, position: Coins, rng: &mut Rng) -> Decision {
        best_move(self.0, position, rng, |_| ()).0
    }
}

#[cfg(test)]
mod tests {
    use crate::Rule::{LastLoses, LastWins};
    use crate::players::Strategy::{Greedy, Random};
    use crate::players::testing::{by_length, choices, game};

    #[test]
    fn random_plays_every_move() {
        let game = game("tactix:1x4", "oo.o", LastLoses);
        assert_eq!(choices(Random, &game), ["1", "1 2", "2", "4"]);
    }

    #[test]
    fn greedy_takes_the_most_points_and_counts_the_bonus_of_a_last_move() {
        let row = |rule, bonus| by_length(game("tactix:1x3", "ooo", rule), &[1, 4, 3], bonus);
        assert_eq!(choices(Greedy, &row(LastWins, 0)), ["1 2", "2 3"]);
        assert_eq!(choices(Greedy, &row(LastWins, 2)), ["1 2 3"]);
        assert_eq!(choices(Greedy, &row(LastLoses, 2)), ["1 2", "2 3"]);
    }
}
