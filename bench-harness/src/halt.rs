//! The ways in which the process ends from outside its work: a signal, the clock or the allocator.

use std::sync::{Mutex, OnceLock, mpsc};
use std::time::Duration;
use std::{process, thread};

use thetalab_meter::internal::heap;

use crate::console;
use crate::failure::Failure;

static ADVICE: Mutex<String> = Mutex::new(String::new());
static MEMORY_LIMIT: OnceLock<u64> = OnceLock::new();

/// Sets what Ctrl-C tells the user, such as where the work so far is kept.
pub fn advise(advice: String) {
    if let Ok(mut current) = ADVICE.lock() {
        *current = advice;
    }
}

/// Ends with a message on Ctrl-C or a request to terminate. Children follow by themselves.
#[cfg(unix)]
pub fn on_signals() {
    use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};

    // With SIGXFSZ handled, a file size limit is an ordinary write error.
    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGXFSZ]) else {
        return;
    };
    let _ = watcher().spawn(move || {
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            let advice = ADVICE.lock().map(|advice| advice.clone()).unwrap_or_default();
            console::note(format!("\nthetalab: interrupted. {advice}").trim_end());
            thetalab_results::internal::discard_temporary_files();
            // Dying of the signal itself lets a calling shell script stop too.
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

/// Elsewhere Ctrl-C ends the process without a message. Finished rows are kept all the same.
#[cfg(not(unix))]
pub fn on_signals() {}

/// Ends with exit 3 once `limit` has passed, unless what this returns is dropped first.
pub fn after(limit: Duration) -> Result<mpsc::Sender<()>, Failure> {
    let (deadline, lifted) = mpsc::channel();
    let timer = watcher().spawn(move || {
 if lifted.recv_timeout(limit) == Err(mpsc::RecvTimeoutError::Timeout) {
            let limit = console::seconds(limit.as_secs_f64());
            exit(Failure::limit(format!(
                "no answer within the time limit of {limit}; raise --time-limit, or try another --variant"
            )))
        }
    });
    timer
        .map(|_| deadline)
        .map_err(|error| Failure::limit(format!("cannot start a thread: {error}")))
}

/// A thread that only waits needs little stack, which matters under `ulimit -v`.
fn watcher() -> thread::Builder {
    thread::Builder::new().stack_size(128 << 10)
}

/// Ends with exit 3 in place of any allocation that takes the heap `limit` bytes past its size now.
/// Solvers refuse such work before they start; this catches what cannot be foreseen.
pub fn past_memory(limit: u64) {
    MEMORY_LIMIT.get_or_init(|| limit);
    heap::cap(
        usize::try_from(limit).unwrap_or(usize::MAX).saturating_add(heap::live()),
        |wanted| {
            let limit = console::bytes(MEMORY_LIMIT.get().map_or(0.0, |&limit| limit as f64));
            let wanted = console::bytes(wanted as f64);
            exit(Failure::limit(format!(
                "out of memory at {wanted}, under a limit of {limit}; raise --memory-limit, or ask for less"
            )))
        },
    );
}

fn exit(failure: Failure) -> ! {
    let code = console::announce(failure);
    thetalab_results::internal::discard_temporary_files();
    process::exit(code.into())
}
