//! A whole program for one study: the sweep, the report and an exit code for CI.

use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use thetalab_sweep::{Depth, Study, Sweep, Verdict};

use crate::{Figures, notices, verdict_table, write};

const USAGE: &str =
    "the arguments are [--quick | --full] [--seed S] [--shard K/N] [--out DIR] [--strict]";

/// Measures a study of your own, draws its report and prints its verdicts. Return this from `main`,
/// in a program whose global allocator is [`thetalab_sweep::CountingAllocator`].
///
/// The program takes `--quick` or `--full`, `--seed S`, `--shard K/N`, `--out DIR` and `--strict`.
/// It exits with 1 if a claim is refuted, or inconclusive under `--strict`, or a variant gives a
/// wrong answer, and with 2 if it cannot run.
pub fn main(study: fn() -> Study) -> ExitCode {
    thetalab_sweep::serve(|_, _| Some(study()));
    match run(study()) {
        Ok(all_held) => ExitCode::from(u8::from(!all_held)),
        Err(error) => {
            let _ = writeln!(io::stderr(), "{error}");
            ExitCode::from(2)
        }
    }
}

fn run(study: Study) -> Result<bool, Box<dyn Error>> {
    let (sweep, folder, strict) =
        options(std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()))?;
    let run = sweep.open(vec![study], folder.as_deref())?;
    let folder = run.folder().to_owned();
    if run.results().manifest().finished {
        writeln!(
            io::stderr(),
            "{} holds this run finished, so nothing is measured.",
            folder.display()
        )?;
    }
    let results = run.measure()?;
    write(&results, &folder, &Figures::default())?;

    notices(&results).iter().try_for_each(|notice| writeln!(io::stderr(), "{notice}"))?;
    let page = folder.join("index.html");
    writeln!(io::stdout(), "{}\n\nReport: {}", verdict_table(&results).trim_end(), page.display())?;
    let mut decisions = results.chapters().into_iter().flat_map(|chapter| chapter.decisions);
    Ok(results.wrong_answer().is_none()
        && decisions.all(|decision| {
            decision.verdict == Verdict::Confirmed
                || (decision.verdict == Verdict::Inconclusive && !strict)
        }))
}

/// Six flags are not worth adding an argument parser to every user's build.
fn options(
    mut words: impl Iterator<Item = String>,
) -> Result<(Sweep, Option<PathBuf>, bool), String> {
    let mut strict = false;
    let (mut depth, mut seed, mut shard, mut folder) = (Depth::Default, None, None, None);
    while let Some(flag) = words.next() {
        let mut value = || words.next().ok_or(format!("{flag} needs a value; {USAGE}"));
        match flag.as_str() {
            "--quick" => depth = Depth::Quick,
            "--strict" => strict = true,
            "--full" => depth = Depth::Full,
            "--seed" => seed = Some(value()?.parse().map_err(|error| format!("--seed: {error}"))?),
            "--shard" => shard = Some(value()?.parse()?),
            "--out" => folder = Some(PathBuf::from(value()?)),
            _ => return Err(format!("unknown argument '{flag}'; {USAGE}")),
        }
    }
    let mut sweep = Sweep::at(depth);
    (sweep.seed, sweep.shard) = (seed.unwrap_or(sweep.seed), shard);
    Ok((sweep, folder, strict))
}
