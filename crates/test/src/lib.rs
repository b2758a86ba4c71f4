//! Assert the time or space complexity of an unmodified closure, in an ordinary test.
//!
//! ```no_run
//! use thetalab_test::{assert_space, assert_time};
//!
//! fn keys(n: usize) -> Vec<usize> {
//!     (0..n).map(|k| k * 7919 % 1_000_003).collect()
//! }
//!
//! assert_time("O(n log n)", keys, |mut values| values.sort());
//! assert_space("O(1)", keys, |values| values.iter().max().copied());
//! ```
//!
//! The first closure makes an input of a size, and only the second is measured. Where valgrind is
//! installed, its instructions are counted, function by function, and the clock checks the counts.
//! Elsewhere the clock decides alone. Only a confirmed claim passes.
//!
//! # The test runs again
//!
//! On Linux, an assertion measures in a process of its own, where no other test disturbs it and a
//! call that hangs can be stopped. That process is the test's executable, started again for this one
//! test. So the code before an assertion runs again and must reach the same assertions in the same
//! order, and the test does not see what the closures change. If that process never gets to the
//! assertion, it measures in place, and says so.

mod assertion;
mod judge;
mod limits;
mod outcome;
#[cfg_attr(not(target_os = "linux"), path = "rerun/unsupported.rs")]
mod rerun;
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "no run is counted or stopped"))]
mod run;

pub use limits::Limits;
pub use run::heap::Counting;

/// Asserts that the time of `call` grows as `claim` says, on the inputs that `input` makes.
///
/// `O(n log n)` is an upper bound, and a bare `n log n` is a tight one. Making the input and dropping
/// the result are not measured. Have `call` return what it computes, so that the optimiser must keep
/// the work. [`Limits`] sets the sizes and the budget.
///
/// # Panics
///
/// Unless the claim is confirmed. The message gives the reason, some costs, and the function at
/// fault. Also if `claim` does not parse, or `call` panics or hangs.
#[track_caller]
pub fn assert_time<I, R>(claim: &str, input: impl FnMut(usize) -> I, call: impl FnMut(I) -> R) {
    Limits::new().assert_time(claim, input, call);
}

/// Asserts that the memory which `call` needs beside its input grows as `claim` says.
///
/// That is the most that the heap grows during the call, result included, plus the depth of its stack.
/// A global allocator that does not rest on the system's must be wrapped in [`Counting`].
///
/// # Panics
///
/// As [`assert_time`] does.
#[track_caller]
pub fn assert_space<I, R>(claim: &str, input: impl FnMut(usize) -> I, call: impl FnMut(I) -> R) {
    Limits::new().assert_space(claim, input, call);
}
