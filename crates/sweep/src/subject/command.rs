//! A line for the shell. It is measured from outside, by a child that exists for nothing else.

use std::fs::File;
use std::io::{self, PipeWriter};
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::time::Instant;

use thetalab_results::internal::{CPU_SECONDS, KERNEL_SECONDS};
use thetalab_results::{Reading, Status};

use super::{How, Outcome, Scope, Subject};
use crate::process::message::{BACKGROUND_FILE, CHILD_MARK, Request};
use crate::process::output::Reader;
use crate::process::system::{self, Used};
use crate::shell::watch::Watch;

/// The file in the scratch folder to which stages of pipes and jobs report their failures.
const FAILURES_FILE: &str = "failures";

/// The tally of a run that rejected its text.
pub(crate) const REJECTED: &str = "rejected";

pub(crate) struct Command {
    line: String,
    /// Whether the jobs that it starts in the background are part of its work.
    waits_for_jobs: bool,
}

/// Runs a setup. A server that it starts in a session of its own is left running.
pub(crate) fn prepare(line: &str, scratch: &Path) -> Reading {
    let mut setup = Command { line: line.to_owned(), waits_for_jobs: false };
    match setup.run(&Request::default(), &How::new("time", scratch)) {
        Ok(outcome) => outcome.reading,
        Err(error) => Reading::ended(Status::Failed, error.to_string()),
    }
}

impl Command {
    pub(crate) fn new(line: String) -> Self {
        Self { line, waits_for_jobs: true }
    }

    fn run_to_end(&self, request: &Request, how: &How) -> io::Result<Outcome> {
        // All that reading needs is set up before the clock starts.
        let label = request.label.as_deref();
        let is_read = request.answer || label.is_some() || request.output.is_some();
        let (stdout, stdout_end) = is_read.then(|| pipe(label)).transpose()?.unzip();
        if let Some((stdout, path)) = stdout.as_ref().zip(request.output.as_ref()) {
            stdout.copy_to(File::create(path)?);
        }
        let (stderr, stderr_end) = pipe(label)?;
        let watch = Watch::new(&self.line, self.waits_for_jobs, how.scratch.join(FAILURES_FILE));
        let mut command = how.command(system::SHELL);
        system::pass_line(&mut command, &watch.watched_line());
        command.env_remove(CHILD_MARK).stdin(Stdio::null()).stderr(stderr_end);
        command.stdout(stdout_end.map_or_else(Stdio::null, Stdio::from));
        if self.waits_for_jobs {
            system::adopt_orphans();
        }

        let start = Instant::now();
        let shell = command.spawn()?;
        let process = Some(shell.id());
        let ended =
            system::wait_for_all(shell, || _ = File::create(how.scratch.join(BACKGROUND_FILE)))?;
        let end = Instant::now();

        // It holds our copies of the pipes' ends.
        drop(command);
        let stdout = stdout.map(|reader| reader.finish(end)).unwrap_or_default();
        let stderr = stderr.finish(end);
        if let Some(error) = stdout.copy_error {
            return Err(error);
        }
        let failure = match ended.failed_job {
            _ if !ended.status.success() => Some(format!("ended with {}", ended.status)),
            Some(status) => {
                Some(format!("started a job in the background that ended with {status}"))
            }
            None => watch.failure(&stderr.tail()),
        };
        let is_rejected = failure.is_some() && request.may_reject && is_own_error(ended.status);
        if let Some(failure) = failure.filter(|_| !is_rejected) {
            let detail = stderr.after(&format!("`{}` {failure}", self.line));
            return Ok(Outcome { process, ..Reading::ended(Status::Failed, detail).into() });
        }
        let mut reading = Reading::ended(Status::Ok, stderr.tail());
        reading.seconds = Some((end - start).as_secs_f64());
        if let Some(Used { peak_bytes, user, kernel }) = ended.used {
            reading.resident_bytes = Some(peak_bytes);
            let accounts = [(CPU_SECONDS, user), (KERNEL_SECONDS, kernel)];
            reading.tallies.extend(accounts.map(|(name, time)| (name.into(), time.as_secs_f64())));
        }
        reading.tallies.extend(is_rejected.then(|| (REJECTED.to_owned(), 1.0)));
        let printed = stderr.count.or(stdout.count);
        if request.answer {
            reading.answer = stdout.digest();
        }
        Ok(Outcome { printed, process, ..reading.into() })
    }
}

impl Subject for Command {
    fn scope(&self) -> Scope {
        Scope::Process
    }

    fn run(&mut self, request: &Request, how: &How) -> io::Result<Outcome> {
        let outcome = self.run_to_end(request, how);
        outcome.map_err(|error| io::Error::other(format!("cannot run `{}`: {error}", self.line)))
    }
}

/// Whether a program chose to end so. From 126 on, the shell could not run it, or a signal ended it.
fn is_own_error(status: ExitStatus) -> bool {
    status.code().is_some_and(|code| code < 126)
}

fn pipe(label: Option<&str>) -> io::Result<(Reader, PipeWriter)> {
    let (reader, writer) = io::pipe()?;
    // With the most room that Linux grants, the command need not wait while the reader does.
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(&reader, 1 << 20);
    Ok((Reader::start(reader, label), writer))
}
