//! Times a piece of work by Linux's accounts, so that a busy machine does not show in the time.
#![allow(unsafe_code, reason = "the standard library reads neither CPU clocks nor `getrusage`")]

use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{fs, thread};

use super::Reading;
use super::subject::Process;

/// Other threads have helped once they have used this many seconds. Less is the clocks' own skew.
const LEAST_HELP: f64 = 5e-6;

/// A thread's time is booked when it leaves its core, which a helper does soon after its work.
const BOOKING_DELAY: Duration = Duration::from_micros(200);

/// What has been used so far. Times are in seconds.
struct Usage {
    /// This thread's time on a core.
    computing: f64,
    /// That of the other threads, and of the processes that have been waited for.
    helpers: f64,
    kernel: f64,
    /// This thread's time in line for a core.
    in_line: f64,
    /// How often this thread has slept or been blocked.
    blocks: libc::c_long,
    faults_of_children: libc::c_long,
}

impl Usage {
    fn now(process: Process) -> Self {
        let (own, children) = (usage_of(libc::RUSAGE_THREAD), usage_of(libc::RUSAGE_CHILDREN));
        let in_line = number_in("/proc/thread-self/schedstat", 1).unwrap_or(0.0) / 1e9;
        let computing = read_clock(libc::CLOCK_THREAD_CPUTIME_ID);
        let (helpers, kernel) = match process {
            Process::Shared => (0.0, seconds(own.ru_stime)),
            Process::Own => (
                read_clock(libc::CLOCK_PROCESS_CPUTIME_ID) - computing
                    + (seconds(children.ru_utime) + seconds(children.ru_stime)),
                seconds(usage_of(libc::RUSAGE_SELF).ru_stime) + seconds(children.ru_stime),
            ),
        };
        let (blocks, faults_of_children) = (own.ru_nvcsw, children.ru_minflt);
        Self { computing, helpers, kernel, in_line, blocks, faults_of_children }
    }
}

/// Runs `work`. Its time is what it computed and waited, or what all computed if others helped: a
/// wait for a helper cannot be told from the helper's wait for a core.
pub(crate) fn timed<T>(process: Process, work: impl FnOnce() -> T) -> (T, Reading) {
    let before = Usage::now(process);
    let start = Instant::now();
    let result = black_box(work());
    let elapsed = start.elapsed().as_secs_f64();
    let mut after = Usage::now(process);

    let was_blocked = after.blocks > before.blocks;
    if was_blocked {
        thread::sleep(BOOKING_DELAY);
        after.helpers = Usage::now(process).helpers;
    }
    let (computing, helpers) = (after.computing - before.computing, after.helpers - before.helpers);
    let was_helped = helpers > LEAST_HELP;
    let waiting_seconds = match was_blocked && !was_helped {
        true => (elapsed - computing - (after.in_line - before.in_line)).max(0.0),
        false => 0.0,
    };
    // The accounts include the cost of reading them, which matters to short work.
    let own_seconds = elapsed.min(computing + waiting_seconds);
    let reading = Reading {
        seconds: own_seconds + if was_helped { helpers } else { 0.0 },
        kernel_seconds: after.kernel - before.kernel,
        waiting_seconds,
        faults_of_children: (after.faults_of_children - before.faults_of_children) as f64,
        ..Reading::default()
    };
    (result, reading)
}

/// The C function that [`mark`] calls. Unlike one of ours, it keeps its name in a stripped executable.
pub(crate) const MARK: &str = "getppid";

/// Has valgrind write out what it has counted since the last mark.
pub(crate) fn mark() {
    black_box(std::os::unix::process::parent_id());
}

pub(crate) fn resident_bytes() -> f64 {
    resident_bytes_of(std::process::id())
}

pub(crate) fn resident_bytes_of(process: u32) -> f64 {
    number_in(&format!("/proc/{process}/statm"), 1).unwrap_or(0.0) * page_size() as f64
}

/// The seconds that all threads of a process have computed.
pub(crate) fn computing_of(process: u32) -> f64 {
    let mut clock = 0;
    // SAFETY: it only writes to `clock`.
    match unsafe { libc::clock_getcpuclockid(process.cast_signed(), &raw mut clock) } {
        0 => read_clock(clock),
        _ => 0.0,
    }
}

/// Whether any thread of a process is on a core or in line for one.
pub(crate) fn is_runnable(process: u32) -> bool {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let mut states = threads.filter_map(|it| fs::read_to_string(it.path().join("stat")).ok());
    // The state follows the thread's name, which is in brackets.
    states.any(|stat| stat.rsplit_once(") ").is_some_and(|(_, rest)| rest.starts_with('R')))
}

pub(crate) fn page_size() -> usize {
    // SAFETY: it takes no pointer.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as usize }
}

fn number_in(path: &str, index: usize) -> Option<f64> {
    fs::read_to_string(path).ok()?.split_whitespace().nth(index)?.parse().ok()
}

fn read_clock(clock: libc::clockid_t) -> f64 {
    // SAFETY: a `timespec` is all integers, and the call only writes to it.
    let time = unsafe {
        let mut time: libc::timespec = std::mem::zeroed();
        libc::clock_gettime(clock, &raw mut time);
        time
    };
    time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
}

fn usage_of(who: libc::c_int) -> libc::rusage {
    // SAFETY: a `rusage` is all integers, and the call only writes to it.
    unsafe {
        let mut usage = std::mem::zeroed();
        libc::getrusage(who, &raw mut usage);
        usage
    }
}

fn seconds(time: libc::timeval) -> f64 {
    time.tv_sec as f64 + time.tv_usec as f64 / 1e6
}
