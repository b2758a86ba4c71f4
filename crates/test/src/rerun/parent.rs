//! Starts a child, leads it to the assertion, and holds each of its runs to the limits.
#![allow(unsafe_code, reason = "a child is set up between its fork and its exec")]

use std::ffi::OsString;
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{self, Command, Stdio};
use std::time::Duration;
use std::{env, io, thread};

use thetalab_growth::internal::callgrind;

use super::EARLIER;
use super::memory_file::MemoryFile;
use super::message::{Channel, Message, PARENT_VARIABLE};
use crate::run::usage::{computing_of, is_runnable, resident_bytes_of};
use crate::run::{Failure, Reading, Request};

/// How often a child that says nothing is held against its limits.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// A run that gains this much resident memory is stopped.
const MOST_BYTES: f64 = (2u64 << 30) as f64;

/// A child gets this many seconds to run the test's destructors.
const SECONDS_TO_END: f64 = 2.0;

/// A linear recursion needs this much stack for a million items. Only what it uses takes memory.
const STACK_BYTES: u32 = 256 << 20;

/// With these, `malloc` keeps the memory that is freed. Otherwise every large block would cost time
/// in the kernel for each of its pages, even to drop it, and no small one would.
const KEEP_MEMORY: &str =
    "glibc.malloc.arena_max=1:glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=0xffffffffff";

/// A process that has come to the assertion, and waits for requests.
pub(super) struct Child {
    process: process::Child,
    channel: Channel,
    errors: MemoryFile,
}

impl Child {
    /// `command` ends with the test's executable. An error is a clause that says what went wrong.
    pub(super) fn start(mut command: Command, identity: &str, limit: f64) -> Result<Self, String> {
        if env::var_os(PARENT_VARIABLE).is_some() {
            return Err("another assertion has started this process".into());
        }
        let thread = thread::current();
        let test = thread.name().ok_or("this is not the test's own thread")?;
        match test {
            // A doctest, or a program with its own harness.
            "main" => command.args(env::args_os().skip(1)),
            // The standard harness names a thread after its test.
            _ => command.args(["--exact", test, "--include-ignored", "--nocapture"]),
        };
        let program = command.get_program().to_string_lossy().into_owned();
        let mut child = Self::spawn(command, test).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => format!("{program} was not found"),
            _ => format!("{program} could not be started ({error})"),
        })?;
        EARLIER.with_borrow(|earlier| {
            for assertion in earlier {
                child.expect(&assertion.identity, limit)?;
                child.channel.send(&Message::Replay(assertion.result.clone()));
            }
            child.expect(identity, limit)
        })?;
        Ok(child)
    }

    fn spawn(mut command: Command, test: &str) -> io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(POLL_INTERVAL))?;
        let errors = MemoryFile::new()?;
        let mut tunables = OsString::from(format!("{KEEP_MEMORY}:{}", callgrind::GLIBC_TUNABLES));
        if let Some(users) = env::var_os("GLIBC_TUNABLES") {
            tunables.extend([":".into(), users]);
        }
        command
            .env(PARENT_VARIABLE, format!("{} {} {test}", process::id(), theirs.as_raw_fd()))
            .env("GLIBC_TUNABLES", tunables)
            .env("RUST_MIN_STACK", STACK_BYTES.to_string())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(errors.0.try_clone()?);
        inherit(&mut command, theirs.as_raw_fd());
        // SAFETY: these are plain system calls, which may be made after a fork, on a valid `rlimit`.
        unsafe {
            command.pre_exec(|| {
                // A call that hangs must not outlive a test that is killed.
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
                let mut stack = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
                libc::getrlimit(libc::RLIMIT_STACK, &raw mut stack);
                stack.rlim_cur = stack.rlim_max.min(STACK_BYTES.into());
                libc::setrlimit(libc::RLIMIT_STACK, &raw const stack);
                Ok(())
            });
        }
        Ok(Self { process: command.spawn()?, channel: Channel::new(ours), errors })
    }

    fn expect(&mut self, identity: &str, limit: f64) -> Result<(), String> {
        match self.receive(limit) {
            Ok(Message::Reached(reached)) if reached == identity => Ok(()),
            Ok(_) => Err("the test came to another assertion when it was run again".into()),
            Err(failure) => Err(format!(
                "the test did not get here when it was run again ({})",
                failure.cause()
            )),
        }
    }

    pub(super) fn ask(&mut self, request: Request, limit: f64) -> Result<Reading, Failure> {
        // What earlier runs have printed would only pile up.
        let _ = self.errors.take();
        self.channel.send(&Message::Request(request));
        match self.receive(limit)? {
            Message::Reply(reply) => reply,
            _ => Err(Failure::Fatal("the call made an assertion of its own".into())),
        }
    }

    /// Waits for a message. Only the time in which the child computes or sleeps counts towards `limit`,
    /// so a busy machine stops no run that an idle one would finish.
    fn receive(&mut self, limit: f64) -> Result<Message, Failure> {
        let id = self.process.id();
        let (at_start, bytes_at_start) = (computing_of(id), resident_bytes_of(id));
        let mut asleep = 0.0;
        loop {
            match self.channel.receive() {
                Ok(Some(message)) => return Ok(message),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                // The socket closes just before the process ends.
                _ => thread::sleep(POLL_INTERVAL / 10),
            }
            if let Ok(Some(status)) = self.process.try_wait() {
                return Err(self.failure(status));
            }
            if !is_runnable(id) {
                asleep += POLL_INTERVAL.as_secs_f64();
            }
            let seconds = asleep.max(computing_of(id) - at_start);
            let cause = if seconds > limit {
                format!("it was stopped after {seconds:.1} s")
            } else if resident_bytes_of(id) - bytes_at_start > MOST_BYTES {
                "it was stopped at 2 GiB of memory".into()
            } else {
                continue;
            };
            let _ = self.process.kill();
            let _ = self.process.wait();
            return Err(Failure::Stopped { seconds, cause });
        }
    }

    /// Why the child has ended, as far as its last words tell.
    fn failure(&mut self, status: process::ExitStatus) -> Failure {
        let errors = self.errors.take().unwrap_or_default();
        let is_telling = |line: &&str| !line.trim().is_empty() && !line.starts_with("note: ");
        if errors.contains("has overflowed its stack") {
            Failure::TooLarge("the stack overflowed".into())
        } else if errors.contains("memory allocation of") {
            Failure::TooLarge("it asked for more memory than there is".into())
        } else if let Some(line) = errors.lines().rfind(is_telling) {
            Failure::Fatal(format!("the process ended with {status}, after saying: {line}"))
        } else {
            Failure::Fatal(format!("the process ended with {status}"))
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.channel.stop_sending();
        if matches!(self.process.try_wait(), Ok(None)) {
            // Waiting fails once the child has ended, or has been stopped.
            while self.receive(SECONDS_TO_END).is_ok() {}
        }
    }
}

/// Keeps a descriptor open in this child alone, and not in those that other tests start meanwhile.
pub(super) fn inherit(command: &mut Command, descriptor: RawFd) {
    // SAFETY: `fcntl` may be called after a fork, and takes no pointer here.
    unsafe {
        command.pre_exec(move || match libc::fcntl(descriptor, libc::F_SETFD, 0) {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        });
    }
}
