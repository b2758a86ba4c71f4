//! Matrix files. Readers hand cells to a `Builder` as they come, so a fractal stays packed.

mod csv;
mod market;
mod npy;
mod source;
#[cfg(test)]
mod tests;
mod text;

use std::io::{self, Read, Write};
use std::path::Path;

use flate2::read::MultiGzDecoder;
use thetalab_fractal_matrix::Matrix;

use self::source::Source;
pub use self::source::{Limits, all_finite, failure};
pub use self::text::aligned;
use crate::failure::Failure;
use crate::files;

/// A file's format is judged from this many bytes.
const SNIFFED_BYTES: u64 = 4096;
const GZIP_MAGIC: [u8; 2] = [0x1F, 0x8B];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Market,
    Npy,
    Csv,
}

impl Format {
    fn by_extension(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "mtx" | "mm" => Some(Self::Market),
            "npy" => Some(Self::Npy),
            "csv" => Some(Self::Csv),
            _ => None,
        }
    }

    /// The two formats that announce themselves are believed over any extension.
    fn by_content(start: &[u8]) -> Option<Self> {
        if start.starts_with(npy::MAGIC) {
            return Some(Self::Npy);
        }
        thetalab_sheet::decode(start).ok()?.lines().any(market::is_banner).then_some(Self::Market)
    }

    pub fn for_output(path: &Path) -> Result<Self, Failure> {
        Self::by_extension(path).ok_or_else(|| {
            Failure::input(format!(
                "--out '{}' names no format; give a file that ends in .mtx, .npy or .csv",
                path.display()
            ))
        })
    }

    pub fn write(self, matrix: &Matrix<f64>, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Market => market::write(matrix, out),
            Self::Npy => npy::write(matrix, out),
            Self::Csv => csv::write(matrix, out),
        }
    }
}

/// Reads a square matrix of finite numbers. Every error names the file.
pub fn read(path: &Path, limits: Limits) -> Result<Matrix<f64>, Failure> {
    let (reader, length) = files::open(path)?;
    let is_gz = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
    let name = if is_gz { path.with_extension("") } else { path.to_owned() };
    unpack(reader, length, Format::by_extension(&name), limits)
        .map_err(|failure| failure.in_file(path))
}

fn unpack(
    mut reader: impl Read,
    length: Option<u64>,
    expected: Option<Format>,
    limits: Limits,
) -> Result<Matrix<f64>, Failure> {
    let mut start = Vec::new();
    reader.by_ref().take(GZIP_MAGIC.len() as u64).read_to_end(&mut start)?;
    let reader = start.chain(reader);
    if start == GZIP_MAGIC {
        return parse(MultiGzDecoder::new(reader), None, expected, limits);
    }
    parse(reader, length, expected, limits)
}

fn parse(
    mut reader: impl Read,
    length: Option<u64>,
    expected: Option<Format>,
    limits: Limits,
) -> Result<Matrix<f64>, Failure> {
    let mut start = Vec::new();
    reader.by_ref().take(SNIFFED_BYTES).read_to_end(&mut start)?;
    let mut source = Source { reader: &mut start.chain(reader), length, start: &start, limits };
    match Format::by_content(&start).or(expected).unwrap_or(Format::Csv) {
        Format::Market => market::read(source),
        Format::Npy => npy::read(source),
        Format::Csv => csv::read(&source.read_all()?, source.limits),
    }
}
