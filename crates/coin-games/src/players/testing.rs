//! Games and ways to watch a player, for the players' tests.

use std::collections::BTreeSet;

use super::{Budget, Decision, Player, Rng, Roster, Strategy};
use crate::scoring::{Game, Scoring};
use crate::testing::board;
use crate::{Coins, Options, Rule};

pub(crate) fn board_game(name: &str, rule: Rule) -> Game {
    Game::new(board(name), rule)
}

pub(crate) fn game(name: &str, position: &str, rule: Rule) -> Game {
    board_game(name, rule).starting_at(board(name).parse_position(position).unwrap()).unwrap()
}

pub(crate) fn by_length(game: Game, points: &[i32], win_bonus: i32) -> Game {
    game.scored(Scoring { by_length: points.to_vec(), coin_points: vec![], win_bonus }).unwrap()
}

pub(crate) fn quick_roster(game: &Game) -> Roster<'_> {
    Roster::new(game, Options::default()).budget(Budget::Nodes(2_000))
}

/// A new player's first move.
pub(crate) fn decide(strategy: Strategy, game: &Game, seed: u64) -> Decision {
    quick_roster(game).player(strategy).unwrap().choose(game.start(), &mut Rng::with_seed(seed))
}

/// Every first move that a strategy makes under many seeds, in the order of their text.
pub(crate) fn choices(strategy: Strategy, game: &Game) -> Vec<String> {
    let moves = (0..100).map(|seed| decide(strategy, game, seed).taken.to_string());
    moves.collect::<BTreeSet<_>>().into_iter().collect()
}

/// Plays to the end, checks that each move is legal, and gives each with the position before it.
pub(crate) fn play_out<'a>(
    game: &Game,
    mut position: Coins,
    mut players: [&mut (dyn Player + 'a); 2],
    rng: &mut Rng,
) -> Vec<(Coins, Decision)> {
    players.iter_mut().for_each(|player| player.new_game());
    let mut moves = Vec::new();
    while !position.is_empty() {
        let decision = players[moves.len() % 2].choose(position, rng);
        assert!(game.board().is_legal(position, decision.taken), "{decision:?} in {position:?}");
        moves.push((position, decision));
        position = position - decision.taken;
    }
    moves
}
