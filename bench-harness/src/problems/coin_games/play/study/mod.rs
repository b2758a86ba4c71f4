//! The players' part of the report: a tournament, and three claims about playing.

mod book;
mod lookahead;
mod sandbagging;
mod setup;
mod tournament;

use thetalab_results::{Claim, Depth, Study};

/// Adds the players' experiment, inquiries and claims to the problem's study.
pub fn extend(study: Study, depth: Depth) -> Study {
    study
        .experiment(lookahead::experiment())
        .claim(lookahead::claim())
        .inquiry("play.tournament", move |seed| tournament::investigate(depth, seed))
        .inquiry("play.book", book::investigate)
        .claim(Claim::new(
            book::CLAIM,
            "with a saved book, the nodes searched in a game fall as games are played",
        ))
        .inquiry("play.sandbagging", sandbagging::investigate)
        .claim(Claim::new(sandbagging::CLAIM, "sandbagging outscores playing to win"))
}
