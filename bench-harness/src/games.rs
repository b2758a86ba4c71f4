//! What every `play` and every `tournament` has in common: flags, pictures and output.
//!
//! An adapter flattens these flags into its own, which name the players and the rules.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use thetalab_arena::internal::State;
use thetalab_arena::{
    Entrant, Game, Notation, Seat, Session, Summary, Tournament, TournamentError,
};
use thetalab_results::picture::Picture;
use thetalab_results::{Findings, Table};

use crate::failure::Failure;
use crate::{console, files};

/// In a picture's file name, it stands for the number of moves made.
const MOVE_NUMBER: &str = "{n}";

#[derive(Clone, Copy, ValueEnum)]
enum SeatFlag {
    #[value(alias = "1")]
    First,
    #[value(alias = "2")]
    Second,
}

/// The flags that every `play` has.
#[derive(Args)]
pub struct PlayFlags {
    /// Whether you move first or second
    #[arg(long, value_enum, ignore_case = true, default_value = "first")]
    seat: SeatFlag,

    /// The same seed gives the same random choices
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// Draw the board after each move, as .svg, .png or .pdf; a name like 'move-{n}.png' keeps them all
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
}

impl PlayFlags {
    /// Plays one game on standard input and output. `draw` is called only if pictures are wanted.
    pub fn play<'a, G: Notation>(
        &'a self,
        session: Session<'a, G>,
        draw: impl Fn(&State<G::Position>) -> Picture + 'a,
    ) -> Result<(), Failure> {
        let seat = match self.seat {
            SeatFlag::First => Seat::First,
            SeatFlag::Second => Seat::Second,
        };
        let mut session = session.seat(seat).seed(self.seed);
        if let Some(pattern) = &self.picture {
            thetalab_report::internal::check_picture_path(&numbered(pattern, 0))?;
            session = session.watch(move |state| {
                // A full disk should not cost a person the game that they are in.
                let path = numbered(pattern, state.plies);
                if let Err(error) = thetalab_report::internal::save_picture(&draw(state), &path) {
                    console::note(format_args!("thetalab: {error}; the game goes on"));
                }
                Ok(())
            });
        }
        session.play(io::stdin().lock(), io::stdout())?;
        Ok(())
    }
}

fn numbered(pattern: &Path, plies: usize) -> PathBuf {
    let with_number = |text: &str| text.replace(MOVE_NUMBER, &format!("{plies:02}")).into();
    pattern.to_str().map_or_else(|| pattern.to_owned(), with_number)
}

/// The flags that every `tournament` has.
#[derive(Args)]
pub struct TournamentFlags {
    /// The games for each pair of players, half from each seat; an odd number is rounded up
    #[arg(long, value_name = "N", default_value_t = 20)]
    games: usize,

    /// The random moves that open each game
    #[arg(long, value_name = "MOVES", default_value_t = 2)]
    opening: usize,

    /// The same seed gives the same openings and random choices
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// Write every move's time and nodes to a CSV file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl TournamentFlags {
    /// Holds a tournament, which may come with a referee, and prints its results.
    pub fn hold<G: Game>(
        &self,
        tournament: Tournament<'_, G>,
        entrants: &mut [Entrant<'_, G>],
    ) -> Result<(), Failure> {
        if let Some(path) = &self.log {
            if files::is_stream(path) {
                return Err(Failure::input(
                    "--log needs a file; the results go to standard output",
                ));
            }
            files::check_writable(path)?;
        }
        let bar = console::progress("playing", 1);
        let tournament = tournament.games(self.games).opening_plies(self.opening).seed(self.seed);
        let show_progress = move |played: usize, games: usize| {
            bar.set_length(games as u64);
            bar.set_position(played as u64);
        };
        let summary = tournament.progress(show_progress).run(entrants).map_err(failure)?;

        let printed = match self.json {
            true => console::print_json(&summary),
            false => console::print(&summary.to_string()),
        };
        let log = |path: &PathBuf| files::write(path, |out| write_log(&summary, out));
        printed.and(self.log.as_ref().map_or(Ok(()), log))
    }
}

fn failure(error: TournamentError) -> Failure {
    match error {
        TournamentError::TooManyGames(_) => Failure::limit(error),
        TournamentError::IllegalMove { .. } => Failure::verdict(error),
        _ => Failure::input(error),
    }
}

fn write_log(summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "game,player,opponent,remaining,seconds,nodes,kept_win")?;
    for (number, game) in (1..).zip(&summary.log) {
        for mv in &game.moves {
            let opponent = game.seats[usize::from(game.seats[0] == mv.player)];
            let [player, opponent] = [mv.player, opponent].map(|who| &summary.players[who].name);
            let kept_win = mv.kept_win.map_or(String::new(), |kept| kept.to_string());
            let (remaining, seconds, nodes) = (mv.remaining, mv.seconds, mv.nodes);
            writeln!(out, "{number},{player},{opponent},{remaining},{seconds},{nodes},{kept_win}")?;
        }
    }
    Ok(())
}

/// Adds a tournament's standings and cross tables to a report.
pub fn show_tables(findings: Findings, summary: &Summary) -> Findings {
    summary.tables().into_iter().fold(findings, |findings, (caption, rows)| {
        let mut table = Table::new(caption, &rows[0]);
        rows[1..].iter().for_each(|row| table.push(row));
        findings.show(table)
    })
}
