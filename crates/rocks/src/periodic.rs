//! Rocks by a repeating pattern, found and then proved.
//!
//! - Idea: tabulate a window, guess from it where and how often the rows repeat and the columns
//!   repeat, and check that the guess obeys the recurrence. If there is no guess, widen the window.
//! - Proof: let the rows repeat every `P` from `p` on, and let a move take at most `A` from the
//!   first pile. From row `p + P + A` on, the guess's equation at `(i,j)` is its equation at
//!   `(i-P, j)`; and likewise for columns. So if it holds on the finite window before those bounds,
//!   it holds everywhere, and the recurrence has only one solution.
//! - Ticks: one a position tabulated, checked or looked up.
//! - Tested: patterns against tables far beyond their windows; false guesses are rejected.

use crate::table::Table;
use crate::{Game, Meter, Move, Outcome, Piles};

/// The largest window, and the most moves tried in it: together under a second or two.
const MAX_WINDOW_POSITIONS: u128 = 1 << 26;
const MAX_WINDOW_STEPS: u128 = 1 << 29;

/// How the outcome repeats as one pile grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// The size of the pile from which it repeats.
    pub preperiod: u64,
    /// The rocks that can be added to such a pile without changing any outcome.
    pub period: u64,
}

impl Cycle {
    /// The smallest pile that is equivalent to this one.
    pub(crate) fn reduce(self, pile: u64) -> u64 {
        pile.checked_sub(self.preperiod).map_or(pile, |past| self.preperiod + past % self.period)
    }

    /// The largest pile that [`Cycle::reduce`] leaves as it is.
    fn last(self) -> u64 {
        self.preperiod + self.period - 1
    }

    /// The shortest cycle in which the last `reach` lines have come up before. They are all that
    /// the next line depends on.
    fn guess(fingerprints: &[u64], reach: u64) -> Option<Self> {
        let matching = matching_suffixes(fingerprints);
        let period = (1..matching.len()).find(|&shift| matching[shift] as u64 >= reach.max(1))?;
        let preperiod = fingerprints.len() - period - matching[period];
        Some(Self { preperiod: preperiod as u64, period: period as u64 })
    }
}

/// For each shift, how many of the last items equal those that many places before them: the
/// Z-algorithm, from the end.
fn matching_suffixes(items: &[u64]) -> Vec<usize> {
    let from_end = |index: usize| items[items.len() - 1 - index];
    let mut matching = vec![0; items.len()];
    // The match that reaches furthest back so far.
    let (mut known_shift, mut known_end) = (0, 0usize);
    for shift in 1..items.len() {
        let mut length = matching[shift - known_shift].min(known_end.saturating_sub(shift));
        while shift + length < items.len() && from_end(length) == from_end(shift + length) {
            length += 1;
        }
        matching[shift] = length;
        if shift + length > known_end {
            (known_shift, known_end) = (shift, shift + length);
        }
    }
    matching
}

/// The outcome of every position of a game, however large. It has been proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    cycles: [Cycle; 2],
    core: Table,
}

impl Pattern {
    /// How the outcome repeats along the first pile and along the second.
    pub fn cycles(&self) -> [Cycle; 2] {
        self.cycles
    }

    /// The positions that all others [reduce](Cycle::reduce) to.
    #[doc(hidden)]
    pub fn core(&self) -> &Table {
        &self.core
    }

    /// The outcome of any position.
    pub fn outcome(&self, piles: Piles) -> Outcome {
        self.core.at(Piles(self.cycles[0].reduce(piles.0), self.cycles[1].reduce(piles.1)))
    }

    /// The pattern that `cycles` make of a table, if it is true of the whole game.
    fn prove(
        game: &Game,
        table: &Table,
        cycles: [Cycle; 2],
        meter: &mut impl Meter,
    ) -> Option<Self> {
        let last = Piles(cycles[0].last(), cycles[1].last());
        let guess = Self { cycles, core: table.corner(last) };
        let reach = game.reach();
        let row = |first| (0..=last.1 + reach.1).map(move |second| Piles(first, second));
        let holds = (0..=last.0 + reach.0).flat_map(row).all(|piles| {
            meter.tick();
            guess.outcome(piles) == game.outcome(piles, |left| guess.outcome(left))
        });
        holds.then_some(guess)
    }
}

/// Why no pattern was proved.
pub(crate) enum GaveUp {
    /// The next window would have passed the limit on positions. The last one went up to these
    /// piles, if there was one.
    Window(Option<Piles>),
    /// The next window needs this many bytes.
    Memory(u128),
}

/// Looks for a pattern in windows of at most `max_positions`.
pub(crate) fn find(
    game: &Game,
    max_positions: u128,
    max_bytes: u128,
    meter: &mut impl Meter,
) -> Result<Pattern, GaveUp> {
    let affordable = MAX_WINDOW_POSITIONS.min(MAX_WINDOW_STEPS / game.moves().len() as u128);
    let reach = game.reach();
    let (mut window, mut searched) = (Piles(2 * reach.0 + 1, 2 * reach.1 + 1), None);
    while window.positions() <= max_positions.min(affordable) {
        // The table, a copy of its corner, and two numbers for each row and column.
        let bytes = 3 * window.positions() + 16 * u128::from(window.0 + window.1 + 2);
        if bytes > max_bytes {
            return Err(GaveUp::Memory(bytes));
        }
        let table = Table::fill(game, window, meter);
        let (rows, columns) = fingerprints(&table);
        let guesses = (Cycle::guess(&rows, reach.0), Cycle::guess(&columns, reach.1));
        searched = Some(window);
        let (taller, wider) = (2 * window.0 + 1, 2 * window.1 + 1);
        window = match guesses {
            (Some(down), Some(across)) => match Pattern::prove(game, &table, [down, across], meter)
            {
                Some(pattern) => return Ok(pattern),
                None => Piles(taller, wider),
            },
            (None, Some(_)) => Piles(taller, window.1),
            (Some(_), None) => Piles(window.0, wider),
            (None, None) => Piles(taller, wider),
        };
    }
    Err(GaveUp::Window(searched))
}

/// A hash of each row and of each column. A collision can only lead to a guess that is rejected.
fn fingerprints(table: &Table) -> (Vec<u64>, Vec<u64>) {
    let mix = |hash: u64, is_loss: bool| {
        (hash.rotate_left(29) ^ u64::from(is_loss)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    };
    let mut columns = vec![0; table.largest().1 as usize + 1];
    let mut rows = Vec::with_capacity(table.largest().0 as usize + 1);
    for row in table.rows() {
        rows.push(row.iter().copied().fold(0, mix));
        columns.iter_mut().zip(row).for_each(|(hash, &is_loss)| *hash = mix(*hash, is_loss));
    }
    (rows, columns)
}

pub(crate) fn winning_moves(
    game: &Game,
    pattern: &Pattern,
    piles: Piles,
    meter: &mut impl Meter,
) -> Vec<Move> {
    game.winning_moves(piles, |left| {
        meter.tick();
        pattern.outcome(left)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{NoMeter, Rule};

    #[test]
    fn the_finite_check_accepts_exactly_the_true_guesses() {
        let cycles =
            || (0..4).flat_map(|preperiod| (1..5).map(move |period| Cycle { preperiod, period }));
        let (mut accepted, mut rejected) = (0, 0);
        let steps = [Move(1, 0), Move(0, 1), Move(1, 1), Move(2, 1), Move(0, 3)];
        for (subset, rule) in (1..32).flat_map(|s| [(s, Rule::LastWins), (s, Rule::LastLoses)]) {
            let moves = (0..5).filter(|i| subset >> i & 1 == 1).map(|i| steps[i]);
            let game = Game::new(moves, rule).unwrap();
            let table = Table::fill(&game, Piles(40, 40), &mut NoMeter);
            for [down, across] in
                cycles().flat_map(|down| cycles().map(move |across| [down, across]))
            {
                let reduced = |piles: Piles| Piles(down.reduce(piles.0), across.reduce(piles.1));
                let is_true =
                    table.iter().all(|(piles, outcome)| table.at(reduced(piles)) == outcome);
                let proof = Pattern::prove(&game, &table, [down, across], &mut NoMeter);
                assert_eq!(proof.is_some(), is_true, "{game:?}, {down:?}, {across:?}");
                *(if is_true { &mut accepted } else { &mut rejected }) += 1;
            }
        }
        assert!(accepted > 100 && rejected > 100, "{accepted} and {rejected}");
    }

    #[test]
    fn a_guess_is_the_shortest_cycle_from_its_earliest_start() {
        let lines = [9, 8, 1, 1, 2, 1, 1, 2, 1, 1];
        assert_eq!(Cycle::guess(&lines, 2), Some(Cycle { preperiod: 2, period: 3 }));
        assert_eq!(Cycle::guess(&lines, 6), None);
    }
}
