//! A look-ahead of fixed depth, as three nested loops.
//!
//! - Idea: try every move, every reply and, with few enough coins, every move after that, on a copy
//!   of the position. A line that reaches a table of small endings has a known outcome. A proved
//!   outcome ranks first, and then the points along the line.
//! - Time: Θ(m^plies) with m moves, one tick a position visited; nothing is pruned. Space: Θ(m).
//! - Tested: on positions at the edge of its sight, and its ticks against a count of the lines.

use std::ops::Neg;

use super::oracle::Endings;
use super::{Decision, Player, Rng, best_move};
use crate::scoring::Game;
use crate::{Coins, Counter, Meter};

const ENDING_COINS: usize = 5;
/// With more moves than this, a third ply would visit millions of positions.
const MOST_MOVES_FOR_THREE_PLIES: usize = 60;

pub(crate) struct Lookahead<'a> {
    game: &'a Game,
    endings: Endings<'a>,
}

/// What a line is worth to the player who starts it. The fields compare in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Worth {
    /// 1 for a proved win, -1 for a proved loss, and 0 if the line ends outside the table.
    outcome: i8,
    points: i32,
}

impl Neg for Worth {
    type Output = Self;

    fn neg(self) -> Self {
        Self { outcome: -self.outcome, points: -self.points }
    }
}

/// The move of a full-width look-ahead of two plies, with a tick for each position visited.
///
/// # Panics
/// If the position is empty.
pub fn look_ahead(game: &Game, position: Coins, rng: &mut Rng, meter: &mut impl Meter) -> Coins {
    Lookahead::new(game).search(position, false, rng, meter).taken
}

impl<'a> Lookahead<'a> {
    pub(crate) fn new(game: &'a Game) -> Self {
        Self { game, endings: Endings::new(game.board(), game.rule(), ENDING_COINS) }
    }

    fn search(
        &mut self,
        position: Coins,
        third_ply: bool,
        rng: &mut Rng,
        meter: &mut impl Meter,
    ) -> Decision {
        let game = self.game;
        let moves = game.board().moves(position);
        let legal = |left: Coins| moves.iter().copied().filter(move |&taken| left.contains(taken));
        let (decision, worth) = best_move(game, position, rng, |first| {
            let after_first = position - first;
            let mut best_reply = None;
            for reply in legal(after_first) {
                let after_reply = after_first - reply;
                let mut best_third = None;
                if third_ply {
                    for third in legal(after_reply) {
                        best_third =
                            best_third.max(Some(self.worth(after_reply, third, None, meter)));
                    }
                }
                best_reply =
                    best_reply.max(Some(self.worth(after_first, reply, best_third, meter)));
            }
            self.worth(position, first, best_reply, meter)
        });
        if worth.outcome == 0 { decision } else { decision.knowing(worth.outcome > 0) }
    }

    /// The worth of a move, given that of the best answer to it if the search goes so deep.
    #[inline]
    fn worth(
        &mut self,
        position: Coins,
        taken: Coins,
        answer: Option<Worth>,
        meter: &mut impl Meter,
    ) -> Worth {
        meter.tick();
        let line = answer.map_or(Worth { outcome: 0, points: 0 }, Neg::neg);
        let proved =
            self.endings.wins(position - taken).map(|they_win| if they_win { -1 } else { 1 });
        Worth {
            outcome: proved.unwrap_or(line.outcome),
            points: line.points + self.game.gain(position, taken),
        }
    }
}

impl Player for Lookahead<'_> {
    fn choose(&mut self, position: Coins, rng: &mut Rng) -> Decision {
        let third_ply = self.game.board().moves(position).len() <= MOST_MOVES_FOR_THREE_PLIES;
        let mut counter = Counter::default();
        let decision = self.search(position, third_ply, rng, &mut counter);
        Decision { nodes: counter.ticks(), ..decision }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rule::LastWins;
    use crate::players::Forecast;
    use crate::players::Strategy::{Greedy, Lookahead};
    use crate::players::testing::{by_length, choices, decide, game};

    #[test]
    fn sees_three_plies_past_its_table_and_no_further() {
        // Only taking the pair wins. It leaves six single coins, or eight.
        let near = game("tactix:1x18", "oo.o.o.o.o.o.o....", LastWins);
        assert_eq!(choices(Lookahead, &near), ["1 2"]);
        assert_eq!(decide(Lookahead, &near, 0).forecast, Some(Forecast::Wins));
        let far = game("tactix:1x18", "oo.o.o.o.o.o.o.o.o", LastWins);
        assert_eq!(decide(Lookahead, &far, 0).forecast, None);
    }

    #[test]
    fn weighs_what_a_move_leaves_to_the_opponent() {
        // A pair from the end of the row of four leaves the opponent a pair; the middle one does not.
        let game = by_length(game("tactix:1x20", "oooo.o.o.o.o.o.o.o.o", LastWins), &[0, 5], 0);
        assert_eq!(choices(Greedy, &game), ["1 2", "2 3", "3 4"]);
        assert_eq!(choices(Lookahead, &game), ["2 3"]);
    }

    #[test]
    fn two_plies_visit_every_move_and_every_reply() {
        let game = game("tactix:1x3", "ooo", LastWins);
        let mut counter = Counter::default();
        look_ahead(&game, game.start(), &mut Rng::with_seed(0), &mut counter);
        assert_eq!(counter.ticks(), 6 + (3 + 2 + 3) + (1 + 1));
    }
}
