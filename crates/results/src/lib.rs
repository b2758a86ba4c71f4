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

mod accounts;
mod agreement;
mod atomic;
mod environment;
mod error;
mod findings;
mod folder;
mod measurements;
mod metric;
mod plan;
mod profile;
mod results;
mod row;
mod series;
mod spreadsheet;
mod standings;
mod verdicts;
mod worst_cases;

pub use error::Error;
pub use findings::evidence::Evidence;
pub use findings::exhibit::{Axis, Chart, Curve, Exhibit, Point, Scale, Table};
pub use findings::introduction::Introduction;
pub use findings::picture;
pub use findings::ruling::{Findings, Ruling};
pub use folder::store::Store;
pub use measurements::Measurements;
pub use metric::{Metric, Unit};
pub use plan::claim::Claim;
pub use plan::experiment::Experiment;
pub use plan::ladder;
pub use plan::study::{Depth, Study};
pub use plan::variant::Variant;
pub use results::Results;
pub use row::{Mode, Reading, Row, Status};
pub use series::Series;
pub use thetalab_growth::Verdict;
pub use verdicts::gate::{Gate, Rejection};
pub use verdicts::result::{ClaimResult, StudyResult};

/// What thetalab's other crates need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::accounts::{CPU_SECONDS, KERNEL_SECONDS};
    pub use crate::atomic::{Scratch, discard_temporary_files, write_atomically};
    pub use crate::environment::{Environment, Machine};
    pub use crate::findings::evidence::jointly;
    pub use crate::findings::ruling::InquiryRecord;
    pub use crate::folder::figure_flags::{figure_flags, set_figure_flags};
    pub use crate::folder::files::fresh_folder;
    pub use crate::metric::Quantity;
    pub use crate::plan::claim::Test;
    pub use crate::plan::experiment::{Pace, Source};
    pub use crate::plan::grid::{Grid, SecondSize};
    pub use crate::plan::input::{AnswerCheck, Found, Input, Maker, WorstCase};
    pub use crate::plan::manifest::{Fingerprint, Manifest};
    pub use crate::plan::probe::{PlannedProbe, Role};
    pub use crate::plan::shard::Shard;
    pub use crate::plan::subject::{Function, Runner, Subject};
    pub use crate::profile::Profile;
    pub use crate::spreadsheet::as_text;
    pub use crate::standings::cost::{Cost, Sizes};
    pub use crate::standings::failure::{Failure, FailureKind};
    pub use crate::standings::{FamilyResult, Standing, Standings};
    pub use crate::verdicts::blame::Blame;
    pub use crate::verdicts::doubt::Doubt;
    pub use crate::verdicts::result::{ComparisonResult, TestResult, TwoSizeResult};
    pub use thetalab_growth::internal::{FunctionCost, Overrun, SourceLine, Suspect};
}
