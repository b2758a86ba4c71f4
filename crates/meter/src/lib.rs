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
mod counted;
mod counter;
pub mod heap;
mod pages;
#[cfg(feature = "simd")]
pub mod simd;
pub mod stack;
mod variants;

pub use cache::prefetch;
pub use counted::{Arithmetic, Counted, count_arithmetic};
pub use counter::{Counter, Meter, NoMeter};
pub use pages::{prefer_huge_pages, prepare_to_fill};
pub use variants::{Datasheet, Variants};
