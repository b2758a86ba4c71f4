//! The list of variants, and the options that choose one.

use thetalab_meter::internal::InstructionSet;

thetalab_meter::variants! {
    /// The ways to find the best placement on an n x n board.
    pub enum Variant {
        Naive => ("naive", "n^4", "O(n^2)", "every offset, every cell of the piece"),
        Runs => ("runs", "n^2 × runs", "O(n^2)", "row prefix sums over the piece's horizontal runs, vectorised"),
        Fft => ("fft", "n^2 log n", "n^2", "correlation by Fourier transforms, exact by an error bound"),
        Auto => ("auto", "O(n^2 log n)", "n^2", "the fastest of these by a cost model"),
    }
}

/// How to solve.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The variant to run. The default is `auto`.
    pub variant: Variant,
    /// The most working memory to take, in bytes. By default there is no limit.
    pub memory_limit: u64,
    /// The vector instructions to use. The transforms of `fft` choose their own.
    #[doc(hidden)]
    pub instructions: InstructionSet,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            variant: Variant::Auto,
            memory_limit: u64::MAX,
            instructions: InstructionSet::default(),
        }
    }
}

impl From<Variant> for Options {
    fn from(variant: Variant) -> Self {
        Self { variant, ..Self::default() }
    }
}
