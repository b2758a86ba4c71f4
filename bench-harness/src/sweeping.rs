//! What `run`, `measure` and `check` share: the flags of a sweep, and the sweep itself.

use std::path::{Path, PathBuf};

use clap::Args;
use thetalab_results::internal::Shard;
use thetalab_results::{Results, Study};
use thetalab_sweep::Sweep;
use thetalab_sweep::internal::Secrets;

use crate::failure::Failure;
use crate::{console, halt, quantity};

#[derive(Args)]
pub struct SweepFlags {
    /// The folder for rows and report. The same command resumes there after an interruption
    /// [default: a fresh or resumable one under thetalab-results]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,

    /// The seed of all inputs
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,

    /// Do part K of N, counted from 1; `thetalab report DIR...` merges the parts
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,

    /// Stop a point that takes more memory, like 4GiB [default: most of what is free]
    #[arg(long, value_name = "BYTES", value_parser = quantity::bytes)]
    pub memory_limit: Option<u64>,
}

impl SweepFlags {
    /// The sweep with these flags applied.
    pub fn apply(&self, mut sweep: Sweep) -> Sweep {
        (sweep.seed, sweep.shard) = (self.seed, self.shard);
        sweep.memory_cap = self.memory_limit.unwrap_or(sweep.memory_cap);
        sweep
    }
}

/// A sweep that has ended.
pub struct Swept {
    pub results: Results,
    pub folder: PathBuf,
    /// Those that are masked in the results.
    pub secrets: Secrets,
}

/// Measures the studies, or what their folder still lacks.
pub fn measure(
    mut sweep: Sweep,
    studies: Vec<Study>,
    out: Option<&Path>,
) -> Result<Swept, Failure> {
    sweep.commit = option_env!("THETALAB_COMMIT").map(String::from);
    let run = sweep.open(studies, out)?;

    let (folder, secrets) = (run.folder().to_owned(), run.secrets().clone());
    run.notes().iter().for_each(console::note);
    thetalab_report::internal::resumption(run.results(), &folder)
        .into_iter()
        .for_each(console::note);
    let advice =
        format!("Finished rows are kept in {}; the same command resumes.", folder.display());
    halt::advise(advice.clone());
    let results = run.measure().inspect_err(|_| console::note(&advice))?;
    Ok(Swept { results, folder, secrets })
}
