//! Who wins when the last coin is taken.

use std::fmt;
use std::str::FromStr;

use crate::ParseError;

/// What taking the last coin means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rule {
    /// Whoever takes the last coin loses (misère play).
    #[default]
    LastLoses,
    /// Whoever takes the last coin wins (normal play).
    LastWins,
}

impl Rule {
    /// Both rules.
    #[doc(hidden)]
    pub const ALL: [Self; 2] = [Self::LastLoses, Self::LastWins];

    /// The name on the command line.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::LastLoses => "last-loses",
            Self::LastWins => "last-wins",
        }
    }

    /// Whether the player who faces an empty board has won.
    #[doc(hidden)]
    #[inline]
    pub fn empty_board_wins(self) -> bool {
        self == Self::LastLoses
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.trim().to_lowercase().replace(['_', ' '], "-").as_str() {
            "last-loses" | "misere" | "misère" => Ok(Self::LastLoses),
            "last-wins" | "normal" => Ok(Self::LastWins),
            _ => Err(ParseError::UnknownRule(crate::error::excerpt(text))),
        }
    }
}
