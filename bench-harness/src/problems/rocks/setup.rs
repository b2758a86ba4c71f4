//! What `solve` and `play` share: the flags that set a game up, and why it may be refused.

use clap::{Args, ValueEnum};
use thetalab_rocks::{Game, GameError, Options, Piles, Rule, SolveError, Variant};

use super::format::{self, Moves};
use crate::failure::Failure;
use crate::quantity;

/// A game and its first position.
#[derive(Args)]
pub struct Setup {
    /// The rocks in the first pile, up to 1e18
    #[arg(value_parser = quantity::whole, allow_negative_numbers = true)]
    n: u64,

    /// The rocks in the second pile
    #[arg(value_parser = quantity::whole, allow_negative_numbers = true)]
    m: u64,

    /// What a turn may take: A,B is A rocks from the first pile and B from the second
    #[arg(long, value_name = "'A,B …'", default_value = "1,0 0,1 1,1", value_parser = format::moves)]
    moves: Moves,

    /// How the game ends
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    rule: RuleName,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum RuleName {
    /// Who cannot move loses
    #[default]
    LastWins,
    /// Who cannot move wins
    LastLoses,
}

impl Setup {
    pub fn into_game(self) -> Result<(Game, Piles), Failure> {
        let rule = match self.rule {
            RuleName::LastWins => Rule::LastWins,
            RuleName::LastLoses => Rule::LastLoses,
        };
        let game = Game::new(self.moves, rule).map_err(|error| match error {
            GameError::NoMoves | GameError::EmptyMove => {
                Failure::input(format!("--moves: {error}; write moves like '1,0 0,1 1,1'"))
            }
            _ => Failure::limit(format!("--moves: {error}")),
        })?;
        Ok((game, Piles(self.n, self.m)))
    }
}

pub fn refusal(error: SolveError, options: &Options) -> Failure {
    let is_auto = options.variant == Variant::Auto;
    let because = if is_auto { "no repeating pattern was found, and " } else { "" };
    match error {
        SolveError::NotStandard => Failure::input(format!("{error}; use --variant periodic")),
        SolveError::NoPattern { .. } => Failure::limit(format!(
            "{error}; --variant bit-parallel needs none, if the piles are not too large"
        )),
        SolveError::Memory { variant, needed, fits } => Failure::memory_unless(
            format!("{because}{variant}"),
            needed,
            options.memory_limit,
            fits,
        ),
        SolveError::TooSlow { .. } => {
            let or_auto = if is_auto { "" } else { "--variant auto, or " };
            Failure::limit(format!("{because}{error}; use {or_auto}smaller piles"))
        }
        _ => Failure::limit(error),
    }
}
