//! Measures a user's command, from inside a child that exists for nothing else.

use std::io::{self, PipeWriter};
use std::process::Stdio;
use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::output::Reader;
use super::{CHILD_MARK, system};
use crate::{Reading, Status};

/// A shell command in which `{n}` stands for the size and `{seed}` for the run's seed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ShellCommand {
    /// The command that is measured.
    pub template: String,
    /// A command that runs before each measurement, outside the clock.
    pub setup: Option<String>,
    /// If set, the command prints a line like `LABEL=123` or `LABEL: 123`: its own operation count.
    pub count_label: Option<String>,
    /// Whether its standard output must equal that of the other commands at the same size.
    pub compare_output: bool,
}

impl ShellCommand {
    /// A command with no setup, count or comparison.
    pub fn new(template: impl Into<String>) -> Self {
        Self { template: template.into(), ..Self::default() }
    }

    /// Whether the command or its setup is told the size.
    pub fn takes_size(&self) -> bool {
        self.setup.iter().chain([&self.template]).any(|text| fill(text, "{n}", 0) != *text)
    }

    /// `text` with its placeholders filled in.
    pub fn fill(text: &str, size: u64, seed: u64) -> String {
        fill(&fill(text, "{n}", size), "{seed}", seed)
    }

    pub(crate) fn setup_at(&self, size: u64, seed: u64) -> Option<ShellRun> {
        self.setup.as_ref().map(|setup| Self::new(setup).at(size, seed))
    }

    pub(crate) fn at(&self, size: u64, seed: u64) -> ShellRun {
        let line = Self::fill(&self.template, size, seed);
        ShellRun {
            line,
            count_label: self.count_label.clone(),
            compare_output: self.compare_output,
        }
    }
}

/// Replaces a placeholder, but not the shell's own variable of that name, as in `${n}`.
fn fill(template: &str, placeholder: &str, value: u64) -> String {
    let variable = format!("${placeholder}");
    let parts = template.split(&variable).map(|part| part.replace(placeholder, &value.to_string()));
    parts.collect::<Vec<_>>().join(&variable)
}

/// One run of a command.
#[derive(Serialize, Deserialize)]
pub(crate) struct ShellRun {
    line: String,
    count_label: Option<String>,
    compare_output: bool,
}

impl ShellRun {
    pub(super) fn execute(&self) -> Reading {
        self.try_execute().unwrap_or_else(|error| {
            Reading::ended(Status::Failed, format!("cannot run `{}`: {error}", self.line))
        })
    }

    fn try_execute(&self) -> io::Result<Reading> {
        // All that reading needs is set up before the clock starts.
        let is_read = self.compare_output || self.count_label.is_some();
        let (stdout, stdout_end) = is_read.then(|| self.pipe()).transpose()?.unzip();
        let (stderr, stderr_end) = self.pipe()?;
        let mut command = system::shell(&self.line);
        command.env_remove(CHILD_MARK).stdin(Stdio::null()).stderr(stderr_end);
        command.stdout(stdout_end.map_or_else(Stdio::null, Stdio::from));

        let start = Instant::now();
        let (status, resident_bytes) = system::wait_with_peak(command.spawn()?)?;
        let end = Instant::now();

        // It holds our copies of the pipes' ends.
        drop(command);
        let stdout = stdout.map(|reader| reader.finish(end)).unwrap_or_default();
        let stderr = stderr.finish(end);
        let failed = |how: String| {
            Ok(Reading::ended(Status::Failed, stderr.after(&format!("`{}` {how}", self.line))))
        };
        if !status.success() {
            return failed(format!("ended with {status}"));
        }
        let mut reading = Reading::ended(Status::Ok, stderr.tail());
        reading.operations = stderr.count.or(stdout.count);
        if let (Some(label), None) = (&self.count_label, reading.operations) {
            return failed(format!("printed no line like `{label}=123`"));
        }
        reading.seconds = Some((end - start).as_secs_f64());
        reading.resident_bytes = resident_bytes;
        if self.compare_output {
            reading.answer = stdout.digest();
        }
        Ok(reading)
    }

    fn pipe(&self) -> io::Result<(Reader, PipeWriter)> {
        let (reader, writer) = io::pipe()?;
        // With the most room that Linux grants, the command need not wait while the reader does.
        #[cfg(target_os = "linux")]
        let _ = rustix::pipe::fcntl_setpipe_size(&reader, 1 << 20);
        Ok((Reader::start(reader, self.count_label.as_deref()), writer))
    }
}

#[cfg(test)]
mod tests {
    use super::ShellCommand;

    #[test]
    fn the_shells_own_variables_are_no_placeholders() {
        assert_eq!(ShellCommand::new("n={n}; f ${n} {seed}").at(5, 7).line, "n=5; f ${n} 7");
        assert!(!ShellCommand::new("f ${n}").takes_size());
    }
}
