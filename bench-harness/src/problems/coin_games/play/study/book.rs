//! Does a saved book make later games cheaper?

use std::sync::{Arc, Mutex};

use thetalab_arena::{GameRecord, MoveRecord};
use thetalab_coin_games::internal::players::{Budget, Rng, Roster, Strategy};
use thetalab_coin_games::internal::{Book, Game};
use thetalab_coin_games::{Options, Rule};
use thetalab_results::{Axis, Chart, Evidence, Findings, Point, Ruling, Unit};

use super::setup::{BOARD, Fallible, hold};

pub const CLAIM: &str = "coin-games.play.book";

/// Series are independent: each has its own openings and starts from an empty book.
const SERIES: usize = 60;
/// A fair coin falls the same way in at least 39 of 60 throws 2.7% of the time.
const DECISIVE: usize = 39;
const GAMES: usize = 40;
/// The first and the last so many games of a series are compared.
const QUARTER: usize = GAMES / 4;

/// What `timed` spent in each game of one series.
struct Series {
    nodes: Vec<f64>,
    seconds: Vec<f64>,
}

pub fn investigate(seed: u64) -> Fallible<Findings> {
    let (game, mut seeds) = (Game::new(BOARD.parse()?, Rule::LastLoses), Rng::with_seed(seed));
    let (mut kept, mut forgotten) = (Vec::new(), Vec::new());
    for seed in std::iter::repeat_with(|| seeds.u64(..)).take(SERIES) {
        let roster = || Roster::new(&game, Options::default()).budget(Budget::Nodes(u64::MAX));
        let book = Arc::new(Mutex::new(Book::new(game.board().grid(), game.rule())));
        kept.push(Series::play(&game, &roster().book(book)?, seed)?);
        forgotten.push(Series::play(&game, &roster(), seed)?);
    }

    // Late openings may happen to be easy, so the late games must also beat those with no book.
    let fell =
        |(kept, forgotten): &(&Series, &Series)| kept.late() < kept.early().min(forgotten.late());
    let falls = kept.iter().zip(&forgotten).filter(fell).count();
    let evidence = Evidence::SignTest { trials: SERIES, in_favour: falls, decisive: DECISIVE };
    let overall =
        |all: &[Series], part: fn(&Series) -> f64| mean(&all.iter().map(part).collect::<Vec<_>>());
    let (early, late) = (overall(&kept, Series::early), overall(&kept, Series::late));
    let reason = format!(
        "timed played {SERIES} series of {GAMES} games against random on {BOARD}, each from an empty book. \
         In {falls} of them its last {QUARTER} games took fewer nodes than its first {QUARTER}, and fewer than \
         the same openings took with no book ({:.0} a game); {DECISIVE} either way decide.",
        overall(&forgotten, Series::late)
    );
    let chart = |id, title, axis, cost: fn(&Series) -> &[f64]| {
        Chart::new(id, title, Axis::linear("games played", Unit::Count), axis)
            .caption(format!(
                "The cost of all of timed's moves in a game on {BOARD}: the mean of {SERIES} series. Each opening is played twice, once from each seat."
            ))
            .curve("with a book", curve(&kept, cost))
            .curve("with no book", curve(&forgotten, cost))
    };
    let ruling = Ruling::from_evidence(
        CLAIM,
        evidence,
        format!("{early:.0} nodes a game at first, {late:.0} later"),
        reason,
    )
    .show(chart(
        "book-nodes",
        "Nodes a game against games played",
        Axis::log("nodes a game", Unit::Count),
        |series| &series.nodes,
    ))
    .show(chart(
        "book-time",
        "Time a game against games played",
        Axis::log("time a game", Unit::Seconds),
        |series| &series.seconds,
    ));
    Ok(Findings::default().rule(ruling))
}

impl Series {
    fn play(game: &Game, roster: &Roster, seed: u64) -> Fallible<Self> {
        let log = hold(game, roster, &[Strategy::Timed, Strategy::Random], GAMES, seed)?.log;
        let totals = |cost: fn(&MoveRecord) -> f64| {
            log.iter().map(|game: &GameRecord| game.moves_of(0).map(cost).sum()).collect()
        };
        Ok(Self { nodes: totals(|made| made.nodes as f64), seconds: totals(|made| made.seconds) })
    }

    fn early(&self) -> f64 {
        mean(&self.nodes[..QUARTER])
    }

    fn late(&self) -> f64 {
        mean(&self.nodes[GAMES - QUARTER..])
    }
}

/// A point for each opening, since its two games differ by the seat and not by the book.
fn curve(all: &[Series], cost: fn(&Series) -> &[f64]) -> impl Iterator<Item = Point> {
    (2..=GAMES).step_by(2).map(move |played| {
        let costs: Vec<_> =
            all.iter().map(|series| mean(&cost(series)[played - 2..played])).collect();
        (played as f64, mean(&costs)).into()
    })
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}
