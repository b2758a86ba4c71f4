//! The solvers that search forwards from a position, one idea a file.

pub(crate) mod memo;
pub(crate) mod ordered;
pub(crate) mod plain;
pub(crate) mod shapes;
pub(crate) mod split;
mod store;
pub(crate) mod symmetry;

pub use store::Stored;

use crate::{Coins, Meter, SolveError};

/// The tally of positions where a move from the shortlist was tried.
pub const SHORTLIST_TRIES: &str = "shortlist tries";
/// The tally of positions that a move from the shortlist won.
pub const SHORTLIST_HITS: &str = "shortlist hits";
/// The tally of positions whose answer was in the memo.
pub(crate) const MEMO_HITS: &str = "memo hits";
/// The tally of moves skipped because an earlier move left the same shapes.
pub(crate) const ISOMORPHIC_SKIPS: &str = "isomorphic moves skipped";

/// Answers for subsets of the position that it was made for.
pub(crate) trait Solver {
    /// Whether the player to move wins.
    fn wins(&mut self, position: Coins, meter: &mut impl Meter) -> Result<bool, SolveError>;

    /// What the solver remembers now.
    fn stored(&self) -> Stored {
        Stored::default()
    }
}
