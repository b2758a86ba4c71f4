//! The rule's constants. `docs/verdicts.md` says why each has its value.

/// How often one end of an interval may miss the true growth, so intervals are 90%.
pub(crate) const ERROR_RATE: f64 = 0.05;

/// With fewer sizes there is a slope, but no verdict. Sizes or costs must span this factor too.
pub(crate) const MIN_SIZES: usize = 4;

/// The least noise that times are taken to have: scatter, and drift for each e-fold of work.
pub(crate) const SCATTER: f64 = 0.01;
pub(crate) const DRIFT: f64 = 0.05;

/// Knowing that least noise is worth this many measured sizes.
pub(crate) const PRIOR_SIZES: f64 = 2.0;

/// The allowance for caches, collectors and compilers: they may add this power of `n` to a linear
/// time, or at one cliff this many times the time itself.
pub(crate) const ALLOWANCE: f64 = 0.3;
pub(crate) const CLIFF: f64 = 3.0;

/// Work shows once it is this share of start-up: in a time or memory, and in instructions.
pub(crate) const VISIBLE: f64 = 0.3;
pub(crate) const VISIBLE_IN_A_COUNT: f64 = 0.002;

/// A lower-order term must lower the misfit by this much, about what significance asks.
pub(crate) const TERM_PRICE: f64 = 3.0;
