//! A count of arithmetic, which the kernels return in place of ticking a meter.

use std::iter::Sum;
use std::ops::AddAssign;

/// The arithmetic that a kernel did. Kernels count as they go and take no meter, so that each is
/// compiled once.
#[derive(Clone, Copy, Default)]
pub(crate) struct Operations {
    pub multiplications: usize,
    pub additions: usize,
}

impl Operations {
    #[inline(always)]
    pub(crate) fn fused(operations: usize) -> Self {
        Self { multiplications: operations, additions: operations }
    }

    #[inline(always)]
    pub(crate) fn additions(additions: usize) -> Self {
        Self { multiplications: 0, additions }
    }
}

impl AddAssign for Operations {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.multiplications += other.multiplications;
        self.additions += other.additions;
    }
}

impl Sum for Operations {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut total = Self::default();
        parts.for_each(|part| total += part);
        total
    }
}
