//! The experiments, their inputs and the check of their products.

use std::fmt;

use thetalab_fractal_matrix::internal::{Multiplication, Product};
use thetalab_fractal_matrix::{Matrix, Meter, Options, Shape, Variant};
use thetalab_meter::Variants;
use thetalab_results::{Experiment, ladder};
use thetalab_sweep::{Workload, metered};

use super::format::Format;
use super::picture::symbol;

pub const NAME: &str = "fractal-matrix";
/// The shapes of Y. Each has an experiment of its name.
pub const SHAPES: [Shape; 3] = [Shape::Dense, Shape::Delta, Shape::Nabla];
/// The experiment with no zeros to skip.
pub const CONTROL: &str = "control";
pub const CELLS: &str = "cells";
const OPERATIONS: &str = "scalar multiplications and additions";

pub fn products(shape: Shape) -> Experiment {
    let variants =
        Variant::ALL.iter().filter(|&&variant| variant != Variant::Auto).map(|&variant| {
            // Each ladder ends at about ten million scalar products, or where rows and tiles are
            // counted whole, at about a tenth of a second.
            let (first, last) = match (variant, shape) {
                (Variant::Tuned, _) => (64, 2048),
                (Variant::Dense, _) | (Variant::Strassen, Shape::Dense) => (2, 256),
                (Variant::Strassen, _) | (_, Shape::Dense | Shape::Delta) => (2, 512),
                _ => (2, 1024),
            };
            // A dense matrix of 4096 rows takes 128 MiB, and a packed one of 16384 rows 36 MiB.
            let is_packed =
                shape == Shape::Nabla && !matches!(variant, Variant::Dense | Variant::Recursive);
            measured(Shape::Delta, shape, variant)
                .counted(ladder::doublings(first, last))
                .timed(ladder::doublings(4, if is_packed { 16384 } else { 4096 }))
        });
    Experiment::new(shape.name(), format!("Δ × {}", symbol(shape)))
        .design(
            "Every free cell is a random whole number other than zero, so all products are exact; \
             no variant's work depends on the values. Sizes are powers of two, where no padding \
             is needed, and recursion goes down to single cells. tuned counts every lane of its \
             vectors, from the first size that fills one of its blocks.",
        )
        .operation_label(OPERATIONS)
        .variants(variants)
}

pub fn control() -> Experiment {
    let variants = [Variant::Recursive, Variant::Strassen].map(|variant| {
        measured(Shape::Dense, Shape::Dense, variant)
            .counted(ladder::doublings(2, 256))
            .timed(ladder::doublings(4, 1024))
    });
    Experiment::new(CONTROL, "The control: dense × dense")
        .design(
            "The same two programs on matrices with no zeros to skip. Here Strassen is known to be \
             asymptotically faster, so a method that could not see it here would prove nothing.",
        )
        .operation_label(OPERATIONS)
        .variants(variants)
}

pub fn cells() -> Experiment {
    let variants = [Shape::Delta, Shape::Nabla].map(|shape| {
        let matches_layout = move |&n: &usize, &free: &usize| {
            let stored = Matrix::from_fn(shape, n, |_, _| 0u8).cells().len();
            let fault = || format!("{free} cells are free, but {stored} are stored");
            if free == stored { Ok(free.to_string()) } else { Err(fault()) }
        };
        Workload::new(|n, _| n as usize, matches_layout)
            .variant(shape.name(), metered!(|&n, meter| count_free_cells(shape, n, meter)))
            .counted(ladder::doublings(2, 2048))
    });
    Experiment::new(CELLS, "Free cells")
        .design(
            "Each of the n² cells is held against the definition, and the free ones are counted.",
        )
        .operation_label("free cells")
        .variants(variants)
}

fn count_free_cells(shape: Shape, n: usize, meter: &mut impl Meter) -> usize {
    let cells = (0..n).flat_map(|i| (0..n).map(move |j| (i, j)));
    cells.filter(|&(i, j)| shape.is_free(n, i, j)).inspect(|_| meter.tick()).count()
}

/// Two operands, and their product ready to run in one variant's layout.
struct Input {
    x: Matrix<f64>,
    y: Matrix<f64>,
    multiplication: Multiplication<'static, f64>,
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} times {:?}", self.x, self.y)
    }
}

fn measured(x_shape: Shape, y_shape: Shape, variant: Variant) -> thetalab_results::Variant {
    let generate = move |n, seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let [x, y] = [x_shape, y_shape].map(|shape| random(shape, n as usize, &mut rng));
        let options = Options { ignore_shapes: x_shape == Shape::Dense, ..variant.into() };
        let prepared = Multiplication::new(&x, &y, options).expect("the operands suit the variant");
        Input { multiplication: prepared.into_owned(), x, y }
    };
    let check =
        |input: &Input, z: &Product<f64>| verify(&input.x, &input.y, &z.clone().into_matrix());
    Workload::new(generate, check)
        .saved_by(|Input { x, y, .. }, out| {
            [x, y].into_iter().try_for_each(|matrix| Format::Market.write(matrix, out))
        })
        .variant(variant.name(), metered!(|input, meter| input.multiplication.run(meter)))
}

/// Freivalds' check: Zv must equal X(Yv) for a random v. All sums are whole and below 2^53, so the
/// comparison is exact. The answer is a digest of Zv.
fn verify(x: &Matrix<f64>, y: &Matrix<f64>, z: &Matrix<f64>) -> Result<String, String> {
    let times = |matrix: &Matrix<f64>, vector: &[f64]| -> Vec<f64> {
        let row = |i| matrix.row(i).map(|(j, cell)| cell * vector[j]).sum();
        (0..matrix.size()).map(row).collect()
    };
    let mut rng = fastrand::Rng::with_seed(1);
    let probe: Vec<_> = (0..x.size()).map(|_| f64::from(rng.u16(1..))).collect();
    let (got, expected) = (times(z, &probe), times(x, &times(y, &probe)));
    if let Some(row) = got.iter().zip(&expected).position(|(got, expected)| got != expected) {
        return Err(format!("row {row} of the product is wrong"));
    }
    let digest = got.iter().fold(0i64, |digest, &sum| digest.wrapping_mul(31) ^ sum as i64);
    Ok(format!("{digest:016x}"))
}

/// Every free cell is a whole number from -9 to 9 other than 0, so that the shape shows and every
/// variant's product is exact.
pub fn random(shape: Shape, size: usize, rng: &mut fastrand::Rng) -> Matrix<f64> {
    Matrix::from_fn(shape, size, |_, _| {
        let value = rng.i8(-9..9);
        f64::from(value + i8::from(value >= 0))
    })
}

#[cfg(test)]
mod tests {
    use thetalab_fractal_matrix::{NoMeter, multiply};

    use super::*;

    #[test]
    fn the_check_finds_one_wrong_cell() {
        let mut rng = fastrand::Rng::with_seed(1);
        let [x, y] = [Shape::Delta; 2].map(|shape| random(shape, 16, &mut rng));
        let z = multiply(&x, &y, Variant::Dense, &mut NoMeter).unwrap();
        assert!(verify(&x, &y, &z).is_ok());
        let wrong =
            Matrix::from_fn(z.shape(), 16, |i, j| z.get(i, j) + f64::from((i, j) == (5, 9)));
        assert_eq!(verify(&x, &y, &wrong), Err("row 5 of the product is wrong".into()));
    }
}
