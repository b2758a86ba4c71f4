//! The list of variants, and the one function that checks the limits and runs one.

use thetalab_meter::internal::InstructionSet;

use crate::cost::Cost;
use crate::periodic::{self, GaveUp};
use crate::table::Table;
use crate::{Game, Meter, Move, Outcome, Pattern, Piles};
use crate::{bit_parallel, memo, parity, recursive, row, table};

thetalab_meter::variants! {
    /// The ways to solve a position. Costs are for piles of n and m, in a given game.
    pub enum Variant {
        Recursive => ("recursive", "exponential", "n + m", "the recurrence, with no memo"),
        Memo => ("memo", "O(nm)", "O(nm)", "the recurrence, with a hash map"),
        Table => ("table", "nm", "nm", "fill the whole table"),
        Row => ("row", "nm", "min(n, m)", "keep only the rows that moves reach"),
        BitParallel => ("bit-parallel", "nm/64 + n + m", "min(n, m)", "anti-diagonals as bit vectors"),
        Parity => ("parity", "1", "1", "the closed form of the standard game"),
        Periodic => ("periodic", "1", "1", "find a repeating pattern and prove it"),
        Auto => ("auto", "O(nm/64 + n + m)", "min(n, m)", "parity, else periodic, else bit-parallel"),
    }
}

/// Work that is known to take more steps than this, which is hours, is refused.
const MAX_STEPS: u128 = 10u128.pow(13);

/// [`Variant::Auto`] seeks a pattern in a window of one position for this many steps of
/// the fallback. A search that fails then adds only a fraction to the time.
const STEPS_A_WINDOW_POSITION: u128 = 256;
/// A window of this size takes microseconds, and a pattern says more than one answer does.
const FREE_WINDOW_POSITIONS: u128 = 2048;

/// How to solve a position. The default is the fastest variant, with no memory limit.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The variant to run.
    pub variant: Variant,
    /// The most bytes to allocate, apart from lists of moves.
    pub memory_limit: u64,
    /// For [`Variant::BitParallel`]: the vector instructions to use.
    #[doc(hidden)]
    pub instruction_set: InstructionSet,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            variant: Variant::Auto,
            memory_limit: u64::MAX,
            instruction_set: InstructionSet::default(),
        }
    }
}

/// What perfect play makes of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// For the player to move.
    pub outcome: Outcome,
    /// Every move that keeps a win, in rising order. A win by having no move has none.
    pub winning_moves: Vec<Move>,
    /// The variant that ran: never [`Variant::Auto`].
    pub variant: Variant,
    /// The pattern of the whole game, if that variant was [`Variant::Periodic`].
    pub pattern: Option<Pattern>,
}

/// Why a position was not solved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// A pile has more than [`Piles::MAX`].
    #[error("a pile holds at most 10^18 rocks, not {0}")]
    PileTooLarge(u64),
    /// [`Variant::Parity`] was asked about another game.
    #[error("parity holds only for the moves 1,0 0,1 1,1 when the last rock wins")]
    NotStandard,
    /// [`Variant::Periodic`] proved no pattern. The game may have none, or one too long to find.
    #[error("no repeating pattern was found{}", among(*searched))]
    NoPattern {
        /// The largest position tabulated, unless the moves are too large for any window.
        searched: Option<Piles>,
    },
    /// The variant would pass the memory limit, and stopped before it did.
    #[error("{variant} needs {needed} bytes for these piles, which is over the memory limit")]
    Memory {
        /// The variant that was refused.
        variant: Variant,
        /// The bytes that it needs.
        needed: u128,
        /// A variant that is certain to be within the limits, if there is one.
        fits: Option<Variant>,
    },
    /// The variant would take many hours.
    #[error("{variant} would take {steps:.1e} steps for these piles, and the limit is 1e13")]
    TooSlow {
        /// The variant that was refused.
        variant: Variant,
        /// The moves that it would try, on a position or on a word of them.
        steps: u128,
    },
}

fn among(searched: Option<Piles>) -> String {
    match searched {
        Some(piles) => format!(" in the positions up to {piles}"),
        None => ": the moves are too large to search for one".to_owned(),
    }
}

/// One position to solve, and the means allowed.
struct Task<'a> {
    game: &'a Game,
    piles: Piles,
    max_bytes: u128,
    instruction_set: InstructionSet,
}

impl<'a> Task<'a> {
    fn new(game: &'a Game, piles: Piles, options: &Options) -> Result<Self, SolveError> {
        let max_bytes = options.memory_limit.min(isize::MAX as u64).into();
        match piles.0.max(piles.1) {
            pile if pile > Piles::MAX => Err(SolveError::PileTooLarge(pile)),
            _ => Ok(Self { game, piles, max_bytes, instruction_set: options.instruction_set }),
        }
    }

    fn admit(&self, variant: Variant, cost: fn(&Game, Piles) -> Cost) -> Result<(), SolveError> {
        match cost(self.game, self.piles) {
            Cost { bytes, .. } if bytes > self.max_bytes => Err(self.out_of_memory(variant, bytes)),
            Cost { steps: Some(steps), .. } if steps > MAX_STEPS => {
                Err(SolveError::TooSlow { variant, steps })
            }
            _ => Ok(()),
        }
    }

    fn out_of_memory(&self, variant: Variant, needed: u128) -> SolveError {
        let fits = if parity::applies_to(self.game) {
            Some(Variant::Parity)
        } else {
            self.bit_parallel_steps().map(|_| Variant::BitParallel)
        };
        SolveError::Memory { variant, needed, fits }
    }

    /// The steps of the general fallback, if it is within the limits.
    fn bit_parallel_steps(&self) -> Option<u128> {
        let cost = bit_parallel::cost(self.game, self.piles);
        cost.steps.filter(|&steps| steps <= MAX_STEPS && cost.bytes <= self.max_bytes)
    }

    fn run_fastest(&self, meter: &mut impl Meter) -> Result<Solution, SolveError> {
        if parity::applies_to(self.game) {
            return self.run(Variant::Parity, meter);
        }
        // Huge moves or one tiny pile leave few positions that can come up at all.
        let sparse = self.memo_steps().map(|steps| (steps, Variant::Memo));
        let dense = self.bit_parallel_steps().map(|steps| (steps, Variant::BitParallel));
        let fallback = dense.into_iter().chain(sparse).min_by_key(|&(steps, _)| steps);
        let window = fallback.map_or(u128::MAX, |(steps, _)| steps / STEPS_A_WINDOW_POSITION);
        self.run_periodic(window.max(FREE_WINDOW_POSITIONS), meter).or_else(|_| {
            self.run(fallback.map_or(Variant::BitParallel, |(_, variant)| variant), meter)
        })
    }

    /// What `memo` would take at most, in steps of `bit-parallel`, if it is within the limits.
    fn memo_steps(&self) -> Option<u128> {
        /// A look-up in a large hash map misses the cache; a step on a word does not.
        const STEPS_A_LOOKUP: u128 = 100;
        self.admit(Variant::Memo, memo::cost).ok()?;
        let lookups = Cost::of_trying(self.game, memo::most_positions(self.game, self.piles), 0);
        Some(lookups.steps?.saturating_mul(STEPS_A_LOOKUP))
    }

    fn run(&self, variant: Variant, meter: &mut impl Meter) -> Result<Solution, SolveError> {
        let Self { game, piles, .. } = *self;
        let winning_moves = match variant {
            Variant::Recursive => {
                self.admit(variant, recursive::cost)?;
                recursive::winning_moves(game, piles, meter)
            }
            Variant::Memo => {
                self.admit(variant, memo::cost)?;
                memo::winning_moves(game, piles, meter)
            }
            Variant::Table => {
                self.admit(variant, table::cost)?;
                table::winning_moves(game, piles, meter)
            }
            Variant::Row => {
                self.admit(variant, row::cost)?;
                row::winning_moves(game, piles, meter)
            }
            Variant::BitParallel => {
                self.admit(variant, bit_parallel::cost)?;
                bit_parallel::winning_moves(game, piles, self.instruction_set, meter)
            }
            Variant::Parity if !parity::applies_to(game) => return Err(SolveError::NotStandard),
            Variant::Parity => parity::winning_moves(game, piles, meter),
            Variant::Periodic => return self.run_periodic(u128::MAX, meter),
            Variant::Auto => return self.run_fastest(meter),
        };
        Ok(self.solution(variant, winning_moves, None))
    }

    fn run_periodic(&self, window: u128, meter: &mut impl Meter) -> Result<Solution, SolveError> {
        match periodic::find(self.game, window, self.max_bytes, meter) {
            Ok(pattern) => {
                let moves = periodic::winning_moves(self.game, &pattern, self.piles, meter);
                Ok(self.solution(Variant::Periodic, moves, Some(pattern)))
            }
            Err(GaveUp::Window(searched)) => Err(SolveError::NoPattern { searched }),
            Err(GaveUp::Memory(needed)) => Err(self.out_of_memory(Variant::Periodic, needed)),
        }
    }

    fn solution(&self, variant: Variant, moves: Vec<Move>, pattern: Option<Pattern>) -> Solution {
        let outcome = if moves.is_empty() {
            self.game.without_winning_move(self.game.options(self.piles).next().is_some())
        } else {
            Outcome::Win
        };
        Solution { outcome, winning_moves: moves, variant, pattern }
    }
}

/// Finds whether the player to move wins from `piles`, and every move that does it.
///
/// The `meter` gets a tick for each position worked out, or each word of them.
pub fn solve(
    game: &Game,
    piles: Piles,
    options: &Options,
    meter: &mut impl Meter,
) -> Result<Solution, SolveError> {
    Task::new(game, piles, options)?.run(options.variant, meter)
}

/// Works out every position up to `largest`, at one byte each.
pub fn tabulate(
    game: &Game,
    largest: Piles,
    memory_limit: u64,
    meter: &mut impl Meter,
) -> Result<Table, SolveError> {
    let options = Options { memory_limit, ..Options::default() };
    Task::new(game, largest, &options)?.admit(Variant::Table, table::cost)?;
    Ok(Table::fill(game, largest, meter))
}
