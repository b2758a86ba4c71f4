//! `thetalab measure`: the sweep, verdicts and report for anyone's commands.

mod answer;
mod built_in;
mod difference;
mod file;
mod flags;
mod inputs;
mod plan;
mod probes;
mod sizes;
mod subjects;

use std::time::Duration;

use clap::ArgMatches;
use thetalab_import::Options;
use thetalab_results::Metric;
use thetalab_results::internal::{Pace, Role};
use thetalab_sweep::Sweep;

pub use self::flags::Flags;
use self::plan::Plan;
pub use self::plan::claim;
use super::baseline::Baseline;
use crate::failure::Failure;
use crate::sweeping::{self, Swept};

/// The times that hold unless the user says otherwise.
struct Limits {
    /// For a search.
    budget: Duration,
    /// For one run of a given size.
    timeout: Duration,
}

const FOR_TIMING: Limits =
    Limits { budget: Duration::from_secs(45), timeout: Duration::from_mins(1) };
/// A program runs some fifty times as slowly while it is counted.
const FOR_COUNTING: Limits =
    Limits { budget: Duration::from_mins(2), timeout: Duration::from_mins(10) };
/// With less for each variant on each family, a whole class of submissions would be inconclusive.
const LEAST_SHARE: Duration = Duration::from_secs(5);
/// A search for the worst case takes up to a third of this, and two families then need a verdict.
const FOR_A_WORST_CASE: Duration = Duration::from_secs(90);
/// While sizes are searched for, one run may take this part of the budget.
const SEARCH_TIMEOUT_SHARE: u32 = 4;

/// `typed` tells which flags were given, since those override an experiment file's.
pub fn run(mut flags: Flags, typed: &ArgMatches) -> Result<(), Failure> {
    let file = flags.file.clone();
    let listed = file.as_ref().map(|path| file::enter(path, &mut flags, typed)).transpose()?;
    let mut figures = flags.figures.clone();
    let plan = Plan::new(&flags, listed.unwrap_or_default())
        .map_err(|failure| file.iter().fold(failure, |failure, path| failure.in_file(path)))?;
    figures.find_series(&plan.names())?;
    let predicted = flags.answer.predicted(plan.inputs.letters())?;
    let mut baseline = flags.baseline.find(&plan.names(), &baseline_options(&plan))?;

    let sweep = sweep(&flags, &plan);
    let swept = sweeping::measure(sweep.clone(), vec![plan.study()], flags.sweep.out.as_deref())?;
    difference::explain(&sweep, &swept)?;
    let Swept { mut results, folder, secrets } = swept;
    match &mut baseline {
        Baseline::Variant(name) => *name = secrets.mask(name),
        // An earlier release stored its commands unmasked.
        Baseline::Earlier(earlier) => earlier.rename_variants(|name| secrets.mask_all(name)),
        Baseline::None => {}
    }
    let compared = baseline.compare(&mut results);
    figures.mask(|text| secrets.mask(text));
    if !flags.no_report {
        flags.answer.detail(&results).tell_notices(&results);
        figures.draw(&results, &folder)?;
    }
    // The user's own folder may no longer be the current one.
    let has_moved = file.as_deref().and_then(file::folder).is_some();
    let folder = if has_moved { std::path::absolute(folder)? } else { folder };
    answer::print(&results, &folder, &predicted, &flags.answer)?;
    flags.baseline.gate(flags.strict).check_run(&results)?;
    compared
}

/// How a table is read if it is the baseline.
fn baseline_options(plan: &Plan) -> Options {
    let mut options = Options::default();
    let deciding = plan.deciding_probe().quantities.first();
    options.counts = deciding.is_some_and(|quantity| quantity.metric == Metric::Operations);
    options.letters.extend(plan.inputs.letters().into_iter().flatten().map(String::from));
    options
}

fn sweep(flags: &Flags, plan: &Plan) -> Sweep {
    let mut sweep = flags.sweep.apply(Sweep::new());
    let limits =
        if plan.deciding_probe().role == Role::Counting { FOR_COUNTING } else { FOR_TIMING };
    sweep.repeats = plan.repeats();
    sweep.seeds = flags.seeds;
    sweep.warm_ups = flags.warmup;
    sweep.may_resume = !flags.no_resume;
    let usual = limits.budget.max(FOR_A_WORST_CASE * plan.searches() as u32);
    sweep.budget = flags.budget.unwrap_or(usual);
    sweep.least_share = if flags.budget.is_none() { LEAST_SHARE } else { Duration::ZERO };
    sweep.jobs = flags.jobs.map(|jobs| jobs as usize);
    sweep.time_cap = flags.timeout.unwrap_or(match plan.inputs.pace {
        Pace::Fixed => limits.timeout,
        // Under --worst, each variant has a part of the budget.
        _ => sweep.budget / SEARCH_TIMEOUT_SHARE / plan.searches().max(1) as u32,
    });
    let stem = flags.file.as_ref().and_then(|path| path.file_stem());
    sweep.name = stem.map(|stem| stem.to_string_lossy().into_owned());
    sweep
}
