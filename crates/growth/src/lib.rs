//! Confirm or refute a complexity claim from measurements.
//!
//! ```
//! use thetalab_growth::{Kind, Series, Verdict, judge};
//!
//! let sizes = [8.0, 16.0, 32.0, 64.0, 128.0, 256.0, 512.0];
//! let comparisons = Series::new(Kind::Counts, sizes.map(|n| (n, n * (n - 1.0) / 2.0)));
//! assert_eq!(judge(&comparisons, &"n^2".parse()?).verdict, Verdict::Confirmed);
//! assert_eq!(judge(&comparisons, &"O(n log n)".parse()?).verdict, Verdict::Refuted);
//! # Ok::<(), thetalab_growth::ParseError>(())
//! ```
//!
//! [`survey`] lists the classes that a series cannot rule out, and [`assert_growth`] guards a bound
//! in an ordinary `#[test]`. A verdict holds over the measured range: no experiment proves a limit.
//!
//! A [`TwoSizeClaim`] judges a cost in two sizes, and a [`Comparison`] sets two series side by side.
//!
//! The default feature `serde` makes claims and judgements serializable. Without it, the crate has no
//! dependencies.

mod analysis;
mod assertion;
mod check;
mod claim;
mod class;
mod compare;
mod data;
mod grammar;
mod judge;
mod kind;
mod least_squares;
mod measured;
mod model;
mod notation;
mod parts;
mod profile;
mod reason;
mod rule;
#[cfg(feature = "serde")]
mod serialize;
mod series;
mod statistics;
mod survey;
mod term;
mod textbook;
mod two_sizes;

pub use assertion::assert_growth;
pub use claim::{Bound, Claim, Verdict};
pub use class::Class;
pub use compare::comparison::{Comparison, GrowthChange};
pub use compare::ratio::{Change, Ratio};
pub use grammar::ParseError;
pub use judge::{Judgement, judge};
pub use kind::Kind;
pub use measured::{Growth, Scale};
pub use model::Model;
pub use series::Series;
pub use survey::{Survey, survey};
pub use term::Term;
pub use two_sizes::claim::{AnyClaim, TwoSizeClaim};
pub use two_sizes::judge::{LineJudgement, TwoSizeJudgement};
pub use two_sizes::line::Line;
pub use two_sizes::model::{TwoSizeModel, TwoSizeTerm};
pub use two_sizes::series::TwoSizeSeries;

/// What only thetalab's other crates use. It may change in any release, and so may the methods and
/// constants that are marked `#[doc(hidden)]`.
#[doc(hidden)]
pub mod internal {
    pub use crate::check::accounts::{Account, Spent, may_be_cache_misses};
    pub use crate::check::stops::{Cost, Excess, Overrun, STALL, Stops};
    pub use crate::check::{Check, ClockCheck, Counts, Time, Times, difference};
    pub use crate::model::Prediction;
    pub use crate::notation::Notation;
    pub use crate::parts::SteepPart;
    pub use crate::parts::sizes::{
        ENOUGH_INSTRUCTIONS, EXPONENTIAL_SIZES, LEAST_SIZES_IF_CUT_SHORT, Stopping, next_size,
    };
    pub use crate::parts::table::PartCosts;
    pub use crate::profile::blame::{Suspect, suspects};
    pub use crate::profile::{FunctionCost, SizeProfile, SourceLine, callgrind, drop_negligible};
    pub use crate::series::exponent;
}
