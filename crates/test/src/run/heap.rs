//! The most that the heap grows during a call.
//!
//! A program has one global allocator, and that is its author's to choose. So this crate installs
//! none. It is told of each block by a hook on `malloc`, or by a [`Counting`] that the author installs.
#![allow(unsafe_code, reason = "`GlobalAlloc` is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::hint::black_box;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::subject::Process;

/// The heap is known to be watched if a block of this size shows.
const TRIAL_BYTES: usize = 1 << 16;

/// The bytes gained since the call began. Freeing the input can make them negative.
static GAINED: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);
static WATCHES_ALL_THREADS: AtomicBool = AtomicBool::new(false);
thread_local!(static WATCHES_THIS_THREAD: Cell<bool> = const { Cell::new(false) });

/// Notes that a block has gone from one size to another. A block that is not there has size zero.
pub(super) fn record(old_bytes: usize, new_bytes: usize) {
    if WATCHES_ALL_THREADS.load(Relaxed) || WATCHES_THIS_THREAD.get() {
        let change = new_bytes.cast_signed() - old_bytes.cast_signed();
        PEAK.fetch_max(GAINED.fetch_add(change, Relaxed) + change, Relaxed);
    }
}

/// Runs `work`, and returns the most that the heap grew meanwhile, in bytes.
pub(super) fn peak<T>(process: Process, work: impl FnOnce() -> T) -> (T, usize) {
    /// Ends the watch, even if the work panics.
    struct Watch;
    impl Drop for Watch {
        fn drop(&mut self) {
            WATCHES_ALL_THREADS.store(false, Relaxed);
            WATCHES_THIS_THREAD.set(false);
        }
    }

    // There is one tally, so the tests of a shared process take turns.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let _watch = Watch;
    GAINED.store(0, Relaxed);
    PEAK.store(0, Relaxed);
    WATCHES_ALL_THREADS.store(process == Process::Own, Relaxed);
    WATCHES_THIS_THREAD.set(true);
    (work(), PEAK.load(Relaxed).cast_unsigned())
}

/// Whether [`peak`] sees the program's blocks. The first call hooks `malloc`, if that is needed.
pub(super) fn can_be_watched() -> bool {
    static ANSWER: OnceLock<bool> = OnceLock::new();
    let shows = || {
        let trial = || black_box(Vec::<u8>::with_capacity(TRIAL_BYTES));
        let (_, bytes) = peak(Process::Shared, trial);
        // An allocator that takes far more than it was asked for hands out blocks from a pool.
        (TRIAL_BYTES..2 * TRIAL_BYTES).contains(&bytes)
    };
    *ANSWER.get_or_init(|| {
        #[cfg(target_os = "linux")]
        if !shows() {
            super::malloc::hook();
        }
        shows()
    })
}

/// Lets [`assert_space`](crate::assert_space) see the blocks of any global allocator.
///
/// It is not needed on Linux with glibc, unless the program's allocator bypasses `malloc`, as
/// jemalloc and mimalloc do.
///
/// ```
/// use std::alloc::System;
/// use thetalab_test::Counting;
///
/// #[global_allocator]
/// static ALLOCATOR: Counting<System> = Counting(System);
/// # fn main() {}
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Counting<A>(pub A);

// SAFETY: every request goes to `A` unchanged, and its result comes back unchanged.
unsafe impl<A: GlobalAlloc> GlobalAlloc for Counting<A> {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record(0, layout.size());
        // SAFETY: the caller's contract is the same as `A`'s.
        unsafe { self.0.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        record(0, layout.size());
        // SAFETY: as in `alloc`.
        unsafe { self.0.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        record(layout.size(), 0);
        // SAFETY: as in `alloc`.
        unsafe { self.0.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        record(layout.size(), size);
        // SAFETY: as in `alloc`.
        unsafe { self.0.realloc(block, layout, size) }
    }
}
