//! One point in one child process: what the parent asks, and what the child answers.

mod child;
pub(crate) mod gauge;
mod output;
mod parent;
mod session;
mod shell;
mod system;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub(crate) use child::is_child;
pub use child::serve;
pub(crate) use parent::{Caps, ask};
pub use shell::ShellCommand;
pub(crate) use shell::ShellRun;

pub(crate) use crate::Reading;
use crate::{Depth, Findings, Mode};

/// Set in a child's environment. Its request is the first line of its standard input.
const CHILD_MARK: &str = "THETALAB_CHILD";
/// Starts the line of a child's standard output that holds its reply. Measured code may print too.
const REPLY_MARK: &str = "thetalab-reply ";

#[derive(Serialize, Deserialize)]
pub(crate) enum Request {
    /// Work that the child finds in its own catalogue.
    Code { study: String, depth: Depth, seed: u64, task: Task },
    /// A user's command.
    Shell(ShellRun),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Task {
    Measure { experiment: String, variant: String, size: u64, mode: Mode },
    SaveInput { experiment: String, variant: String, size: u64, path: PathBuf },
    Inquire { id: String },
}

/// An inquiry that finishes has findings. Everything else is told by the reading.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Reply {
    pub reading: Reading,
    pub findings: Option<Findings>,
}

impl From<Reading> for Reply {
    fn from(reading: Reading) -> Self {
        Self { reading, findings: None }
    }
}
