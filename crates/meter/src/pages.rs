//! Keeps page faults out of an algorithm's time.

const HUGE_PAGE: usize = 2 << 20;

/// Asks the system to back a large, still untouched buffer (a fresh `vec![0; n]`, or a vector's
/// spare capacity) with huge pages, which makes the first touch several times cheaper.
///
/// It is only a hint, and does nothing for small buffers or outside Linux.
pub fn prefer_huge_pages<T>(buffer: &[T]) {
    if size_of_val(buffer) >= 2 * HUGE_PAGE {
        advise(buffer, Advice::HugePages);
    }
}

/// [`prefer_huge_pages`] for a buffer that is about to be filled. The ends of a buffer get small
/// pages all the same, so this asks for those at once, in place of a fault for each.
pub fn prepare_to_fill<T>(buffer: &[T]) {
    /// Fewer bytes than this are not worth a system call.
    const LEAST: usize = 64 << 10;
    prefer_huge_pages(buffer);
    if size_of_val(buffer) >= LEAST {
        let end = buffer.len().min(HUGE_PAGE / size_of::<T>());
        advise(&buffer[..end], Advice::Populate);
        advise(&buffer[buffer.len() - end..], Advice::Populate);
    }
}

enum Advice {
    HugePages,
    Populate,
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "madvise has no safe wrapper")]
fn advise<T>(buffer: &[T], advice: Advice) {
    use rustix::mm;

    let advice = match advice {
        Advice::HugePages => mm::Advice::LinuxHugepage,
        Advice::Populate => mm::Advice::LinuxPopulateWrite,
    };
    let start = buffer.as_ptr().cast::<u8>();
    let skipped = start.align_offset(rustix::param::page_size());
    let first_page = start.wrapping_add(skipped).cast_mut().cast();
    // SAFETY: the range starts inside a live buffer, and neither advice changes any contents.
    let _ = unsafe { mm::madvise(first_page, size_of_val(buffer).saturating_sub(skipped), advice) };
}

#[cfg(not(target_os = "linux"))]
fn advise<T>(_: &[T], _: Advice) {}
