//! A whole program for one study: the sweep, the report and an exit code for CI.

use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use thetalab_results::{Depth, Gate, Rejection, Study};
use thetalab_sweep::Sweep;

use crate::figures::Figures;
use crate::folder::write;
use crate::notices::{notices, resumption};
use crate::verdicts::terminal::{location, verdict_table};

const USAGE: &str =
    "the arguments are [--quick | --full] [--seed S] [--shard K/N] [--out DIR] [--strict]";

/// Measures a study of your own, draws its report and prints its verdicts. Return this from `main`,
/// in a program whose global allocator is [`thetalab_sweep::CountingAllocator`].
///
/// The program takes `--quick` or `--full`, `--seed S`, `--shard K/N`, `--out DIR` and `--strict`.
/// Its exit code is that of the [`Gate`], as for `thetalab measure`, or 2 if it cannot run.
pub fn main(study: fn() -> Study) -> ExitCode {
    thetalab_sweep::serve(|_, _| Some(study()));
    let Err(error) = run(study()) else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "{error}");
    ExitCode::from(error.downcast_ref().map_or(2, Rejection::exit_code))
}

fn run(study: Study) -> Result<(), Box<dyn Error>> {
    let words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let (sweep, folder, strict) = options(words)?;
    let run = sweep.open(vec![study], folder.as_deref())?;
    let (folder, note) = (run.folder().to_owned(), |text| writeln!(io::stderr(), "{text}"));
    resumption(run.results(), &folder).into_iter().try_for_each(note)?;
    let results = run.measure()?;
    notices(&results).into_iter().try_for_each(note)?;
    write(&results, &folder, &Figures::recall(&folder, |_| false)?)?;
    writeln!(io::stdout(), "{}\n\n{}", verdict_table(&results), location(&folder))?;
    Ok(Gate::new(strict).check_run(&results)?)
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

#[cfg(test)]
#[test]
fn a_program_is_strict_only_when_asked() {
    let strict = |line: &str| options(line.split(' ').map(String::from)).unwrap().2;
    assert!(strict("--strict --quick") && !strict("--quick"));
}
