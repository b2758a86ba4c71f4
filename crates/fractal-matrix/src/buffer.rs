//! Zeroed memory that starts on a cache line and, when large, on a huge page.

use std::ops::{Deref, DerefMut, Range};

use crate::Scalar;

pub(crate) const CACHE_LINE: usize = 64;
const HUGE_PAGE: usize = 2 << 20;

pub(crate) struct Buffer<T> {
    allocation: Vec<T>,
    used: Range<usize>,
}

impl<T: Scalar> Buffer<T> {
    pub(crate) fn zeros(cells: usize) -> Self {
        let bytes = (cells as u64).saturating_mul(size_of::<T>() as u64);
        let slack = slack(bytes) / size_of::<T>().max(1);
        let allocation = vec![T::zero(); cells + slack];
        thetalab_meter::internal::prefer_huge_pages(&allocation);
        let start = allocation.as_ptr().align_offset(alignment(bytes)).min(slack);
        Self { allocation, used: start..start + cells }
    }

    /// The bytes that [`Buffer::zeros`] allocates.
    pub(crate) fn bytes(cells: u64) -> u64 {
        let bytes = cells.saturating_mul(size_of::<T>() as u64);
        bytes.saturating_add(slack(bytes) as u64)
    }
}

fn alignment(bytes: u64) -> usize {
    if bytes >= 2 * HUGE_PAGE as u64 { HUGE_PAGE } else { CACHE_LINE }
}

/// Room to align the start, and for the last page to be whole.
fn slack(bytes: u64) -> usize {
    2 * alignment(bytes)
}

impl<T: Scalar> Clone for Buffer<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::zeros(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.allocation[self.used.clone()]
    }
}

impl<T> DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.allocation[self.used.clone()]
    }
}
