//! A person against a perfect player.

use clap::Args;
use thetalab_arena::{Choice, Ending, Notation, Outcome, Session, Turn};
use thetalab_rocks::{Game, Move, NoMeter, Options, Piles, Rule, solve};

use super::setup::{Setup, refusal};
use super::{format, picture, words};
use crate::failure::Failure;
use crate::games::PlayFlags;

/// A larger pile is shown by its number alone.
const MOST_DRAWN_ROCKS: u64 = 30;

#[derive(Args)]
pub struct Flags {
    #[command(flatten)]
    setup: Setup,

    #[command(flatten)]
    play: PlayFlags,
}

pub fn play(flags: Flags, memory_limit: u64) -> Result<(), Failure> {
    let (game, start) = flags.setup.into_game()?;
    let options = Options { memory_limit, ..Options::default() };
    // Piles only shrink, so if the first position is within the limits, all of them are.
    let first =
        solve(&game, start, &options, &mut NoMeter).map_err(|error| refusal(error, &options))?;

    let winning_move = |piles| match &first.pattern {
        Some(pattern) => {
            let leaves_loss =
                |&(_, left): &_| pattern.outcome(left) == thetalab_rocks::Outcome::Loss;
            game.options(piles).find(leaves_loss).map(|(taken, _)| taken)
        }
        None => {
            let found = solve(&game, piles, &options, &mut NoMeter);
            found.expect("a larger position was solved").winning_moves.first().copied()
        }
    };
    let mut perfect = |turn: Turn<'_, Rocks>| match winning_move(*turn.position) {
        Some(taken) => Choice::of(taken).remark("a winning move"),
        None => {
            // The less is taken, the more chances the other player has to go wrong.
            let moves = game.options(*turn.position).map(|(taken, _)| taken);
            let least = moves.min_by_key(|taken| taken.0 + taken.1).expect("the game is not over");
            Choice::of(least).remark("no move wins against best play")
        }
    };
    let rocks = Rocks { game: game.clone(), start };
    let session = Session::new(&rocks, "thetalab", &mut perfect);
    flags.play.play(session, |state| picture::draw(&game, state.position))
}

struct Rocks {
    game: Game,
    start: Piles,
}

impl thetalab_arena::Game for Rocks {
    type Position = Piles;
    type Move = Move;

    fn start(&self) -> Piles {
        self.start
    }

    fn moves(&self, piles: &Piles) -> Vec<Move> {
        self.game.options(*piles).map(|(taken, _)| taken).collect()
    }

    fn after(&self, piles: &Piles, taken: &Move) -> Piles {
        piles.after(*taken).expect("the move is legal")
    }

    fn ending(&self, _: &Piles, _lead: i64) -> Ending {
        match self.game.rule() {
            Rule::LastWins => Outcome::Loss.into(),
            Rule::LastLoses => Outcome::Win.into(),
        }
    }

    fn remaining(&self, piles: &Piles) -> usize {
        (piles.0 + piles.1).try_into().unwrap_or(usize::MAX)
    }
}

impl Notation for Rocks {
    fn draw(&self, piles: &Piles) -> String {
        let (most, width) = (piles.0.max(piles.1), piles.0.max(piles.1).to_string().len());
        let line = |name: &str, count: u64| {
            let drawn = if most <= MOST_DRAWN_ROCKS { count as usize } else { 0 };
            format!("{name:<12} {count:>width$}{}\n", " o".repeat(drawn))
        };
        line("First pile:", piles.0) + &line("Second pile:", piles.1)
    }

    fn instructions(&self) -> String {
        let fate = if self.game.rule() == Rule::LastWins { "loses" } else { "wins" };
        format!(
            "Type A,B to take A rocks from the first pile and B from the second. The moves are \
             {}.\nWhoever cannot move {fate}.",
            words::moves(self.game.moves())
        )
    }

    fn write_move(&self, _: &Piles, taken: &Move) -> String {
        taken.to_string()
    }

    fn read_move(&self, piles: &Piles, text: &str) -> Result<Move, String> {
        // There is only one move on the line, so a space will do for the comma.
        let with_comma = text.split_whitespace().collect::<Vec<_>>().join(",");
        let typed = format::moves(if text.contains(',') { text } else { &with_comma })?;
        let legal = thetalab_arena::Game::moves(self, piles);
        let fault = match typed[..] {
            [taken] if legal.contains(&taken) => return Ok(taken),
            [taken] if self.game.moves().contains(&taken) => {
                format!("too few rocks are left for {taken}")
            }
            [taken] => format!("{taken} is not a move of this game"),
            _ => "type one move".to_owned(),
        };
        Err(format!("{fault}; choose from {}", words::moves(&legal)))
    }
}
