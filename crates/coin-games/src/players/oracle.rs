//! True outcomes on demand, from retrograde tables.

use std::sync::Arc;

use crate::hash::FastMap;
use crate::retrograde::Table;
use crate::shape::ShapeKey;
use crate::{Board, Coins, NoMeter, Options, Rule};

/// Knows who wins, once few enough coins are left. Get one from [`Roster::referee`].
///
/// It solves the first position that is within its reach, and that table serves for the rest of
/// the game.
///
/// [`Roster::referee`]: super::Roster::referee
#[derive(Clone, Debug)]
pub struct Oracle<'a> {
    board: &'a Board,
    rule: Rule,
    reach: usize,
    table: Option<Arc<Table>>,
}

impl<'a> Oracle<'a> {
    /// An oracle for positions of up to `reach` coins.
    pub(super) fn new(board: &'a Board, rule: Rule, reach: usize) -> Self {
        Self { board, rule, reach, table: None }
    }

    /// An oracle for the subsets of a position that is already solved.
    pub(super) fn of(board: &'a Board, rule: Rule, table: Arc<Table>) -> Self {
        Self { board, rule, reach: table.position().len(), table: Some(table) }
    }

    /// The most coins in a position that it can judge.
    pub fn reach(&self) -> usize {
        self.reach
    }

    /// Whether the player to move wins, if the position is within reach.
    pub fn wins(&mut self, position: Coins) -> Option<bool> {
        self.table(position).map(|table| table.wins(position))
    }

    /// A table of all subsets of the position, if that is within reach.
    pub(super) fn table(&mut self, position: Coins) -> Option<&Table> {
        if position.len() > self.reach {
            return None;
        }
        if !self.table.as_ref().is_some_and(|table| table.position().contains(position)) {
            // The old table goes first, so that two are never held at once.
            self.table = None;
            let table =
                Table::build(self.board, position, self.rule, &Options::default(), &mut NoMeter);
            self.table = table.ok().map(Arc::new);
        }
        self.table.as_deref()
    }
}

/// The outcomes of small positions anywhere on the board, each solved when it is first met.
pub(crate) struct Endings<'a> {
    oracle: Oracle<'a>,
    known: FastMap<ShapeKey, bool>,
}

impl<'a> Endings<'a> {
    /// A few megabytes. Past this the table starts afresh.
    const MOST_KNOWN: usize = 100_000;

    pub(crate) fn new(board: &'a Board, rule: Rule, most_coins: usize) -> Self {
        Self { oracle: Oracle::new(board, rule, most_coins), known: FastMap::default() }
    }

    /// Whether the player to move wins, if the position is small enough.
    #[inline]
    pub(crate) fn wins(&mut self, position: Coins) -> Option<bool> {
        if position.len() > self.oracle.reach { None } else { self.look_up(position) }
    }

    fn look_up(&mut self, position: Coins) -> Option<bool> {
        let key = self.oracle.board.shape_key(position);
        if let Some(&wins) = self.known.get(&key) {
            return Some(wins);
        }
        if self.known.len() == Self::MOST_KNOWN {
            self.known.clear();
        }
        let wins = self.oracle.wins(position)?;
        self.known.insert(key, wins);
        Some(wins)
    }
}
