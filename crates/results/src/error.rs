//! What can stop a run or the reading of one. A variant's own trouble is no error: it is a row.

use std::io;
use std::path::{Path, PathBuf};

/// Why a sweep could not be run or read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields are")]
pub enum Error {
    /// A study is not well formed.
    #[error("study '{study}': {problem}")]
    Study { study: String, problem: String },

    /// A file or folder could not be used.
    #[error("cannot {action} {}: {source}", path.display())]
    Io { action: &'static str, path: PathBuf, source: io::Error },

    /// A stored file is not as it was written.
    #[error("{}, line {line}: {cause}", path.display())]
    Damaged { path: PathBuf, line: u64, cause: String },

    /// A folder holds something that the request must not touch or mix with.
    #[error("{} {problem}", path.display())]
    Folder { path: PathBuf, problem: String },

    /// The program did not install the counting allocator.
    #[error(
        "space cannot be measured; add `#[global_allocator] static ALLOCATOR: CountingAllocator = CountingAllocator;` to the program"
    )]
    NoAllocator,

    /// A probe cannot measure here, for want of a tool.
    #[error("{advice}")]
    Probe { advice: &'static str },

    /// The program does not answer as a child process.
    #[error("the program must call `thetalab_sweep::serve` at the top of `main`")]
    NotServing,
}

impl Error {
    /// For `map_err`: names the path and what was being done to it.
    pub fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { action, path: path.to_owned(), source }
    }

    pub(crate) fn damaged(path: &Path, line: u64, cause: impl ToString) -> Self {
        Self::Damaged { path: path.to_owned(), line, cause: cause.to_string() }
    }

    pub(crate) fn folder(path: &Path, problem: impl Into<String>) -> Self {
        Self::Folder { path: path.to_owned(), problem: problem.into() }
    }
}
