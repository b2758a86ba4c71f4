//! What a variant would take, known before it starts.

use crate::Game;

/// Upper bounds on what a variant will take. `Piles::MAX` keeps the bytes from overflowing.
pub(crate) struct Cost {
    pub bytes: u128,
    /// Unknown for a search, which may end early.
    pub steps: Option<u128>,
}

impl Cost {
    /// That of trying every move of a game in each of so many places.
    pub(crate) fn of_trying(game: &Game, places: u128, bytes: u128) -> Self {
        Self { bytes, steps: Some(places.saturating_mul(game.moves().len().max(1) as u128)) }
    }
}
