//! Users' files: `-` for a standard stream, size limits, and errors that name the file.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::console;
use crate::failure::Failure;
pub use crate::stream::{is_stream, name};

/// Opens a file, or standard input for `-`, and tells its length if it has one.
pub fn open(path: &Path) -> Result<(Box<dyn Read>, Option<u64>), Failure> {
    if is_stream(path) {
        return Ok((Box::new(io::stdin().lock()), None));
    }
    let file = File::open(path).map_err(|error| Failure::from(error).in_file(path))?;
    let length = file.metadata().ok().filter(|found| found.is_file()).map(|found| found.len());
    Ok((Box::new(file), length))
}

/// Reads a whole file of at most `limit` bytes. A larger one is refused unread, with exit 3.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, Failure> {
    let too_large = || {
        Failure::limit(format!(
            "is larger than {}, the limit for this kind of file",
            console::bytes(limit as f64)
        ))
        .in_file(path)
    };
    let (reader, length) = open(path)?;
    if length.is_some_and(|length| length > limit) {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(length.unwrap_or(0) as usize);
    thetalab_meter::internal::prepare_to_fill(bytes.spare_capacity_mut());
    reader
        .take(limit.saturating_add(1))
        .read_to_end(&mut bytes)
        .map_err(|error| Failure::from(error).in_file(path))?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// Reads a text file in any usual encoding and parses it. Every error names the file.
pub fn parse<T, E: Into<Failure>>(
    path: &Path,
    limit: u64,
    parser: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T, Failure> {
    let bytes = read(path, limit)?;
    let text = thetalab_sheet::decode(&bytes).map_err(Failure::from);
    text.and_then(|text| parser(&text).map_err(Into::into)).map_err(|failure| failure.in_file(path))
}

/// Fails now if `path` could not be written later, so that a bad path costs no work.
pub fn check_writable(path: &Path) -> Result<(), Failure> {
    let folder =
        path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let tried = match path.metadata() {
        _ if is_stream(path) => Ok(()),
        Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(found) if !found.is_file() => Ok(()),
        _ => tempfile::tempfile_in(folder).map(drop),
    };
    tried.map_err(|error| unwritable(path, error))
}

/// Writes a file that appears whole or not at all, or standard output for `-`.
pub fn write(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    write_boxed(path, Box::new(fill))
}

type Fill<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

/// This is not generic, so that it is compiled once and not for every caller.
fn write_boxed(path: &Path, fill: Fill) -> Result<(), Failure> {
    if is_stream(path) {
        console::stream(fill)
    } else {
        thetalab_results::internal::write_atomically(path, fill)
            .map_err(|error| unwritable(path, error))
    }
}

fn unwritable(path: &Path, error: io::Error) -> Failure {
    // The system's own words would name a draft that the user never asked for.
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "its folder does not exist".into(),
        kind => kind.to_string(),
    };
    Failure::from(io::Error::new(error.kind(), format!("cannot write {}: {cause}", path.display())))
}
