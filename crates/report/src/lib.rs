//! Turn a sweep's results into verdict tables, plots and pages.
//!
//! ```
//! use thetalab_report::{Figures, verdict_table, write};
//! use thetalab_results::{Claim, Experiment, Metric, Results, Study};
//!
//! let claim = Claim::new("pairs", "Θ(n^2) pairs").test("lists", "all", Metric::Operations, "n^2");
//! let study = Study::new("pairs", "Compare every item with every other.").claim(claim);
//! let sizes = (4..14).map(|k| 2f64.powi(k));
//! let samples = sizes.map(|n| ("all".to_owned(), n, n * (n - 1.0) / 2.0));
//! let experiment = Experiment::new("lists", "Random lists");
//! let results = Results::from_samples(study, experiment, &Metric::Operations, samples);
//!
//! assert!(verdict_table(&results).contains("confirmed"));
//! let folder = tempfile::tempdir()?;
//! write(&results, folder.path(), &Figures::default())?;
//! assert!(folder.path().join("index.html").exists());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Data goes one way. `chapter` chooses what to show, as the `blocks` of a `page`. `plot` and
//! `picture` lay each figure out as a `scene`, an SVG from which its PNG and PDF are made.
//! `results_table` sets the measured values out for a paper, and `folder` saves it all.

mod blocks;
mod chapter;
mod error;
mod figures;
mod folder;
mod names;
mod notices;
mod page;
mod picture;
mod plot;
mod results_table;
mod scene;
mod standalone;
mod text;
mod units;
mod verdicts;

pub use error::Error;
pub use figures::{Axes, FigureSize, Figures, SizeRange};
pub use folder::write;
pub use standalone::main;
pub use verdicts::terminal::verdict_table;

/// What the `thetalab` binary needs. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::folder::{check_picture_path, foreign_tables, save_picture};
    pub use crate::notices::{general_notices, notices, resumption};
    pub use crate::page::markdown::comparison_table;
    pub use crate::units::human;
    pub use crate::verdicts::blame::describe_blame;
    pub use crate::verdicts::comparisons::comparisons_json;
    pub use crate::verdicts::costs::{costs_json, failures_json};
    pub use crate::verdicts::records::verdicts_json;
    pub use crate::verdicts::summary::Summary;
    pub use crate::verdicts::terminal::{location, variant_table, verdict_summary};
    pub use crate::verdicts::worst::{describe_worst_cases, worst_json};
}
