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

mod analysis;
mod assertion;
mod claim;
mod class;
mod data;
mod grammar;
mod judge;
mod least_squares;
mod measured;
mod model;
mod reason;
mod rule;
mod series;
mod survey;
mod term;
mod textbook;

pub use assertion::assert_growth;
pub use claim::{Bound, Claim, Verdict};
pub use class::Class;
pub use data::Kind;
pub use grammar::ParseError;
pub use judge::{Judgement, judge};
pub use measured::{Growth, Scale};
pub use model::{Model, Prediction};
pub use series::{Series, exponent};
pub use survey::{Survey, survey};
pub use term::Term;
