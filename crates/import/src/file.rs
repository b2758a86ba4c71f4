//! Reads a text file of a bounded size.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::Error;

/// The largest file that is read. pytest-benchmark saves every round, so its files are large.
pub const MAX_FILE_BYTES: usize = 256 << 20;

/// Gives `parser` the file's text. Every error names the file.
pub(crate) fn parse<T>(
    path: &Path,
    parser: impl FnOnce(&str) -> Result<T, Error>,
) -> Result<T, Error> {
    let parsed = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Error::check_limit(bytes.len(), MAX_FILE_BYTES, "bytes", "export fewer benchmarks")?;
        parser(&thetalab_sheet::decode(&bytes)?)
    };
    parsed().map_err(|error| error.in_file(path))
}
