//! Sandbagging: let the opponent have the won position, as long as keeping it costs points.
//!
//! A trap is a move after which every winning reply scores below zero. The sandbagger sets one
//! whenever it can, even from a won position. But once the opponent has handed a won position back,
//! the win has been offered, and it plays to win to the end.

use super::exact::play_to_win;
use super::simple::Greedy;
use super::{Decision, Oracle, Player, Rng, best_move};
use crate::Coins;
use crate::scoring::Game;

pub(crate) struct Sandbagger<'a> {
    game: &'a Game,
    oracle: Oracle<'a>,
    /// The won positions that it has left to the opponent in this game.
    conceded: Vec<Coins>,
}

impl<'a> Sandbagger<'a> {
    pub(crate) fn new(game: &'a Game, oracle: Oracle<'a>) -> Self {
        Self { game, oracle, conceded: Vec::new() }
    }
}

impl Player for Sandbagger<'_> {
    fn choose(&mut self, position: Coins, rng: &mut Rng) -> Decision {
        let game = self.game;
        let Some(table) = self.oracle.table(position) else {
            return Greedy(game).choose(position, rng);
        };
        // Forgets moves that have been taken back.
        self.conceded.retain(|&earlier| earlier != position && earlier.contains(position));
        let wins = table.wins(position);
        if wins && !self.conceded.is_empty() {
            return play_to_win(game, table, position, rng);
        }

        let mut replies = 0;
        let (concession, rank) = best_move(game, position, rng, |taken| {
            let left = position - taken;
            let moves = game.board().moves(left);
            replies += moves.len() as u64;
            let winning = moves.into_iter().filter(|&reply| !table.wins(left - reply));
            let best_reply = winning.map(|reply| game.points(reply)).max()?;
            Some((best_reply < 0, game.points(taken) - best_reply))
        });
        let is_trap = rank.is_some_and(|(is_trap, _)| is_trap);
        let decision = match (wins, is_trap) {
            (true, false) => play_to_win(game, table, position, rng),
            (true, true) => concession,
            (false, _) => concession.knowing(false),
        };
        if table.wins(position - decision.taken) {
            self.conceded.push(position - decision.taken);
        }
        Decision { nodes: decision.nodes + replies, ..decision }
    }

    fn new_game(&mut self) {
        self.conceded.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rule::LastWins;
    use crate::players::Strategy::{Perfect, Sandbagger};
    use crate::players::testing::{by_length, choices, game, quick_roster};

    const PAIRS_COST: &[i32] = &[1, -5];

    #[test]
    fn gives_a_win_away_if_the_only_way_to_keep_it_costs_points() {
        // From a pair alone, the one winning move is to take both.
        let row = game("tactix:1x4", "oo.o", LastWins);
        assert_eq!(choices(Perfect, &by_length(row.clone(), PAIRS_COST, 3)), ["1", "2"]);
        assert_eq!(choices(Sandbagger, &by_length(row.clone(), PAIRS_COST, 3)), ["4"]);
        assert_eq!(choices(Sandbagger, &by_length(row, &[1, 5], 3)), ["1", "2"]);
    }

    #[test]
    fn when_lost_it_makes_the_winning_reply_cost_points() {
        let game = by_length(game("tactix:1x5", "oo.oo", LastWins), &[0, -5], 3);
        assert_eq!(choices(Perfect, &game), ["1", "2", "4", "5"]);
        assert_eq!(choices(Sandbagger, &game), ["1 2", "4 5"]);
    }

    #[test]
    fn takes_the_win_when_it_is_offered() {
        let game = by_length(game("tactix:1x8", "oo.o.o.o", LastWins), PAIRS_COST, 3);
        let (roster, mut rng) = (quick_roster(&game), Rng::with_seed(0));
        let (mut player, mut referee) =
            (roster.player(Sandbagger).unwrap(), roster.referee().unwrap());
        let mut leaves_a_win = |player: &mut dyn Player, position: Coins| {
            let left = position - player.choose(position, &mut rng).taken;
            (left, referee.wins(left) == Some(true))
        };
        let (left, conceded) = leaves_a_win(&mut *player, game.start());
        assert!(conceded);
        // The opponent will not pay for the pair, and takes a single coin instead.
        let offered = left - Coins::at(left.cells().last().unwrap());
        assert!(!leaves_a_win(&mut *player, offered).1);
        player.new_game();
        assert!(leaves_a_win(&mut *player, offered).1, "unoffered, the same win is given away");
    }
}
