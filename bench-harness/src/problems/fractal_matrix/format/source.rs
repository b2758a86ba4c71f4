//! What the readers share: the open file, the limits on its matrix, and their errors.

use std::fmt::Display;
use std::io::Read;

use thetalab_fractal_matrix::{Builder, Error, Shape};

use crate::failure::Failure;

/// A file that is about to be read.
pub struct Source<'a> {
    pub reader: &'a mut dyn Read,
    pub length: Option<u64>,
    /// A copy of the first bytes that `reader` will give.
    pub start: &'a [u8],
    pub limits: Limits,
}

impl Source<'_> {
    pub fn read_all(&mut self) -> Result<Vec<u8>, Failure> {
        let length = self.length.unwrap_or(0);
        self.limits.ensure("the file's text", length.into())?;
        let mut bytes = Vec::with_capacity(length as usize);
        thetalab_meter::internal::prefer_huge_pages(bytes.spare_capacity_mut());
        // A stream or a compressed file does not tell its length. Its buffer doubles as it grows.
        let most = self.length.map_or(self.limits.bytes / 2, |_| self.limits.bytes);
        self.reader.take(most.saturating_add(1)).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > most {
            return Err(Failure::limit("the text is too long to hold; raise --memory-limit"));
        }
        self.limits.bytes = self.limits.bytes.saturating_sub(bytes.capacity() as u64);
        Ok(bytes)
    }

    /// Refuses a header that announces more values than memory holds. A file that is long enough to
    /// have them all gets its chance, since most of them may be a fractal's zeros.
    pub fn check_announced_size(&self, values: u128) -> Result<(), Failure> {
        if self.length.is_none_or(|length| u128::from(length) >= values) {
            return Ok(());
        }
        let bytes = values.saturating_mul(size_of::<f64>() as u128);
        self.limits.ensure(format_args!("a matrix of {values} values"), bytes)
    }
}

/// What a matrix must fit.
#[derive(Clone, Copy)]
pub struct Limits {
    pub bytes: u64,
    /// The size that Y must have, once X has been read.
    pub size_of_x: Option<usize>,
}

impl Limits {
    fn ensure(self, what: impl Display, needed: u128) -> Result<(), Failure> {
        if needed <= self.bytes.into() {
            return Ok(());
        }
        Err(Failure::memory(what, needed, self.bytes))
    }

    /// The size of a matrix with these dimensions, or what is wrong with them.
    pub fn size(self, rows: u64, columns: u64) -> Result<usize, String> {
        let size = usize::try_from(rows).unwrap_or(usize::MAX);
        match self.size_of_x {
            _ if rows != columns => {
                Err(format!("the matrix is {rows} x {columns}; pad it with zeros to a square"))
            }
            _ if rows == 0 => Err("the matrix is empty; it needs at least one row".into()),
            Some(x) if x != size => {
                Err(format!("Y is {rows} x {rows} but X is {x} x {x}; give both the same size"))
            }
            _ => Ok(size),
        }
    }

    pub fn builder(self, size: usize) -> Result<Builder<f64>, Failure> {
        Builder::new(size, self.bytes)
            .map_err(|error| failure(&format!("a {size} x {size} matrix"), error))
    }
}

/// A builder's refusal of a cell that was within range.
pub fn out_of_memory(error: Error) -> Failure {
    failure("this matrix", error)
}

/// Without an early exit, so that it runs on vectors.
pub fn all_finite(values: &[f64]) -> bool {
    values.iter().fold(true, |all, value| all & value.is_finite())
}

/// A whole number as a float, unless that would change it.
pub fn exact_float(whole: i128) -> Option<f64> {
    Some(whole as f64).filter(|&float| float as i128 == whole)
}

pub const NOT_EXACT: &str = "has more digits than a 64-bit float holds; store the matrix as floats";

/// The library's refusal of `what`, with its exit code and a way out.
pub fn failure(what: &str, error: Error) -> Failure {
    match error {
        Error::MemoryLimit { needed, limit, would_fit } => {
            Failure::memory_unless(what, needed, limit, would_fit)
        }
        Error::TooLarge { .. } => Failure::limit(error),
        Error::NotDelta { variant, row, column } => Failure::input(format!(
            "{variant} needs {what} to be a {} matrix, but the cell ({row}, {column}) is not zero \
             (row {}, column {} if counted from 1); use --variant auto or dense",
            Shape::Delta,
            row + 1,
            column + 1
        )),
        _ => Failure::input(error),
    }
}
