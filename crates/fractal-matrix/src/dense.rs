//! The triple loop, blind to structure.
//!
//! - Idea: row i of Z is the sum over k of `X[i,k]` times row k of Y, zeros included.
//! - Ticks: exactly n³ multiplications and n³ additions.
//! - Tested: against a product worked out on paper. It is the yardstick for the others.

use crate::scalar::record;
use crate::{Matrix, Meter, Scalar, Shape};

/// Both operands must be stored dense.
pub(crate) fn multiply<T: Scalar>(
    x: &Matrix<T>,
    y: &Matrix<T>,
    meter: &mut impl Meter,
) -> Matrix<T> {
    let n = x.size();
    let mut z = Matrix::zeros(Shape::Dense, n);
    for i in 0..n {
        for k in 0..n {
            let (factor, y_row) = (x.cells()[i * n + k], &y.cells()[k * n..][..n]);
            add_multiple(&mut z.cells_mut()[i * n..][..n], factor, y_row, meter);
        }
    }
    z
}

/// The innermost loop: adds `factor` times a row of Y to a row of Z.
#[inline]
pub(crate) fn add_multiple<T: Scalar>(z: &mut [T], factor: T, y: &[T], meter: &mut impl Meter) {
    for (sum, &cell) in z.iter_mut().zip(y) {
        *sum = *sum + factor * cell;
    }
    record(meter, y.len(), y.len());
}
