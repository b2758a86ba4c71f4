//! The bound on rounding error that makes `fft` exact. `docs/polyomino.md` derives it.
//!
//! A correlation of `a` with `b` through transforms of N points is wrong nowhere by more than
//! `3 δ ‖a‖ ‖b‖`, where `δ = 32 u (log₂ N + 2)`, `u = 2⁻⁵³`, and the norms are Euclidean. The
//! argument is Percival's (Mathematics of Computation 72, 2003), with larger constants.

use crate::instance::Instance;
use crate::planes::Planes;

const UNIT_ROUNDOFF: f64 = f64::EPSILON / 2.0;
/// The relative error of one halving of a transform: a twiddle factor, a product and a sum.
const ROUNDOFFS_PER_LEVEL: f64 = 32.0;
/// The pointwise product and the scaling are within two more levels.
const EXTRA_LEVELS: f64 = 2.0;
/// Two forward transforms and an inverse.
const TRANSFORMS: f64 = 3.0;
/// Any error below a half rounds away. The rest is left for terms of second order.
const TOLERANCE: f64 = 0.49;

/// The most that a correlation of `points` points can be out, for inputs of these norms.
pub(super) fn worst_error(points: f64, board_norm: f64, piece_norm: f64) -> f64 {
    let delta = ROUNDOFFS_PER_LEVEL * UNIT_ROUNDOFF * (points.log2() + EXTRA_LEVELS);
    TRANSFORMS * delta * board_norm * piece_norm
}

/// The fewest planes whose sums all round to the right whole numbers.
pub(super) fn exact_planes(instance: &Instance, points: f64) -> Planes {
    let board = instance.board;
    let cells = (board.height() * board.width()) as f64;
    let piece_norm = (instance.piece().size() as f64).sqrt();
    let greatest_norm = TOLERANCE / worst_error(points, 1.0, piece_norm);

    // A lower plane's digits lie within ±2^(bits-1). The limits on size leave at least 12 bits.
    let bits = ((greatest_norm / cells.sqrt()).log2() as u32 + 1).min(Planes::WHOLE);
    let top_norm = |planes: &Planes| {
        let digit = planes.top_range[1].max(-planes.top_range[0]) as f64;
        (cells.sqrt() * digit).hypot((board.occupied as f64).sqrt() * planes.penalty as f64)
    };
    let mut planes = Planes::new(instance, 1, bits);
    while top_norm(&planes) > greatest_norm {
        planes = Planes::new(instance, planes.count + 1, bits);
    }
    planes
}
