//! `endgame` and `perfect`: greedy until the oracle can see the end, and then never wrong. They
//! differ only in how far it sees.

use super::simple::Greedy;
use super::{Decision, Oracle, Player, Rng, best_move};
use crate::Coins;
use crate::retrograde::Table;
use crate::scoring::Game;

/// `endgame` is exact with fewer than 15 coins.
pub(crate) const ENDGAME_COINS: usize = 14;

pub(crate) struct Exact<'a> {
    pub game: &'a Game,
    pub oracle: Oracle<'a>,
}

impl Player for Exact<'_> {
    fn choose(&mut self, position: Coins, rng: &mut Rng) -> Decision {
        match self.oracle.table(position) {
            Some(table) => play_to_win(self.game, table, position, rng),
            None => Greedy(self.game).choose(position, rng),
        }
    }
}

/// A winning move, if there is one.
pub(crate) fn play_to_win(game: &Game, table: &Table, position: Coins, rng: &mut Rng) -> Decision {
    let (decision, wins) = best_move(game, position, rng, |taken| !table.wins(position - taken));
    decision.knowing(wins)
}

#[cfg(test)]
mod tests {
    use crate::Rule;
    use crate::players::Rng;
    use crate::players::Strategy::{self, Endgame, Greedy, Perfect};
    use crate::players::testing::{board_game, by_length, choices, game, play_out, quick_roster};
    use crate::scoring::Preset;

    #[test]
    fn endgame_turns_from_greedy_to_exact_below_fifteen_coins() {
        // A row is won by leaving two equal halves, or by taking it whole.
        let row =
            |position| by_length(game("tactix:1x15", position, Rule::LastWins), &[0, 0, 9, 1], 0);
        let fifteen = row("ooooooooooooooo");
        assert_eq!(choices(Endgame, &fifteen), choices(Greedy, &fifteen));
        assert_eq!(choices(Perfect, &fifteen), ["7 8 9"]);
        assert_eq!(choices(Endgame, &row("oooooooooooooo.")), ["6 7 8 9"]);
    }

    #[test]
    fn perfect_never_loses_from_a_won_position() {
        for (name, rule) in ["triangle:6", "square:5"]
            .into_iter()
            .flat_map(|name| Rule::ALL.map(|rule| (name, rule)))
        {
            let game = board_game(name, rule);
            let game = game.clone().scored(Preset::Lengths.scoring(game.board())).unwrap();
            let roster = quick_roster(&game);
            let (mut perfect, mut referee) =
                (roster.player(Perfect).unwrap(), roster.referee().unwrap());
            for strategy in Strategy::ALL {
                let (mut opponent, mut rng) = (roster.player(strategy).unwrap(), Rng::with_seed(1));
                let mut won_games = 0;
                while won_games < 6 {
                    let start = game.start() - opening(&game, won_games % 3, &mut rng);
                    // Whichever seat has the won position is perfect's.
                    let seat = usize::from(referee.wins(start) == Some(false));
                    let mut players = [&mut *perfect, &mut *opponent];
                    players.rotate_left(seat);
                    let moves = play_out(&game, start, players, &mut rng).len();
                    let winner = (moves + usize::from(!rule.empty_board_wins())) % 2;
                    assert_eq!(winner, seat, "against {strategy} on {name} under {rule}");
                    won_games += 1;
                }
            }
        }
    }

    fn opening(game: &crate::scoring::Game, moves: usize, rng: &mut Rng) -> crate::Coins {
        (0..moves).filter_map(|_| rng.choice(game.board().all_moves()).copied()).collect()
    }
}
