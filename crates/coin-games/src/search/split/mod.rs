//! Components solved apart, as far as that is sound.
//!
//! - Idea: under `last-wins` every component is worth a Nim heap (Sprague 1935, Grundy 1939), see
//!   [`Grundy`]. Under `last-loses` no such theory holds, so only the components that provably
//!   play like heaps are replaced, see [`MisereHeaps`].
//! - Recurrence: `g(s) = mex of g(s - m)` and `g(a + b) = g(a) xor g(b)`, so parts of a and b coins
//!   cost `T(a) + T(b)` in place of `T(a) T(b)`.
//! - Ticks: one a position visited, beside a heap of at most n. A connected position gains nothing
//!   until it falls apart.
//! - Tested: against `plain` and `retrograde`, on every position of small boards; against the
//!   closed form for a single row.

mod grundy;
mod misere;

pub(crate) use grundy::Grundy;
pub(crate) use misere::MisereHeaps;
