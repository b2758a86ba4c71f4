//! The exact best margin of every subset of a position.
//!
//! - Idea: number the coins present, and split the table at the top coin. Solve the half without
//!   it, carry every move whose top coin it is across to the other half, then solve that half. A
//!   move is thus applied to long runs of neighbouring entries, which the compiler vectorises.
//! - Recurrence: `margin(s) = max over moves m ⊆ s of points(m) - margin(s - m)`. The empty board
//!   is worth the bonus to whoever the rule says has won.
//! - Time: Θ(n 2^n), one tick for each entry that a move is applied to. Space: Θ(2^n), two bytes a
//!   subset, or four if a margin could pass 32,767.
//! - Tested: every entry against the recurrence, at both widths and on each side of a block.

use super::Game;
use crate::{Coins, Meter, Options, SolveError};

/// The entries that a move is applied to at once.
const BLOCK: usize = 16;

/// The best margin of every subset of one position: the mover's points less the opponent's, from
/// there to the end, when both play for points.
///
/// ```
/// use thetalab_coin_games::internal::{Game, Margins, Scoring};
/// use thetalab_coin_games::{NoMeter, Options, Rule};
///
/// let scoring = Scoring { by_length: vec![1, -2, 4], coin_points: vec![], win_bonus: 5 };
/// let game = Game::new("tactix:1x3".parse()?, Rule::LastWins).scored(scoring)?;
/// let margins = Margins::build(&game, game.start(), &Options::default(), &mut NoMeter)?;
/// assert_eq!(margins.margin(game.start()), 9);
/// assert_eq!(margins.best_moves(game.start()), [game.start()]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Margins {
    position: Coins,
    moves: Vec<(Coins, i32)>,
    entries: Entries,
}

/// One block of padding, then an entry for each subset.
enum Entries {
    Narrow(Vec<i16>),
    Wide(Vec<i32>),
}

impl Margins {
    /// The bytes needed to solve a position.
    pub(crate) fn bytes_needed(game: &Game, position: Coins) -> u64 {
        let width = if is_narrow(game, position) { size_of::<i16>() } else { size_of::<i32>() };
        let bytes = ((1u128 << position.len()) + BLOCK as u128) * width as u128;
        bytes.try_into().unwrap_or(u64::MAX)
    }

    /// Solves every subset of `position`, or refuses before allocating if that cannot fit.
    pub fn build(
        game: &Game,
        position: Coins,
        options: &Options,
        meter: &mut impl Meter,
    ) -> Result<Self, SolveError> {
        game.board().check(position)?;
        let (coins, needed) = (position.len(), Self::bytes_needed(game, position));
        let limit = options.memory_limit.min(isize::MAX as u64);
        if needed > limit {
            return Err(SolveError::TableTooLarge { coins, needed, limit });
        }
        let moves = game.board().moves(position);
        let moves: Vec<_> = moves.into_iter().map(|taken| (taken, game.points(taken))).collect();
        let at_the_end = game.empty_board_margin();
        let entries = if is_narrow(game, position) {
            Entries::Narrow(Plan::new(position, &moves).solve(at_the_end, meter))
        } else {
            Entries::Wide(Plan::new(position, &moves).solve(at_the_end, meter))
        };
        Ok(Self { position, moves, entries })
    }

    /// The position whose subsets are known.
    pub(crate) fn position(&self) -> Coins {
        self.position
    }

    /// The best margin for the player to move in `subset`.
    ///
    /// # Panics
    /// If it is not a subset of [`Margins::position`].
    pub fn margin(&self, subset: Coins) -> i32 {
        assert!(self.position.contains(subset), "{subset:?} is outside the solved position");
        let entry = BLOCK + index(self.position, subset);
        match &self.entries {
            Entries::Narrow(entries) => entries[entry].into(),
            Entries::Wide(entries) => entries[entry],
        }
    }

    /// Every move that reaches the best margin of `subset`, longest first.
    ///
    /// # Panics
    /// If it is not a subset of [`Margins::position`].
    pub fn best_moves(&self, subset: Coins) -> Vec<Coins> {
        let best = self.margin(subset);
        let legal = self.moves.iter().filter(|&&(taken, _)| subset.contains(taken));
        let reaching =
            legal.filter(|&&(taken, points)| points - self.margin(subset - taken) == best);
        reaching.map(|&(taken, _)| taken).collect()
    }
}

impl std::fmt::Debug for Margins {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Margins").field("position", &self.position).finish_non_exhaustive()
    }
}

fn is_narrow(game: &Game, position: Coins) -> bool {
    game.scoring().widest_margin(position) <= i16::MAX.into()
}

/// `subset` with one bit for each coin of `position`, and none for the gaps.
fn index(position: Coins, subset: Coins) -> usize {
    subset.cells().map(|cell| 1 << (position.0 & ((1 << cell) - 1)).count_ones()).sum()
}

/// An integer that is wide enough for every margin.
trait Entry: Copy + Ord {
    const MIN: Self;
    const MAX: Self;
    fn of(points: i32) -> Self;
    /// Wraps, since lanes in which a move is illegal subtract entries that are not yet solved.
    fn minus(self, other: Self) -> Self;
}

macro_rules! entries {
    ($($integer:ty),*) => {$(
        impl Entry for $integer {
            const MIN: Self = Self::MIN;
            const MAX: Self = Self::MAX;

            fn of(points: i32) -> Self {
                points as Self
            }

            #[inline]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
        }
    )*};
}
entries!(i16, i32);

/// A move that leads from one block to an earlier one.
struct Leap<E> {
    /// The move's coins as bits of an index.
    taken: usize,
    points: E,
    /// `MAX` in the lanes that have all of the move's low coins, and `MIN` in the others.
    ceiling: [E; BLOCK],
}

/// The moves of a position, arranged for the table.
struct Plan<E> {
    /// For each coin, the leaps whose top coin it is.
    leaps: Vec<Vec<Leap<E>>>,
    /// The moves within a block, as (lane before, lane after, points), in rising order.
    steps: Vec<(usize, usize, E)>,
}

impl<E: Entry> Plan<E> {
    fn new(position: Coins, moves: &[(Coins, i32)]) -> Self {
        let mut plan = Self { leaps: position.cells().map(|_| vec![]).collect(), steps: vec![] };
        let lanes = BLOCK.min(1 << position.len());
        for &(taken, points) in moves {
            let (taken, points) = (index(position, taken), E::of(points));
            let fits = |lane: usize| (taken % BLOCK) & !lane == 0;
            if taken < BLOCK {
                let legal = (0..lanes).filter(|&lane| fits(lane));
                plan.steps.extend(legal.map(|lane| (lane, lane - taken, points)));
            } else {
                let ceiling = std::array::from_fn(|lane| if fits(lane) { E::MAX } else { E::MIN });
                plan.leaps[taken.ilog2() as usize].push(Leap { taken, points, ceiling });
            }
        }
        // Passing each finished lane on keeps neighbouring steps independent of one another.
        plan.steps.sort_by_key(|&(_, after, _)| after);
        plan
    }

    fn solve(&self, empty_board: i32, meter: &mut impl Meter) -> Vec<E> {
        let subsets = 1 << self.leaps.len();
        let mut entries = Vec::with_capacity(BLOCK + subsets);
        thetalab_meter::internal::prefer_huge_pages(entries.spare_capacity_mut());
        entries.resize(BLOCK + subsets, E::MIN);
        entries[BLOCK] = E::of(empty_board);
        self.fill(&mut entries, BLOCK, subsets, meter);
        entries
    }

    /// Finishes `length` entries from `start`, to which all moves of higher coins have been applied.
    fn fill(&self, entries: &mut [E], start: usize, length: usize, meter: &mut impl Meter) {
        if length <= BLOCK {
            let block = &mut entries[start..][..length];
            for &(before, after, points) in &self.steps {
                block[before] = block[before].max(points.minus(block[after]));
            }
            return meter.add(self.steps.len() as u64);
        }
        let half = length / 2;
        self.fill(entries, start, half, meter);
        for leap in &self.leaps[half.ilog2() as usize] {
            let needed = (leap.taken - half) & !(BLOCK - 1);
            let mut offset = needed;
            while offset < half {
                leap.apply(entries, start + half + offset);
                meter.add(BLOCK as u64);
                offset = (offset + BLOCK) | needed;
            }
        }
        self.fill(entries, start + half, half, meter);
    }
}

impl<E: Entry> Leap<E> {
    /// Offers the move to the block at `start`. Taking coins that are present is a subtraction, so
    /// the positions after it lie side by side too. Only illegal lanes read the padding.
    #[inline]
    fn apply(&self, entries: &mut [E], start: usize) {
        let mut offers = self.ceiling;
        for (offer, &after) in offers.iter_mut().zip(&entries[start - self.taken..][..BLOCK]) {
            *offer = self.points.minus(after).min(*offer);
        }
        for (entry, offer) in entries[start..][..BLOCK].iter_mut().zip(offers) {
            *entry = offer.max(*entry);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::hash::FastMap;
    use crate::retrograde::Table;
    use crate::scoring::Scoring;
    use crate::testing::{any_position, board};
    use crate::{NoMeter, Rule};

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(120))]

        #[test]
        fn every_entry_follows_the_recurrence(
            (board, position) in any_position(11),
            by_length in vec(-9..=9, 0..5),
            coin_points in vec(-3..=3, 64),
            bonus in -9..=9i32,
            scale in prop::sample::select(vec![1i32, 300, 1_000_000]),
            rule in prop::sample::select(Rule::ALL.to_vec()),
        ) {
            let scaled = |values: &[i32]| values.iter().map(|value| value * scale).collect();
            let (by_length, coin_points) = (scaled(&by_length), scaled(&coin_points[..board.cells()]));
            let scoring = Scoring { by_length, coin_points, win_bonus: bonus * scale };
            let game = Game::new(board.clone(), rule).scored(scoring).unwrap();
            let margins = Margins::build(&game, position, &Options::default(), &mut NoMeter).unwrap();

            let at_the_end = if rule == Rule::LastLoses { bonus * scale } else { -bonus * scale };
            let mut known = FastMap::<Coins, i32>::default();
            for subset in position.subsets() {
                let worth = |taken: Coins| game.points(taken) - known[&(subset - taken)];
                let mut moves = board.moves(subset).to_vec();
                let best = moves.iter().map(|&taken| worth(taken)).max().unwrap_or(at_the_end);
                moves.retain(|&taken| worth(taken) == best);
                prop_assert_eq!((margins.margin(subset), margins.best_moves(subset)), (best, moves));
                known.insert(subset, best);
            }
        }
    }

    #[test]
    fn with_only_a_bonus_the_margin_is_the_outcome() {
        let (game, options) = (Game::new(board("square:4"), Rule::LastLoses), Options::default());
        let margins = Margins::build(&game, game.start(), &options, &mut NoMeter).unwrap();
        let table = Table::build(game.board(), game.start(), game.rule(), &options, &mut NoMeter);
        let table = table.unwrap();
        for subset in game.start().subsets() {
            assert_eq!(margins.margin(subset), if table.wins(subset) { 1 } else { -1 });
        }
    }

    #[test]
    fn refuses_what_cannot_fit() {
        for (name, bytes) in [("square:6", (128 << 30) + 32), ("square:8", u64::MAX)] {
            let game = Game::new(board(name), Rule::LastWins);
            let refused = Margins::build(&game, game.start(), &Options::default(), &mut NoMeter);
            assert!(
                matches!(refused, Err(SolveError::TableTooLarge { needed, .. }) if needed == bytes)
            );
        }
    }
}
