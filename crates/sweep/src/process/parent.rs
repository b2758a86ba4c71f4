//! The parent's side: start a child, hold it to its caps, and clear up after it.

use std::io::{self, BufReader, Write};
use std::path::Path;
use std::process::{self, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use thetalab_results::internal::Scratch;
use thetalab_results::{Error, Reading, Status};

use super::message::{
    BACKGROUND_FILE, CALLING_FILE, CHILD_MARK, Order, Reply, Task, Work, next_reply,
};
use super::output::Reader;
use super::{session, system};
use crate::fingerprint::trace;

/// How often a program's memory is looked at. Rust code is capped exactly, by its allocator.
const WATCH_INTERVAL: Duration = Duration::from_millis(100);

/// Has glibc's allocator keep the pages that a call frees, so that the next call finds them mapped.
/// By default it keeps a block under 32 MiB and returns a larger one, so only large sizes would pay
/// for page faults. Its other arenas cannot hold more than 64 MiB in one piece.
const KEEP_PAGES: [(&str, &str); 3] = [
    ("MALLOC_MMAP_MAX_", "0"),
    ("MALLOC_TRIM_THRESHOLD_", "18446744073709551615"),
    ("MALLOC_ARENA_MAX", "1"),
];

/// What one child may take.
#[derive(Clone, Copy, Debug)]
pub struct Caps {
    /// The time for one measurement.
    pub time: Duration,
    /// The bytes of all its processes together.
    pub memory: u64,
}

/// A copy of this executable that takes orders. Dropping it ends it and all that it has started.
pub(crate) struct Child {
    process: process::Child,
    orders: ChildStdin,
    replies: mpsc::Receiver<Reply>,
    stderr: Option<Reader>,
    /// Only a child that runs a user's program has one.
    scratch: Option<Scratch>,
    has_ended: bool,
}

impl Child {
    /// Starts a child for this kind of work. With a `trace`, the files that it uses are listed there.
    pub(crate) fn start(work: &Work, trace: Option<&Path>) -> Result<Self, Error> {
        let program = system::own_executable();
        let mut command = Command::new(&program);
        command.env(CHILD_MARK, "1").envs(trace.map(|file| (trace::LOG_VARIABLE, file)));
        if let Work::Code { task: Task::Measure { request, .. }, .. } = work
            && request.probe == crate::probe::CLOCK
        {
            command.envs(KEEP_PAGES);
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let runs_program = !matches!(work, Work::Code { .. });
        let scratch = runs_program.then(Scratch::new).transpose()?;
        system::lead_group(&mut command, runs_program);
        let mut process = command.spawn().map_err(Error::io("start", &program))?;

        let (Some(orders), Some(stdout), Some(stderr)) =
            (process.stdin.take(), process.stdout.take(), process.stderr.take())
        else {
            unreachable!("all three streams are piped");
        };
        let (sender, replies) = mpsc::channel();
        thread::spawn(move || {
            let mut stdout = BufReader::new(stdout);
            let unreadable = |error| Reply::failed(format!("its reply cannot be read: {error}"));
            while let Some(reply) = next_reply(&mut stdout) {
                let _ = sender.send(reply.unwrap_or_else(unreadable));
            }
        });
        let stderr = Some(Reader::start(stderr, None));
        Ok(Self { process, orders, replies, stderr, scratch, has_ended: false })
    }

    /// Whether it can take another order.
    pub(crate) fn is_alive(&self) -> bool {
        !self.has_ended
    }

    /// The child's reply, or ours if it passes a cap or dies. A pause of this process ends it too.
    pub(crate) fn ask(&mut self, work: &Work, caps: Caps) -> Reply {
        let scratch = self.scratch.as_ref().map(|it| it.path().to_owned());
        let order = Order { work: work.clone(), memory_cap: caps.memory, scratch };
        // A child that is already dead is reported below, with its own last words.
        let _ = serde_json::to_string(&order)
            .map_err(io::Error::from)
            .and_then(|line| writeln!(self.orders, "{line}"));

        let (start, pauses) = (Instant::now(), system::pauses());
        while system::pauses() == pauses {
            let Some(left) = caps.time.checked_sub(start.elapsed()) else {
                return self.stop(work, timed_out(caps.time));
            };
            match self.replies.recv_timeout(left.min(WATCH_INTERVAL)) {
                Ok(reply) => return reply,
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {}
            }
            if self.scratch.is_some() && session::holds_more_than(self.process.id(), caps.memory) {
                return self.stop(work, out_of_memory(caps.memory));
            }
        }
        let status = self.end().map_or_else(|error| error.to_string(), |it| it.to_string());
        let stderr = self.stderr.take().map(|reader| reader.finish(Instant::now()));
        Reply::failed(stderr.unwrap_or_default().after(&status))
    }

    /// Ends a child that has passed a cap. The cap bounds a cost only as far as the work was under way.
    fn stop(&mut self, work: &Work, mut reading: Reading) -> Reply {
        let age = |name: &str| {
            let file = self.scratch.as_ref()?.path().join(name);
            Some(file.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default())
        };
        match (work, age(CALLING_FILE)) {
            (Work::Function { .. }, Some(call)) => {
                reading.seconds = reading.seconds.map(|cap| cap.min(call.as_secs_f64()));
            }
            (Work::Function { .. }, None) => {
                let detail =
                    reading.detail + ", outside the call: it was loading or making its input";
                reading = Reading::ended(reading.status, detail);
            }
            _ if age(BACKGROUND_FILE).is_some() => {
                reading.detail +=
                    ": the command had ended, but a job that it started in the background had not";
            }
            _ => {}
        }
        let _ = self.end();
        reading.into()
    }

    fn end(&mut self) -> io::Result<process::ExitStatus> {
        // Once the process has been waited for, its id may be another's.
        if !std::mem::replace(&mut self.has_ended, true) {
            if self.scratch.is_some() {
                session::kill(self.process.id());
            }
            system::kill_group(&mut self.process);
        }
        self.process.wait()
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

fn timed_out(cap: Duration) -> Reading {
    let mut reading = Reading::ended(Status::Timeout, format!("stopped after {cap:.3?}"));
    reading.seconds = Some(cap.as_secs_f64());
    reading
}

fn out_of_memory(cap: u64) -> Reading {
    let mut reading =
        Reading::ended(Status::OutOfMemory, format!("stopped past a cap of {cap} bytes"));
    reading.resident_bytes = Some(cap);
    reading
}
