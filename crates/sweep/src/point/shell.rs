//! Measures a user's command, from inside a child that exists for nothing else.

use std::fs::File;
use std::io::{self, PipeWriter};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use thetalab_results::{Probe, Reading, ShellCommand, Status};

use super::message::CHILD_MARK;
use super::output::Reader;
use super::system;

/// Its standard output is also written to `copy`.
pub(super) fn run(command: &ShellCommand, size: u64, seed: u64, copy: Option<&Path>) -> Reading {
    let line = ShellCommand::fill(&command.template, size, seed);
    measure(system::shell(&line), &line, command, copy).unwrap_or_else(|error| {
        Reading::ended(Status::Failed, format!("cannot run `{line}`: {error}"))
    })
}

/// Runs a process, which messages call `line`, and reads its output as `planned` says.
pub(super) fn measure(
    mut command: Command,
    line: &str,
    planned: &ShellCommand,
    copy: Option<&Path>,
) -> io::Result<Reading> {
    let compare_output = planned.compare_output;
    let (count_label, example) = match &planned.probe {
        Probe::Seconds { label } => (Some(label.as_str()), "0.012"),
        _ => (planned.count_label.as_deref(), "123"),
    };
    // All that reading needs is set up before the clock starts.
    let is_read = compare_output || count_label.is_some() || copy.is_some();
    let (stdout, stdout_end) = is_read.then(|| pipe(count_label)).transpose()?.unzip();
    if let Some((stdout, path)) = stdout.as_ref().zip(copy) {
        stdout.copy_to(File::create(path)?);
    }
    let (stderr, stderr_end) = pipe(count_label)?;
    command.env_remove(CHILD_MARK).stdin(Stdio::null()).stderr(stderr_end);
    command.stdout(stdout_end.map_or_else(Stdio::null, Stdio::from));

    let start = Instant::now();
    let (status, resident_bytes) = system::wait_with_peak(command.spawn()?)?;
    let end = Instant::now();

    // It holds our copies of the pipes' ends.
    drop(command);
    let stdout = stdout.map(|reader| reader.finish(end)).unwrap_or_default();
    let stderr = stderr.finish(end);
    let failed = |how| Ok(Reading::ended(Status::Failed, stderr.after(&format!("`{line}` {how}"))));
    if let Some(error) = stdout.copy_error {
        return Err(error);
    }
    if !status.success() {
        return failed(format!("ended with {status}"));
    }
    let mut reading = Reading::ended(Status::Ok, stderr.tail());
    reading.operations = stderr.count.or(stdout.count);
    if let (Some(label), None) = (count_label, reading.operations) {
        return failed(format!("printed no line like `{label}={example}`"));
    }
    reading.seconds = match planned.probe {
        Probe::Seconds { .. } => reading.operations.take(),
        _ => Some((end - start).as_secs_f64()),
    };
    reading.resident_bytes = resident_bytes;
    if compare_output {
        reading.answer = stdout.digest();
    }
    Ok(reading)
}

fn pipe(count_label: Option<&str>) -> io::Result<(Reader, PipeWriter)> {
    let (reader, writer) = io::pipe()?;
    // With the most room that Linux grants, the command need not wait while the reader does.
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(&reader, 1 << 20);
    Ok((Reader::start(reader, count_label), writer))
}
