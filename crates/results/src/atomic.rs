//! Files that appear whole or not at all, and scratch folders that an interruption does not leave.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::TempDir;

use crate::error::Error;

/// The drafts and scratch folders that exist now.
static TEMPORARY: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A path's place on that list, which it leaves when this is dropped.
struct Listed(PathBuf);

impl Listed {
    fn new(path: &Path) -> Self {
        if let Ok(mut paths) = TEMPORARY.lock() {
            paths.push(path.to_owned());
        }
        Self(path.to_owned())
    }
}

impl Drop for Listed {
    fn drop(&mut self) {
        if let Ok(mut paths) = TEMPORARY.lock() {
            paths.retain(|other| *other != self.0);
        }
    }
}

/// A temporary folder. It is removed when it is dropped, or by [`discard_temporary_files`].
pub struct Scratch {
    folder: TempDir,
    _listed: Listed,
}

impl Scratch {
    /// How the names of all of them begin.
    pub const PREFIX: &str = "thetalab-scratch-";

    /// Creates an empty one.
    pub fn new() -> Result<Self, Error> {
        let folder = TempDir::with_prefix(Self::PREFIX);
        let folder = folder.map_err(Error::io("write in", &std::env::temp_dir()))?;
        Ok(Self { _listed: Listed::new(folder.path()), folder })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Writes a draft beside `path` and renames it into place. A device or pipe is written directly.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let fill = |file: &File| {
        let mut buffered = BufWriter::with_capacity(1 << 16, file);
        write(&mut buffered)?;
        buffered.flush()
    };
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        return fill(&File::create(path)?);
    }
    // Through a link, the file that it points to is the one replaced.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder =
        path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let draft = tempfile::Builder::new()
        .prefix(".draft-")
        .make_in(folder, |draft| File::create_new(draft))?;
    if let Some(found) = existing {
        draft.as_file().set_permissions(found.permissions())?;
    }
    let _listed = Listed::new(draft.path());
    fill(draft.as_file())?;
    draft.persist(path).map(drop).map_err(|error| error.error)
}

/// Removes all drafts and scratch folders. For a program that is about to exit without unwinding.
pub fn discard_temporary_files() {
    // The caller may be an allocation that failed while this thread held the lock.
    for path in TEMPORARY.try_lock().iter().flat_map(|paths| paths.iter()) {
        let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept.txt");
        write_atomically(&path, |out| out.write_all(b"old")).unwrap();
        let full_disk = |out: &mut dyn Write| {
            out.write_all(&[0; 1 << 17]).and(Err(io::ErrorKind::StorageFull.into()))
        };
        assert!(write_atomically(&path, full_disk).is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
