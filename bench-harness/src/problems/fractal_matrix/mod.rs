//! Products of fractal matrices: the commands.

mod check;
mod experiments;
mod exponents;
mod format;
mod generate;
mod lesson;
mod picture;
mod study;

use std::path::{Path, PathBuf};

use clap::Args;
use rayon::prelude::*;
use thetalab_fractal_matrix::internal::Multiplication;
use thetalab_fractal_matrix::{Error, Matrix, NoMeter, Options, Variant};

use self::format::{Format, Limits, failure};
use crate::failure::Failure;
use crate::files;
use crate::job::{Job, Solution};
use crate::problem::Problem;

/// A product of up to this many rows is printed, if it goes to no file.
const LARGEST_PRINTED: usize = 16;

pub fn problem() -> Problem {
    Problem::new::<Variant>(
        experiments::NAME,
        "Multiply by a matrix whose zeros form a fractal",
        study::study,
    )
    .solve(&["x.mtx y.mtx --out z.mtx", "x.csv y.npy --out z.npy --variant strassen --json"], solve)
    .generate(
        &["--size 1024 --out x.mtx", "--size 1024 --shape dense --seed 2 --out y.npy"],
        generate::generate,
    )
    .check::<check::Check>(&["'python3 multiply.py {file} {y}'"])
}

#[derive(Args)]
struct Operands {
    /// The left factor, as Matrix Market, NumPy .npy or CSV; zero wherever row & column != 0
    x: PathBuf,

    /// The right factor, of the same size; its shape is detected
    y: PathBuf,

    /// Where to write the product, as .mtx, .npy or .csv
    #[arg(long, value_name = "Z")]
    out: Option<PathBuf>,
}

fn solve(flags: Operands, job: &Job) -> Result<Solution, Failure> {
    let variant = job.variant()?;
    let out = flags.out.as_deref().map(writable).transpose()?;
    if files::is_stream(&flags.x) && files::is_stream(&flags.y) {
        return Err(Failure::input("X and Y cannot both be standard input; put one in a file"));
    }
    let x = format::read(&flags.x, Limits { bytes: job.memory_left(), size_of_x: None })?;
    let y = format::read(&flags.y, Limits { bytes: job.memory_left(), size_of_x: Some(x.size()) })?;

    let (memory_limit, instruction_set) = (job.memory_left(), job.simd());
    let options = Options { variant, memory_limit, instruction_set, ..Options::default() };
    let multiplication = Multiplication::new(&x, &y, options).map_err(|error| match error {
        Error::NotDelta { .. } => failure("X", error).in_file(&flags.x),
        _ => failure("the product", error),
    })?;
    let z = job.clock(|| multiplication.run(&mut NoMeter)).into_matrix();
    let variant = multiplication.variant();
    drop(multiplication);
    ensure_finite(&z)?;

    let picture = job.picture(|| Ok(picture::product(&x, &y, &z)))?;
    let (n, x_shape, y_shape) = (x.size(), x.shape(), y.shape());
    let whereabouts = match out {
        Some((path, format)) => {
            files::write(path, |out| format.write(&z, out))?;
            format!("The product is in {}.", path.display())
        }
        None if n <= LARGEST_PRINTED => format!("The product is\n\n{}", format::aligned(&z)),
        None => "To keep the product, add --out z.npy, z.mtx or z.csv.".into(),
    };
    Ok(Solution::new(
        variant,
        format!("X is {x_shape} and Y is {y_shape}, {n} x {n}. {whereabouts}"),
    )
    .field("n", n)
    .field("x_shape", x_shape.name())
    .field("y_shape", y_shape.name())
    .picture(picture))
}

fn writable(path: &Path) -> Result<(&Path, Format), Failure> {
    let format = Format::for_output(path)?;
    files::check_writable(path)?;
    Ok((path, format))
}

/// Finite operands can still overflow, and a file with `inf` in it could not be read back.
fn ensure_finite(z: &Matrix<f64>) -> Result<(), Failure> {
    let overflowed = z.cells().par_chunks(1 << 16).any(|cells| !format::all_finite(cells));
    match overflowed.then(|| z.entries().find(|(_, _, value)| !value.is_finite())).flatten() {
        Some((row, column, _)) => Err(Failure::limit(format!(
            "row {}, column {} of the product is too large for a 64-bit float; scale X or Y down",
            row + 1,
            column + 1
        ))),
        None => Ok(()),
    }
}
