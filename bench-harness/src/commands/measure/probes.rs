//! The flags that say what decides a claim about time, if not the whole process's clock.

use std::path::Path;

use clap::Args;
use thetalab_results::{Probe, ShellCommand};

use crate::failure::Failure;

#[derive(Args)]
#[command(next_help_heading = "What to measure [default: the time of the whole process]")]
pub struct ProbeFlags {
    /// Count the instructions of the command and its children, with valgrind
    #[arg(long, group = "probe")]
    pub instructions: bool,

    /// The commands time their own hot part and print a line like `seconds=0.012`.
    /// --seconds=LABEL looks for another word
    #[arg(long, group = "probe", value_name = "LABEL", num_args = 0..=1, require_equals = true, default_missing_value = "seconds")]
    seconds: Option<String>,

    /// The commands print their own operation count, in a line like `operations=123`.
    /// --count=LABEL looks for another word
    #[arg(long, group = "probe", value_name = "LABEL", num_args = 0..=1, require_equals = true, default_missing_value = "operations")]
    count: Option<String>,

    /// Time a Python function in its own process, in place of a command. May be repeated
    #[arg(long, group = "probe", value_name = "FILE:FUNCTION", value_parser = python_function)]
    pub python: Vec<String>,

    /// Makes the Python function's argument from n, outside the clock [default: it gets n]
    #[arg(long, requires = "python", value_name = "FILE:FUNCTION", value_parser = python_function)]
    input: Option<String>,

    /// With --instructions or --python: name the function where the growth begins
    #[arg(long)]
    blame: bool,
}

pub fn python_function(text: &str) -> Result<String, String> {
    match text.rsplit_once(':').filter(|(_, function)| !function.is_empty()) {
        None => Err("write the file and the function, like sorts.py:merge_sort".into()),
        Some((file, _)) if !file.contains('{') && !Path::new(file).is_file() => {
            Err(format!("there is no file '{file}'"))
        }
        Some(_) => Ok(text.to_owned()),
    }
}

impl ProbeFlags {
    pub fn check(&self) -> Result<(), Failure> {
        match self.blame && !self.instructions && self.python.is_empty() {
            true => Err(Failure::input(
                "--blame needs each function's cost; add --instructions for native code, or use --python",
            )),
            false => Ok(()),
        }
    }

    pub fn is_count(&self) -> bool {
        self.count.is_some()
    }

    /// A command, or a Python function, to be measured as these flags say.
    pub fn command(
        &self,
        template: &str,
        input: Option<&String>,
        is_space_wanted: bool,
    ) -> ShellCommand {
        let mut command = ShellCommand::new(template);
        (command.count_label, command.blame) = (self.count.clone(), self.blame);
        command.probe = match &self.seconds {
            Some(label) => Probe::Seconds { label: label.clone() },
            None if self.instructions => Probe::Instructions,
            None if self.python.is_empty() => Probe::Process,
            None => Probe::Python {
                input: input.or(self.input.as_ref()).cloned(),
                space: is_space_wanted,
            },
        };
        command
    }
}

/// What one run is, for the report.
pub fn describe(probe: &Probe) -> &'static str {
    match probe {
        Probe::Instructions => "Valgrind counts the instructions of the command and its children",
        Probe::Seconds { .. } => "Each run prints the time of its own hot part",
        Probe::Python { .. } => "Each run times the function in a process of its own",
        _ => "Each run is a whole process",
    }
}
