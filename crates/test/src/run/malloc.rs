//! Routes the executable's calls of `malloc` and its kin past the tally of the heap.
//!
//! An executable calls the C library through a table of addresses, which the loader fills in and
//! then makes read-only. Writing our own functions' addresses there changes nothing at link time, and
//! nothing at all in a process that never measures space.
#![allow(unsafe_code, reason = "it rewrites the executable's table of imported functions")]

use std::ffi::{c_int, c_void};
use std::hint::black_box;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::heap::record;
use super::usage::page_size;

type Block = *mut c_void;

/// The functions that Rust's system allocator calls.
struct Functions {
    malloc: unsafe extern "C" fn(usize) -> Block,
    calloc: unsafe extern "C" fn(usize, usize) -> Block,
    realloc: unsafe extern "C" fn(Block, usize) -> Block,
    posix_memalign: unsafe extern "C" fn(*mut Block, usize, usize) -> c_int,
    free: unsafe extern "C" fn(Block),
}

/// The C library's own. Once the table is rewritten, naming them would lead back to ours.
static ORIGINALS: OnceLock<Functions> = OnceLock::new();

impl Functions {
    fn addresses(&self) -> [usize; 5] {
        let Self { malloc, calloc, realloc, posix_memalign, free } = *self;
        [malloc as _, calloc as _, realloc as _, posix_memalign as _, free as _]
    }
}

/// Does nothing to an executable that has no such table, as one that is linked statically.
pub(super) fn hook() {
    let originals = ORIGINALS.get_or_init(|| {
        use libc::{calloc, free, malloc, posix_memalign, realloc};
        black_box(Functions { malloc, calloc, realloc, posix_memalign, free })
    });
    let originals = originals.addresses();
    let hooks = Functions { malloc, calloc, realloc, posix_memalign, free }.addresses();
    let table = relocated_addresses();
    if table.is_empty() || !protect(&table, libc::PROT_READ | libc::PROT_WRITE) {
        return;
    }
    let first = table.start.next_multiple_of(size_of::<usize>());
    for address in (first..table.end).step_by(size_of::<usize>()) {
        // SAFETY: the word is aligned, mapped for the life of the process, and now writable.
        let entry = unsafe { AtomicUsize::from_ptr(address as *mut usize) };
        if let Some(index) = originals.iter().position(|&it| it == entry.load(Ordering::Relaxed)) {
            entry.store(hooks[index], Ordering::Release);
        }
    }
    protect(&table, libc::PROT_READ);
}

/// The executable's RELRO segment, which holds the table.
fn relocated_addresses() -> Range<usize> {
    unsafe extern "C" fn visit(object: *mut libc::dl_phdr_info, _: usize, found: Block) -> c_int {
        // SAFETY: the loader describes a loaded object, and `found` is the range below.
        let (object, found) = unsafe { (&*object, &mut *found.cast::<Range<usize>>()) };
        // SAFETY: the object has that many segments there.
        let segments =
            unsafe { std::slice::from_raw_parts(object.dlpi_phdr, object.dlpi_phnum.into()) };
        if let Some(segment) = segments.iter().find(|it| it.p_type == libc::PT_GNU_RELRO) {
            let start = object.dlpi_addr as usize + segment.p_vaddr as usize;
            *found = start..start + segment.p_memsz as usize;
        }
        // The first object is the executable, and anything but zero ends the walk.
        1
    }
    let mut found = 0..0;
    // SAFETY: `visit` takes its last argument for what it is.
    unsafe { libc::dl_iterate_phdr(Some(visit), (&raw mut found).cast()) };
    found
}

/// Protects the same pages as the loader did, which leaves out a last one that holds other data too.
fn protect(range: &Range<usize>, access: c_int) -> bool {
    let [start, end] = [range.start, range.end].map(|address| address / page_size() * page_size());
    // SAFETY: these pages are only ever read, and they stay readable.
    unsafe { libc::mprotect(start as Block, end - start, access) == 0 }
}

fn originals() -> &'static Functions {
    ORIGINALS.wait()
}

/// # Safety
///
/// `block` is null, or in use and from `malloc`.
unsafe fn gained(block: Block) -> Block {
    // SAFETY: that is its contract too.
    record(0, unsafe { libc::malloc_usable_size(block) });
    block
}

unsafe extern "C" fn malloc(bytes: usize) -> Block {
    // SAFETY: the caller's contract is the original's, whose result is a block or null.
    unsafe { gained((originals().malloc)(bytes)) }
}

unsafe extern "C" fn calloc(count: usize, bytes: usize) -> Block {
    // SAFETY: as in `malloc`.
    unsafe { gained((originals().calloc)(count, bytes)) }
}

unsafe extern "C" fn realloc(block: Block, bytes: usize) -> Block {
    // SAFETY: as in `malloc`. The caller's block is in use or null.
    unsafe {
        record(libc::malloc_usable_size(block), 0);
        gained((originals().realloc)(block, bytes))
    }
}

unsafe extern "C" fn posix_memalign(block: *mut Block, alignment: usize, bytes: usize) -> c_int {
    // SAFETY: the caller's contract is the original's, which writes a block if it returns zero.
    unsafe {
        let error = (originals().posix_memalign)(block, alignment, bytes);
        if error == 0 {
            gained(*block);
        }
        error
    }
}

unsafe extern "C" fn free(block: Block) {
    // SAFETY: the caller's contract is the original's, so its block is in use or null.
    unsafe {
        record(libc::malloc_usable_size(block), 0);
        (originals().free)(block);
    }
}
