//! Plays for points alone: the exact best margin once in reach, and before that the move that
//! leads by most after the best-scoring reply.

use std::sync::Arc;

use super::{Decision, Forecast, Player, Rng, best_move};
use crate::scoring::{Game, Margins};
use crate::{Coins, NoMeter, Options};

pub(crate) struct BestScore<'a> {
    pub game: &'a Game,
    /// The most coins in a position that it solves.
    pub reach: usize,
    pub margins: Option<Arc<Margins>>,
}

impl Player for BestScore<'_> {
    fn choose(&mut self, position: Coins, rng: &mut Rng) -> Decision {
        let game = self.game;
        self.margins.take_if(|margins| !margins.position().contains(position));
        if self.margins.is_none() && position.len() <= self.reach {
            let margins = Margins::build(game, position, &Options::default(), &mut NoMeter);
            self.margins = margins.ok().map(Arc::new);
        }
        let Some(margins) = &self.margins else {
            let mut replies = 0;
            let (decision, _) = best_move(game, position, rng, |taken| {
                let (left, moves) = (position - taken, game.board().moves(position - taken));
                replies += moves.len() as u64;
                let best_reply = moves.into_iter().map(|reply| game.gain(left, reply)).max();
                game.gain(position, taken) - best_reply.unwrap_or(0)
            });
            return Decision { nodes: decision.nodes + replies, ..decision };
        };
        let (decision, margin) = best_move(game, position, rng, |taken| {
            game.points(taken) - margins.margin(position - taken)
        });
        Decision { forecast: Some(Forecast::Margin(margin)), ..decision }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rule;
    use crate::players::Strategy::{self, BestScore, Perfect};
    use crate::players::testing::{
        board_game, by_length, choices, decide, game, play_out, quick_roster,
    };
    use crate::scoring::Preset;

    #[test]
    fn gives_up_the_win_for_more_points() {
        let game = by_length(game("tactix:1x3", "ooo", Rule::LastLoses), &[0, 0, 9], 2);
        assert_eq!(choices(Perfect, &game), ["1 2", "2 3"]);
        assert_eq!(choices(BestScore, &game), ["1 2 3"]);
        assert_eq!(decide(BestScore, &game, 0).forecast, Some(Forecast::Margin(7)));
    }

    #[test]
    fn out_of_reach_it_announces_nothing() {
        assert_eq!(decide(BestScore, &board_game("square:6", Rule::LastLoses), 0).forecast, None);
    }

    #[test]
    fn never_ends_below_a_margin_that_it_announced() {
        for (preset, rule) in
            Preset::ALL.into_iter().flat_map(|preset| Rule::ALL.map(|rule| (preset, rule)))
        {
            let game = board_game("triangle:5", rule);
            let game = game.clone().scored(preset.scoring(game.board())).unwrap();
            let (roster, mut rng) = (quick_roster(&game), Rng::with_seed(2));
            for (strategy, seat) in
                Strategy::ALL.into_iter().flat_map(|strategy| [(strategy, 0), (strategy, 1)])
            {
                let mut players =
                    [BestScore, strategy].map(|strategy| roster.player(strategy).unwrap());
                players.rotate_left(seat);
                let moves = play_out(
                    &game,
                    game.start(),
                    players.each_mut().map(|player| &mut **player),
                    &mut rng,
                );
                let mut margin = 0;
                for (ply, (position, decision)) in moves.into_iter().enumerate().rev() {
                    margin = game.gain(position, decision.taken) - margin;
                    if ply % 2 == seat {
                        let Some(Forecast::Margin(announced)) = decision.forecast else {
                            panic!("no margin")
                        };
                        assert!(
                            margin >= announced,
                            "against {strategy} with {preset} under {rule}"
                        );
                        assert!(margin == announced || strategy != BestScore);
                    }
                }
            }
        }
    }
}
