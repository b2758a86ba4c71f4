//! `--time`: a user's solver and ours as whole processes, on the same generated files.

use std::path::Path;
use std::{env, fs};

use thetalab_growth::{AnyClaim, Claim as GrowthClaim};
use thetalab_results::internal::Subject;
use thetalab_results::ladder::doublings;
use thetalab_results::{Claim, Experiment, Metric, Point, Results, Study, Variant};
use thetalab_sweep::internal::Scope;
use thetalab_sweep::internal::probe::{self, CLOCK};

use super::reference::{Reference, Timing};
use super::trial::{Failed, Solver, fill, paths, quote};
use crate::failure::Failure;
use crate::sweeping::{self, Swept};

const STUDY: &str = "check";
const YOURS: &str = "yours";
const DESIGN: &str = "Each run is a whole process that reads a generated input. Our variants run \
    on one thread. Start-up time is subtracted before judging.";

/// The names of the solvers that are timed.
pub fn names(timing: &Timing) -> Vec<&str> {
    std::iter::once(YOURS).chain(timing.variants.iter().map(|&(name, _)| name)).collect()
}

/// The rows, and if the largest timed input is answered wrongly, the smallest one that is.
pub fn measure<R: Reference>(
    solver: &Solver<R>,
    problem: &str,
    class: &GrowthClaim,
    folder: &Path,
) -> Result<(Results, Failed<R>), Failure> {
    let inputs = paths::<R>(folder, "timed-");
    let (timing, with_inputs) = (solver.reference.timing(), |line: &str| fill::<R>(line, &inputs));
    let (study, setup) = plan(timing, &solver.command, problem, class, &with_inputs)?;
    let Swept { results, .. } = sweeping::measure(solver.sweep.clone(), vec![study], Some(folder))?;

    // Small cases cannot show an overflow, and the time of a wrong answer is worth nothing.
    let timed = results.measurements(STUDY, problem, YOURS).points(&Metric::Seconds);
    let wrong = |point: &Point| {
        let found = solver.try_on(&solver.generated(&setup, point.x as u64, &inputs)?)?;
        Ok::<_, Failure>(found.filter(|found| found.got.is_some()))
    };
    let mut counterexample = timed.last().map(wrong).transpose()?.flatten();
    if counterexample.is_some() {
        let smaller = timed.iter().find_map(|point| wrong(point).transpose());
        counterexample = smaller.transpose()?.or(counterexample);
    }
    inputs.iter().filter(|path| path.exists()).try_for_each(fs::remove_file)?;
    Ok((results, counterexample))
}

/// The study, and the command that writes its inputs. This is not generic over the problem, so that
/// it is compiled once.
fn plan(
    timing: Timing,
    yours: &str,
    problem: &str,
    class: &GrowthClaim,
    with_inputs: &dyn Fn(&str) -> Result<String, Failure>,
) -> Result<(Study, String), Failure> {
    let Timing { size_label, setup, pace, solve, variants } = timing;
    let thetalab = quote(&env::current_exe()?)?;
    let generate = format!("{thetalab} generate {problem} --size {{n}} --seed {{seed}}");
    let setup = with_inputs(setup)?.replace("{generate}", &generate);
    let variant = |name: &str, line: &str, largest: u64| {
        let clock = Vec::from_iter(probe::plan(CLOCK, None, Scope::Process));
        let mut variant = Variant::new(name, Subject::Command(with_inputs(line)?), clock);
        variant.setup = Some(setup.clone());
        Ok::<_, Failure>(variant.timed(doublings(2, largest - 1).into_iter().chain([largest])))
    };

    let largest = variants.iter().fold(0, |largest, variant| largest.max(variant.1));
    let mut experiment = Experiment::new(problem, format!("Your solver and ours, on {problem}"))
        .design(DESIGN)
        .size_label(size_label)
        .pace(pace)
        .variant(variant(YOURS, yours, largest)?);
    for &(name, largest) in variants {
        let line = format!("{thetalab} solve {problem} {solve} --variant {name} --threads 1");
        experiment = experiment.variant(variant(name, &line, largest)?);
    }
    let claim = Claim::new("time", format!("your solver takes {class} time"));
    let claim = claim.test_of(problem, YOURS, Metric::Seconds, AnyClaim::OneSize(*class));
    let study = Study::new(STUDY, "").experiment(experiment).claim(claim);
    Ok((study, setup))
}
