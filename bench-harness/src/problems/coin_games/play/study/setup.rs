//! The board, the scoring and the tournaments that the players' inquiries share.

use thetalab_arena::{Summary, Tournament};
use thetalab_coin_games::internal::players::{Roster, Strategy};
use thetalab_coin_games::internal::{Game, Preset};
use thetalab_coin_games::{Board, Rule};

use super::super::contest::{self, ArenaGame};

/// Every verdict comes from this board, at every depth.
pub const BOARD: &str = "triangle:5";

pub type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

pub fn scored_game(board: &str, preset: Preset) -> Fallible<Game> {
    let board: Board = board.parse()?;
    let scoring = preset.scoring(&board);
    Ok(Game::new(board, Rule::LastLoses).scored(scoring)?)
}

/// A refereed tournament, as `thetalab tournament` holds it.
pub fn hold(
    game: &Game,
    roster: &Roster,
    players: &[Strategy],
    games: usize,
    seed: u64,
) -> Fallible<Summary> {
    let mut entrants = contest::entrants(roster, players, None)?;
    let (contest, referee) = (ArenaGame(game), contest::referee(roster.referee()?));
    Ok(Tournament::new(&contest).games(games).seed(seed).referee(referee).run(&mut entrants)?)
}
