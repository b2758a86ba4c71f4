//! The method's constants. `docs/counts.md` says why each has its value.

/// With fewer well-spaced sizes, only the totals are judged. The first takes out start-up, and the
/// others give two rises.
pub(super) const MIN_SIZES: usize = 4;

/// Only this many of the largest sizes are judged. Small ones have cases of their own.
pub(super) const MAX_SIZES: usize = 8;

/// Of two sizes that are judged, the larger has at least this many times the size or the work.
pub(super) const MIN_STEP: f64 = 1.4;

/// A rise under this share of the work is ignored. Allocators and tables wander by less.
pub(super) const SLIGHT: f64 = 0.004;

/// A rise over this share of the work is more than random inputs explain.
pub(super) const LARGE: f64 = 0.1;

/// A rise of the total that no part shares is only a doubt, unless it is this share of the work.
pub(super) const TOTAL_ALONE: f64 = 0.5;

/// A rise that adds only a logarithm must be this share of the work. Numbers that get longer as
/// text add nearly as much.
pub(super) const SLIGHT_FOR_A_LOGARITHM: f64 = 0.02;

/// Below this size, `n (n - 1) (n - 2)` rises over `n³` as steadily as a logarithm does.
pub(super) const LEAST_SIZE_FOR_A_LOGARITHM: f64 = 16.0;

/// Rises fade if they shrink faster than this power of `n`. Those of a late start shrink as `1/n`.
pub(super) const FADING: f64 = -0.6;

/// A part has a common class if its rises are within this power of `n` of that class's.
pub(super) const NEAR: f64 = 0.25;

/// It has a rare class only if every rise is within this power of `n`.
pub(super) const PLAIN: f64 = 0.04;

/// A process gets no upper bound until its work is this share of the total. Before that, a slight
/// part is too small to be listed.
pub(super) const LEAST_WORK: f64 = 0.3;
