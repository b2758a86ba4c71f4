//! Exact subset sum and equal partition, from brute force to a tuned hybrid.
//!
//! Items are integers of either sign; scale decimals first, so that 19.99 is 1999.
//!
//! ```
//! use thetalab_subset_sum::{Instance, NoMeter, Options, Variant};
//!
//! let invoices = [120_050, 9_950, 1_725, -2_000];
//! let payment = Instance::new(invoices, 128_000)?;
//! let answer = Variant::Auto.solve(&payment, &Options::default(), &mut NoMeter)?;
//! assert_eq!(answer.indices, Some(vec![0, 1, 3]));
//!
//! let halves = Instance::partition([3, 2, 1, 4, 1, 5])?.with_count(2);
//! let answer = Variant::Bitset.solve(&halves, &Options::default(), &mut NoMeter)?;
//! assert_eq!(answer.indices, Some(vec![0, 5]));
//! # Ok::<(), thetalab_subset_sum::Error>(())
//! ```
//!
//! [`Variant::query`] finds the closest sum, the fewest items or every solution.
//!
//! In the bounds, n is the number of items, T the target, S the total and W the largest item.
//! Each variant is written for positive items. Negative items, zeros, an exact count and a ban on
//! the empty subset are reduced to that case in one place, for all of them.

mod auto;
mod balancing;
mod bit_row;
mod bitset;
mod brute_force;
mod cost;
mod error;
mod families;
mod fft;
mod instance;
mod meet_in_the_middle;
mod overview;
mod positive;
mod query;
mod row;
mod schroeppel_shamir;
mod solve;
mod table;
mod variant;

pub use error::Error;
pub use instance::{Answer, Instance, Options};
pub use query::{Query, Solutions};
pub use thetalab_meter::{Counter, Meter, NoMeter};
pub use variant::Variant;

/// What thetalab's other crates, tests and benches need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::overview::Overview;

    pub mod families {
        pub use crate::families::{dense, gap, invoices, sparse, unreachable};
    }
}
