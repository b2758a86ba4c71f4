//! How a solve may use the machine.

use std::fmt;

use thetalab_meter::internal::InstructionSet;

/// Hears how much of a retrograde table is done, and how much there is, from any thread.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) + Sync);

/// Limits and settings for a solve. Threads come from the ambient rayon pool.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// The most bytes that a table or memo may take. The default is 9 GiB, enough for any 36 coins.
    pub memory_limit: u64,
    /// The vector instructions for `retrograde`. The default is the widest.
    #[doc(hidden)]
    pub instructions: InstructionSet,
    /// Called as `retrograde` advances.
    #[doc(hidden)]
    pub progress: Option<Progress<'a>>,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self { memory_limit: 9 << 30, instructions: InstructionSet::default(), progress: None }
    }
}

impl fmt::Debug for Options<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("memory_limit", &self.memory_limit)
            .field("instructions", &self.instructions)
            .finish_non_exhaustive()
    }
}
