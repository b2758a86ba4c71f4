//! Retrograde analysis: one bit for each subset of the coins present.
//!
//! - Idea: number the coins present, so that a subset is an index and a move lowers it. Going
//!   through the indices in rising order, a move marks a whole vector of positions as won with one
//!   shift and one mask of a vector of losses, or with a plain OR if it takes only high coins.
//! - Recurrence: `won(s) = OR over moves m ⊆ s of !won(s - m)`.
//! - Ticks: one for each 64 positions that a move is applied to. (A move of k coins fits 2^(n-k)
//!   subsets, and each coin starts a bounded number of moves of each length.) Stores: a bit a subset.
//! - Tested: every bit against a one-position-at-a-time pass, at each SIMD level and block edge.

mod kernel;
mod layout;
mod plan;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::{dispatch, prelude::*};
use rayon::prelude::*;

use self::layout::Layout;
use self::plan::{MAX_VECTOR_BYTES, Plan};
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
    layout: Layout,
    /// From `start` on, a set bit for each lost subset.
    lost: Vec<u8>,
    start: usize,
    losing_positions: u64,
}

impl Table {
    /// The bytes needed to solve a position of this many coins.
    pub fn bytes_needed(coins: usize) -> u64 {
        let bytes = 1u64 << coins.clamp(3, Board::MAX_CELLS).saturating_sub(3);
        bytes + plan::most_bytes(coins)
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
        let (coins, needed) = (position.len(), Self::bytes_needed(position.len()));
        let limit = options.memory_limit.min(isize::MAX as u64);
        if needed > limit {
            return Err(SolveError::TableTooLarge { coins, needed, limit });
        }
        let vector_bytes = dispatch!(options.instructions.level(), simd => vector_bytes(simd));
        let plan = Plan::new(board, position, rule, vector_bytes);
        let mut lost = vec![0; plan.table_bytes() + MAX_VECTOR_BYTES];
        thetalab_meter::internal::prefer_huge_pages(&lost);
        let start = lost.as_ptr().addr().wrapping_neg() % MAX_VECTOR_BYTES;
        let losing_positions =
            fill(&mut lost[start..][..plan.table_bytes()], &plan, options, meter);
        Ok(Self { position, layout: plan.layout, lost, start, losing_positions })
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
        let index = self.layout.index(subset);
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

/// Fills the table slab by slab and counts its losses. Slabs with equally many of the top coins
/// cannot reach one another by a move, so each such wave runs in parallel.
fn fill(table: &mut [u8], plan: &Plan, options: &Options, meter: &mut impl Meter) -> u64 {
    let mut waiting: Vec<_> = table.chunks_exact_mut(plan.slab_bytes()).enumerate().collect();
    let mut solved: Vec<&[u8]> = vec![&[]; waiting.len()];
    let (slabs, slabs_done) = (solved.len() as u64, AtomicU64::new(0));
    let mut losses = 0;
    for top_coins in 0..=slabs.ilog2() {
        let wave: Vec<_> =
            waiting.extract_if(.., |(number, _)| number.count_ones() == top_coins).collect();
        let solve = |(number, slab): (usize, _)| {
            let (slab, mut meter): (&mut [u8], _) = (slab, meter.fork());
            let losses = dispatch!(options.instructions.level(), simd => {
                kernel::solve_slab(simd, plan, number, slab, &solved, &mut meter)
            });
            if let Some(report) = options.progress {
                report(slabs_done.fetch_add(1, Relaxed) + 1, slabs);
            }
            (number, slab, losses, meter)
        };
        // A lone slab stays on this thread, so that small solves never wake the pool.
        let finished: Vec<_> = match wave.len() {
            1 => wave.into_iter().map(solve).collect(),
            _ => wave.into_par_iter().with_max_len(1).map(solve).collect(),
        };
        for (number, slab, slab_losses, forked) in finished {
            solved[number] = slab;
            losses += slab_losses;
            meter.merge(forked);
        }
    }
    losses
}

#[cfg(test)]
mod tests {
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
            matches!(refused, Err(SolveError::TableTooLarge { needed, .. }) if needed > 1 << 61)
        );
    }
}
