//! The algebra of blocks: call each component W or L by its outcome alone, add them up by
//! W+L = L, W+W = W and L+L = W, and leave the opponent an L.
//!
//! The algebra is stated for `last-loses`, where the empty board is W. Under `last-wins` the empty
//! board is L, and the two letters change places.

use super::oracle::Endings;
use super::{Decision, Player, Rng, best_move};
use crate::Coins;
use crate::folk::blocks_claimed_to_win;
use crate::scoring::Game;

/// A larger component is taken for W, as nine in ten are.
const BLOCK_COINS: usize = 12;

pub(crate) struct Blocks<'a> {
    game: &'a Game,
    blocks: Endings<'a>,
}

impl<'a> Blocks<'a> {
    pub(crate) fn new(game: &'a Game) -> Self {
        Self { game, blocks: Endings::new(game.board(), game.rule(), BLOCK_COINS) }
    }

    fn believed_to_win(&mut self, position: Coins) -> bool {
        let swapped = !self.game.rule().empty_board_wins();
        let components = self.game.board().components(position);
        let letters = components.map(|block| self.blocks.wins(block).unwrap_or(true) != swapped);
        letters.fold(true, blocks_claimed_to_win) != swapped
    }
}

impl Player for Blocks<'_> {
    fn choose(&mut self, position: Coins, rng: &mut Rng) -> Decision {
        best_move(self.game, position, rng, |taken| !self.believed_to_win(position - taken)).0
    }
}

#[cfg(test)]
mod tests {
    use crate::Rule::{LastLoses, LastWins};
    use crate::players::Strategy::{Blocks, Perfect};
    use crate::players::testing::{choices, game};

    #[test]
    fn leaves_an_odd_number_of_lost_blocks_even_where_that_loses() {
        // A single coin is L and a longer row is W. The only true win is to leave two pairs.
        let game = game("tactix:1x6", "oo.ooo", LastLoses);
        assert_eq!(choices(Blocks, &game), ["1", "2", "4 5", "5 6"]);
        assert_eq!(choices(Perfect, &game), ["4", "6"]);
    }

    #[test]
    fn under_last_wins_it_leaves_an_even_number_of_won_blocks() {
        let game = game("tactix:1x6", "oo.ooo", LastWins);
        assert_eq!(choices(Blocks, &game), ["1", "2", "4", "4 5", "5 6", "6"]);
    }
}
