//! The flags that a folder's figures were drawn with. They are the only part of `run.json` that a
//! report changes.

use std::collections::BTreeMap;
use std::path::Path;

use super::files::{read_header, write_header};
use crate::error::Error;

/// The values of each flag that the folder remembers, by the flag's name.
pub fn figure_flags(folder: &Path) -> Result<BTreeMap<String, Vec<String>>, Error> {
    Ok(read_header(folder)?.map(|header| header.manifest.figure_flags).unwrap_or_default())
}

/// Replaces them, and says whether the folder now holds these. Earlier formats have no place for any.
pub fn set_figure_flags(
    folder: &Path,
    flags: BTreeMap<String, Vec<String>>,
) -> Result<bool, Error> {
    let Some(mut header) = read_header(folder)?.filter(|header| !header.is_earlier) else {
        return Ok(flags.is_empty());
    };
    if header.manifest.figure_flags != flags {
        header.manifest.figure_flags = flags;
        write_header(folder, &header.manifest, header.records.unwrap_or(0))?;
    }
    Ok(true)
}
