//! Ordered search with a transposition table.
//!
//! - Idea: many orders of moves reach one position, so remember each answer under a key. Here the
//!   key is the position itself; the next three solvers only make it coarser.
//! - Recurrence: that of `plain`, with each of the 2^n subsets expanded at most once.
//! - Ticks: one a position visited, memo hits included.
//! - Tested: against `plain` and `retrograde`, and against the memory limit.

use smallvec::SmallVec;

use super::ordered::MoveOrder;
use super::store::{Key, Store};
use super::{ISOMORPHIC_SKIPS, MEMO_HITS, Solver, Stored};
use crate::{Coins, Meter, Options, Question, Rule, SolveError};

/// A way to give one key to positions that are the same game.
pub(crate) trait Keying {
    type Key: Key;

    fn key(&mut self, position: Coins) -> Self::Key;

    /// Whether the mover wins, if the key alone tells.
    fn verdict(&self, _: &Self::Key) -> Option<bool> {
        None
    }

    /// Whether to try only the first of the moves that lead to one key.
    fn skips_isomorphic_moves(&self) -> bool {
        false
    }
}

/// Every position is its own key.
pub(crate) struct Identity;

impl Keying for Identity {
    type Key = Coins;

    fn key(&mut self, position: Coins) -> Coins {
        position
    }
}

/// Where a search keeps its answers. An error from it ends the search.
pub(crate) trait Memory<K> {
    type Error;

    fn recall(&mut self, key: &K) -> Result<Option<bool>, Self::Error>;

    fn remember(&mut self, key: &K, position: Coins, wins: bool) -> Result<(), Self::Error>;
}

impl<K: Key> Memory<K> for Store<K, bool> {
    type Error = SolveError;

    #[inline]
    fn recall(&mut self, key: &K) -> Result<Option<bool>, SolveError> {
        Ok(self.get(key))
    }

    #[inline]
    fn remember(&mut self, key: &K, _: Coins, wins: bool) -> Result<(), SolveError> {
        self.insert(key.clone(), wins)
    }
}

pub(crate) struct Memo<K: Keying, M = Store<<K as Keying>::Key, bool>> {
    rule: Rule,
    order: MoveOrder,
    keying: K,
    known: M,
}

impl<K: Keying> Memo<K> {
    pub(crate) fn new(question: &Question, keying: K, options: &Options) -> Self {
        Self::remembering(question, keying, Store::new(options.memory_limit))
    }
}

impl<K: Keying, M: Memory<K::Key>> Memo<K, M> {
    pub(crate) fn remembering(question: &Question, keying: K, known: M) -> Self {
        Self { rule: question.rule, order: MoveOrder::new(question), keying, known }
    }

    /// Whether the player to move wins.
    pub(crate) fn decide(
        &mut self,
        position: Coins,
        meter: &mut impl Meter,
    ) -> Result<bool, M::Error> {
        let key = self.keying.key(position);
        self.look_up(position, &key, meter)
    }

    #[inline]
    fn look_up(
        &mut self,
        position: Coins,
        key: &K::Key,
        meter: &mut impl Meter,
    ) -> Result<bool, M::Error> {
        meter.tick();
        if position.is_empty() {
            return Ok(self.rule.empty_board_wins());
        }
        if let Some(wins) = self.keying.verdict(key) {
            return Ok(wins);
        }
        if let Some(wins) = self.known.recall(key)? {
            meter.tally(MEMO_HITS, 1);
            return Ok(wins);
        }
        let wins = self.expand(position, meter)?;
        self.known.remember(key, position, wins)?;
        Ok(wins)
    }

    fn expand(&mut self, position: Coins, meter: &mut impl Meter) -> Result<bool, M::Error> {
        let candidates = self.order.candidates(position);
        let mut reached = SmallVec::<[K::Key; 32]>::new();
        let mut winner = None;
        for (index, &taken) in candidates.moves.iter().enumerate() {
            let key = self.keying.key(position - taken);
            if reached.contains(&key) {
                meter.tally(ISOMORPHIC_SKIPS, 1);
            } else if !self.look_up(position - taken, &key, meter)? {
                winner = Some(index);
                break;
            } else if self.keying.skips_isomorphic_moves() {
                reached.push(key);
            }
        }
        self.order.learn(&candidates, winner, meter);
        Ok(winner.is_some())
    }
}

impl<K: Keying> Solver for Memo<K> {
    fn wins(&mut self, position: Coins, meter: &mut impl Meter) -> Result<bool, SolveError> {
        self.decide(position, meter)
    }

    fn stored(&self) -> Stored {
        self.known.stored()
    }
}
