//! A file that grows a line at a time, so that a kill can tear only its last line.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::error::Error;

/// The file, locked against other runs.
pub(super) struct Journal {
    file: Option<File>,
    path: PathBuf,
}

impl Journal {
    /// Opens or creates the file, drops a torn line, and returns the whole ones.
    pub(super) fn open(path: PathBuf) -> Result<(Self, Vec<u8>), Error> {
        // Windows can neither lock nor shorten a file that is open only for appending, and lets no
        // other handle read a locked one.
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let (mut file, mut bytes) = (file.map_err(Error::io("write", &path))?, Vec::new());
        // Some network file systems have no locks, which is no reason to refuse the run.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            let problem = "is in use by another run; wait for it, or choose another folder";
            return Err(Error::folder(&path, problem));
        }
        file.read_to_end(&mut bytes).map_err(Error::io("read", &path))?;
        let lines = whole_lines(bytes);
        let shortened = file.set_len(lines.len() as u64);
        shortened.and_then(|()| file.seek(SeekFrom::End(0))).map_err(Error::io("write", &path))?;
        Ok((Self { file: Some(file), path }, lines))
    }

    /// Adds a line, or reports why it could not be encoded.
    pub(super) fn append(&mut self, line: io::Result<Vec<u8>>) -> Result<(), Error> {
        let file = self.file.as_mut().ok_or_else(|| io::Error::other("it is closed"));
        line.and_then(|line| file?.write_all(&line)).map_err(Error::io("write", &self.path))
    }

    /// Lets go of the file, so that it can be replaced. Nothing more can be added.
    pub(super) fn close(&mut self) {
        self.file = None;
    }
}

/// The whole lines of a file that is left as it is, or nothing if there is no such file.
pub(super) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        read => read.map(whole_lines).map_err(Error::io("read", path)),
    }
}

fn whole_lines(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1));
    bytes
}
