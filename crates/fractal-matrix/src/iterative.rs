//! The triple loop over the free cells alone.
//!
//! - Idea: visit only the triples (i, k, j) for which both `X[i,k]` and `Y[k,j]` are free.
//! - Count: each bit of the triple can be set in 6 of its 8 ways if Y is dense, 5 if Δ and 4 if ∇.
//! - Ticks: exactly 6^k, 5^k or 4^k multiplications at n = 2^k, and as many additions.
//!   Stores: the product alone, which stays packed if Y is ∇.
//! - Tested: answers against `dense`, counts against the formulas.

use crate::scalar::record;
use crate::{Matrix, Meter, Scalar, Shape, dense};

pub(crate) fn multiply<T: Scalar>(
    x: &Matrix<T>,
    y: &Matrix<T>,
    meter: &mut impl Meter,
) -> Matrix<T> {
    let n = x.size();
    let mut z = Matrix::zeros(x.shape().times(y.shape()), n);
    for i in 0..n {
        for (k, factor) in x.row(i) {
            if y.shape() == Shape::Dense {
                let y_row = &y.cells()[k * n..][..n];
                dense::add_multiple(&mut z.cells_mut()[i * n..][..n], factor, y_row, meter);
                continue;
            }
            let mut terms = 0;
            for (j, cell) in y.row(k) {
                let sum = z.free_cell(i, j);
                *sum = *sum + factor * cell;
                terms += 1;
            }
            record(meter, terms, terms);
        }
    }
    z
}
