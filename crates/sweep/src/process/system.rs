//! Shells, process groups and signals: what differs between Unix and Windows.
//!
//! On Windows a cap stops the child alone, and a command's memory is not measured.

use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;

#[cfg(unix)]
pub(crate) use unix::*;
#[cfg(windows)]
pub(crate) use windows::*;

/// How a shell and the jobs that it left behind have ended.
pub(crate) struct Ended {
    pub status: ExitStatus,
    /// That of a job which failed by itself.
    pub failed_job: Option<ExitStatus>,
    /// What all their processes have used, where the system tells.
    pub used: Option<Used>,
}

/// What some processes have used.
#[derive(Clone, Copy, Default)]
pub(crate) struct Used {
    /// The peak memory of the largest.
    pub peak_bytes: u64,
    pub user: Duration,
    pub kernel: Duration,
}

/// On Linux this names the running build even after a rebuild has replaced the file.
pub(crate) fn own_executable() -> PathBuf {
    let running = PathBuf::from("/proc/self/exe");
    if running.exists() { running } else { std::env::current_exe().unwrap_or(running) }
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "std has no plain fork, signal handler or peak memory of a child")]
mod unix {
    use std::io;
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Child, Command, ExitStatus};
    use std::sync::Once;
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_current_process_group, kill_process_group, setsid};

    use super::{Ended, Used};

    pub(crate) const SHELL: &str = "/bin/sh";

    /// A child starts with the peak memory of the process that it was until `exec`. By default that
    /// is all of ours; after a real `fork` it is only our few written pages.
    pub(crate) fn pass_line(shell: &mut Command, line: &str) {
        // SAFETY: the hook does nothing. Its presence is what makes the standard library fork.
        unsafe { shell.args(["-c", line]).pre_exec(|| Ok(())) };
    }

    /// Makes a job whose parent ends a child of this process, which can then wait for it.
    pub(crate) fn adopt_orphans() {
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
    }

    /// Gives the child its own group. With `session` it gets a session too, which also holds
    /// commands like `timeout` that start groups of their own.
    pub(crate) fn lead_group(command: &mut Command, session: bool) {
        if session {
            // SAFETY: `setsid` is one system call, which is safe between fork and exec.
            unsafe { command.pre_exec(|| Ok(setsid().map(drop)?)) };
        } else {
            command.process_group(0);
        }
    }

    pub(crate) fn kill_group(child: &mut Child) {
        // It fails only if the group is gone already.
        let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    }

    pub(crate) fn kill_own_group() -> ! {
        let _ = kill_current_process_group(Signal::KILL);
        std::process::abort()
    }

    /// How often this process has gone on after a stop, such as by Ctrl-Z, since the first call.
    pub(crate) fn pauses() -> u64 {
        static PAUSES: AtomicU64 = AtomicU64::new(0);
        static HANDLER: Once = Once::new();
        HANDLER.call_once(|| {
            let count = || _ = PAUSES.fetch_add(1, SeqCst);
            // SAFETY: one atomic addition is safe in a signal handler.
            let _ = unsafe { signal_hook::low_level::register(libc::SIGCONT, count) };
        });
        PAUSES.load(SeqCst)
    }

    /// Waits for the shell and for every other child of this process. `outlived` is called if any of
    /// those is still running when the shell has ended.
    pub(crate) fn wait_for_all(shell: Child, outlived: impl FnOnce()) -> io::Result<Ended> {
        let shell = Pid::from_child(&shell).as_raw_pid();
        let mut ended = Ended { status: ExitStatus::default(), failed_job: None, used: None };
        let (mut outlived, mut flags) = (Some(outlived), 0);
        loop {
            match wait_for_any(flags) {
                Ok((0, ..)) => {
                    outlived.take().into_iter().for_each(|tell| tell());
                    flags = 0;
                }
                Ok((id, status, used)) => {
                    let all = ended.used.get_or_insert_default();
                    all.peak_bytes = all.peak_bytes.max(used.peak_bytes);
                    all.user += used.user;
                    all.kernel += used.kernel;
                    if id == shell {
                        (ended.status, flags) = (status, libc::WNOHANG);
                    } else if has_failed_by_itself(status) {
                        ended.failed_job = Some(status);
                    }
                }
                Err(error) if error.raw_os_error() == Some(libc::ECHILD) => return Ok(ended),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }

    /// A shell tells of a signal as an exit status of 128 and more.
    fn has_failed_by_itself(status: ExitStatus) -> bool {
        let signal = status.signal().or(status.code().map(|code| code - 128));
        !status.success() && !signal.is_some_and(is_from_outside)
    }

    /// Whether a command may well stop a job of its own by this signal.
    pub(crate) fn is_from_outside(signal: i32) -> bool {
        [libc::SIGHUP, libc::SIGINT, libc::SIGKILL, libc::SIGPIPE, libc::SIGTERM].contains(&signal)
    }

    /// A child that has ended, how it did, and what it and the processes that it waited for have used.
    fn wait_for_any(flags: i32) -> io::Result<(i32, ExitStatus, Used)> {
        let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
        // SAFETY: `rusage` is made of integers, for which zero is a value.
        let (mut status, mut usage): (i32, libc::rusage) = (0, unsafe { std::mem::zeroed() });
        // SAFETY: both pointers are to live locals.
        let id = unsafe { libc::wait4(-1, &mut status, flags, &mut usage) };
        if id < 0 {
            return Err(io::Error::last_os_error());
        }
        let duration = |time: libc::timeval| {
            Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
        };
        let (user, kernel) = (duration(usage.ru_utime), duration(usage.ru_stime));
        let used = Used { peak_bytes: usage.ru_maxrss as u64 * unit, user, kernel };
        Ok((id, ExitStatus::from_raw(status), used))
    }
}

#[cfg(windows)]
mod windows {
    use std::io;
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    use super::Ended;

    pub(crate) const SHELL: &str = "cmd";

    /// `cmd` does not undo the usual escaping. With `/S` it strips the outer quotes and no others.
    pub(crate) fn pass_line(shell: &mut Command, line: &str) {
        shell.raw_arg(format!("/S /C \"{line}\""));
    }

    pub(crate) fn adopt_orphans() {}

    pub(crate) fn is_from_outside(_signal: i32) -> bool {
        false
    }

    pub(crate) fn lead_group(_: &mut Command, _session: bool) {}

    pub(crate) fn kill_group(child: &mut Child) {
        let _ = child.kill();
    }

    pub(crate) fn kill_own_group() -> ! {
        std::process::exit(1)
    }

    pub(crate) fn pauses() -> u64 {
        0
    }

    pub(crate) fn wait_for_all(mut shell: Child, _outlived: impl FnOnce()) -> io::Result<Ended> {
        Ok(Ended { status: shell.wait()?, failed_job: None, used: None })
    }
}
