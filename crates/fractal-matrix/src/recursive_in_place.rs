//! Divide and conquer by quadrants, accumulating into the result.
//!
//! - Idea: compute Z += XY rather than Z = XY, so that no block is ever added to another.
//! - Recurrence: `T(n) = p T(n/2)`, where p is 6 if Y is dense, 5 if Δ and 4 if ∇.
//! - Ticks: exactly 6^k, 5^k or 4^k multiplications at n = 2^k, and as many additions.
//!   Stores: the product, which stays packed if Y is ∇, and a stack of depth k.
//! - Tested: answers against `dense`, counts against the solved recurrences.

use crate::quadrants::{Block, factors, quadrants_mut};
use crate::scalar::record;
use crate::{Meter, Scalar};

/// Adds XY to `z`, a block of the product's shape.
pub(crate) fn accumulate<T: Scalar>(x: Block<T>, y: Block<T>, z: &mut [T], meter: &mut impl Meter) {
    if let [cell] = z {
        *cell = *cell + x.cells[0] * y.cells[0];
        return record(meter, 1, 1);
    }
    let z = quadrants_mut(x.shape.times(y.shape), z);
    let (x, y) = (x.quadrants(), y.quadrants());
    for (quadrant, z) in z.into_iter().enumerate() {
        let Some(z) = z else { continue };
        for (x, y) in factors(&x, &y, quadrant) {
            accumulate(x, y, z, meter);
        }
    }
}
