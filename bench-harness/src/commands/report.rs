//! `thetalab report`: draws from stored rows, and merges shards.

use std::path::PathBuf;

use clap::Args;
use thetalab_results::Results;
use thetalab_results::internal::fresh_folder;

use super::baseline::BaselineFlags;
use super::figures::FigureFlags;
use super::publish::VerdictFlags;
use crate::failure::Failure;
use crate::problem::Problem;

/// Draw a report again from its rows, or merge several folders into one. Measures nothing
#[derive(Args)]
#[command(after_help = "Examples:
  thetalab report thetalab-results/laser-1
  thetalab report mine --plain --x-range 1k..1M --rename fast=Ours --figure-size 3.5inx2.5in --format pdf
  thetalab report mine --forget x-range
  thetalab report after --baseline before
  thetalab report shard-1 shard-2 shard-3 --out merged")]
pub struct Flags {
    /// Folders that `run`, `measure` or `fit` wrote
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,

    /// Where to write [default: the folder itself, or a fresh one for a merge]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Exit 1 if a claim of your own is inconclusive, as it does if one is refuted
    #[arg(long)]
    strict: bool,

    #[command(flatten)]
    verdicts: VerdictFlags,

    #[command(flatten)]
    baseline: BaselineFlags,

    #[command(flatten)]
    figures: FigureFlags,
}

pub fn run(mut flags: Flags, catalogue: &[Problem]) -> Result<(), Failure> {
    let (first, others) =
        flags.folders.split_first().ok_or_else(|| Failure::input("name a result folder"))?;
    let mut results = Results::merge(first, others)?;
    flags.figures.check(&results)?;
    let depth = results.manifest().depth;
    results.adopt_conclusions(
        &catalogue.iter().map(|problem| (problem.study)(depth)).collect::<Vec<_>>(),
    );

    let names = Vec::from_iter(results.manifest().studies.iter().flat_map(|it| it.variant_names()));
    flags.baseline.find(&names, &Default::default())?.compare(&mut results)?;

    let folder = match (flags.out, others) {
        (None, []) => first.clone(),
        (out, _) => {
            let folder = out.map_or_else(|| fresh_folder("merged"), Ok)?;
            results.save(&folder)?;
            folder
        }
    };
    flags.figures.draw(&results, &folder)?;
    flags.verdicts.print(&results, &folder)?;
    // A refuted claim of the catalogue is a finding, and no failure of the user's.
    Ok(flags
        .baseline
        .gate(flags.strict)
        .exempt(catalogue.iter().map(|it| it.name))
        .check(&results)?)
}
