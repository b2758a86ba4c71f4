//! Products of matrices whose zeros form a Sierpiński triangle, six ways.
//!
//! In an n × n **Δ** matrix the cell (i, j) is zero whenever `i & j != 0`, and a **∇** matrix is
//! the same pattern turned half a circle. At n = 2^k each has 3^k free cells. This crate computes
//! XY where X is Δ and Y is dense, Δ or ∇, and counts the arithmetic if asked. Skipping zeros takes
//! 6^k, 5^k or 4^k multiplications, and Strassen's scheme never takes fewer:
//!
//! ```
//! use thetalab_fractal_matrix::{Counter, MULTIPLICATIONS, Matrix, Shape, Variant, multiply};
//!
//! let x = Matrix::from_fn(Shape::Delta, 8, |i, j| (i + j) as i64);
//! let y = Matrix::from_fn(Shape::Nabla, 8, |i, j| (i * j) as i64);
//!
//! let (mut plain, mut clever) = (Counter::default(), Counter::default());
//! let z = multiply(&x, &y, Variant::Recursive, &mut plain)?;
//! assert_eq!(multiply(&x, &y, Variant::Strassen, &mut clever)?, z);
//! assert_eq!(z.get(0, 1), 6 * 6 + 7 * 7);
//! assert_eq!(plain.tallied(MULTIPLICATIONS), 4 * 4 * 4);
//! assert_eq!(clever.tallied(MULTIPLICATIONS), 5 * 5 * 5);
//! # Ok::<(), thetalab_fractal_matrix::Error>(())
//! ```
//!
//! For speed, pass [`Variant::Auto`] and [`NoMeter`], with `f64` cells.

mod buffer;
mod builder;
mod error;
mod matrix;
mod multiplication;
mod plan;
mod quadrants;
mod scalar;
mod shape;
mod variant;

mod dense;
mod iterative;
mod recursive;
mod recursive_in_place;
mod strassen;
mod tuned;

pub use builder::Builder;
pub use error::Error;
pub use matrix::Matrix;
pub use plan::Options;
pub use scalar::{ADDITIONS, MULTIPLICATIONS, Scalar};
pub use shape::{MAX_SIZE, Shape};
pub use thetalab_meter::{Counted, Counter, Meter, NoMeter, count_arithmetic};
pub use variant::Variant;

use crate::multiplication::Multiplication;

/// What thetalab's other crates, tests and benches need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::multiplication::{Multiplication, Product};
}

/// Computes XY. `options` may be just a [`Variant`].
///
/// # Errors
/// If the sizes differ, if the variant needs X to be Δ and it is not, or if the work would not fit
/// the memory limit.
pub fn multiply<T: Scalar>(
    x: &Matrix<T>,
    y: &Matrix<T>,
    options: impl Into<Options>,
    meter: &mut impl Meter,
) -> Result<Matrix<T>, Error> {
    Ok(Multiplication::new(x, y, options.into())?.run(meter).into_matrix())
}
