//! Divide and conquer by quadrants, through dense temporaries.
//!
//! - Idea: of the eight block products, skip those with a zero factor. Every product comes back as
//!   a dense block, and where two meet in a quadrant they are added cell by cell.
//! - Recurrence: multiplications `M(n) = p M(n/2)`, additions `A(n) = p A(n/2) + s (n/2)²`, where
//!   (p, s) is (6, 2) if Y is dense, (5, 1) if Δ and (4, 1) if ∇.
//! - Ticks: one a multiplication or addition. On ∇ there are only n² multiplications: the log factor
//!   is all additions of cells that are known to be zero.
//! - Tested: answers against `dense`, counts against the solved recurrences.

use crate::buffer::Buffer;
use crate::quadrants::{Block, factors};
use crate::scalar::record;
use crate::{Meter, Scalar};

/// One temporary at each depth: a quarter of the product, a sixteenth, and so on.
pub(crate) fn scratch_cells(product_cells: u64) -> u64 {
    product_cells / 3
}

/// Overwrites the dense block `z` with XY.
pub(crate) fn multiply<T: Scalar>(x: Block<T>, y: Block<T>, z: &mut [T], meter: &mut impl Meter) {
    let mut scratch = Buffer::zeros(scratch_cells(z.len() as u64) as usize);
    product(x, y, z, &mut scratch, meter);
}

fn product<T: Scalar>(
    x: Block<T>,
    y: Block<T>,
    z: &mut [T],
    scratch: &mut [T],
    meter: &mut impl Meter,
) {
    if let [cell] = z {
        *cell = x.cells[0] * y.cells[0];
        return record(meter, 1, 0);
    }
    let (x, y) = (x.quadrants(), y.quadrants());
    let (temporary, scratch) = scratch.split_at_mut(z.len() / 4);
    for (quadrant, z) in z.chunks_exact_mut(temporary.len()).enumerate() {
        let mut pairs = factors(&x, &y, quadrant);
        match pairs.next() {
            Some((x, y)) => product(x, y, z, scratch, meter),
            None => z.fill(T::zero()),
        }
        if let Some((x, y)) = pairs.next() {
            product(x, y, temporary, scratch, meter);
            for (sum, &cell) in z.iter_mut().zip(&*temporary) {
                *sum = *sum + cell;
            }
            record(meter, 0, z.len());
        }
    }
}
