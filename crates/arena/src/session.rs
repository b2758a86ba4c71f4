//! One game between a person and a player, over any text input and output.

use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use fastrand::Rng;

use crate::game::State;
use crate::{Choice, Notation, Player, Seat, Turn};

/// No move is this long; the rest of such a line is dropped unread.
const LONGEST_LINE: u64 = 4096;
/// As much as a main thread has, since a player ponders with the search that it moves with.
const PONDER_STACK: usize = 8 << 20;
const COMMANDS: &str = "You can also type hint, undo, board, help or quit.";

type Watcher<'a, P> = Box<dyn FnMut(&State<P>) -> io::Result<()> + 'a>;

/// A game between a person and a player.
pub struct Session<'a, G: Notation> {
    game: &'a G,
    name: &'a str,
    opponent: &'a mut dyn Player<G>,
    adviser: Option<&'a mut dyn Player<G>>,
    person: Seat,
    rng: Rng,
    watcher: Watcher<'a, G::Position>,
}

/// Why a session ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parting {
    /// The game was played to its end.
    Finished {
        /// Who won, unless it was a draw.
        winner: Option<Seat>,
        /// Each seat's points.
        totals: [i64; 2],
    },
    /// The person typed `quit`.
    Quit,
    /// The input ended first.
    EndOfInput,
}

enum Request<M> {
    Move(M),
    Undo,
    Leave(Parting),
}

impl<'a, G: Notation> Session<'a, G> {
    /// A game in which the person moves first, against the player called `name`.
    pub fn new(game: &'a G, name: &'a str, opponent: &'a mut dyn Player<G>) -> Self {
        let (rng, watcher) = (Rng::with_seed(0), Box::new(|_: &State<G::Position>| Ok(())));
        Self { game, name, opponent, adviser: None, person: Seat::First, rng, watcher }
    }

    /// Seats the person.
    #[doc(hidden)]
    pub fn seat(self, person: Seat) -> Self {
        Self { person, ..self }
    }

    /// Seeds the players' randomness.
    #[doc(hidden)]
    pub fn seed(self, seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), ..self }
    }

    /// Takes hints from `adviser` rather than from the opponent.
    #[doc(hidden)]
    pub fn adviser(self, adviser: &'a mut dyn Player<G>) -> Self {
        Self { adviser: Some(adviser), ..self }
    }

    /// Calls `watcher` at the start and after every move and undo, to draw a picture, say. An error
    /// from it ends the session.
    #[doc(hidden)]
    pub fn watch(self, watcher: impl FnMut(&State<G::Position>) -> io::Result<()> + 'a) -> Self {
        Self { watcher: Box::new(watcher), ..self }
    }

    /// Plays until the game or the input ends, or the person quits.
    pub fn play(mut self, mut input: impl BufRead, mut out: impl Write) -> io::Result<Parting> {
        let game = self.game;
        self.opponent.new_game();
        writeln!(out, "You play {} against {}.", game.seat_name(self.person), self.name)?;
        writeln!(out, "{}\n{COMMANDS}", game.instructions().trim_end())?;

        let mut state = State::start(game);
        let mut earlier_turns = Vec::new();
        loop {
            (self.watcher)(&state)?;
            self.show(&state, &mut out)?;
            if state.over {
                return self.announce_result(&state, &mut out);
            }
            if state.mover != self.person {
                out.flush()?;
                let choice = self.opponent.choose(Turn::new(game, &state, &mut self.rng));
                writeln!(out, "{} plays {}", self.name, self.describe(&state, &choice))?;
                state = state.after(game, &choice.mv);
                continue;
            }
            match self.ask(&state, !earlier_turns.is_empty(), &mut input, &mut out)? {
                Request::Move(mv) => {
                    writeln!(out, "You play {}", self.describe(&state, &Choice::of(mv.clone())))?;
                    let next = state.after(game, &mv);
                    earlier_turns.push(std::mem::replace(&mut state, next));
                }
                Request::Undo => {
                    writeln!(out, "Your last move and the reply are taken back.")?;
                    state = earlier_turns.pop().unwrap_or(state);
                }
                Request::Leave(parting) => {
                    writeln!(out, "The game is left unfinished.")?;
                    return out.flush().map(|()| parting);
                }
            }
        }
    }

    /// Prompts until the person asks for something that changes the game.
    fn ask(
        &mut self,
        state: &State<G::Position>,
        can_undo: bool,
        input: &mut impl BufRead,
        out: &mut impl Write,
    ) -> io::Result<Request<G::Move>> {
        loop {
            write!(out, "Your move: ")?;
            out.flush()?;
            let Some(line) = self.pondering(&state.position, || read_line(input))? else {
                writeln!(out, "\nThe input has ended.")?;
                return Ok(Request::Leave(Parting::EndOfInput));
            };
            let text = line.trim_start_matches('\u{feff}').trim();
            match text.to_lowercase().as_str() {
                "" => {}
                "quit" | "q" | "exit" => return Ok(Request::Leave(Parting::Quit)),
                "undo" if can_undo => return Ok(Request::Undo),
                "undo" => writeln!(out, "You have no move to take back.")?,
                "board" => self.show(state, out)?,
                "help" | "?" => {
                    writeln!(out, "{}\n{COMMANDS}", self.game.instructions().trim_end())?;
                }
                "hint" => {
                    // A copy, so that asking for a hint does not change how the opponent plays.
                    let mut rng = self.rng.clone();
                    let adviser = self.adviser.as_mut().unwrap_or(&mut self.opponent);
                    let choice = adviser.choose(Turn::new(self.game, state, &mut rng));
                    writeln!(out, "Hint: {}", self.describe(state, &choice))?;
                }
                _ => match self.game.read_move(&state.position, text) {
                    Ok(mv) => return Ok(Request::Move(mv)),
                    Err(why) => writeln!(
                        out,
                        "That is not a legal move: {}. Try again, or type help.",
                        why.trim_end_matches('.')
                    )?,
                },
            }
        }
    }

    /// Lets the opponent think for as long as `wait` takes.
    fn pondering<R>(&mut self, position: &G::Position, wait: impl FnOnce() -> R) -> R {
        let (game, opponent, stop) = (self.game, &mut *self.opponent, AtomicBool::new(false));
        thread::scope(|scope| {
            // Where no thread can be had, the game goes on without pondering.
            let _ = thread::Builder::new()
                .stack_size(PONDER_STACK)
                .spawn_scoped(scope, || opponent.ponder(game, position, &stop));
            let result = wait();
            stop.store(true, Ordering::Relaxed);
            result
        })
    }

    fn describe(&self, state: &State<G::Position>, choice: &Choice<G::Move>) -> String {
        let mut text = self.game.write_move(&state.position, &choice.mv);
        if self.game.keeps_score() {
            let points = self.game.points(&state.position, &choice.mv);
            text += &format!(" for {points} point{}", if points.abs() == 1 { "" } else { "s" });
        }
        if let Some(remark) = &choice.remark {
            text += &format!(" ({remark})");
        }
        text + "."
    }

    fn show(&self, state: &State<G::Position>, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "\n{}", self.game.draw(&state.position).trim_end())?;
        if self.game.keeps_score() {
            let label = if state.over { "Final score" } else { "Score" };
            let [mine, theirs] =
                [self.person, self.person.other()].map(|s| state.totals[s.index()]);
            writeln!(out, "{label}: you {mine}, {} {theirs}.", self.name)?;
        }
        Ok(())
    }

    fn announce_result(
        &self,
        state: &State<G::Position>,
        out: &mut impl Write,
    ) -> io::Result<Parting> {
        match state.winner {
            Some(seat) if seat == self.person => writeln!(out, "You win.")?,
            Some(_) => writeln!(out, "{} wins.", self.name)?,
            None => writeln!(out, "The game is a draw.")?,
        }
        out.flush()?;
        Ok(Parting::Finished { winner: state.winner, totals: state.totals })
    }
}

/// The next line, whatever its bytes, or `None` at the end of the input.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)?;
    if length as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        // Marks the cut, so that the start of a long line is never taken for a move.
        bytes.extend("…".bytes());
    }
    Ok((length > 0).then(|| String::from_utf8_lossy(&bytes).into_owned()))
}
