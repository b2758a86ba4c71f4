//! Count an algorithm's operations, heap and stack, at no cost when switched off.
//!
//! Write the algorithm once, generic over a [`Meter`]. Pass [`NoMeter`] to run or time it and a
//! [`Counter`] to count it.
//!
//! ```
//! use thetalab_meter::{Counter, Meter, NoMeter};
//!
//! fn total(values: &[u64], meter: &mut impl Meter) -> u64 {
//!     values.iter().inspect(|_| meter.tick()).sum()
//! }
//!
//! let mut counter = Counter::default();
//! assert_eq!(total(&[3, 4, 5], &mut counter), total(&[3, 4, 5], &mut NoMeter));
//! assert_eq!(counter.ticks(), 3);
//! ```

mod cache;
#[cfg(feature = "solvers")]
mod counted;
mod counter;
mod heap;
#[cfg(feature = "solvers")]
mod pages;
#[cfg(feature = "simd")]
mod simd;
mod stack;
mod variants;

#[cfg(feature = "solvers")]
pub use counted::{Arithmetic, Counted, count_arithmetic};
pub use counter::{Counter, Meter, NoMeter};
pub use heap::CountingAllocator;
pub use variants::{Datasheet, Variants};

/// What thetalab's other crates, tests and benches need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::cache::prefetch;
    #[cfg(feature = "solvers")]
    pub use crate::pages::{prefer_huge_pages, prepare_to_fill};
    #[cfg(feature = "simd")]
    pub use crate::simd::InstructionSet;

    pub mod heap {
        pub use crate::heap::{cap, is_installed, live, peak};
    }

    pub mod stack {
        pub use crate::stack::watermark;
    }
}
