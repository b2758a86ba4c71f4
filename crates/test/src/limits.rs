//! The sizes and the time that an assertion may use.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::assertion::{Resource, check};
use crate::run::subject::Closures;

/// Smaller sizes play no part in a verdict, because their logarithms vanish.
const LEAST_SIZE: usize = 2;
const DEFAULT_BUDGET: Duration = Duration::from_secs(20);

/// Assertions with other sizes or another budget than the default.
///
/// ```
/// use thetalab_test::Limits;
///
/// // The closure would panic on fewer than 10 items.
/// let limits = Limits::new().sizes(10..=5_000);
/// # #[cfg(target_os = "linux")]
/// limits.assert_space("O(n)", |n| vec![1u8; n], |bytes| bytes[10..].to_vec());
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Limits {
    pub(crate) least_size: usize,
    pub(crate) largest_size: usize,
    /// In seconds.
    pub(crate) budget: f64,
}

impl Limits {
    /// Any size from 2 up, and a budget of 20 seconds.
    pub const fn new() -> Self {
        Self {
            least_size: LEAST_SIZE,
            largest_size: usize::MAX,
            budget: DEFAULT_BUDGET.as_secs_f64(),
        }
    }

    /// Keeps the sizes within a range. They start at its start and mostly double, so it should span
    /// a factor of 100 or more.
    ///
    /// # Panics
    ///
    /// If the range holds no size of 2 or more.
    #[track_caller]
    pub fn sizes(self, range: RangeInclusive<usize>) -> Self {
        let (least_size, largest_size) = (LEAST_SIZE.max(*range.start()), *range.end());
        assert!(least_size <= largest_size, "{range:?} holds no size of {LEAST_SIZE} or more");
        Self { least_size, largest_size, ..self }
    }

    /// The most that timing may take, and counting as much again. A run that takes a quarter of it
    /// is stopped. Time spent in line for a core is not charged, so a busy machine gets as far.
    pub const fn budget(self, budget: Duration) -> Self {
        Self { budget: budget.as_secs_f64(), ..self }
    }

    /// [`assert_time`](crate::assert_time) within these limits.
    #[track_caller]
    pub fn assert_time<I, R>(
        self,
        claim: &str,
        mut input: impl FnMut(usize) -> I,
        mut call: impl FnMut(I) -> R,
    ) {
        check(Resource::Time, claim, self, &mut Closures { input: &mut input, call: &mut call });
    }

    /// [`assert_space`](crate::assert_space) within these limits.
    #[track_caller]
    pub fn assert_space<I, R>(
        self,
        claim: &str,
        mut input: impl FnMut(usize) -> I,
        mut call: impl FnMut(I) -> R,
    ) {
        check(Resource::Space, claim, self, &mut Closures { input: &mut input, call: &mut call });
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}
