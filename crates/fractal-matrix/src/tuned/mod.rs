//! The free cells alone, in register tiles, with SIMD and all threads.
//!
//! - Idea: a fractal matrix is a fractal of small tiles, each with the same few free cells. Index
//!   arithmetic is paid once a tile, and the work within one is straight-line vector code. A dense
//!   product is built in column [`strips`]; Δ × ∇ stays packed and has its [`terms`] spread over lanes.
//! - Ticks: one for every lane of every vector operation. Stores: the product, and Θ(n) a thread.
//! - Tested: answers against `dense` and `iterative`, on every instruction set and several threads.

mod lanes;
mod operations;
mod strips;
mod terms;

use std::any::Any;

use thetalab_meter::internal::InstructionSet;

use self::lanes::{Lanes, Portable, Vectors};
use self::operations::Operations;
use crate::scalar::record;
use crate::{Matrix, Meter, Scalar, Shape, iterative};

pub(crate) fn multiply<T: Scalar>(
    x: &Matrix<T>,
    y: &Matrix<T>,
    instruction_set: InstructionSet,
    meter: &mut impl Meter,
) -> Matrix<T> {
    if !fills_a_block(x.size()) {
        return iterative::multiply(x, y, meter);
    }
    let mut z = Matrix::zeros(x.shape().times(y.shape()), x.size());
    let (any_x, any_y, any_z): (&dyn Any, &dyn Any, &mut dyn Any) = (x, y, &mut z);
    let done = match (any_x.downcast_ref(), any_y.downcast_ref(), any_z.downcast_mut()) {
        (Some(x), Some(y), Some(z)) => fill_with_vectors(instruction_set, x, y, z),
        _ => fill(Portable, x, y, &mut z),
    };
    record(meter, done.multiplications, done.additions);
    z
}

/// The bytes that the threads use beside the product.
pub(crate) fn scratch_bytes<T: Scalar>(y: Shape, size: usize) -> u64 {
    match y {
        _ if !fills_a_block(size) => 0,
        Shape::Nabla => terms::scratch_bytes::<T>(size),
        _ => strips::scratch_bytes::<T>(size),
    }
}

/// Smaller matrices than this are left to the plain loops.
fn fills_a_block(size: usize) -> bool {
    size.next_power_of_two() >= strips::BLOCK
}

fn fill_with_vectors(
    instruction_set: InstructionSet,
    x: &Matrix<f64>,
    y: &Matrix<f64>,
    z: &mut Matrix<f64>,
) -> Operations {
    fearless_simd::dispatch!(instruction_set.level(), simd => fill(Vectors(simd), x, y, z))
}

fn fill<T: Scalar>(
    lanes: impl Lanes<T>,
    x: &Matrix<T>,
    y: &Matrix<T>,
    z: &mut Matrix<T>,
) -> Operations {
    match y.shape() {
        Shape::Nabla => terms::fill(lanes, x.cells(), y.cells(), z.cells_mut()),
        _ => strips::fill(lanes, x, y, z.cells_mut()),
    }
}
