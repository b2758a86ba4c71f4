//! `play polyomino` and `tournament polyomino`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use thetalab_arena::internal::State;
use thetalab_arena::{Outcome, Session, Tournament};
use thetalab_polyomino::internal::game::{Budget, Position, Rules, example_board, example_pieces};

use super::format::{self, failure};
use super::game::{Polyomino, Strategy};
use super::picture;
use crate::failure::Failure;
use crate::{files, games, quantity};

/// Far more than the largest game's board or pieces take.
const LARGEST_FILE: u64 = 1 << 20;
const PLAY_MOVE_TIME: Duration = Duration::from_secs(1);
/// Enough for `search` to try every move of the example game, and to solve its last few.
pub const TOURNAMENT_NODES: u64 = 5000;
/// What the referee may spend on a position before it says that it cannot tell.
const REFEREE_NODES: u64 = 100_000;

/// The flags that set the game up.
#[derive(Args)]
struct Setup {
    /// A grid of whole numbers, with x for an occupied cell [default: the example board]
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,

    /// Each side's pieces, in rows of # and . with empty lines between [default: six built in]
    #[arg(long, value_name = "FILE")]
    pieces: Option<PathBuf>,

    /// The time that search may take for a move, like 200ms [default: 1s against a person]
    #[arg(long, value_name = "TIME", value_parser = quantity::duration)]
    move_time: Option<Duration>,

    /// The positions that search may examine for a move; unlike a time, it repeats exactly
    /// [default: 5000 in a tournament]
    #[arg(long, value_name = "N", value_parser = quantity::whole)]
    move_nodes: Option<u64>,
}

impl Setup {
    fn game(&self) -> Result<Polyomino, Failure> {
        let board = match &self.board {
            Some(path) => files::parse(path, LARGEST_FILE, format::read_board)?,
            None => example_board(),
        };
        let pieces = match &self.pieces {
            Some(path) => files::parse(path, LARGEST_FILE, format::read_pieces)?,
            None => {
                let fits = |piece: &_| board.fits(piece);
                let pieces: Vec<_> = example_pieces().into_iter().filter(fits).collect();
                if pieces.is_empty() {
                    return Err(Failure::input("no built-in piece fits this board; give --pieces"));
                }
                pieces
            }
        };
        Rules::new(board, pieces).map(Polyomino).map_err(failure)
    }

    /// The budget that the flags give, or `default` if they give none.
    fn budget(&self, default: Budget) -> Budget {
        let given = Budget { nodes: self.move_nodes, time: self.move_time };
        if given == Budget::default() { default } else { given }
    }
}

#[derive(Args)]
pub struct PlayArgs {
    /// The player that you face
    #[arg(long, value_name = "PLAYER", value_enum, ignore_case = true, default_value = "search")]
    opponent: Strategy,

    #[command(flatten)]
    setup: Setup,

    #[command(flatten)]
    common: games::PlayFlags,
}

pub fn play(flags: PlayArgs, _memory_limit: u64) -> Result<(), Failure> {
    if [&flags.setup.board, &flags.setup.pieces]
        .into_iter()
        .flatten()
        .any(|path| files::is_stream(path))
    {
        return Err(Failure::input(
            "standard input is for your moves; give the board and pieces as files",
        ));
    }
    let game = flags.setup.game()?;
    let budget = flags.setup.budget(Budget { nodes: None, time: Some(PLAY_MOVE_TIME) });
    let (name, mut opponent) = (flags.opponent.name(), flags.opponent.player(budget));
    let mut adviser = Strategy::Search.player(budget);
    let session = Session::new(&game, &name, &mut *opponent).adviser(&mut *adviser);
    flags.common.play(session, |state| picture::game(&game.0, state))
}

#[derive(Args)]
pub struct TournamentArgs {
    /// The players, with commas between
    #[arg(
        long,
        value_enum,
        ignore_case = true,
        value_delimiter = ',',
        default_value = "random,greedy,search"
    )]
    players: Vec<Strategy>,

    /// Count the won positions that each player throws away, where a short search can tell
    #[arg(long)]
    referee: bool,

    #[command(flatten)]
    setup: Setup,

    #[command(flatten)]
    common: games::TournamentFlags,
}

pub fn tournament(flags: TournamentArgs, _memory_limit: u64) -> Result<(), Failure> {
    let game = flags.setup.game()?;
    let budget = flags.setup.budget(Budget::nodes(TOURNAMENT_NODES));
    let mut entrants: Vec<_> = flags.players.iter().map(|player| player.entrant(budget)).collect();
    let mut tournament = Tournament::new(&game);
    if flags.referee {
        tournament = tournament.referee(|state: &State<Position>| {
            let found = game.0.search(&state.position, Budget::nodes(REFEREE_NODES))?;
            found.exact.then(|| Outcome::by_points(state.lead() + found.margin))
        });
    }
    flags.common.hold(tournament, &mut entrants)
}
