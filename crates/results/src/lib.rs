//! What a complexity experiment plans, measures and concludes. This crate starts no process.
//!
//! A [`Study`] is the plan. [`Results`] are its [`Row`]s and [`Findings`], which a [`Store`] writes
//! to a folder. [`Results::studies`] judges each claim once, into a [`ClaimResult`], and the
//! [`Gate`] turns those into an exit code.
//!
//! ```
//! use thetalab_results::{Claim, Experiment, Gate, Metric, Results, Study, Verdict};
//!
//! let study = Study::new("pairs", "").claim(Claim::new("time", "").time("lists", "all", "O(n)"));
//! let samples = (4..14).map(|k| ("all".to_owned(), 2f64.powi(k), 4f64.powi(k)));
//! let experiment = Experiment::new("lists", "Random lists");
//! let results = Results::from_samples(study, experiment, &Metric::Operations, samples);
//! assert_eq!(results.studies()[0].claims[0].verdict, Verdict::Refuted);
//! assert_eq!(Gate::new(false).check(&results).unwrap_err().exit_code(), 1);
//! ```

mod agreement;
mod atomic;
mod compat;
mod environment;
mod error;
mod findings;
mod folder;
mod measurements;
mod metric;
mod plan;
mod results;
mod row;
mod verdicts;

pub use atomic::{discard_drafts, write_atomically};
#[doc(hidden)]
pub use compat::{Chapter, Decision};
pub use environment::{Environment, Machine};
pub use error::Error;
pub use findings::evidence::{Evidence, jointly};
pub use findings::exhibit::{Axis, Chart, Curve, Exhibit, Point, Scale, Table};
pub use findings::introduction::Introduction;
pub use findings::picture;
pub use findings::profile::{FunctionCost, Profile};
pub use findings::ruling::{Findings, InquiryRecord, Ruling};
pub use folder::files::fresh_folder;
pub use folder::store::Store;
pub use measurements::{Measurements, Series};
pub use metric::{Metric, MetricKind, Quantity, Unit};
pub use plan::claim::{Claim, Test};
pub use plan::command::{Probe, ShellCommand};
pub use plan::experiment::{Experiment, Pace, Runner, Source, Variant};
pub use plan::grid::{Grid, SecondSize};
pub use plan::ladder;
pub use plan::manifest::{FORMAT_VERSION, Manifest};
pub use plan::shard::Shard;
pub use plan::study::{Depth, Study};
pub use results::Results;
pub use row::{Mode, Reading, Row, Status};
pub use thetalab_growth::Verdict;
pub use verdicts::blame::{Blame, Suspect};
pub use verdicts::comparison::ComparisonResult;
pub use verdicts::gate::{Gate, Rejection};
pub use verdicts::result::{ClaimResult, Doubt, StudyResult, TestResult, TwoSizeResult};
