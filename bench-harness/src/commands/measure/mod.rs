//! `thetalab measure`: the sweep, verdicts and report for anyone's commands.

mod answer;
mod file;
mod flags;
mod inputs;
mod plan;
mod probes;
mod sizes;

use std::time::Duration;

use clap::ArgMatches;
use thetalab_import::Options;
use thetalab_results::Pace;
use thetalab_sweep::Sweep;

pub use self::flags::Flags;
use self::plan::Plan;
use crate::failure::Failure;

/// The seconds for a search and for one run of a given size, unless the user says otherwise.
const DEFAULT_LIMITS: [u64; 2] = [45, 60];
const LIMITS_UNDER_VALGRIND: [u64; 2] = [120, 600];
/// While sizes are searched for, one run may take this part of the budget.
const SEARCH_TIMEOUT_SHARE: u32 = 4;

/// `typed` tells which flags were given, since those override an experiment file's.
pub fn run(flags: Flags, typed: &ArgMatches) -> Result<(), Failure> {
    let file = flags.file.clone();
    let (flags, own) = match &file {
        Some(path) => file::enter(path, &flags, typed)?,
        None => (flags, Vec::new()),
    };
    let plan = Plan::new(&flags, own)
        .map_err(|failure| file.iter().fold(failure, |failure, path| failure.in_file(path)))?;
    let predicted = flags.answer.predicted(plan.inputs.letters())?;
    let mut options = Options::default();
    options.counts = flags.probe.is_count();
    options.letters.extend(plan.inputs.letters().into_iter().flatten().map(String::from));
    let baseline = flags.baseline.find(&plan.names(), &options)?;

    let (mut results, folder) = flags.sweep.sweep(sweep(&flags, &plan), vec![plan.study()])?;
    let compared = baseline.compare(&mut results);
    flags.figures.draw(&results, &folder)?;
    // The user's own folder may no longer be the current one.
    let has_moved = file.as_deref().and_then(file::folder).is_some();
    let folder = if has_moved { std::path::absolute(folder)? } else { folder };
    answer::print(&results, &folder, &predicted, flags.answer.json)?;
    flags.baseline.gate(flags.strict).check_run(&results)?;
    compared
}

fn sweep(flags: &Flags, plan: &Plan) -> Sweep {
    let mut sweep = Sweep::new();
    let limits = if flags.probe.instructions { LIMITS_UNDER_VALGRIND } else { DEFAULT_LIMITS };
    let [budget, timeout] = limits.map(Duration::from_secs);
    (sweep.repeats, sweep.seeds, sweep.warm_ups) = (plan.repeats(), flags.seeds, flags.warmup);
    (sweep.budget, sweep.jobs) = (flags.budget.unwrap_or(budget), flags.jobs.map(usize::from));
    sweep.time_cap = flags.timeout.unwrap_or(match plan.inputs.pace {
        Pace::Fixed => timeout,
        _ => sweep.budget / SEARCH_TIMEOUT_SHARE,
    });
    let stem = flags.file.as_ref().and_then(|path| path.file_stem());
    sweep.name = stem.map(|stem| stem.to_string_lossy().into_owned());
    sweep
}
