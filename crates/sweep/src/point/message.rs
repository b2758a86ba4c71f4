//! What the parent asks, and what the child answers.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use thetalab_results::{Depth, Findings, Mode, Reading, ShellCommand, Status};

/// Set in a child's environment. Its request is the first line of its standard input.
pub(crate) const CHILD_MARK: &str = "THETALAB_CHILD";
/// Starts the line of a child's standard output that holds its reply. Measured code may print too.
pub(crate) const REPLY_MARK: &str = "thetalab-reply ";

#[derive(Serialize, Deserialize)]
pub(crate) enum Request {
    /// Work that the child finds in its own catalogue.
    Code { study: String, depth: Depth, seed: u64, task: Task },
    /// A user's command or function, whose standard output is copied to a file.
    Capture { request: ProbeRequest, output: PathBuf },
    /// A user's command at one size, without its setup.
    Shell { command: ShellCommand, size: u64, seed: u64 },
    /// The same under valgrind, or a Python function.
    Probe(ProbeRequest),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ProbeRequest {
    pub command: ShellCommand,
    pub size: u64,
    pub seed: u64,
    /// Whether each function's cost is wanted.
    pub profile: bool,
    /// An empty folder. The parent owns it, since a child that is stopped cannot clear up.
    pub scratch: PathBuf,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Task {
    Measure { experiment: String, variant: String, sizes: [u64; 2], mode: Mode },
    SaveInput { experiment: String, variant: String, sizes: [u64; 2], path: PathBuf },
    Inquire { id: String },
}

/// An inquiry that finishes has findings. Everything else is told by the reading.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Reply {
    pub reading: Reading,
    pub findings: Option<Findings>,
}

impl Reply {
    pub fn failed(cause: impl ToString) -> Self {
        Reading::ended(Status::Failed, cause.to_string()).into()
    }
}

impl From<Reading> for Reply {
    fn from(reading: Reading) -> Self {
        Self { reading, findings: None }
    }
}
