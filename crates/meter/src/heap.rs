//! An allocator that knows the heap's peak and can hold it under a cap.
//!
//! Only a binary installs it:
//!
//! ```
//! use thetalab_meter::CountingAllocator;
//! use thetalab_meter::internal::heap;
//!
//! #[global_allocator]
//! static ALLOCATOR: CountingAllocator = CountingAllocator;
//!
//! fn main() {
//!     let (_, bytes) = heap::peak(|| drop(std::hint::black_box(vec![0u8; 4096])));
//!     assert_eq!(bytes, 4096);
//! }
//! ```
#![allow(unsafe_code, reason = "`GlobalAlloc` is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static LIVE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);
static CAP: AtomicUsize = AtomicUsize::new(usize::MAX);
static ON_EXHAUSTION: OnceLock<fn(usize) -> !> = OnceLock::new();

/// The system allocator, with a running total of the bytes in use.
#[derive(Clone, Copy, Debug, Default)]
pub struct CountingAllocator;

/// Whether this program's global allocator is the [`CountingAllocator`].
pub fn is_installed() -> bool {
    let _probe = std::hint::black_box(Box::new(0u8));
    live() > 0
}

/// The bytes in use now, by all threads.
pub fn live() -> usize {
    LIVE.load(Relaxed)
}

/// Runs `work` and returns the most that the heap grew meanwhile, in bytes, over all threads.
/// Calls must not overlap.
pub fn peak<R>(work: impl FnOnce() -> R) -> (R, usize) {
    let before = live();
    PEAK.store(before, Relaxed);
    let result = work();
    (result, PEAK.load(Relaxed).saturating_sub(before))
}

/// Calls `on_exhaustion`, with the total that was wanted, in place of any allocation that would
/// take the heap past `bytes` or that the system refuses.
///
/// The handler must end the process without unwinding. It may allocate, because the cap is lifted
/// first. The first handler given stays for the life of the process.
pub fn cap(bytes: usize, on_exhaustion: fn(usize) -> !) {
    ON_EXHAUSTION.get_or_init(|| on_exhaustion);
    CAP.store(bytes, Relaxed);
}

#[cold]
fn exhausted(wanted: usize) {
    if let Some(handler) = ON_EXHAUSTION.get() {
        CAP.store(usize::MAX, Relaxed);
        handler(wanted);
    }
}

/// Books `bytes` more, then lets `allocate` get them from the system.
#[inline]
fn grow(bytes: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    let wanted = LIVE.fetch_add(bytes, Relaxed).saturating_add(bytes);
    if wanted > CAP.load(Relaxed) {
        exhausted(wanted);
    }
    let block = allocate();
    if block.is_null() {
        LIVE.fetch_sub(bytes, Relaxed);
        exhausted(wanted);
    } else if wanted > PEAK.load(Relaxed) {
        PEAK.fetch_max(wanted, Relaxed);
    }
    block
}

// SAFETY: every request goes to `System` unchanged, and its result comes back unchanged.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's contract is the same as `System`'s.
        grow(layout.size(), || unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as in `alloc`.
        grow(layout.size(), || unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        LIVE.fetch_sub(layout.size(), Relaxed);
        // SAFETY: as in `alloc`.
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as in `alloc`.
        let resize = || unsafe { System.realloc(block, layout, size) };
        let moved = grow(size.saturating_sub(layout.size()), resize);
        if !moved.is_null() {
            LIVE.fetch_sub(layout.size().saturating_sub(size), Relaxed);
        }
        moved
    }
}
