//! The library's game and players, as the arena knows them.

use std::sync::atomic::AtomicBool;

use thetalab_arena::internal::State;
use thetalab_arena::{self as arena, Choice, Ending, Entrant, Notation, Outcome, Turn};
use thetalab_coin_games::internal::Game;
use thetalab_coin_games::internal::players::{Forecast, Oracle, Player, Roster, Strategy};
use thetalab_coin_games::{Coins, SolveError};

use super::book::BookFile;
use super::moves;

pub struct ArenaGame<'a>(pub &'a Game);

impl arena::Game for ArenaGame<'_> {
    type Position = Coins;
    type Move = Coins;

    fn start(&self) -> Coins {
        self.0.start()
    }

    fn moves(&self, position: &Coins) -> Vec<Coins> {
        self.0.board().moves(*position).into_vec()
    }

    fn after(&self, position: &Coins, taken: &Coins) -> Coins {
        *position - *taken
    }

    fn ending(&self, _: &Coins, _: i64) -> Ending {
        let outcome = outcome(self.0.rule().empty_board_wins());
        Ending { outcome, bonus: self.0.scoring().win_bonus.into() }
    }

    fn remaining(&self, position: &Coins) -> usize {
        position.len()
    }

    fn keeps_score(&self) -> bool {
        self.0.keeps_score()
    }

    fn points(&self, _: &Coins, taken: &Coins) -> i64 {
        self.0.points(*taken).into()
    }

    fn is_over(&self, position: &Coins) -> bool {
        position.is_empty()
    }

    fn is_legal(&self, position: &Coins, taken: &Coins) -> bool {
        self.0.board().is_legal(*position, *taken)
    }
}

impl Notation for ArenaGame<'_> {
    fn draw(&self, position: &Coins) -> String {
        self.0.board().draw_numbered(*position)
    }

    fn instructions(&self) -> String {
        let (board, scoring) = (self.0.board(), self.0.scoring());
        let last = if self.0.rule().empty_board_wins() { "loses" } else { "wins" };
        let mut text = format!(
            "Take one or more coins that lie next to each other in a straight line. Whoever takes the last coin {last}.\n\
             Type the coins' numbers, like 1 2, or the two ends of the line, like 1-2.\n"
        );
        if self.0.keeps_score() {
            let list = |points: &mut dyn Iterator<Item = &i32>| {
                points.map(|points| format!("{points:3}")).collect::<Vec<_>>().join(" ")
            };
            if !scoring.by_length.is_empty() {
                let longest = board.rows().max(board.columns());
                text += &format!(
                    "Points for taking 1, 2, 3… coins: {}\n",
                    list(&mut scoring.by_length.iter().take(longest))
                );
            }
            if !scoring.coin_points.is_empty() {
                text += "Points for each coin, row by row:\n";
                for row in 0..board.rows() {
                    text +=
                        &(list(&mut board.row(row).cells().map(|cell| &scoring.coin_points[cell]))
                            + "\n");
                }
            }
            text += &format!("Points for winning: {}\n", scoring.win_bonus);
        }
        text
    }

    fn write_move(&self, _: &Coins, taken: &Coins) -> String {
        taken.to_string()
    }

    fn read_move(&self, position: &Coins, text: &str) -> Result<Coins, String> {
        moves::read(self.0.board(), *position, text)
    }
}

pub struct ArenaPlayer<'a> {
    player: Box<dyn Player + 'a>,
    /// Saved between games and while a person thinks, when no move is being timed.
    book: Option<&'a BookFile>,
}

impl<'a> ArenaPlayer<'a> {
    pub fn new(
        roster: &Roster<'a>,
        strategy: Strategy,
        book: Option<&'a BookFile>,
    ) -> Result<Self, SolveError> {
        Ok(Self { player: roster.player(strategy)?, book })
    }
}

impl arena::Player<ArenaGame<'_>> for ArenaPlayer<'_> {
    fn choose(&mut self, turn: Turn<'_, ArenaGame>) -> Choice<Coins> {
        let decision = self.player.choose(*turn.position, turn.rng);
        let choice = Choice::of(decision.taken).nodes(decision.nodes);
        match decision.forecast {
            None => choice,
            Some(Forecast::Margin(margin)) if turn.game.0.keeps_score() => choice.remark(format!(
                "sure of a final margin of at least {:+}",
                turn.lead + i64::from(margin)
            )),
            Some(Forecast::Wins | Forecast::Margin(1..)) => choice.remark("a winning move"),
            Some(Forecast::Loses | Forecast::Margin(_)) => {
                choice.remark("no move wins against best play")
            }
        }
    }

    fn new_game(&mut self) {
        self.book.inspect(|book| book.checkpoint());
        self.player.new_game();
    }

    fn ponder(&mut self, _: &ArenaGame, position: &Coins, stop: &AtomicBool) {
        self.book.inspect(|book| book.checkpoint());
        self.player.ponder(*position, stop);
    }
}

/// One entrant for each strategy, under its name.
pub fn entrants<'a>(
    roster: &Roster<'a>,
    strategies: &[Strategy],
    book: Option<&'a BookFile>,
) -> Result<Vec<Entrant<'a, ArenaGame<'a>>>, SolveError> {
    let enter = |&strategy: &Strategy| {
        Ok(Entrant::new(strategy.name(), ArenaPlayer::new(roster, strategy, book)?))
    };
    strategies.iter().map(enter).collect()
}

/// An oracle as a tournament's referee.
pub fn referee(mut oracle: Oracle<'_>) -> impl FnMut(&State<Coins>) -> Option<Outcome> {
    move |state| oracle.wins(state.position).map(outcome)
}

fn outcome(wins: bool) -> Outcome {
    if wins { Outcome::Win } else { Outcome::Loss }
}
