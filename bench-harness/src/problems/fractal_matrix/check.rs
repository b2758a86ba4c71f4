//! `check fractal-matrix`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use fastrand::Rng;
use thetalab_fractal_matrix::{Matrix, NoMeter, Shape, Variant, multiply};
use thetalab_results::internal::Pace;

use super::experiments::random;
use super::format::{self, Format, Limits, failure};
use crate::check::{Reference, Timing};
use crate::failure::Failure;

/// Sizes are powers of two, which recursive solvers count on.
const MOST_DOUBLINGS: u32 = 3;

#[derive(Args)]
pub struct Check {}

/// X is Δ, and Y is dense.
type Input = [Matrix<f64>; 2];

fn operands(size: usize, cell: impl Fn(usize, usize, usize) -> f64) -> Input {
    let operand = |side, shape| Matrix::from_fn(shape, size, |i, j| cell(side, i, j));
    [operand(0, Shape::Delta), operand(1, Shape::Dense)]
}

impl Reference for Check {
    type Input = Input;
    const FILES: &[(&str, &str)] = &[("{file}", "x.mtx"), ("{y}", "y.mtx")];
    const ANSWER: &str = "every cell of the product, row after row";

    /// All ones, all zeros, and cells that show a transposed factor.
    fn edge_cases(&self) -> Vec<Input> {
        let cells: [fn(usize, usize, usize) -> f64; 3] =
            [|_, _, _| 1.0, |_, _, _| 0.0, |_, i, j| (4 * i + j + 1) as f64];
        [1, 2, 4].into_iter().flat_map(|size| cells.map(|cell| operands(size, cell))).collect()
    }

    fn random(&self, rng: &mut Rng) -> Input {
        let size = 1 << rng.u32(1..=MOST_DOUBLINGS);
        [Shape::Delta, Shape::Dense].map(|shape| random(shape, size, rng))
    }

    /// A quadrant, then a row of zeros, then a single 0 or 1.
    fn simpler(&self, input: &Input) -> Vec<Input> {
        let (size, old) = (input[0].size(), |side: usize, i, j| input[side].get(i, j));
        let mut simpler = Vec::from_iter((size > 1).then(|| operands(size / 2, old)));
        let set = |value, is_set: &dyn Fn(usize, usize, usize) -> bool| {
            operands(size, |side, i, j| if is_set(side, i, j) { value } else { old(side, i, j) })
        };
        for (own, row) in (0..2).flat_map(|side| (0..size).map(move |row| (side, row))) {
            simpler.push(set(0.0, &|side, i, _| (side, i) == (own, row)));
        }
        for (own, matrix) in input.iter().enumerate() {
            for (row, column, _) in matrix.entries() {
                simpler.extend(
                    [0.0, 1.0].map(|it| set(it, &|s, i, j| (s, i, j) == (own, row, column))),
                );
            }
        }
        simpler.retain(|changed| changed != input);
        simpler
    }

    fn write(&self, input: &Input, file: usize, out: &mut dyn Write) -> io::Result<()> {
        Format::Market.write(&input[file], out)
    }

    fn read(&self, files: &[PathBuf]) -> Result<Input, Failure> {
        let limits = Limits { bytes: u64::MAX, size_of_x: None };
        let read = [format::read(&files[0], limits)?, format::read(&files[1], limits)?];
        Ok(operands(read[0].size(), |side, i, j| read[side].get(i, j)))
    }

    fn answer(&self, [x, y]: &Input) -> Result<String, Failure> {
        let z =
            multiply(x, y, Variant::Auto, &mut NoMeter).map_err(|it| failure("the product", it))?;
        // Adding zero turns -0 into 0.
        let row =
            |i| Vec::from_iter((0..z.size()).map(|j| (z.get(i, j) + 0.0).to_string())).join(" ");
        Ok(Vec::from_iter((0..z.size()).map(row)).join(" "))
    }

    fn timing(&self) -> Timing {
        Timing {
            size_label: "rows n",
            setup: "{generate} --out {file} && {generate} --shape dense --out {y}",
            pace: Pace::Climb,
            solve: "{file} {y}".into(),
            variants: &[("dense", 1024), ("auto", 2048)],
        }
    }
}
