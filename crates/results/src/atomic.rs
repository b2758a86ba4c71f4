//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// The drafts that are being written now.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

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
    let draft_path = draft.path().to_owned();
    if let Ok(mut drafts) = DRAFTS.lock() {
        drafts.push(draft_path.clone());
    }
    let written = fill(draft.as_file())
        .and_then(|()| draft.persist(path).map(drop).map_err(|error| error.error));
    if let Ok(mut drafts) = DRAFTS.lock() {
        drafts.retain(|other| *other != draft_path);
    }
    written
}

/// Removes the drafts of unfinished writes. For a program that is about to exit without unwinding.
pub fn discard_drafts() {
    // The caller may be an allocation that failed while this thread held the lock.
    for draft in DRAFTS.try_lock().iter().flat_map(|drafts| drafts.iter()) {
        let _ = fs::remove_file(draft);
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
