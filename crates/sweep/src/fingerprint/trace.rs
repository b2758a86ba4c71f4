//! Sees which files a program uses, by following its system calls as `strace` does.
//!
//! A child that is told to trace starts a second one to do the work, and writes what that one and
//! its descendants use to a log. This slows each system call down, so it is done only now and then.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::files::Usage;

/// Set in the environment of a child that is to trace. It names the log.
pub(crate) const LOG_VARIABLE: &str = "THETALAB_TRACE";

/// One line of the log.
#[derive(Serialize, Deserialize)]
enum Event {
    /// System calls are being followed.
    Began,
    Used(Usage),
    /// The program may depend on something that cannot be seen, such as a server that it talks to.
    Unseen,
}

/// What a log says.
#[derive(Default)]
pub(crate) struct Trace {
    pub usages: Vec<Usage>,
    /// Whether that is all that the program used.
    pub is_whole: bool,
}

impl Trace {
    pub(crate) fn read(log: &Path) -> Self {
        let text = fs::read_to_string(log).unwrap_or_default();
        let (mut usages, mut has_begun, mut has_gap) = (Vec::new(), false, false);
        for line in text.lines() {
            match serde_json::from_str(line) {
                Ok(Event::Began) => has_begun = true,
                Ok(Event::Used(usage)) => usages.push(usage),
                Ok(Event::Unseen) => has_gap = true,
                // The tracer is killed with the child, perhaps in the middle of a line.
                Err(_) => {}
            }
        }
        Self { usages, is_whole: has_begun && !has_gap }
    }
}

/// Traces and never returns, if this child was told to and the system allows it. Otherwise the
/// child does its work itself, and the log stays empty.
pub(crate) fn serve() {
    #[cfg(target_os = "linux")]
    if let Some(log) = std::env::var_os(LOG_VARIABLE) {
        let _ = linux::trace(Path::new(&log));
    }
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "neither std nor rustix has ptrace")]
mod linux {
    use std::collections::hash_map::Entry;
    use std::collections::{HashMap, HashSet};
    use std::convert::Infallible;
    use std::ffi::{CStr, OsStr};
    use std::fs::{self, File};
    use std::io::{self, Write};
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::FileExt;
    use std::os::unix::process::CommandExt;
    use std::path::{Path, PathBuf};
    use std::process::{self, Command};

    use libc::{c_int, c_long, pid_t};
    use thetalab_results::internal::Scratch;

    use super::{Event, LOG_VARIABLE};
    use crate::fingerprint::files::{Access, Usage};
    use crate::process::system;

    /// Follow every thread and process, mark the stops at system calls, and take them all along at exit.
    const OPTIONS: c_int = libc::PTRACE_O_TRACEFORK
        | libc::PTRACE_O_TRACEVFORK
        | libc::PTRACE_O_TRACECLONE
        | libc::PTRACE_O_TRACEEXEC
        | libc::PTRACE_O_TRACESYSGOOD
        | libc::PTRACE_O_EXITKILL;
    const SYSTEM_CALL_STOP: c_int = libc::SIGTRAP | 0x80;
    const GET_SYSCALL_INFO: c_long = 0x420e;
    const ENTERING: u8 = 1;

    /// What is in these is the kernel's, and no file of the program's.
    const NOT_FILES: [&str; 3] = ["/proc", "/sys", "/dev"];

    /// The kernel's `ptrace_syscall_info`.
    #[repr(C)]
    #[derive(Default)]
    struct SystemCall {
        stage: u8,
        architecture: u32,
        pointers: [u64; 2],
        /// On entry the number of the call, and on exit its result.
        number_or_result: i64,
        arguments: [u64; 7],
    }

    struct Tracer {
        log: File,
        /// The scratch folders in here are thetalab's own.
        temporary: PathBuf,
        seen: HashSet<(PathBuf, Access)>,
        /// Each thread, and the number of the system call that it entered last.
        threads: HashMap<pid_t, c_long>,
        /// That of this executable. Another, such as a 32-bit one, numbers its calls otherwise.
        architecture: Option<u32>,
    }

    fn ptrace(request: c_long, thread: pid_t, address: usize, data: usize) -> io::Result<()> {
        // SAFETY: the only request here that writes to our memory is given its buffer's true size.
        let result = unsafe {
            libc::syscall(libc::SYS_ptrace, request, c_long::from(thread), address, data)
        };
        if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
    }

    pub(super) fn trace(log: &Path) -> io::Result<Infallible> {
        let mut tracer = Tracer {
            log: File::options().append(true).create(true).open(log)?,
            temporary: std::env::temp_dir(),
            seen: HashSet::new(),
            threads: HashMap::new(),
            architecture: None,
        };
        let mut command = Command::new(system::own_executable());
        command.env_remove(LOG_VARIABLE);
        // SAFETY: this is one system call, which is safe between fork and exec.
        unsafe { command.pre_exec(|| ptrace(libc::PTRACE_TRACEME.into(), 0, 0, 0)) };
        let first = command.spawn()?.id().cast_signed();
        tracer.write(&Event::Began);
        loop {
            let mut status = 0;
            // SAFETY: the pointer is to a live local.
            let thread = unsafe { libc::waitpid(-1, &mut status, libc::__WALL) };
            if thread < 0 || (thread == first && !libc::WIFSTOPPED(status)) {
                process::exit(0);
            } else if libc::WIFSTOPPED(status) {
                let signal = tracer.stopped(thread, status);
                // The thread may have been killed meanwhile.
                let _ = ptrace(libc::PTRACE_SYSCALL.into(), thread, 0, signal as usize);
            } else {
                tracer.threads.remove(&thread);
            }
        }
    }

    impl Tracer {
        /// Returns the signal that the thread is to get as it goes on, or zero.
        fn stopped(&mut self, thread: pid_t, status: c_int) -> c_int {
            let (signal, is_event) = (libc::WSTOPSIG(status), status >> 16 != 0);
            if let Entry::Vacant(unknown) = self.threads.entry(thread) {
                // Each thread begins with a stop that is only for the tracer.
                unknown.insert(-1);
                let _ = ptrace(libc::PTRACE_SETOPTIONS.into(), thread, 0, OPTIONS as usize);
            } else if signal == SYSTEM_CALL_STOP {
                self.system_call(thread);
            } else if !is_event {
                return signal;
            }
            0
        }

        fn system_call(&mut self, thread: pid_t) {
            let mut call = SystemCall::default();
            let buffer = (&raw mut call).expose_provenance();
            match ptrace(GET_SYSCALL_INFO, thread, size_of::<SystemCall>(), buffer) {
                Err(error) if error.raw_os_error() == Some(libc::ESRCH) => return,
                Ok(())
                    if *self.architecture.get_or_insert(call.architecture) == call.architecture => {
                }
                _ => return self.write(&Event::Unseen),
            }
            if call.stage == ENTERING {
                self.threads.insert(thread, call.number_or_result as c_long);
                if let Some((path, access)) = used_by(thread, &call) {
                    self.used(path, access);
                }
            } else if self.threads[&thread] == libc::SYS_connect
                && [0, -i64::from(libc::EINPROGRESS)].contains(&call.number_or_result)
            {
                self.write(&Event::Unseen);
            }
        }

        fn used(&mut self, path: PathBuf, access: Access) {
            let is_ours = path.strip_prefix(&self.temporary).is_ok_and(|within| {
                within.as_os_str().as_bytes().starts_with(Scratch::PREFIX.as_bytes())
            });
            let is_file = !is_ours && !NOT_FILES.iter().any(|folder| path.starts_with(folder));
            if is_file && self.seen.insert((path.clone(), access)) {
                self.write(&Event::Used(Usage::of_path(&path, access)));
            }
        }

        /// A log with a gap would be false evidence, so a failure to write ends the run.
        fn write(&mut self, event: &Event) {
            let line = serde_json::to_string(event).unwrap_or_default() + "\n";
            if self.log.write_all(line.as_bytes()).is_err() {
                process::exit(1);
            }
        }
    }

    /// The file that a system call is about to use.
    fn used_by(thread: pid_t, call: &SystemCall) -> Option<(PathBuf, Access)> {
        let [first, second, third, ..] = call.arguments;
        let here = libc::AT_FDCWD as u64;
        let opening = |flags: u64| match flags as c_int & libc::O_ACCMODE {
            libc::O_WRONLY => Access::Write,
            _ => Access::Read,
        };
        let (folder, name, access) = match call.number_or_result as c_long {
            libc::SYS_getdents64 => return Some((opened_as(thread, first)?, Access::List)),
            libc::SYS_openat => (first, second, opening(third)),
            libc::SYS_openat2
            | libc::SYS_newfstatat
            | libc::SYS_statx
            | libc::SYS_faccessat
            | libc::SYS_faccessat2
            | libc::SYS_execveat => (first, second, Access::Read),
            libc::SYS_execve => (here, first, Access::Read),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_open => (here, first, opening(second)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_stat | libc::SYS_lstat | libc::SYS_access => (here, first, Access::Read),
            _ => return None,
        };
        let mut text = [0; libc::PATH_MAX as usize];
        let length =
            File::open(format!("/proc/{thread}/mem")).ok()?.read_at(&mut text, name).ok()?;
        let name = CStr::from_bytes_until_nul(&text[..length]).ok().filter(|it| !it.is_empty())?;
        let name = Path::new(OsStr::from_bytes(name.to_bytes()));
        let path = if name.is_absolute() {
            name.to_owned()
        } else {
            opened_as(thread, folder)?.join(name)
        };
        Some((path, access))
    }

    /// The folder that one of a thread's descriptors stands for.
    fn opened_as(thread: pid_t, descriptor: u64) -> Option<PathBuf> {
        let link = match descriptor as c_int {
            libc::AT_FDCWD => format!("/proc/{thread}/cwd"),
            descriptor => format!("/proc/{thread}/fd/{descriptor}"),
        };
        fs::read_link(link).ok()
    }
}
