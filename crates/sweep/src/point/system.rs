//! Shells, process groups and signals: what differs between Unix and Windows.
//!
//! On Windows a cap stops the child alone, and a command's memory is not measured.

#[cfg(unix)]
pub(super) use unix::*;
#[cfg(windows)]
pub(super) use windows::*;

#[cfg(unix)]
#[allow(unsafe_code, reason = "std has no plain fork, signal handler or peak memory of a child")]
mod unix {
    use std::io;
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Child, Command, ExitStatus};
    use std::sync::Once;
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

    use rustix::process::{Pid, Signal, kill_current_process_group, kill_process_group, setsid};

    /// A child starts with the peak memory of the process that it was until `exec`. By default that
    /// is all of ours; after a real `fork` it is only our few written pages.
    pub fn shell(line: &str) -> Command {
        let mut command = Command::new("/bin/sh");
        // SAFETY: the hook does nothing. Its presence is what makes the standard library fork.
        unsafe { command.args(["-c", line]).pre_exec(|| Ok(())) };
        command
    }

    /// Gives the child its own group. With `session` it gets a session too, which also holds
    /// commands like `timeout` that start groups of their own.
    pub fn lead_group(command: &mut Command, session: bool) {
        if session {
            // SAFETY: `setsid` is one system call, which is safe between fork and exec.
            unsafe { command.pre_exec(|| Ok(setsid().map(drop)?)) };
        } else {
            command.process_group(0);
        }
    }

    pub fn kill_group(child: &mut Child) {
        // It fails only if the group is gone already.
        let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    }

    pub fn kill_own_group() -> ! {
        let _ = kill_current_process_group(Signal::KILL);
        std::process::abort()
    }

    /// How often this process has gone on after a stop, such as by Ctrl-Z, since the first call.
    pub fn pauses() -> u64 {
        static PAUSES: AtomicU64 = AtomicU64::new(0);
        static HANDLER: Once = Once::new();
        HANDLER.call_once(|| {
            let count = || _ = PAUSES.fetch_add(1, SeqCst);
            // SAFETY: one atomic addition is safe in a signal handler.
            let _ = unsafe { signal_hook::low_level::register(libc::SIGCONT, count) };
        });
        PAUSES.load(SeqCst)
    }

    /// Waits for the child. The peak is that of the largest process that it was or waited for.
    pub fn wait_with_peak(child: Child) -> io::Result<(ExitStatus, Option<u64>)> {
        let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
        let (id, mut status) = (Pid::from_child(&child).as_raw_pid(), 0);
        // SAFETY: `rusage` is made of integers, for which zero is a value.
        let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
        // SAFETY: both pointers are to live locals, and the child is ours and not yet reaped.
        while unsafe { libc::wait4(id, &mut status, 0, &mut usage) } < 0 {
            let error = io::Error::last_os_error();
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
        let peak = u64::try_from(usage.ru_maxrss).ok().map(|peak| peak * unit);
        Ok((ExitStatus::from_raw(status), peak))
    }
}

#[cfg(windows)]
mod windows {
    use std::io;
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command, ExitStatus};

    /// `cmd` does not undo the usual escaping. With `/S` it strips the outer quotes and no others.
    pub fn shell(line: &str) -> Command {
        let mut command = Command::new("cmd");
        command.raw_arg(format!("/S /C \"{line}\""));
        command
    }

    pub fn lead_group(_: &mut Command, _session: bool) {}

    pub fn kill_group(child: &mut Child) {
        let _ = child.kill();
    }

    pub fn kill_own_group() -> ! {
        std::process::exit(1)
    }

    pub fn pauses() -> u64 {
        0
    }

    pub fn wait_with_peak(mut child: Child) -> io::Result<(ExitStatus, Option<u64>)> {
        child.wait().map(|status| (status, None))
    }
}
