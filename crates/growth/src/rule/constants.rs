//! The rule's constants. `docs/method.md` says why each has its value.

/// How often one end of an interval may miss the true growth, so intervals are 90%.
pub(crate) const ERROR_RATE: f64 = 0.05;

/// With fewer sizes there is no verdict: start-up, a constant and a slope take three, and one more
/// checks them.
pub(crate) const MIN_SIZES: usize = 4;

/// Three sizes give a slope and a formula, with nothing left over to check them.
pub(crate) const MIN_SIZES_TO_FIT: usize = 3;

/// For a verdict, the sizes or the costs must span this factor.
pub(crate) const MIN_SPAN: f64 = 4.0;

/// The least scatter that times are taken to have. Idle machines show about this much.
pub(crate) const SCATTER: f64 = 0.01;

/// The least drift that times are taken to have, for each e-fold of work.
pub(crate) const DRIFT: f64 = 0.05;

/// Knowing the least noise of times adds this many degrees of freedom.
pub(crate) const PRIOR_SIZES: f64 = 2.0;

/// Caches, collectors and compilers may add this power of `n` to a linear time.
pub(crate) const ALLOWANCE: f64 = 0.3;

/// The cost of an item may jump by this factor where the data outgrow a cache. That is a cliff.
pub(crate) const CLIFF: f64 = 3.0;

/// In a time or in memory, work shows once it is this share of start-up, which jitters by less.
pub(crate) const VISIBLE: f64 = 0.3;

/// The same for the counts of a process, whose start-up hardly varies.
pub(crate) const VISIBLE_IN_A_COUNT: f64 = 0.002;

/// A lower-order term must lower the misfit by this much. That is about t², which a test of
/// significance would ask.
pub(crate) const TERM_PRICE: f64 = 3.0;

/// A relative error this small is the rounding of floating-point numbers.
pub(crate) const ROUNDING: f64 = 1e-10;
