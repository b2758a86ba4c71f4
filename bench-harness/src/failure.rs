//! Why a command ends without an answer, and its exit code.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::Path;

use thetalab_report::internal::human;
use thetalab_results::Unit;

use crate::stream;

/// A message for the user and the exit code that goes with it.
#[derive(Debug, PartialEq, Eq)]
pub struct Failure {
    pub code: u8,
    pub message: String,
}

impl Failure {
    /// Exit 1: the user's own claim did not hold, or variants disagreed.
    pub fn verdict(message: impl Display) -> Self {
        Self { code: 1, message: message.to_string() }
    }

    /// Exit 2: bad input or usage.
    pub fn input(message: impl Display) -> Self {
        Self { code: 2, message: message.to_string() }
    }

    /// Exit 3: past a limit of time, memory, size or disk.
    pub fn limit(message: impl Display) -> Self {
        Self { code: 3, message: message.to_string() }
    }

    /// Exit 3: work that is refused because it needs more memory than `allowed`.
    pub fn memory(what: impl Display, needed: impl Into<u128>, allowed: u64) -> Self {
        Self::memory_unless(what, needed, allowed, None::<&str>)
    }

    /// The same, where another variant may fit.
    pub fn memory_unless(
        what: impl Display,
        needed: impl Into<u128>,
        allowed: u64,
        would_fit: Option<impl Display>,
    ) -> Self {
        let [needed, allowed] =
            [needed.into() as f64, allowed as f64].map(|it| human(it, Unit::Bytes));
        let instead = would_fit
            .map(|variant| format!("use --variant {variant}, which fits, or "))
            .unwrap_or_default();
        Self::limit(format!(
            "{what} needs {needed} of memory, but only {allowed} is allowed; {instead}raise --memory-limit, or ask for less"
        ))
    }

    /// A name that is not among the `known` ones, with the nearest of them.
    pub fn unknown<'a>(
        owner: &str,
        kind: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let advice = thetalab_sheet::internal::advise(name, known);
        Self::input(format!("{owner} has no {kind} '{name}'; {advice}"))
    }

    /// Puts the file's name before the message.
    pub fn in_file(self, path: &Path) -> Self {
        let joint = if self.message.starts_with("line ") { ", " } else { ": " };
        Self { message: format!("{}{joint}{}", stream::name(path), self.message), ..self }
    }

    fn of_io(error: &io::Error, message: impl Display) -> Self {
        match error.kind() {
            ErrorKind::StorageFull
            | ErrorKind::QuotaExceeded
            | ErrorKind::FileTooLarge
            | ErrorKind::OutOfMemory => Self::limit(message),
            _ => Self::input(message),
        }
    }

    /// An error that may have a full disk behind it.
    fn of_chain(error: &(dyn std::error::Error + 'static)) -> Self {
        let mut causes = std::iter::successors(Some(error), |error| error.source());
        causes
            .find_map(|cause| cause.downcast_ref())
            .map_or_else(|| Self::input(error), |cause| Self::of_io(cause, error))
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::BrokenPipe => {
                Self::input("the output was closed before all of it was written")
            }
            _ => Self::of_io(&error, &error),
        }
    }
}

impl From<thetalab_sheet::Error> for Failure {
    fn from(error: thetalab_sheet::Error) -> Self {
        Self::input(error)
    }
}

impl From<thetalab_import::Error> for Failure {
    fn from(error: thetalab_import::Error) -> Self {
        match error {
            thetalab_import::Error::InFile { path, error } => Self::from(*error).in_file(&path),
            thetalab_import::Error::TooLarge { .. } => Self::limit(error),
            _ => Self::input(error),
        }
    }
}

impl From<thetalab_results::Rejection> for Failure {
    fn from(rejection: thetalab_results::Rejection) -> Self {
        Self { code: rejection.exit_code(), message: rejection.to_string() }
    }
}

impl From<thetalab_results::Error> for Failure {
    fn from(error: thetalab_results::Error) -> Self {
        Self::of_chain(&error)
    }
}

impl From<thetalab_report::Error> for Failure {
    fn from(error: thetalab_report::Error) -> Self {
        Self::of_chain(&error)
    }
}
