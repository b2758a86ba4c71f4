//! What the parent asks, and what the child answers. Each is one line of JSON.

use std::io::{BufRead, Read};
use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use thetalab_inputs::Shape;
use thetalab_results::internal::FunctionCost;
use thetalab_results::{Depth, Findings, Reading, Status};

use crate::subject::input_file::InputFile;

/// Set in a child's environment. Its orders come on its standard input.
pub(crate) const CHILD_MARK: &str = "THETALAB_CHILD";
/// Starts each line of standard output that holds a reply. Measured code may print too.
pub(crate) const REPLY_MARK: &str = "thetalab-reply ";

/// This file is in the scratch folder while a function's call is under way.
pub(crate) const CALLING_FILE: &str = "calling";
/// This one is there while a command has ended, but a job that it started has not.
pub(crate) const BACKGROUND_FILE: &str = "background";

/// Bounds what is held of a child's output, should it print without end.
const LONGEST_LINE: u64 = 64 << 20;

#[derive(Serialize, Deserialize)]
pub(crate) struct Order {
    pub work: Work,
    pub memory_cap: u64,
    /// A folder for the child's own files. Rust code needs none.
    pub scratch: Option<PathBuf>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Work {
    /// Work that the child finds in its own catalogue.
    Code { study: String, depth: Depth, task: Task },
    /// The file that a command is about to read.
    Input { file: InputFile },
    /// A line for the shell that prepares a measurement.
    Setup { line: String },
    /// A line for the shell.
    Command { line: String, request: Request },
    /// A function. Its child stays, and answers further orders for the same function.
    Function { load: Load, request: Request },
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Task {
    Measure { experiment: String, variant: String, request: Request },
    SaveInput { experiment: String, variant: String, input: Input, path: PathBuf },
    Inquire { id: String, seed: u64 },
}

/// What a worker is to load.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Load {
    pub language: String,
    pub function: String,
    /// The user's function that makes the input.
    pub input: Option<String>,
    /// The built-in input, if there is no such function.
    pub shape: Option<Shape>,
    /// Inputs that are smaller than any that is judged. The first that works warms the function up.
    pub warm_ups: Vec<Input>,
}

/// What an input is made from.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Input {
    pub size: u64,
    /// The second size, or zero.
    pub second: u64,
    pub seed: u64,
    /// The parameters that a function gets by name.
    pub arguments: serde_json::Map<String, serde_json::Value>,
}

/// One measurement to take.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Request {
    pub probe: String,
    /// The word before the number that the subject prints, if the probe reads one.
    pub label: Option<String>,
    pub input: Input,
    /// Whether the digest of the output is wanted.
    pub answer: bool,
    /// A file for the output itself.
    pub output: Option<PathBuf>,
    /// Whether a command may end with an error, since its input is a text that it need not accept.
    pub may_reject: bool,
    pub batch: Option<Batch>,
}

/// Many quick calls of a function, each on an input of its own.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Batch {
    pub(crate) trials: Vec<BatchedTrial>,
    /// No trial but the first is started after this long.
    pub(crate) seconds: f64,
    /// The file that gets a line for each trial as it ends.
    pub(crate) outcomes: PathBuf,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct BatchedTrial {
    /// The source of the module that makes the input.
    pub generator: String,
    pub size: u64,
    /// The limit for the call, and that for making its input.
    pub seconds: f64,
    pub making_seconds: f64,
}

/// An inquiry that finishes has findings. Everything else is told by the reading.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Reply {
    pub reading: Reading,
    pub functions: Vec<FunctionCost>,
    pub findings: Option<Findings>,
    /// Whether the input file that has just been written may be rejected.
    pub may_be_rejected: bool,
}

impl Reply {
    pub(crate) fn failed(cause: impl ToString) -> Self {
        Reading::ended(Status::Failed, cause.to_string()).into()
    }
}

impl From<Reading> for Reply {
    fn from(reading: Reading) -> Self {
        Self { reading, ..Self::default() }
    }
}

/// The next reply among the lines of a stream, or nothing at its end.
pub(crate) fn next_reply<T: DeserializeOwned>(
    stream: &mut impl BufRead,
) -> Option<serde_json::Result<T>> {
    let mut line = Vec::new();
    while stream.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).ok()? > 0 {
        if let Some(json) = line.strip_prefix(REPLY_MARK.as_bytes()) {
            return Some(serde_json::from_slice(json));
        }
        line.clear();
    }
    None
}
