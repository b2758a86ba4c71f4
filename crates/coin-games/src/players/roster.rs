//! The list of strategies, and the tables that their players share.

use std::cell::OnceCell;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use super::best_score::BestScore;
use super::blocks::Blocks;
use super::divide::Divide;
use super::exact::{ENDGAME_COINS, Exact};
use super::lookahead::Lookahead;
use super::sandbagger::Sandbagger;
use super::simple::{Greedy, Random};
use super::timed::Timed;
use super::{Budget, Oracle, Player};
use crate::book::{Book, BookError};
use crate::retrograde::Table;
use crate::scoring::{Game, Margins};
use crate::{Coins, NoMeter, Options, SolveError};

/// The most coins for a table of outcomes, and for one of margins, that is filled during a game.
/// Each takes a fraction of a second.
const OUTCOME_COINS: usize = 28;
const MARGIN_COINS: usize = 25;
/// The sandbagger, `best-score`, `timed` and the referee each keep within this share of the limit.
const MEMORY_SHARES: u64 = 8;

macro_rules! strategies {
    ($($strategy:ident => ($name:literal, $plays:literal),)+) => {
        /// A way to play.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Strategy {
            $(#[doc = concat!("`", $name, "`: ", $plays, ".")] $strategy,)+
        }

        impl Strategy {
            /// Every strategy.
            pub const ALL: [Self; [$($name),+].len()] = [$(Self::$strategy),+];

            /// The name on the command line and in reports.
            pub fn name(self) -> &'static str {
                match self { $(Self::$strategy => $name,)+ }
            }

            /// How it plays, in a few words.
            pub fn plays(self) -> &'static str {
                match self { $(Self::$strategy => $plays,)+ }
            }
        }
    };
}

strategies! {
    Random => ("random", "any move"),
    Greedy => ("greedy", "the best-scoring move"),
    Lookahead => ("lookahead", "two or three plies over a table of small endings"),
    Blocks => ("blocks", "by the folk algebra of won and lost blocks"),
    Endgame => ("endgame", "greedy until fewer than 15 coins remain, then exact"),
    Sandbagger => ("sandbagger", "stays lost while the winning replies cost points, and takes a win that is offered"),
    Divide => ("divide", "cuts across the middle rows, then plays by the folk table of classes"),
    DivideDiagonal => ("divide-diagonal", "cuts along the diagonal, then plays by the folk table of classes"),
    BestScore => ("best-score", "for the exact best margin, once that is in reach"),
    Timed => ("timed", "exact if its search ends within the budget, else its best move so far"),
    Perfect => ("perfect", "from the retrograde table of the whole game"),
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Makes the players of one game. A table of the whole game is filled once, before play, and
/// shared among those that may use it.
#[derive(Debug)]
pub struct Roster<'a> {
    game: &'a Game,
    options: Options<'a>,
    budget: Budget,
    book: Option<Arc<Mutex<Book>>>,
    outcomes: OnceCell<Arc<Table>>,
    margins: OnceCell<Arc<Margins>>,
}

impl<'a> Roster<'a> {
    /// A roster in which `timed` has the default budget and keeps no book.
    pub fn new(game: &'a Game, options: Options<'a>) -> Self {
        let (outcomes, margins) = (OnceCell::new(), OnceCell::new());
        Self { game, options, budget: Budget::default(), book: None, outcomes, margins }
    }

    /// Sets how long `timed` may think about a move.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Gives `timed` a book to read and to fill from game to game.
    pub fn book(self, book: Arc<Mutex<Book>>) -> Result<Self, BookError> {
        let found = book.lock().unwrap_or_else(PoisonError::into_inner).game();
        let wanted = (self.game.board().grid(), self.game.rule());
        if found != wanted {
            return Err(BookError::OtherGame { found, wanted });
        }
        Ok(Self { book: Some(book), ..self })
    }

    /// Whether the table that `perfect` needs fits the memory limit.
    pub fn has_room_for_perfect(&self) -> bool {
        Table::bytes_for(self.game.board(), self.game.start()) <= self.options.memory_limit
    }

    /// A new player. `perfect` is refused if its table cannot fit; the others see less far instead.
    pub fn player(&self, strategy: Strategy) -> Result<Box<dyn Player + 'a>, SolveError> {
        let (game, board, rule) = (self.game, self.game.board(), self.game.rule());
        Ok(match strategy {
            Strategy::Random => Box::new(Random(game)),
            Strategy::Greedy => Box::new(Greedy(game)),
            Strategy::Lookahead => Box::new(Lookahead::new(game)),
            Strategy::Blocks => Box::new(Blocks::new(game)),
            Strategy::Endgame => {
                Box::new(Exact { game, oracle: Oracle::new(board, rule, ENDGAME_COINS) })
            }
            Strategy::Sandbagger => Box::new(Sandbagger::new(game, self.affordable_oracle()?)),
            Strategy::Divide => Box::new(Divide::across(game)),
            Strategy::DivideDiagonal => Box::new(Divide::diagonal(game)),
            Strategy::BestScore => Box::new(self.best_score()?),
            Strategy::Timed => Box::new(match &self.book {
                Some(book) => Timed::with_book(game, self.budget, book.clone()),
                None => Timed::forgetful(
                    game,
                    self.budget,
                    Book::new(board.grid(), rule).within(self.share()),
                ),
            }),
            Strategy::Perfect => Box::new(Exact { game, oracle: self.whole_oracle()? }),
        })
    }

    /// A judge of positions. It knows the whole game if that is small, or if `perfect` has been
    /// made already.
    pub fn referee(&self) -> Result<Oracle<'a>, SolveError> {
        if self.outcomes.get().is_some() { self.whole_oracle() } else { self.affordable_oracle() }
    }

    fn share(&self) -> u64 {
        self.options.memory_limit / MEMORY_SHARES
    }

    fn reach(&self, most: usize, bytes_needed: impl Fn(usize) -> u64) -> usize {
        (0..=most).rev().find(|&coins| bytes_needed(coins) <= self.share()).unwrap_or(0)
    }

    fn whole_oracle(&self) -> Result<Oracle<'a>, SolveError> {
        let (board, start, rule) = (self.game.board(), self.game.start(), self.game.rule());
        let table = shared(&self.outcomes, || {
            Table::build(board, start, rule, &self.options, &mut NoMeter)
        })?;
        Ok(Oracle::of(board, rule, table))
    }

    fn affordable_oracle(&self) -> Result<Oracle<'a>, SolveError> {
        match self.reach(OUTCOME_COINS, Table::bytes_needed) {
            reach if reach >= self.game.start().len() => self.whole_oracle(),
            reach => Ok(Oracle::new(self.game.board(), self.game.rule(), reach)),
        }
    }

    fn best_score(&self) -> Result<BestScore<'a>, SolveError> {
        let (game, start) = (self.game, self.game.start());
        let reach =
            self.reach(MARGIN_COINS, |coins| Margins::bytes_needed(game, Coins::first(coins)));
        let build = || Margins::build(game, start, &self.options, &mut NoMeter);
        let margins = (start.len() <= reach).then(|| shared(&self.margins, build)).transpose()?;
        Ok(BestScore { game, reach, margins })
    }
}

fn shared<T>(
    cell: &OnceCell<Arc<T>>,
    build: impl FnOnce() -> Result<T, SolveError>,
) -> Result<Arc<T>, SolveError> {
    if let Some(built) = cell.get() {
        return Ok(built.clone());
    }
    let built = Arc::new(build()?);
    Ok(cell.get_or_init(|| built).clone())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rule;
    use crate::board::Grid;
    use crate::players::Rng;
    use crate::players::testing::{board_game, play_out};

    #[test]
    fn every_player_plays_legally_on_odd_boards_and_repeats_from_a_seed() {
        let options = Options { memory_limit: 8 << 20, ..Options::default() };
        for name in
            ["triangle:1", "tactix:1x9", "square:7x1", "square:2", "triangle:10", "square:8"]
        {
            let game = board_game(name, Rule::LastLoses);
            let roster = Roster::new(&game, options).budget(Budget::Nodes(300));
            for strategy in Strategy::ALL {
                if strategy == Strategy::Perfect && !roster.has_room_for_perfect() {
                    assert!(matches!(
                        roster.player(strategy),
                        Err(SolveError::TableTooLarge { .. })
                    ));
                    continue;
                }
                let mut players =
                    [strategy, Strategy::Random].map(|strategy| roster.player(strategy).unwrap());
                let mut play = || {
                    let players = players.each_mut().map(|player| &mut **player);
                    play_out(&game, game.start(), players, &mut Rng::with_seed(3))
                };
                assert_eq!(play(), play(), "{strategy} on {name}");
            }
        }
    }

    #[test]
    fn refuses_the_book_of_another_game() {
        let game = board_game("triangle:3", Rule::LastLoses);
        let book = Arc::new(Mutex::new(Book::new(Grid::Square, Rule::LastLoses)));
        assert!(Roster::new(&game, Options::default()).book(book).is_err());
    }
}
