//! Exact search against the clock, with a book for its memory.
//!
//! It runs the `shapes` solver on one move after another, longest first, until one is proved to
//! win. If the budget ends first, it plays the best-scoring move that has not been proved to lose,
//! so it has a move at every moment. Whatever it solved stays in the book, even from a search that
//! was cut short.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::simple::Random;
use super::{Decision, Player, Rng, best_move, shuffled_moves};
use crate::book::Book;
use crate::scoring::Game;
use crate::search::memo::{Memo, Memory};
use crate::search::shapes::Shapes;
use crate::shape::ShapeKey;
use crate::{Coins, NoMeter, Question};

/// A position takes well under a microsecond, and reading the clock should cost far less.
const NODES_BETWEEN_GLANCES: u64 = 32;
/// A practice game goes back from its end until one position takes more than this.
const PRACTICE_NODES: u64 = 200_000;
/// Pondering ends by itself after this many games, in case the opponent has walked away.
const PRACTICE_GAMES: usize = 1_000;

/// How long `timed` may think about one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    /// By the clock.
    Time(Duration),
    /// By the positions searched, so that games repeat on any machine.
    Nodes(u64),
}

impl Default for Budget {
    /// Forty seconds.
    fn default() -> Self {
        Self::Time(Duration::from_secs(40))
    }
}

pub(crate) struct Timed<'a> {
    game: &'a Game,
    budget: Budget,
    book: Arc<Mutex<Book>>,
    /// With no book to keep, what each game starts from.
    blank: Option<Book>,
    practice: Rng,
}

/// The budget has ended, or pondering was told to stop.
struct Interrupted;

/// The book as a search's memory. Every position passes through it, so it also keeps the budget.
struct Allowance<'a> {
    book: &'a mut Book,
    nodes: &'a mut u64,
    is_spent: &'a dyn Fn(u64) -> bool,
}

impl Memory<ShapeKey> for Allowance<'_> {
    type Error = Interrupted;

    fn recall(&mut self, key: &ShapeKey) -> Result<Option<bool>, Interrupted> {
        if (self.is_spent)(*self.nodes) {
            return Err(Interrupted);
        }
        *self.nodes += 1;
        Ok(self.book.get(key))
    }

    fn remember(&mut self, key: &ShapeKey, position: Coins, wins: bool) -> Result<(), Interrupted> {
        self.book.insert(key.clone(), position.len(), wins);
        Ok(())
    }
}

impl<'a> Timed<'a> {
    /// A player that keeps what it learns in a shared book.
    pub(crate) fn with_book(game: &'a Game, budget: Budget, book: Arc<Mutex<Book>>) -> Self {
        Self { game, budget, book, blank: None, practice: Rng::with_seed(0) }
    }

    /// A player that starts every game from `blank`.
    pub(crate) fn forgetful(game: &'a Game, budget: Budget, blank: Book) -> Self {
        let book = Arc::new(Mutex::new(blank.clone()));
        Self { blank: Some(blank), ..Self::with_book(game, budget, book) }
    }

    /// A book holds only finished results, so it is sound even after a panic elsewhere.
    fn book(&self) -> MutexGuard<'_, Book> {
        self.book.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn search<'m>(
        &self,
        position: Coins,
        allowance: Allowance<'m>,
    ) -> Memo<Shapes<'a>, Allowance<'m>> {
        let board = self.game.board();
        let question = Question::new(board, position, self.game.rule());
        Memo::remembering(&question, Shapes { board, skip_isomorphic_moves: true }, allowance)
    }

    /// Plays one random game from `position`, and solves its positions from the last backwards.
    fn practise(&mut self, position: Coins, stop: &AtomicBool) {
        let mut line = vec![position];
        while let Some(&last) = line.last().filter(|last| !last.is_empty()) {
            line.push(last - Random(self.game).choose(last, &mut self.practice).taken);
        }
        let is_spent = &|nodes| nodes >= PRACTICE_NODES || stop.load(Relaxed);
        let book = &mut *self.book();
        let _ = line.into_iter().rev().try_for_each(|position| {
            let nodes = &mut 0;
            let mut search = self.search(position, Allowance { book, nodes, is_spent });
            search.decide(position, &mut NoMeter).map(drop)
        });
    }
}

impl Player for Timed<'_> {
    fn choose(&mut self, position: Coins, rng: &mut Rng) -> Decision {
        let (game, board, started) = (self.game, self.game.board(), Instant::now());
        let is_spent = &|nodes| match self.budget {
            Budget::Nodes(most) => nodes >= most,
            Budget::Time(time) => nodes % NODES_BETWEEN_GLANCES == 0 && started.elapsed() >= time,
        };
        let (book, mut nodes) = (&mut *self.book(), 0);
        let wins_by = |book: &Book, taken| match position - taken {
            Coins::NONE => Some(!game.rule().empty_board_wins()),
            left => book.wins(board, left).map(|they_win| !they_win),
        };

        let mut moves = shuffled_moves(game, position, rng);
        if !moves.iter().any(|&taken| wins_by(book, taken) == Some(true)) {
            moves.sort_by_key(|taken| std::cmp::Reverse(taken.len()));
            let mut search = self.search(position, Allowance { book, nodes: &mut nodes, is_spent });
            for taken in moves {
                if !matches!(search.decide(position - taken, &mut NoMeter), Ok(true)) {
                    break;
                }
            }
        }

        let (decision, rank) = best_move(game, position, rng, |taken| match wins_by(book, taken) {
            Some(true) => 1,
            None => 0,
            Some(false) => -1,
        });
        let decision = Decision { nodes: nodes + decision.nodes, ..decision };
        if rank == 0 {
            return decision;
        }
        book.record(board, position, rank > 0);
        decision.knowing(rank > 0)
    }

    fn new_game(&mut self) {
        if let Some(blank) = &self.blank {
            *self.book() = blank.clone();
        }
    }

    fn ponder(&mut self, position: Coins, stop: &AtomicBool) {
        let question = Question::new(self.game.board(), position, self.game.rule());
        for _ in 0..PRACTICE_GAMES {
            if stop.load(Relaxed) || self.book().recall(&question).is_some() {
                break;
            }
            self.practise(position, stop);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::players::testing::{board_game, by_length};
    use crate::players::{Forecast, Player, Rng};
    use crate::retrograde::Table;
    use crate::testing::any_position;
    use crate::{Options, Rule};

    fn with_book(game: &Game, budget: Budget) -> Timed<'_> {
        let book = Book::new(game.board().grid(), game.rule());
        Timed::with_book(game, budget, Arc::new(Mutex::new(book)))
    }

    fn table(game: &Game, position: Coins) -> Table {
        Table::build(game.board(), position, game.rule(), &Options::default(), &mut NoMeter)
            .unwrap()
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(60))]

        #[test]
        fn is_exact_when_it_finishes_and_claims_nothing_false_when_not(
            (board, position) in any_position(12).prop_filter("a move", |(_, coins)| !coins.is_empty()),
            rule in prop::sample::select(Rule::ALL.to_vec()),
        ) {
            let game = Game::new(board.clone(), rule);
            let (table, mut player) = (table(&game, position), with_book(&game, Budget::Nodes(0)));
            for nodes in [0, 5, 50, u64::MAX] {
                player.budget = Budget::Nodes(nodes);
                let decision = player.choose(position, &mut Rng::with_seed(nodes));
                prop_assert!(board.is_legal(position, decision.taken));
                prop_assert!(decision.nodes - board.moves(position).len() as u64 <= nodes);
                match decision.forecast {
                    Some(Forecast::Wins) => prop_assert!(!table.wins(position - decision.taken)),
                    Some(_) => prop_assert!(!table.wins(position)),
                    None => prop_assert!(nodes < u64::MAX),
                }
            }
        }
    }

    #[test]
    fn with_no_time_at_all_it_plays_the_best_scoring_move() {
        let game = by_length(board_game("square:6", Rule::LastLoses), &[0, 0, 0, 0, 1], 0);
        let decision = with_book(&game, Budget::Time(Duration::ZERO))
            .choose(game.start(), &mut Rng::with_seed(0));
        assert_eq!((decision.taken.len(), decision.forecast), (5, None));
    }

    #[test]
    fn a_book_saves_the_search_in_the_next_game_and_no_book_does_not() {
        let (game, budget) = (board_game("triangle:4", Rule::LastLoses), Budget::Nodes(u64::MAX));
        let twice = |mut player: Timed| {
            [(); 2].map(|()| {
                player.new_game();
                player.choose(game.start(), &mut Rng::with_seed(0)).nodes
            })
        };
        let [first, second] = twice(with_book(&game, budget));
        assert!(second < first);
        assert_eq!(second, game.board().all_moves().len() as u64, "one look-up a move");
        let blank = Book::new(game.board().grid(), game.rule());
        assert_eq!(twice(Timed::forgetful(&game, budget, blank)), [first; 2]);
    }

    #[test]
    fn pondering_fills_the_book_with_true_outcomes_until_it_is_stopped() {
        let game = board_game("tactix:3x4", Rule::LastLoses);
        let mut player = with_book(&game, Budget::Nodes(0));
        player.ponder(game.start(), &AtomicBool::new(true));
        assert!(player.book().is_empty());
        player.ponder(game.start(), &AtomicBool::new(false));
        let table = table(&game, game.start());
        for subset in game.start().subsets() {
            assert_ne!(player.book().wins(game.board(), subset), Some(!table.wins(subset)));
        }
        let after_the_opponent = game.start() - Coins::at(5);
        assert!(player.choose(after_the_opponent, &mut Rng::with_seed(0)).forecast.is_some());
    }
}
