//! `generate fractal-matrix`.

use clap::Args;
use thetalab_fractal_matrix::{MAX_SIZE, Matrix, Shape};

use super::experiments::{NAME, random};
use super::format::Format;
use crate::failure::Failure;
use crate::files;
use crate::problem::Sample;

#[derive(Args)]
pub struct Flags {
    /// Which cells are filled: delta, nabla or dense. The format follows the extension of --out,
    /// and is Matrix Market on standard output
    #[arg(long, value_name = "SHAPE", default_value = "delta")]
    shape: String,
}

pub fn generate(flags: Flags, sample: &Sample) -> Result<(), Failure> {
    let named = |shape: &Shape| shape.name().eq_ignore_ascii_case(&flags.shape);
    let shape = Shape::OPERANDS.into_iter().find(named).ok_or_else(|| {
        Failure::unknown(NAME, "shape", &flags.shape, Shape::OPERANDS.map(Shape::name))
    })?;
    let size = sample.size_within(1, MAX_SIZE)?;
    let is_stream = files::is_stream(&sample.out);
    let format = if is_stream { Format::Market } else { Format::for_output(&sample.out)? };
    let (needed, free) =
        (Matrix::<f64>::bytes(shape, size), thetalab_sweep::internal::default_memory_limit());
    if needed > free {
        return Err(Failure::limit(format!(
            "a {shape} matrix of size {size} needs {} of memory, more than is free; lower --size",
            crate::console::bytes(needed as f64)
        )));
    }
    let matrix = random(shape, size, &mut fastrand::Rng::with_seed(sample.seed));
    sample.write(|out| format.write(&matrix, out))
}
