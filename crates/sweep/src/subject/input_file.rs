//! The file that a command gets as `{file}`.

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use serde::{Deserialize, Serialize};
use thetalab_inputs::{Format, Shape, Values};
use thetalab_results::Experiment;
use thetalab_results::internal::write_atomically;

use super::language::Language;
use crate::process::message::CHILD_MARK;

/// Prints a generator's input as JSON. Whatever the generator prints itself goes to standard error.
const RUN_GENERATOR: &str = "
import inspect, json, os, runpy, sys
out, sys.stdout = sys.stdout, sys.stderr
file, _, name = sys.argv[1].rpartition(':')
sys.path.insert(0, os.path.dirname(file))
make = runpy.run_path(file)[name]
seed = {'seed': int(sys.argv[3])} if 'seed' in inspect.signature(make).parameters else {}
made = make(int(sys.argv[2]), **seed)
values = made if isinstance(made, str) else list(made)
json.dump({'values': values, 'may_be_rejected': hasattr(make, 'may_be_rejected')}, out)
";

/// What to write into the file before the command starts.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct InputFile {
    pub path: String,
    source: Source,
    format: Option<Format>,
    size: u64,
    seed: u64,
}

#[derive(Clone, Serialize, Deserialize)]
enum Source {
    Shape(Shape),
    /// A Python function, as `FILE:FUNCTION`.
    Generator(String),
}

#[derive(Deserialize)]
struct Generated {
    values: Values,
    may_be_rejected: bool,
}

impl InputFile {
    /// Nothing, if the experiment gives no input.
    pub(crate) fn new(
        experiment: &Experiment,
        folder: &Path,
        size: u64,
        seed: u64,
    ) -> Option<Self> {
        let generator = experiment.generator().cloned().map(Source::Generator);
        let source = experiment.shape().cloned().map(Source::Shape).or(generator)?;
        let path = folder.join("input.txt").to_string_lossy().into_owned();
        Some(Self { path, source, format: experiment.input.as_ref()?.format.clone(), size, seed })
    }

    /// The user's function that makes it, if it is not built in.
    pub(crate) fn generator(&self) -> Option<&String> {
        match &self.source {
            Source::Generator(target) => Some(target),
            Source::Shape(_) => None,
        }
    }

    /// Writes the file. Returns whether a command may reject it.
    pub(crate) fn write(&self) -> io::Result<bool> {
        let Generated { values, may_be_rejected } = match &self.source {
            Source::Shape(shape) => Generated {
                values: shape.values(self.size, self.seed).ok_or(io::ErrorKind::Unsupported)?,
                may_be_rejected: shape.is_text(),
            },
            Source::Generator(target) => self.generate(target)?,
        };
        write_atomically(self.path.as_ref(), |out| values.write(self.format.as_ref(), out))?;
        Ok(may_be_rejected)
    }

    fn generate(&self, target: &str) -> io::Result<Generated> {
        let python = Language::find("python").ok_or(io::ErrorKind::Unsupported)?;
        let mut command = Command::new(python.program());
        command.args(["-c", RUN_GENERATOR, target, &self.size.to_string(), &self.seed.to_string()]);
        let output = command.env_remove(CHILD_MARK).stdin(Stdio::null()).output()?;
        if !output.status.success() {
            return Err(io::Error::other(String::from_utf8_lossy(&output.stderr).trim_end()));
        }
        serde_json::from_slice(&output.stdout).map_err(|_| {
            io::Error::other(format!("{target} must return a text, or integers from 0 to 2^64"))
        })
    }
}
