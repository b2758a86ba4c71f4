//! Retrograde analysis: one bit for each subset of the coins present.
//!
//! - Idea: number the coins present, so that a subset is an index and a move lowers it. Going
//!   through the indices in rising order, a move marks a whole vector of positions as won with one
//!   shift and one mask of a vector of losses, or with a plain OR if it takes only high coins.
//!   A large position with symmetries stores only one of each set of slabs that are images.
//! - Recurrence: `won(s) = OR over moves m ⊆ s of !won(s - m)`.
//! - Ticks: one for each 64 positions that a move is applied to. (A move of k coins fits 2^(n-k)
//!   subsets, and each coin starts a bounded number of moves of each length.) Stores: a bit a subset.
//! - Tested: every bit against a one-position-at-a-time pass, at each SIMD level and block edge.

mod fill;
mod kernel;
mod layout;
mod permutation;
mod plan;
mod slabs;

use fearless_simd::{dispatch, prelude::*};

use self::layout::BLOCK_COINS;
use self::plan::{MAX_VECTOR_BYTES, Plan};
use self::slabs::{Division, Slabs, top_parts};
use crate::search::Stored;
use crate::{Board, Coins, Meter, Options, Rule, SolveError};

/// The outcome of every subset of one position.
///
/// ```
/// use thetalab_coin_games::internal::Table;
/// use thetalab_coin_games::{Board, Coins, NoMeter, Options, Rule};
///
/// let board: Board = "triangle:5".parse()?;
/// let table = Table::build(&board, board.full(), Rule::LastLoses, &Options::default(), &mut NoMeter)?;
/// assert!(!table.wins(board.full()));
/// assert!(table.wins(board.full() - Coins::at(0)));
/// assert_eq!(table.losing_positions(), 3902);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Table {
    position: Coins,
    slabs: Slabs,
    slab_coins: usize,
    /// From `start` on, a set bit for each lost subset.
    lost: Vec<u8>,
    start: usize,
    losing_positions: u64,
}

impl Table {
    /// The bytes that are enough to solve any position of this many coins.
    pub fn bytes_needed(coins: usize) -> u64 {
        let coins = coins.min(Board::MAX_CELLS);
        bytes_with(&Division::plain(coins), coins, 0)
    }

    /// The bytes needed to solve one position, which may be fewer if it has symmetries.
    pub fn bytes_for(board: &Board, position: Coins) -> u64 {
        let division = Division::new(board, position & board.full());
        if division.top.is_empty() {
            return Self::bytes_needed(position.len());
        }
        // Each thread makes the images that one slab needs, and each symmetry has a list of words.
        let images = top_parts(&board.moves(position), division.top) * rayon::current_num_threads();
        bytes_with(&division, position.len(), images + division.symmetries.len())
    }

    /// Solves every subset of `position`, or refuses before allocating if that cannot fit.
    pub fn build(
        board: &Board,
        position: Coins,
        rule: Rule,
        options: &Options,
        meter: &mut impl Meter,
    ) -> Result<Self, SolveError> {
        board.check(position)?;
        let (coins, needed) = (position.len(), Self::bytes_for(board, position));
        let limit = options.memory_limit.min(isize::MAX as u64);
        if needed > limit {
            return Err(SolveError::TableTooLarge { coins, needed, limit });
        }
        Ok(Self::divided(board, position, rule, &Division::new(board, position), options, meter))
    }

    fn divided(
        board: &Board,
        position: Coins,
        rule: Rule,
        division: &Division,
        options: &Options,
        meter: &mut impl Meter,
    ) -> Self {
        let vector_bytes = dispatch!(options.instructions.level(), simd => vector_bytes(simd));
        let plan = Plan::new(board, position, rule, division, vector_bytes);
        let slabs = Slabs::new(division, plan.layout, position);
        let bytes = slabs.stored.len() * plan.slab_bytes();
        let mut lost = vec![0; bytes + MAX_VECTOR_BYTES];
        thetalab_meter::internal::prefer_huge_pages(&lost);
        let start = lost.as_ptr().addr().wrapping_neg() % MAX_VECTOR_BYTES;
        let losing_positions =
            fill::fill(&mut lost[start..][..bytes], &plan, &slabs, options, meter);
        Self { position, slabs, slab_coins: plan.slab_coins, lost, start, losing_positions }
    }

    /// The position whose subsets are known.
    pub(crate) fn position(&self) -> Coins {
        self.position
    }

    /// Whether the player to move wins `subset`.
    ///
    /// # Panics
    /// If it is not a subset of [`Table::position`].
    #[inline]
    pub fn wins(&self, subset: Coins) -> bool {
        assert!(self.position.contains(subset), "{subset:?} is outside the solved position");
        let Slabs { layouts, homes, .. } = &self.slabs;
        let mut index = layouts[0].index(subset);
        let home = homes[(index >> self.slab_coins) as usize];
        if home.symmetry != 0 {
            index = layouts[home.symmetry].index(subset);
        }
        let index = (home.place as u64) << self.slab_coins | index & ((1 << self.slab_coins) - 1);
        self.lost[self.start + (index / 8) as usize] >> (index % 8) & 1 == 0
    }

    /// The size of the table.
    pub(crate) fn stored(&self) -> Stored {
        Stored { entries: 1 << self.position.len(), bytes: self.lost.len() as u64 }
    }

    /// How many subsets, the empty one included, are lost for the player to move.
    pub fn losing_positions(&self) -> u64 {
        self.losing_positions
    }
}

impl std::fmt::Debug for Table {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Table").field("position", &self.position).finish_non_exhaustive()
    }
}

fn vector_bytes<S: Simd>(_: S) -> usize {
    S::u8s::LEN
}

/// A generous bound on the bytes of the table, of `extra` slabs beside it, and of the plan.
fn bytes_with(division: &Division, coins: usize, extra: usize) -> u64 {
    const PER_SLAB: u64 = 256;
    let slabs = division.stored_slabs(coins) + extra as u64;
    let plan = (16 << 10) + (4 << coins.min(BLOCK_COINS));
    (slabs << division.slab_coins.saturating_sub(3))
        + plan
        + (PER_SLAB << (coins - division.slab_coins))
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

    use proptest::prelude::*;
    use thetalab_meter::internal::InstructionSet;

    use super::*;
    use crate::NoMeter;
    use crate::hash::FastSet;
    use crate::testing::{any_position, board};

    fn lost_subsets(board: &Board, position: Coins, rule: Rule) -> FastSet<Coins> {
        let moves = board.moves(position);
        let mut lost = FastSet::default();
        for subset in position.subsets() {
            let mut legal = moves.iter().filter(|&&taken| subset.contains(taken));
            let wins = subset.is_empty() && rule.empty_board_wins()
                || legal.any(|&taken| lost.contains(&(subset - taken)));
            if !wins {
                lost.insert(subset);
            }
        }
        lost
    }

    fn build(board: &Board, position: Coins, rule: Rule, instructions: InstructionSet) -> Table {
        let options = Options { instructions, ..Options::default() };
        Table::build(board, position, rule, &options, &mut NoMeter).unwrap()
    }

    fn assert_every_bit(board: &Board, position: Coins) {
        for rule in Rule::ALL {
            let lost = lost_subsets(board, position, rule);
            for instructions in InstructionSet::available() {
                let table = build(board, position, rule, instructions);
                assert_eq!(table.losing_positions(), lost.len() as u64);
                assert!(position.subsets().all(|part| table.wins(part) != lost.contains(&part)));
            }
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(40))]

        #[test]
        fn every_bit_matches_a_plain_pass((board, position) in any_position(13)) {
            assert_every_bit(&board, position);
        }
    }

    #[test]
    fn every_bit_matches_on_each_side_of_the_vector_and_block_edges() {
        for coins in [0, 1, 2, 3, 6, 7, 8, 9, 10, 16, 17, 18] {
            assert_every_bit(&board("square:4x5"), Coins::first(coins));
        }
    }

    #[test]
    fn tables_of_many_slabs_have_the_known_census() {
        for (name, rule, losses) in
            [("triangle:6", Rule::LastLoses, 189_089), ("square:5", Rule::LastWins, 2_348_272)]
        {
            let board = board(name);
            for instructions in InstructionSet::available() {
                let table = build(&board, board.full(), rule, instructions);
                assert_eq!(table.losing_positions(), losses, "{name} with {instructions}");
            }
        }
    }

    #[test]
    fn a_table_of_one_slab_a_class_has_every_bit_of_the_whole_one() {
        let mirrored = "o.oo.o/oooooo/oooooo/o....o/.o..o./......";
        for (name, position, stored) in [
            ("triangle:6", None, 4),
            ("square:5", None, 43),
            ("tactix:3x7", None, 7),
            ("tactix:1x21", None, 10),
            ("square:6", Some(mirrored), 3),
        ] {
            let board = board(name);
            let position = position.map_or(board.full(), |it| board.parse_position(it).unwrap());
            let division = Division::symmetric(&board, position, position.len() - BLOCK_COINS);
            assert_eq!(division.stored_slabs(position.len()), stored, "{name}");
            for (instructions, rule) in
                InstructionSet::available().zip(Rule::ALL.into_iter().cycle())
            {
                let options = Options { instructions, ..Options::default() };
                let table =
                    Table::divided(&board, position, rule, &division, &options, &mut NoMeter);
                let whole = build(&board, position, rule, instructions);
                assert_eq!(table.slabs.stored.len() as u64, stored);
                assert_eq!(table.losing_positions(), whole.losing_positions(), "{name}");
                let mut parts = position.subsets().step_by(101);
                assert!(parts.all(|part| table.wins(part) == whole.wins(part)), "{name}");
            }
        }
    }

    #[test]
    fn the_full_boards_of_36_coins_fit_in_2_gib() {
        let two_threads = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
        for board in ["square:6", "tactix:6", "triangle:8"].map(board) {
            let bytes = two_threads.install(|| Table::bytes_for(&board, board.full()));
            assert!((1 << 30..3 << 29).contains(&bytes), "{board} needs {bytes}");
        }
    }

    #[test]
    fn progress_counts_up_to_its_total() {
        let (calls, total) = (AtomicU64::new(0), AtomicU64::new(0));
        let report = |_, slabs| {
            calls.fetch_add(1, Relaxed);
            total.store(slabs, Relaxed);
        };
        let options = Options { progress: Some(&report), ..Options::default() };
        Table::build(&board("tactix:5"), Coins::first(23), Rule::LastWins, &options, &mut NoMeter)
            .unwrap();
        assert!(total.load(Relaxed) > 1);
        assert_eq!(calls.load(Relaxed), total.load(Relaxed));
    }

    #[test]
    fn refuses_what_cannot_fit_and_says_how_much_it_needs() {
        assert!((8 << 30..9 << 30).contains(&Table::bytes_needed(36)));
        let board = board("square:8");
        let refused =
            Table::build(&board, board.full(), Rule::LastLoses, &Options::default(), &mut NoMeter);
        assert!(
            matches!(refused, Err(SolveError::TableTooLarge { needed, .. }) if needed > 1 << 58)
        );
    }
}
