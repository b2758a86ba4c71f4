//! Tells a table from a tool's export, and hands it to its reader.

use std::borrow::Cow;
use std::path::Path;

use crate::{Data, Error, Options, file, formats, table};

/// Reads a table or an export in any usual encoding, or criterion's folder.
///
/// # Errors
/// An [`Error::InFile`], if it cannot be read or holds no series.
pub fn read(path: impl AsRef<Path>, options: &Options) -> Result<Data, Error> {
    let path = path.as_ref();
    if !path.is_dir() {
        return file::parse(path, |text| parse(text, options));
    }
    let data = formats::read_folder(path, options).and_then(|export| export.into_data(options));
    data.and_then(Data::with_two_sizes).map_err(|error| error.in_file(path))
}

/// Reads the text of a table or an export.
///
/// # Errors
/// If it is damaged or holds no series.
pub fn parse(text: &str, options: &Options) -> Result<Data, Error> {
    let text = without_colours(text);
    let data = match formats::recognise(&text, options)? {
        Some(export) => export.into_data(options),
        None => table::read(&text, options),
    };
    data?.with_two_sizes()
}

/// A terminal's output without the likes of `ESC[0;32m`.
fn without_colours(text: &str) -> Cow<'_, str> {
    let Some((first, rest)) = text.split_once("\x1B[") else { return text.into() };
    let after_code = |part| {
        let code_end = str::trim_start_matches(part, |c: char| c.is_ascii_digit() || c == ';');
        code_end.strip_prefix(['m', 'K']).unwrap_or(part)
    };
    [first].into_iter().chain(rest.split("\x1B[").map(after_code)).collect()
}
