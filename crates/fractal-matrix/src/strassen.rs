//! Strassen's seven products, skipping what the operands' shapes make zero.
//!
//! - Idea: the free quadrants of a block all have its shape, so a sum of two has that shape too,
//!   and stays packed. A product is skipped exactly when one of its factors is a zero quadrant.
//! - Recurrence: `M(n) = p M(n/2)`. X's zero quadrant removes the fourth product, so p is 6 if Y
//!   is dense. A Δ Y also removes the fifth, and a ∇ Y the second: p is 5 for both.
//! - Ticks: exactly 6^k, 5^k and 5^k multiplications at n = 2^k, and 7^k if X is dense too. The
//!   additions grow at the same rate. Stores: proportional to Y and the product.
//! - Tested: answers against `dense`, counts against the solved recurrences.
//! - Source: V. Strassen, "Gaussian elimination is not optimal", Numer. Math. 13 (1969).

use self::Sign::{Minus, Plus};
use crate::buffer::Buffer;
use crate::quadrants::{Block, quadrant_cells, quadrants_mut};
use crate::scalar::record;
use crate::{Meter, Scalar};

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Plus,
    Minus,
}

/// Quadrants, each with the sign that it takes.
type Terms = &'static [(Sign, usize)];

const Q11: usize = 0;
const Q12: usize = 1;
const Q21: usize = 2;
const Q22: usize = 3;

/// For each product: the quadrants of X in its left factor, those of Y in its right factor, and
/// those of Z that it goes into.
#[rustfmt::skip]
const PRODUCTS: [(Terms, Terms, Terms); 7] = [
    (&[(Plus, Q11), (Plus, Q22)],  &[(Plus, Q11), (Plus, Q22)],  &[(Plus, Q11), (Plus, Q22)]),
    (&[(Plus, Q21), (Plus, Q22)],  &[(Plus, Q11)],               &[(Plus, Q21), (Minus, Q22)]),
    (&[(Plus, Q11)],               &[(Plus, Q12), (Minus, Q22)], &[(Plus, Q12), (Plus, Q22)]),
    (&[(Plus, Q22)],               &[(Plus, Q21), (Minus, Q11)], &[(Plus, Q11), (Plus, Q21)]),
    (&[(Plus, Q11), (Plus, Q12)],  &[(Plus, Q22)],               &[(Minus, Q11), (Plus, Q12)]),
    (&[(Plus, Q21), (Minus, Q11)], &[(Plus, Q11), (Plus, Q12)],  &[(Plus, Q22)]),
    (&[(Plus, Q12), (Minus, Q22)], &[(Plus, Q21), (Plus, Q22)],  &[(Plus, Q11)]),
];

/// Room for two factors and their product at each depth, each at most a third of the one above.
pub(crate) fn scratch_cells(cells_of_x_y_and_z: u64) -> u64 {
    cells_of_x_y_and_z / 2
}

/// Overwrites `z`, a block of the product's shape, with XY.
pub(crate) fn multiply<T: Scalar>(x: Block<T>, y: Block<T>, z: &mut [T], meter: &mut impl Meter) {
    let cells = scratch_cells((x.cells.len() + y.cells.len() + z.len()) as u64);
    product(x, y, z, &mut Buffer::zeros(cells as usize), meter);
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
    let z_shape = x.shape.times(y.shape);
    let (left, scratch) = scratch.split_at_mut(quadrant_cells(x.shape, x.cells.len()));
    let (right, scratch) = scratch.split_at_mut(quadrant_cells(y.shape, y.cells.len()));
    let (partial, scratch) = scratch.split_at_mut(quadrant_cells(z_shape, z.len()));
    let mut z = quadrants_mut(z_shape, z).map(|cells| cells.map(Sum::new));
    let (x_quadrants, y_quadrants) = (x.quadrants(), y.quadrants());

    for (x_terms, y_terms, z_terms) in PRODUCTS {
        if is_zero(&x_quadrants, x_terms) || is_zero(&y_quadrants, y_terms) {
            continue;
        }
        let left = Block { cells: factor(&x_quadrants, x_terms, left, meter), ..x };
        let right = Block { cells: factor(&y_quadrants, y_terms, right, meter), ..y };
        product(left, right, partial, scratch, meter);
        for &(sign, quadrant) in z_terms {
            if let Some(sum) = &mut z[quadrant] {
                sum.include(sign, partial, meter);
            }
        }
    }
}

fn is_zero<T>(quadrants: &[Option<Block<T>>; 4], terms: Terms) -> bool {
    terms.iter().all(|&(_, quadrant)| quadrants[quadrant].is_none())
}

/// Adds up, in `room`, those of the terms that are not zero.
#[inline]
fn factor<'a, T: Scalar>(
    quadrants: &[Option<Block<T>>; 4],
    terms: Terms,
    room: &'a mut [T],
    meter: &mut impl Meter,
) -> &'a [T] {
    let mut sum = Sum::new(room);
    for &(sign, quadrant) in terms {
        if let Some(block) = quadrants[quadrant] {
            sum.include(sign, block.cells, meter);
        }
    }
    sum.cells
}

/// A sum of blocks of one shape. Its first term costs no arithmetic.
struct Sum<'a, T> {
    cells: &'a mut [T],
    is_empty: bool,
}

impl<'a, T: Scalar> Sum<'a, T> {
    fn new(cells: &'a mut [T]) -> Self {
        Self { cells, is_empty: true }
    }

    #[inline]
    fn include(&mut self, sign: Sign, term: &[T], meter: &mut impl Meter) {
        let pairs = self.cells.iter_mut().zip(term);
        match (std::mem::take(&mut self.is_empty), sign) {
            (true, Plus) => return pairs.for_each(|(sum, &cell)| *sum = cell),
            (true, Minus) => pairs.for_each(|(sum, &cell)| *sum = T::zero() - cell),
            (false, Plus) => pairs.for_each(|(sum, &cell)| *sum = *sum + cell),
            (false, Minus) => pairs.for_each(|(sum, &cell)| *sum = *sum - cell),
        }
        record(meter, 0, term.len());
    }
}
