//! The parent's side: start a child, hold it to its caps, and clear up after it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use thetalab_results::{Error, Mode, Reading, Status};

use super::message::{CHILD_MARK, REPLY_MARK, Reply, Request, Task};
use super::output::Reader;
use super::{session, system};

/// How often a command's memory is looked at. Our own code is capped exactly, by its allocator.
const WATCH_INTERVAL: Duration = Duration::from_millis(100);
/// Bounds what is held of a child's output, should it print without end.
const LONGEST_LINE: u64 = 64 << 20;

/// Has glibc's allocator keep the pages that a call frees, so that the next call finds them mapped.
/// By default it keeps a block under 32 MiB and returns a larger one, so only large sizes would pay
/// for page faults. Its other arenas cannot hold more than 64 MiB in one piece.
const KEEP_PAGES: [(&str, &str); 3] = [
    ("MALLOC_MMAP_MAX_", "0"),
    ("MALLOC_TRIM_THRESHOLD_", "18446744073709551615"),
    ("MALLOC_ARENA_MAX", "1"),
];

/// What one child may take.
#[derive(Clone, Copy)]
pub(crate) struct Caps {
    pub time: Duration,
    pub memory: u64,
}

/// Has one child do `setup` and another `request`. Returns the reply and the seconds that both took.
///
/// The clock runs on while this process is stopped, so after Ctrl-Z both are done again.
pub(crate) fn ask(
    setup: Option<&Request>,
    request: &Request,
    caps: Caps,
) -> Result<(Reply, f64), Error> {
    loop {
        let (pauses, start) = (system::pauses(), Instant::now());
        let run = |request| run(request, caps, pauses);
        let reply = match setup.map(run).transpose()? {
            // What the setup took is no bound on the command, so its values are left behind.
            Some(Reply { reading, .. }) if reading.status != Status::Ok => {
                Reading::ended(reading.status, format!("its setup: {}", reading.detail)).into()
            }
            _ => run(request)?,
        };
        if system::pauses() == pauses {
            return Ok((reply, start.elapsed().as_secs_f64()));
        }
    }
}

fn run(request: &Request, caps: Caps, pauses: u64) -> Result<Reply, Error> {
    let program = own_executable();
    let mut command = Command::new(&program);
    command.env(CHILD_MARK, "1");
    if matches!(request, Request::Code { task: Task::Measure { mode: Mode::Time, .. }, .. }) {
        command.envs(KEEP_PAGES);
    }
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let runs_command = !matches!(request, Request::Code { .. });
    system::lead_group(&mut command, runs_command);
    let mut child = command.spawn().map_err(Error::io("start", &program))?;

    let (Some(mut stdin), Some(stdout), Some(stderr)) =
        (child.stdin.take(), child.stdout.take(), child.stderr.take())
    else {
        unreachable!("all three streams are piped");
    };
    // A child that is already dead is reported below, with its own last words.
    let _ = serde_json::to_string(&(request, caps.memory))
        .map_err(io::Error::from)
        .and_then(|line| writeln!(stdin, "{line}"));
    let (sender, replies) = mpsc::channel();
    thread::spawn(move || find_reply(stdout).is_some_and(|reply| sender.send(reply).is_ok()));
    let stderr = Reader::start(stderr, None);

    let reply = wait(&child, &replies, caps, runs_command, pauses);
    system::kill_group(&mut child);
    if runs_command {
        session::kill(child.id());
    }
    let status = child.wait().map_err(Error::io("wait for", &program))?;
    let last_words = || stderr.finish(Instant::now()).after(&status.to_string());
    Ok(reply.unwrap_or_else(|| Reply::failed(last_words())))
}

/// The child's reply, or ours if it passes a cap, or nothing if it dies or we are paused.
fn wait(
    child: &Child,
    replies: &mpsc::Receiver<Reply>,
    caps: Caps,
    watch_memory: bool,
    pauses: u64,
) -> Option<Reply> {
    let start = Instant::now();
    while system::pauses() == pauses {
        let Some(left) = caps.time.checked_sub(start.elapsed()) else {
            let mut reading =
                Reading::ended(Status::Timeout, format!("stopped after {:.3?}", caps.time));
            reading.seconds = Some(caps.time.as_secs_f64());
            return Some(reading.into());
        };
        match replies.recv_timeout(left.min(WATCH_INTERVAL)) {
            Err(RecvTimeoutError::Timeout) => {}
            ended => return ended.ok(),
        }
        if watch_memory && session::holds_more_than(child.id(), caps.memory) {
            let detail = format!("stopped past a cap of {} bytes", caps.memory);
            let mut reading = Reading::ended(Status::OutOfMemory, detail);
            reading.resident_bytes = Some(caps.memory);
            return Some(reading.into());
        }
    }
    None
}

/// On Linux this names the running build even after a rebuild has replaced the file.
fn own_executable() -> PathBuf {
    let running = PathBuf::from("/proc/self/exe");
    if running.exists() { running } else { std::env::current_exe().unwrap_or(running) }
}

fn find_reply(stdout: impl Read) -> Option<Reply> {
    let (mut reader, mut line) = (BufReader::new(stdout), Vec::new());
    while reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).ok()? > 0 {
        if let Some(json) = line.strip_prefix(REPLY_MARK.as_bytes()) {
            let unreadable = |error| Reply::failed(format!("its reply cannot be read: {error}"));
            return Some(serde_json::from_slice(json).unwrap_or_else(unreadable));
        }
        line.clear();
    }
    None
}
