//! A file without a name, which is gone when its users are, however they end.
#![allow(unsafe_code, reason = "the standard library has no `memfd_create`")]

use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::fd::{AsRawFd, FromRawFd};

pub(super) struct MemoryFile(pub File);

impl MemoryFile {
    pub(super) fn new() -> io::Result<Self> {
        // SAFETY: the name ends with a zero byte.
        let descriptor = unsafe { libc::memfd_create(c"thetalab".as_ptr(), libc::MFD_CLOEXEC) };
        if descriptor < 0 {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the descriptor is new, so nothing else owns it.
        Ok(Self(unsafe { File::from_raw_fd(descriptor) }))
    }

    /// Where a process that has inherited the file can open it.
    pub(super) fn path(&self) -> String {
        format!("/proc/self/fd/{}", self.0.as_raw_fd())
    }

    /// What has been written since the last call. The file is left empty.
    pub(super) fn take(&mut self) -> io::Result<String> {
        let mut bytes = Vec::new();
        self.0.rewind()?;
        self.0.read_to_end(&mut bytes)?;
        self.0.set_len(0)?;
        self.0.rewind()?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}
