//! Read tables of measurements, and the output of the benchmark tools in [`FORMATS`], as series
//! that `thetalab-growth` can judge. The contents tell the format.
//!
//! ```
//! use thetalab_growth::{Verdict, judge};
//! use thetalab_import::{Options, read};
//!
//! // As from: hyperfine -L n 125,250,… './pairs {n}' --export-json hyperfine.json
//! let data = read("tests/hyperfine.json", &Options::default())?;
//! for (name, series) in data.growth_series() {
//!     let judgement = judge(&series, &"O(n log n)".parse()?);
//!     println!("{name}: {}", judgement.reason);
//!     assert_eq!(judgement.verdict, Verdict::Refuted);
//! }
//! # assert_eq!(data.series.len(), 1);
//! # assert_eq!(data.measure.kind(), thetalab_growth::Kind::ProcessTime);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod data;
mod error;
mod exports;
mod file;
mod formats;
mod ladder;
mod options;
mod read;
mod repeats;
mod table;
#[cfg(test)]
mod testing;
mod transform;
mod typed;
mod units;
mod words;

pub use data::{Data, Measure, NamedSeries};
pub use error::Error;
pub use formats::{FORMATS, Format};
pub use options::Options;
pub use read::read;

/// What thetalab's other crates, tests and benches need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::file::MAX_FILE_BYTES;
    pub use crate::read::parse;
}
