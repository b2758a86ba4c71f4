//! Solved positions under their exact shape keys, to keep from game to game.

mod encoding;
mod error;
mod solutions;

use std::hash::BuildHasher;

pub use self::error::BookError;
use crate::board::Grid;
use crate::hash::FastMap;
use crate::shape::ShapeKey;
use crate::{Board, Coins, Rule};

/// The book is many small maps, so that growing or thinning one never holds up a timed move.
const SHARDS: usize = 256;
/// As many as fill a map of 2^14 slots.
const MAX_PER_SHARD: usize = 14_336;
/// A slot, the spare slots of a map that has just grown, and a long key's heap block.
const BYTES_A_POSITION: u64 = 96;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Entry {
    wins: bool,
    coins: u8,
}

/// Solved positions of one grid under one rule. They hold on every board of that grid.
///
/// A full book makes room by forgetting positions of few coins, which are quick to solve again.
///
/// ```
/// use thetalab_coin_games::internal::{Book, Grid};
/// use thetalab_coin_games::{Board, Coins, Rule};
///
/// let (small, large): (Board, Board) = ("triangle:2".parse()?, "triangle:6".parse()?);
/// let mut book = Book::new(Grid::Triangle, Rule::LastLoses);
/// book.record(&small, Coins::at(0), false);
/// let book = Book::decode(&book.encode(), Grid::Triangle, Rule::LastLoses)?;
/// assert_eq!(book.wins(&large, Coins::at(20)), Some(false));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Book {
    grid: Grid,
    rule: Rule,
    shards: Vec<FastMap<ShapeKey, Entry>>,
    shard_capacity: usize,
    additions: u64,
}

impl Book {
    /// The most positions in a book.
    pub(crate) const MOST_POSITIONS: usize = SHARDS * MAX_PER_SHARD;

    /// An empty book.
    pub fn new(grid: Grid, rule: Rule) -> Self {
        let shards = vec![FastMap::default(); SHARDS];
        Self { grid, rule, shards, shard_capacity: MAX_PER_SHARD, additions: 0 }
    }

    /// The same book, which from now on grows to no more than about this many bytes.
    pub fn within(self, bytes: u64) -> Self {
        let fitting = bytes / BYTES_A_POSITION / SHARDS as u64;
        Self { shard_capacity: fitting.clamp(2, MAX_PER_SHARD as u64) as usize, ..self }
    }

    /// The most memory that this many positions take.
    pub fn bytes_needed(positions: u64) -> u64 {
        positions.saturating_mul(BYTES_A_POSITION)
    }

    /// The grid and the rule that the positions belong to.
    pub fn game(&self) -> (Grid, Rule) {
        (self.grid, self.rule)
    }

    /// The number of positions.
    pub fn len(&self) -> usize {
        self.shards.iter().map(FastMap::len).sum()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many positions have ever been added. While it stands still there is nothing to save.
    pub fn additions(&self) -> u64 {
        self.additions
    }

    /// Whether the player to move wins, if the book knows.
    ///
    /// # Panics
    /// If the board is of another grid.
    pub fn wins(&self, board: &Board, position: Coins) -> Option<bool> {
        self.get(&self.key(board, position))
    }

    /// Notes whether the player to move wins.
    ///
    /// # Panics
    /// If the board is of another grid.
    pub fn record(&mut self, board: &Board, position: Coins, wins: bool) {
        self.insert(self.key(board, position), position.len(), wins);
    }

    /// Adds the positions of another book of the same game.
    pub fn merge(&mut self, other: &Self) -> Result<(), BookError> {
        if other.game() != self.game() {
            return Err(BookError::OtherGame { found: other.game(), wanted: self.game() });
        }
        for (key, entry) in other.entries() {
            match self.get(key) {
                Some(wins) if wins != entry.wins => return Err(BookError::Contradiction),
                Some(_) => {}
                None => self.insert(key.clone(), entry.coins.into(), entry.wins),
            }
        }
        Ok(())
    }

    pub(crate) fn get(&self, key: &ShapeKey) -> Option<bool> {
        self.shards[self.shard_of(key)].get(key).map(|entry| entry.wins)
    }

    pub(crate) fn insert(&mut self, key: ShapeKey, coins: usize, wins: bool) {
        let shard = self.shard_of(&key);
        let shard = &mut self.shards[shard];
        if shard.len() >= self.shard_capacity {
            keep_the_larger_half(shard);
        }
        let is_new = shard.insert(key, Entry { wins, coins: coins as u8 }).is_none();
        self.additions += u64::from(is_new);
    }

    fn key(&self, board: &Board, position: Coins) -> ShapeKey {
        assert_eq!(board.grid(), self.grid, "the book is for another grid");
        board.shape_key(position)
    }

    /// Uses bits of the hash that the shard's own map does not.
    fn shard_of(&self, key: &ShapeKey) -> usize {
        (self.shards[0].hasher().hash_one(key) >> 40) as usize % SHARDS
    }

    fn entries(&self) -> impl Iterator<Item = (&ShapeKey, &Entry)> {
        self.shards.iter().flatten()
    }
}

impl std::fmt::Debug for Book {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Book").field("game", &self.game()).field("len", &self.len()).finish()
    }
}

fn keep_the_larger_half(shard: &mut FastMap<ShapeKey, Entry>) {
    let mut entries: Vec<_> = shard.drain().collect();
    let half = entries.len() / 2;
    entries.select_nth_unstable_by(half, |a, b| (a.1.coins, &a.0).cmp(&(b.1.coins, &b.0)));
    shard.extend(entries.drain(half..));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::board;

    #[test]
    fn merging_keeps_both_sides_and_notices_a_contradiction() {
        let board = board("tactix:1x4");
        let book_of = |coins, wins| {
            let mut book = Book::new(Grid::Tactix, Rule::LastLoses);
            book.record(&board, Coins::first(coins), wins);
            book
        };
        let mut book = book_of(1, false);
        book.merge(&book_of(2, true)).unwrap();
        let known = [1, 2, 3].map(|coins| book.wins(&board, Coins::first(coins)));
        assert_eq!(known, [Some(false), Some(true), None]);
        assert_eq!(book.merge(&book_of(1, true)), Err(BookError::Contradiction));
        let other_rule = book.merge(&Book::new(Grid::Tactix, Rule::LastWins));
        assert!(matches!(other_rule, Err(BookError::OtherGame { .. })));
    }

    #[test]
    fn a_full_book_forgets_its_small_positions() {
        let (board, room) = (board("square:4"), 8 * SHARDS);
        let mut book =
            Book::new(Grid::Square, Rule::LastWins).within(Book::bytes_needed(room as u64));
        book.record(&board, board.full(), true);
        board.full().subsets().take(60_000).for_each(|subset| book.record(&board, subset, true));
        assert!(book.additions() > 2 * room as u64 && book.len() <= room, "{book:?}");
        assert_eq!(book.wins(&board, board.full()), Some(true));
    }
}
