//! What runs. Each kind of subject is one file, and a probe uses them all through [`Subject`].

pub(crate) mod call;
pub(crate) mod code;
pub(crate) mod command;
pub(crate) mod function;
pub(crate) mod input_file;
pub(crate) mod language;

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::Command;

use thetalab_results::Reading;
use thetalab_results::internal::{self as plan, FunctionCost};

use crate::process::message::Request;

/// Something that can be run on one input. It lives in a child process.
pub(crate) trait Subject {
    fn scope(&self) -> Scope;

    /// Whether it can tell valgrind when to count.
    fn can_switch_counting_on(&self) -> bool {
        false
    }

    /// Runs it once, as a probe says. A crash is no error: the reading's status tells of it.
    fn run(&mut self, request: &Request, how: &How) -> io::Result<Outcome>;
}

/// How much of a run can be measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// A whole process, with its start-up.
    Process,
    /// One call, in a worker.
    Call,
    /// One call of Rust code that has a meter.
    Metered,
}

impl Scope {
    /// The scope of a planned subject.
    pub fn of(subject: &plan::Subject) -> Self {
        match subject {
            plan::Subject::Function(_) => Self::Call,
            plan::Subject::Code(_) => Self::Metered,
            plan::Subject::Command(_) | plan::Subject::Imported => Self::Process,
        }
    }
}

/// What a probe asks of a subject.
pub(crate) struct How<'a> {
    /// What to measure from the inside, such as `time`. A command is only measured from the outside.
    pub measure: &'static str,
    /// The tool that the subject's process runs under, if any.
    pub launcher: Option<&'a Launcher>,
    pub scratch: &'a Path,
}

impl<'a> How<'a> {
    pub(crate) fn new(measure: &'static str, scratch: &'a Path) -> Self {
        Self { measure, launcher: None, scratch }
    }

    /// The command that starts a program, under the launcher if there is one.
    fn command(&self, program: &str) -> Command {
        let Some(launcher) = self.launcher else { return Command::new(program) };
        let mut command = Command::new(launcher.program);
        command.args(&launcher.arguments).arg(program).envs(launcher.variables.iter().cloned());
        command
    }
}

/// A tool that runs the program which is named after its arguments.
pub(crate) struct Launcher {
    pub program: &'static str,
    pub arguments: Vec<OsString>,
    pub variables: Vec<(&'static str, OsString)>,
    /// Whether the program must switch the tool on.
    pub starts_off: bool,
}

/// All that one run tells. A probe keeps what it declares.
#[derive(Default)]
pub(crate) struct Outcome {
    pub reading: Reading,
    /// The number that the subject printed after the request's label.
    pub printed: Option<f64>,
    pub functions: Vec<FunctionCost>,
    /// The id of the process that ran the command or made the call.
    pub process: Option<u32>,
}

impl From<Reading> for Outcome {
    fn from(reading: Reading) -> Self {
        Self { reading, ..Self::default() }
    }
}
