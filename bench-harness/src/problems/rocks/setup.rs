//! What `solve`, `play` and `check` share: the flags that set a game up, and why it may be refused.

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

    #[command(flatten)]
    rules: Rules,
}

/// A game.
#[derive(Args)]
pub struct Rules {
    /// What a turn may take: A,B is A rocks from the first pile and B from the second
    #[arg(long, value_name = "'A,B …'", default_value = "1,0 0,1 1,1", value_parser = format::moves)]
    pub moves: Moves,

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
        Ok((self.rules.game()?, Piles(self.n, self.m)))
    }
}

impl Rules {
    pub fn rule_name(&self) -> String {
        self.rule.to_possible_value().map_or_else(String::new, |value| value.get_name().to_owned())
    }

    pub fn game(&self) -> Result<Game, Failure> {
        let rule = match self.rule {
            RuleName::LastWins => Rule::LastWins,
            RuleName::LastLoses => Rule::LastLoses,
        };
        Game::new(self.moves.clone(), rule).map_err(|error| match error {
            GameError::NoMoves | GameError::EmptyMove => {
                Failure::input(format!("--moves: {error}; write moves like '1,0 0,1 1,1'"))
            }
            _ => Failure::limit(format!("--moves: {error}")),
        })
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
