//! `play coin-games` and `tournament coin-games`.

use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use thetalab_arena::internal::State;
use thetalab_arena::{Session, Tournament};
use thetalab_coin_games::internal::Game;
use thetalab_coin_games::internal::players::{Budget, Roster, Strategy};
use thetalab_coin_games::{Coins, Options, Question, SolveError};

use super::book::BookFile;
use super::contest::{self, ArenaGame, ArenaPlayer};
use super::solve::ScoringAndBook;
use crate::failure::Failure;
use crate::problems::coin_games::picture::{self, Panel};
use crate::problems::coin_games::position::{LONG_SOLVE_COINS, PositionFlags};
use crate::{console, games, halt, quantity};

const HINT_TIME: Duration = Duration::from_secs(2);

/// The flags that set the game and its players up.
#[derive(Args)]
struct Setup {
    #[command(flatten)]
    start: PositionFlags,

    #[command(flatten)]
    scoring_and_book: ScoringAndBook,

    /// The time that timed may take for a move, like 500ms or 2s [default: 40s]
    #[arg(long, value_name = "TIME", value_parser = quantity::duration)]
    move_time: Option<Duration>,

    /// The positions that timed may search for a move; unlike a time, it repeats exactly
    #[arg(long, value_name = "N", value_parser = quantity::whole, conflicts_with = "move_time")]
    move_nodes: Option<u64>,
}

#[derive(Args)]
pub struct PlayArgs {
    /// The player that you face [default: perfect, or timed where the board is too large for it]
    #[arg(long, alias = "player", value_name = "PLAYER", value_parser = strategies(), ignore_case = true)]
    opponent: Option<Strategy>,

    #[command(flatten)]
    setup: Setup,

    #[command(flatten)]
    common: games::PlayFlags,
}

#[derive(Args)]
pub struct TournamentArgs {
    /// The players, with commas between [default: all that fit in memory]
    #[arg(long, value_parser = strategies(), ignore_case = true, value_delimiter = ',')]
    players: Vec<Strategy>,

    #[command(flatten)]
    setup: Setup,

    #[command(flatten)]
    common: games::TournamentFlags,
}

fn strategies() -> impl TypedValueParser<Value = Strategy> {
    let names =
        Strategy::ALL.map(|strategy| PossibleValue::new(strategy.name()).help(strategy.plays()));
    PossibleValuesParser::new(names).try_map(|name| {
        let named = |strategy: &Strategy| strategy.name().eq_ignore_ascii_case(&name);
        Strategy::ALL.into_iter().find(named).ok_or("no such player")
    })
}

impl Setup {
    /// Gives `host` the game, its roster and its book, and saves the book however that ends.
    fn with_game(
        &self,
        memory_limit: u64,
        host: impl for<'a> FnOnce(&'a Game, Roster<'a>, Option<&'a BookFile>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let (board, position) = self.start.position()?;
        if position.is_empty() {
            return Err(Failure::input(
                "the position has no coins to play with; put an o where a coin lies",
            ));
        }
        let game = self.scoring_and_book.game(&Question::new(&board, position, self.start.rule))?;
        let book = self.scoring_and_book.book(&game, memory_limit)?;

        let bar = std::sync::OnceLock::new();
        let advance = |done, slabs| {
            let bar =
                bar.get_or_init(|| console::progress("Solving the whole game for perfect", slabs));
            if done == slabs { bar.finish_and_clear() } else { bar.inc(1) }
        };
        let mut options = Options { memory_limit, ..Options::default() };
        if position.len() >= LONG_SOLVE_COINS {
            options.progress = Some(&advance);
        }
        let budget = self.move_nodes.map(Budget::Nodes).or(self.move_time.map(Budget::Time));
        let mut roster = Roster::new(&game, options).budget(budget.unwrap_or_default());
        if let Some(file) = &book {
            roster = roster.book(file.shared()).map_err(Failure::input)?;
            halt::advise("The book holds what was solved up to its last save.".into());
        }
        let hosted = host(&game, roster, book.as_ref());
        hosted.and(book.as_ref().map_or(Ok(()), BookFile::save))
    }
}

pub fn play(flags: PlayArgs, memory_limit: u64) -> Result<(), Failure> {
    if flags.setup.start.reads_standard_input()
        || flags.setup.scoring_and_book.reads_standard_input()
    {
        return Err(Failure::input(
            "standard input is for your moves; give the position and the scoring as files",
        ));
    }
    flags.setup.with_game(memory_limit, |game, roster, book| {
        let strategy = flags.opponent.unwrap_or_else(|| {
            if roster.has_room_for_perfect() {
                return Strategy::Perfect;
            }
            console::note(
                "The table for perfect does not fit in memory, so your opponent is timed.",
            );
            Strategy::Timed
        });
        note_idle_book(book, &[strategy]);
        let mut opponent = ArenaPlayer::new(&roster, strategy, book).map_err(refusal)?;

        let advice = match game.keeps_score() {
            true => Strategy::BestScore,
            false if roster.referee().map_err(refusal)?.reach() >= game.start().len() => {
                Strategy::Perfect
            }
            false => Strategy::Timed,
        };
        let roster = roster.budget(Budget::Time(HINT_TIME));
        let mut adviser = ArenaPlayer::new(&roster, advice, None).map_err(refusal)?;

        let contest = ArenaGame(game);
        let session = Session::new(&contest, strategy.name(), &mut opponent).adviser(&mut adviser);
        flags.common.play(session, |state: &State<Coins>| {
            let panel =
                Panel::new(format!("after move {}", state.plies), state.position, Coins::NONE);
            picture::boards("game", "The game so far", game.board(), &[panel], None)
        })
    })
}

pub fn tournament(flags: TournamentArgs, memory_limit: u64) -> Result<(), Failure> {
    flags.setup.with_game(memory_limit, |game, roster, book| {
        let mut players = flags.players.clone();
        if players.is_empty() {
            players = Strategy::ALL.into();
            if !roster.has_room_for_perfect() {
                players.retain(|&strategy| strategy != Strategy::Perfect);
                console::note(
                    "The table for perfect does not fit in memory, so perfect does not play.",
                );
            }
        }
        note_idle_book(book, &players);
        let mut entrants = contest::entrants(&roster, &players, book).map_err(refusal)?;
        let oracle = roster.referee().map_err(refusal)?;
        if oracle.reach() < game.start().len() {
            console::note(format_args!(
                "Wins thrown away are counted in positions of up to {} coins.",
                oracle.reach()
            ));
        }
        let contest = ArenaGame(game);
        flags
            .common
            .hold(Tournament::new(&contest).referee(contest::referee(oracle)), &mut entrants)
    })
}

fn note_idle_book(book: Option<&BookFile>, players: &[Strategy]) {
    if book.is_some() && !players.contains(&Strategy::Timed) {
        console::note("Only timed plays from the book, and it is not playing.");
    }
}

fn refusal(error: SolveError) -> Failure {
    match error {
        SolveError::TableTooLarge { coins, needed, limit } => {
            let [needed, limit] = [needed, limit].map(|bytes| console::bytes(bytes as f64));
            Failure::limit(format!(
                "for {coins} coins, perfect needs {needed} of memory and may take {limit}; \
                 choose the player timed or a smaller board, or raise --memory-limit"
            ))
        }
        other => Failure::input(other),
    }
}
