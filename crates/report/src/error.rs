//! What can keep a report from being written.

use std::io;
use std::path::{Path, PathBuf};

use crate::figures::FigureSize;

/// Why a report or a picture was not written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or folder could not be written.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        #[source]
        cause: io::Error,
    },
    /// A picture's name says none of SVG, PNG and PDF.
    #[error("cannot tell the format of {}; end the name with .svg, .png or .pdf", .0.display())]
    PictureFormat(PathBuf),
    /// The figures would be too small to read or too large to hold.
    #[error("cannot draw figures of {0}; {limits}", limits = FigureSize::limits())]
    FigureSize(FigureSize),
    /// The flags that a folder remembers could not be read or written.
    #[error(transparent)]
    Record(#[from] thetalab_results::Error),
    /// One of those flags makes no sense, as after an edit by hand.
    #[error("cannot read the figure flag {flag:?} in the run.json of {}; draw it again with --forget all", folder.display())]
    RememberedFlag {
        /// The result folder.
        folder: PathBuf,
        /// The flag's name.
        flag: String,
    },
}

impl Error {
    pub(crate) fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Write { path: path.to_owned(), cause }
    }
}
