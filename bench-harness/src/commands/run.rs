//! `thetalab run`: the main job.

use std::time::Duration;

use clap::Args;
use thetalab_results::{Depth, Gate, Study};
use thetalab_sweep::Sweep;

use super::figures::FigureFlags;
use super::publish::VerdictFlags;
use crate::failure::Failure;
use crate::problem::{Problem, chosen};
use crate::quantity;
use crate::sweeping::{self, SweepFlags, Swept};

/// Measure the problems, judge every claim and draw the report
#[derive(Args)]
#[command(after_help = "Examples:
  thetalab run
  thetalab run laser rocks --quick
  thetalab run laser --variant table hirschberg --budget 2m --out laser-report")]
pub struct Flags {
    /// The problems to run; `thetalab list` shows them [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,

    /// Time briefly: under 10 s a problem. Counted verdicts are the same
    #[arg(long, group = "length")]
    quick: bool,

    /// Time larger sizes, for publication: about 2 minutes a problem
    #[arg(long, group = "length")]
    full: bool,

    /// The time for the whole run, like 90s or 2m. Counting always finishes; timing gets the rest
    #[arg(long, group = "length", value_name = "TIME", value_parser = quantity::duration)]
    budget: Option<Duration>,

    /// Only these variants, and the claims about them. Name the problems first
    #[arg(long = "variant", value_name = "V", num_args = 1.., value_delimiter = ',')]
    variants: Vec<String>,

    #[command(flatten)]
    verdicts: VerdictFlags,

    #[command(flatten)]
    sweep: SweepFlags,

    #[command(flatten)]
    figures: FigureFlags,
}

pub fn run(mut flags: Flags, catalogue: &[Problem]) -> Result<(), Failure> {
    let depth = match (flags.quick, flags.full) {
        (true, _) => Depth::Quick,
        (_, true) => Depth::Full,
        _ => Depth::Default,
    };
    let mut studies: Vec<_> =
        chosen(catalogue, &flags.problems)?.iter().map(|problem| (problem.study)(depth)).collect();
    if !flags.variants.is_empty() {
        narrow(&mut studies, &flags.variants)?;
    }
    flags.figures.find_series(&Vec::from_iter(studies.iter().flat_map(Study::variant_names)))?;
    let mut sweep = Sweep::at(depth);
    if let Some(budget) = flags.budget {
        sweep.budget = budget / studies.len().max(1) as u32;
        sweep.time_cap = sweep.time_cap.max(sweep.budget);
    }

    let Swept { results, folder, .. } =
        sweeping::measure(flags.sweep.apply(sweep), studies, flags.sweep.out.as_deref())?;
    flags.figures.draw(&results, &folder)?;
    flags.verdicts.print(&results, &folder)?;
    Ok(Gate::new(false).exempt(catalogue.iter().map(|it| it.name)).check_run(&results)?)
}

fn narrow(studies: &mut Vec<Study>, wanted: &[String]) -> Result<(), Failure> {
    let mut known: Vec<_> = studies.iter().flat_map(Study::variant_names).collect();
    known.sort_unstable();
    known.dedup();
    if let Some(stranger) =
        wanted.iter().find(|wanted| !known.iter().any(|name| selects(wanted, name)))
    {
        let owner = if let [only] = studies.as_slice() {
            format!("the study of {}", only.name)
        } else {
            "this run".into()
        };
        return Err(Failure::unknown(&owner, "variant", stranger, known));
    }
    for study in studies.iter_mut() {
        study.retain_variants(|name| wanted.iter().any(|wanted| selects(wanted, name)));
    }
    studies.retain(|study| !study.experiments.is_empty());
    Ok(())
}

/// A variant's name also selects it with each of its parameters: `strips` takes in `strips-0.5`.
fn selects(wanted: &str, name: &str) -> bool {
    let stem = name
        .rsplit_once('-')
        .filter(|(_, parameter)| parameter.parse::<f64>().is_ok())
        .map_or(name, |(stem, _)| stem);
    wanted.eq_ignore_ascii_case(name) || wanted.eq_ignore_ascii_case(stem)
}
