//! The list of variants, and the one function that checks the limits and runs one.

use thetalab_meter::internal::InstructionSet;

use crate::{Board, Meter, Solution, hirschberg, recursive, simd, strips, table};

thetalab_meter::variants! {
    /// The ways to find a best path. Costs are for an n × n board.
    pub enum Variant {
        Recursive => ("recursive", "5.828^n / √n", "n", "the recurrence, with no memo"),
        Table => ("table", "n²", "n²", "fill the whole table, then trace back"),
        Strips => ("strips", "n^(3-ε)", "n^(1+ε)", "hold n^ε rows, and recompute for each strip"),
        Hirschberg => ("hirschberg", "n²", "n", "divide and conquer on the middle row"),
        Simd => ("simd", "O(n²)", "O(n)", "vector lanes, tiles and threads; trace back from tile edges"),
        Auto => ("auto", "O(n²)", "O(n)", "the fastest variant that fits the memory limit"),
    }
}

/// Up to this many cells, setting up the vector lanes costs more than the whole table.
const SMALL_BOARD_CELLS: u64 = 1600;
/// With a side this short, most of the lanes would be idle.
const THIN_BOARD_SIDE: usize = 12;

/// How to solve a board. The default finds a path by the fastest variant, with no memory limit.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The variant to run.
    pub variant: Variant,
    /// For [`Variant::Strips`]: hold `n^epsilon` rows. From 0 to 1.
    pub epsilon: f64,
    /// Find the score and no path.
    pub score_only: bool,
    /// The most bytes to allocate.
    pub memory_limit: u64,
    /// For [`Variant::Simd`]: the vector instructions to use.
    #[doc(hidden)]
    pub instruction_set: InstructionSet,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            variant: Variant::Auto,
            epsilon: 0.5,
            score_only: false,
            memory_limit: u64::MAX,
            instruction_set: InstructionSet::default(),
        }
    }
}

impl Options {
    /// The variant that [`solve`] runs on this board: never [`Variant::Auto`].
    #[doc(hidden)]
    pub fn variant_for(&self, board: &Board) -> Variant {
        match self.variant {
            Variant::Auto => self.fastest_that_fits(board).unwrap_or(Variant::Hirschberg),
            named => named,
        }
    }

    fn fastest_that_fits(&self, board: &Board) -> Option<Variant> {
        let is_small = board.rows() as u64 * board.columns() as u64 <= SMALL_BOARD_CELLS;
        let is_thin = board.rows().min(board.columns()) <= THIN_BOARD_SIDE;
        let table = (is_small || is_thin).then_some(Variant::Table);
        let mut fastest_first = table.into_iter().chain([Variant::Simd, Variant::Hirschberg]);
        fastest_first.find(|&variant| self.fits(variant, board))
    }

    fn fits(&self, variant: Variant, board: &Board) -> bool {
        self.bytes(variant, board) <= self.memory_limit.min(isize::MAX as u64)
    }

    /// An upper bound on what a variant allocates. [`Board::MAX_SIDE`] keeps it from overflowing.
    fn bytes(&self, variant: Variant, board: &Board) -> u64 {
        let path = (board.rows() + board.columns()) as u64;
        path + match variant {
            Variant::Recursive => 0,
            Variant::Table => table::bytes(board),
            Variant::Strips => strips::bytes(board, self.epsilon),
            Variant::Hirschberg => hirschberg::bytes(board),
            Variant::Simd | Variant::Auto => simd::bytes(board, !self.score_only),
        }
    }
}

/// Why a board was not solved.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// [`Options::epsilon`] is out of range.
    #[error("epsilon must be from 0 to 1, not {0}")]
    Epsilon(f64),
    /// The variant would pass the memory limit. Nothing was allocated.
    #[error("{variant} needs {needed} bytes for this board, which is over the memory limit")]
    Memory {
        /// The variant that was refused.
        variant: Variant,
        /// The bytes that it needs.
        needed: u64,
        /// The fastest variant that needs few enough, if any does.
        fits: Option<Variant>,
    },
    /// The calls of [`Variant::Recursive`] could overflow the stack.
    #[error("recursive takes at most {max} rows and columns together, not {0}", max = recursive::MAX_DEPTH)]
    TooDeep(usize),
}

/// Finds the most points that a path collects, and such a path; or `None` if the board has no path,
/// which can happen only if it is not square.
///
/// [`Variant::Simd`] runs on the current rayon pool. The `meter` gets a tick for each cell worked out.
pub fn solve(
    board: &Board,
    options: &Options,
    meter: &mut impl Meter,
) -> Result<Option<Solution>, SolveError> {
    if !(0.0..=1.0).contains(&options.epsilon) {
        return Err(SolveError::Epsilon(options.epsilon));
    }
    let variant = options.variant_for(board);
    if !options.fits(variant, board) {
        let (needed, fits) = (options.bytes(variant, board), options.fastest_that_fits(board));
        return Err(SolveError::Memory { variant, needed, fits });
    }
    let depth = board.rows() + board.columns();
    let with_path = !options.score_only;
    Ok(match variant {
        Variant::Recursive if depth > recursive::MAX_DEPTH => {
            return Err(SolveError::TooDeep(depth));
        }
        Variant::Recursive => recursive::solve(board, with_path, meter),
        Variant::Table => table::solve(board, with_path, meter),
        Variant::Strips => strips::solve(board, options.epsilon, with_path, meter),
        Variant::Hirschberg => hirschberg::solve(board, with_path, meter),
        Variant::Simd | Variant::Auto => {
            simd::solve(board, options.instruction_set, with_path, meter)
        }
    })
}
