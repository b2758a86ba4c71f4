//! What an assertion does in a test that has been run again.
#![allow(unsafe_code, reason = "the socket is inherited as a bare descriptor")]

use std::os::fd::FromRawFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::parent_id;
use std::sync::{LazyLock, Mutex, PoisonError, TryLockError};
use std::{env, panic, thread};

use super::message::{Channel, Message, PARENT_VARIABLE};
use super::valgrind::start_instrumentation;
use crate::run::subject::{Process, Subject};
use crate::run::usage::resident_bytes;
use crate::run::{Failure, Reading, Request};

/// The process that has started this one.
struct Parent {
    /// The name of the thread whose assertion it measures.
    test: String,
    channel: Mutex<Channel>,
}

static PARENT: LazyLock<Option<Parent>> = LazyLock::new(|| {
    let variable = env::var(PARENT_VARIABLE).ok()?;
    let (id, rest) = variable.split_once(' ')?;
    let (descriptor, test) = rest.split_once(' ')?;
    // The processes that a child starts inherit the variable too.
    let descriptor = descriptor.parse().ok().filter(|_| id == parent_id().to_string())?;
    // SAFETY: the parent has left this descriptor open for us, and it is taken only here, once.
    let socket = unsafe { UnixStream::from_raw_fd(descriptor) };
    Some(Parent { test: test.into(), channel: Mutex::new(Channel::new(socket)) })
});

/// Where the last panic was raised, which its payload does not tell.
static PANIC_LOCATION: Mutex<Option<String>> = Mutex::new(None);

/// Nothing, unless this process is a child. It then returns how an earlier assertion ended, or
/// measures this one and ends the test.
pub(crate) fn follow_parent(
    identity: &str,
    subject: &mut dyn Subject,
) -> Option<Result<(), String>> {
    let parent = PARENT.as_ref()?;
    if thread::current().name() != Some(&parent.test) {
        return Some(Ok(()));
    }
    let mut channel = match parent.channel.try_lock() {
        Ok(channel) => channel,
        Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
        Err(TryLockError::WouldBlock) => return Some(Err("assertions cannot be nested".into())),
    };
    channel.send(&Message::Reached(identity.into()));
    match channel.receive() {
        Ok(Some(Message::Replay(result))) => return Some(result),
        Ok(Some(Message::Request(first))) => serve(&mut channel, first, subject),
        _ => {}
    }
    // Unlike an exit, unwinding lets the test remove its temporary files.
    panic::resume_unwind(Box::new("the assertion has been measured"))
}

fn serve(channel: &mut Channel, mut request: Request, subject: &mut dyn Subject) {
    panic::set_hook(Box::new(|panic| {
        let location = panic.location().map(ToString::to_string);
        *PANIC_LOCATION.lock().unwrap_or_else(PoisonError::into_inner) = location;
    }));
    // Memory that the test has freed so far would hide as much of the call's.
    #[cfg(target_env = "gnu")]
    // SAFETY: it only gives free pages back to the system.
    unsafe {
        libc::malloc_trim(0);
    }
    let resident_at_start = resident_bytes();
    start_instrumentation();
    loop {
        let reply = subject.measure(request, Process::Own).map_err(with_location);
        channel.send(&Message::Reply(reply.map(|reading| Reading {
            resident_bytes: (reading.resident_bytes - resident_at_start).max(0.0),
            ..reading
        })));
        let Ok(Some(Message::Request(next))) = channel.receive() else { return };
        request = next;
    }
}

fn with_location(mut failure: Failure) -> Failure {
    let location = PANIC_LOCATION.lock().unwrap_or_else(PoisonError::into_inner).take();
    if let (Failure::Fatal(cause) | Failure::TooLarge(cause), Some(at)) = (&mut failure, location) {
        *cause += &format!(" (at {at})");
    }
    failure
}
