//! The flags of `check`, its steps and what it prints.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use serde_json::{Value, json};
use thetalab_growth::Claim;
use thetalab_report::internal::location;
use thetalab_report::verdict_table;
use thetalab_results::internal::fresh_folder;
use thetalab_results::{Gate, Results, Status};
use thetalab_sweep::Sweep;

use super::reference::Reference;
use super::shrink::shrink;
use super::timing;
use super::trial::{Counterexample, Failed, Solver, fill, paths};
use crate::commands::figures::FigureFlags;
use crate::failure::Failure;
use crate::{console, quantity};

/// A problem may have fewer small inputs than are asked for, so the drawing must end.
const DRAWS_PER_CASE: usize = 20;
/// A longer input is saved but not printed.
const LONGEST_SHOWN: u64 = 1000;

/// The flags that every `check` has.
#[derive(Args)]
pub struct CheckFlags {
    /// A shell command that reads the input {file}, and prints its answer as its last line
    #[arg(value_name = "COMMAND")]
    command: String,

    /// If it passes, go on to time it beside our variants, and judge this claim, like 'O(n^2)'
    #[arg(long, value_name = "CLAIM")]
    time: Option<Claim>,

    /// The time to spend on --time
    #[arg(long, value_name = "TIME", value_parser = quantity::duration, default_value = "45s", requires = "time")]
    budget: Duration,

    /// The most inputs to try
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    cases: u32,

    /// The seed of the random inputs
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// Stop one run after this long. On a small input, that is a failure
    #[arg(long, visible_alias = "time-limit", value_name = "TIME", value_parser = quantity::duration, default_value = "5s")]
    timeout: Duration,

    /// Stop a run that takes more memory, like 4GiB [default: most of what is free]
    #[arg(long, value_name = "BYTES", value_parser = quantity::bytes)]
    memory_limit: Option<u64>,

    /// The folder for a counterexample, or for the report [default: a fresh one under thetalab-results]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    figures: FigureFlags,
}

impl CheckFlags {
    pub fn run<R: Reference>(&self, problem: &str, reference: &R) -> Result<(), Failure> {
        let mut figures = self.figures.clone();
        figures.find_series(&timing::names(&reference.timing()))?;
        if let Some(out) = &self.out {
            fs::create_dir_all(out).map_err(|error| Failure::from(error).in_file(out))?;
        }
        let folder =
            || self.out.clone().map_or_else(|| fresh_folder(&format!("check-{problem}")), Ok);
        let mut sweep = Sweep::new();
        (sweep.seed, sweep.time_cap, sweep.budget) = (self.seed, self.timeout, self.budget);
        sweep.memory_cap = self.memory_limit.unwrap_or(sweep.memory_cap);
        let solver = Solver::new(reference, &self.command, sweep)?;
        // A folder that the command cannot name is refused before any work is done.
        self.out
            .iter()
            .try_for_each(|out| fill::<R>(&solver.command, &paths::<R>(out, "")).map(drop))?;

        let (cases, failed) = self.try_small_inputs(&solver)?;
        if let Some(found) = failed {
            if found.status == Status::Timeout {
                console::note("A run timed out. Looking for a simpler input on which one does.");
            }
            return self.fail(&solver, cases, shrink(&solver, found)?, &folder()?);
        }
        let passed = format!("Passed: the right answer on all {cases} inputs.");
        let answer = json!({"passed": true, "cases": cases, "counterexample": null});
        let Some(class) = &self.time else { return self.print(&passed, &answer) };

        console::note(format_args!("{passed} Timing it beside our variants."));
        let folder = folder()?;
        let (results, failed) = timing::measure(&solver, problem, class, &folder)?;
        if let Some(found) = failed {
            return self.fail(&solver, cases + 1, found, &folder);
        }
        figures.draw(&results, &folder)?;
        self.report_time(&results, class, &folder, answer)
    }

    /// Prints `answer` with the verdict on the time added.
    fn report_time(
        &self,
        results: &Results,
        class: &Claim,
        folder: &Path,
        mut answer: Value,
    ) -> Result<(), Failure> {
        let verdict = results.studies()[0].claims[0].verdict.to_string();
        answer["time"] = json!({"claim": class.to_string(), "verdict": verdict});
        answer["report"] = folder.display().to_string().into();
        self.print(&format!("{}\n\n{}", verdict_table(results), location(folder)), &answer)?;
        Ok(Gate::new(false).check_run(results)?)
    }

    /// The number of different inputs that were tried, and the one that ended the trying.
    fn try_small_inputs<R: Reference>(
        &self,
        solver: &Solver<R>,
    ) -> Result<(usize, Failed<R>), Failure> {
        let (reference, most) = (solver.reference, self.cases as usize);
        let mut rng = fastrand::Rng::with_seed(self.seed);
        let random = (0..most * DRAWS_PER_CASE).map(|_| reference.random(&mut rng));
        let (mut seen, bar) = (HashSet::new(), console::progress("checking", most as u64));
        for input in reference.edge_cases().into_iter().chain(random) {
            let mut text = Vec::new();
            (0..R::FILES.len()).try_for_each(|file| reference.write(&input, file, &mut text))?;
            if seen.len() < most && seen.insert(text) {
                if let Some(found) = solver.try_on(&input)? {
                    return Ok((seen.len(), Some(found)));
                }
                bar.inc(1);
            }
        }
        Ok((seen.len(), None))
    }

    /// Saves and prints a counterexample, and ends with exit 1.
    fn fail<R: Reference>(
        &self,
        solver: &Solver<R>,
        cases: usize,
        found: Counterexample<R::Input>,
        folder: &Path,
    ) -> Result<(), Failure> {
        let Counterexample { input, expected, got, status, detail } = found;
        let paths = solver.save(&input, folder, "counterexample-")?;
        let again = fill::<R>(&solver.command, &paths)?;
        let advice = format!("The last line must be {}. To try again: {again}", R::ANSWER);
        let saved = Counterexample { input: paths, expected, got, status, detail };
        self.report_failure(cases, &saved, &advice, folder)
    }

    /// The part of [`Self::fail`] that is the same for every problem, and so is compiled once.
    fn report_failure(
        &self,
        cases: usize,
        Counterexample { input: paths, expected, got, status, detail }: &Counterexample<
            Vec<PathBuf>,
        >,
        advice: &str,
        folder: &Path,
    ) -> Result<(), Failure> {
        let mut text = format!("Failed on input {cases}: your solver {status}.\n\n");
        for path in paths {
            text += &format!("{}\n", path.display());
            if path.metadata()?.len() <= LONGEST_SHOWN {
                text.extend(fs::read_to_string(path)?.lines().map(|line| format!("  {line}\n")));
            }
        }
        let given = got.as_deref().filter(|got| !got.is_empty()).unwrap_or("no answer");
        let (right, given) = (console::excerpt(expected), console::excerpt(given));
        text += &format!("\nExpected: {right}\nGot:      {given}\n");
        if !detail.is_empty() {
            text += &format!("\n{detail}\n");
        }
        text += &format!("\n{advice}");

        let files = Vec::from_iter(paths.iter().map(|path| path.display().to_string()));
        let counterexample = json!({
            "file": files[0], "expected": expected, "got": got,
            "files": files, "status": status, "detail": detail,
        });
        let answer = json!({"passed": false, "cases": cases, "counterexample": counterexample});
        crate::files::write(&folder.join("counterexample.json"), |out| {
            writeln!(out, "{answer:#}")
        })?;
        self.print(&text, &answer)?;
        Err(Failure::verdict(format!("your solver {status} on {}", files[0])))
    }

    fn print(&self, text: &str, answer: &Value) -> Result<(), Failure> {
        if self.json { console::print_json(answer) } else { console::print(text) }
    }
}
