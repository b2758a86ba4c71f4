//! What `run`, `measure` and `check` share: the flags of a sweep, and the sweep itself.

use std::path::{Path, PathBuf};

use clap::Args;
use thetalab_results::{Results, Shard, Study};
use thetalab_sweep::Sweep;

use super::difference;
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
    seed: u64,

    /// Do part K of N, counted from 1; `thetalab report DIR...` merges the parts
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,

    /// Stop a point that takes more memory, like 4GiB [default: most of what is free]
    #[arg(long, value_name = "BYTES", value_parser = quantity::bytes)]
    memory_limit: Option<u64>,
}

impl SweepFlags {
    /// Measures the studies, or what their folder still lacks. Returns the results and the folder.
    pub fn sweep(
        &self,
        mut sweep: Sweep,
        studies: Vec<Study>,
    ) -> Result<(Results, PathBuf), Failure> {
        (sweep.seed, sweep.shard) = (self.seed, self.shard);
        sweep.memory_cap = self.memory_limit.unwrap_or(sweep.memory_cap);
        let (results, folder) = measure(sweep.clone(), studies, self.out.as_deref())?;
        difference::explain(sweep, &results, &folder)?;
        Ok((results, folder))
    }
}

/// The same for a sweep that is all set.
pub fn measure(
    mut sweep: Sweep,
    studies: Vec<Study>,
    out: Option<&Path>,
) -> Result<(Results, PathBuf), Failure> {
    sweep.commit = option_env!("THETALAB_COMMIT").map(String::from);
    let run = sweep.open(studies, out)?;

    let folder = run.folder().to_owned();
    thetalab_report::resumption(run.results(), &folder).into_iter().for_each(console::note);
    let advice =
        format!("Finished rows are kept in {}; the same command resumes.", folder.display());
    halt::advise(advice.clone());
    let results = run.measure().inspect_err(|_| console::note(&advice))?;
    Ok((results, folder))
}
