//! What a series' values are.

/// What a series' values are, which decides how far they can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Kind {
    /// Operation counts, or bytes from a counting allocator.
    Counts,
    /// Nearly exact counts of a whole process, such as its instructions. Most of such a count may
    /// be start-up.
    ProcessCounts,
    /// Times in any unit that are not known to be those of a whole process.
    Timings,
    /// The wall-clock seconds of a whole process, start-up included.
    ProcessTime,
    /// The peak resident bytes of a whole process, start-up included.
    ProcessMemory,
}

impl Kind {
    /// Whether the values come from a clock.
    #[doc(hidden)]
    pub fn is_timed(self) -> bool {
        matches!(self, Self::Timings | Self::ProcessTime)
    }

    /// Whether the values are counts, and so the same or nearly the same on every run.
    #[doc(hidden)]
    pub fn is_count(self) -> bool {
        matches!(self, Self::Counts | Self::ProcessCounts)
    }

    /// Whether the values are known to include the start-up of a process.
    pub(crate) fn has_start_up(self) -> bool {
        matches!(self, Self::ProcessCounts | Self::ProcessTime | Self::ProcessMemory)
    }
}
