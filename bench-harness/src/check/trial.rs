//! Runs a user's solver on one input, and says how it failed.

use std::fs;
use std::path::{Path, PathBuf};

use thetalab_results::internal::{Scratch, Subject};
use thetalab_results::{Experiment, Reading, Status, Variant};
use thetalab_sweep::Sweep;
use thetalab_sweep::internal::probe::{self, CLOCK};
use thetalab_sweep::internal::{
    Options, Point, Sampler, Scope, Secrets, fill_line, has_placeholder,
};

use super::reference::Reference;
use crate::failure::Failure;
use crate::files;

/// An input that the solver failed on.
pub struct Counterexample<I> {
    pub input: I,
    pub expected: String,
    /// The last line of a solver that ended well.
    pub got: Option<String>,
    pub status: Status,
    /// How it ended otherwise, and the end of its standard error.
    pub detail: String,
}

/// Nothing, if the solver was right.
pub type Failed<R> = Option<Counterexample<<R as Reference>::Input>>;

pub struct Solver<'a, R> {
    pub reference: &'a R,
    pub command: String,
    /// The seed and the caps.
    pub sweep: Sweep,
    pub sampler: Sampler,
    scratch: Scratch,
}

impl<'a, R: Reference> Solver<'a, R> {
    pub fn new(reference: &'a R, command: &str, sweep: Sweep) -> Result<Self, Failure> {
        let (first, others) = (R::FILES[0].0, &R::FILES[1..]);
        if !command.contains(first) || has_placeholder(command, "n") {
            return Err(Failure::input(format!(
                "'{command}' must have {first} and no {{n}}; quote the whole command and put \
                 {first} where the input goes, like 'python3 solve.py {first}'"
            )));
        }
        // A file that the command does not place follows the first.
        let unplaced = others.iter().map(|file| file.0).filter(|it| !command.contains(it));
        let command =
            command.replace(first, &Vec::from_iter([first].into_iter().chain(unplaced)).join(" "));
        let sampler = Sampler::new(sweep.depth, Secrets::in_line(&command));
        Ok(Self { reference, command, sweep, sampler, scratch: Scratch::new()? })
    }

    /// Runs a line once. Returns how it ended, and what it printed.
    fn run(&self, line: &str, size: u64) -> Result<(Reading, Vec<u8>), Failure> {
        let clock =
            probe::plan(CLOCK, None, Scope::Process).expect("the clock measures any subject");
        let variant = &Variant::new("", Subject::Command(line.to_owned()), Vec::new());
        let (experiment, seed) = (&Experiment::new("", ""), self.sweep.seed);
        let point = Point { study: "check", experiment, variant, size, second: None, seed };
        let output = self.scratch.path().join("output");
        fs::write(&output, "")?;
        let options = Options { output: Some(&output), ..self.sweep.caps().into() };
        Ok((self.sampler.sample(point, &clock, options)?.reading, fs::read(&output)?))
    }

    pub fn try_on(&self, input: &R::Input) -> Result<Failed<R>, Failure> {
        let line = fill::<R>(&self.command, &self.save(input, self.scratch.path(), "")?)?;
        let ((reading, printed), expected) = (self.run(&line, 0)?, self.reference.answer(input)?);
        let got = (reading.status == Status::Ok).then(|| last_line(&printed));
        let status = match &got {
            Some(got) if is_same_answer(got, &expected) => return Ok(None),
            Some(_) => Status::WrongAnswer,
            None => reading.status,
        };
        let detail = reading.detail;
        Ok(Some(Counterexample { input: input.clone(), expected, got, status, detail }))
    }

    /// The input that the command `generate` writes to `files` at one size.
    pub fn generated(
        &self,
        generate: &str,
        size: u64,
        files: &[PathBuf],
    ) -> Result<R::Input, Failure> {
        match self.run(generate, size)? {
            (Reading { status: Status::Ok, .. }, _) => self.reference.read(files),
            (Reading { detail, .. }, _) => {
                Err(Failure::limit(format!("cannot make an input: {detail}")))
            }
        }
    }

    /// Writes an input's files, with `prefix` before their names.
    pub fn save(&self, input: &R::Input, to: &Path, prefix: &str) -> Result<Vec<PathBuf>, Failure> {
        let paths = paths::<R>(to, prefix);
        for (file, path) in paths.iter().enumerate() {
            files::write(path, |out| self.reference.write(input, file, out))?;
        }
        Ok(paths)
    }
}

pub fn paths<R: Reference>(folder: &Path, prefix: &str) -> Vec<PathBuf> {
    R::FILES.iter().map(|(_, name)| folder.join(format!("{prefix}{name}"))).collect()
}

/// The command with each file's path in place of its placeholder.
pub fn fill<R: Reference>(command: &str, paths: &[PathBuf]) -> Result<String, Failure> {
    let names = R::FILES.iter().map(|(placeholder, _)| placeholder.trim_matches(['{', '}']));
    let values = names.zip(paths).map(|(name, path)| Ok((name, text(path)?)));
    fill_line(command, &values.collect::<Result<Vec<_>, Failure>>()?).map_err(Failure::input)
}

/// A path as one word of the shell.
pub fn quote(path: &Path) -> Result<String, Failure> {
    fill_line("{path}", &[("path", text(path)?)]).map_err(Failure::input)
}

fn text(path: &Path) -> Result<&str, Failure> {
    path.to_str().ok_or_else(|| Failure::input("a command cannot name this path").in_file(path))
}

fn last_line(output: &[u8]) -> String {
    let text = String::from_utf8_lossy(output);
    text.trim().lines().next_back().unwrap_or_default().trim().to_owned()
}

/// Words match in any case and numbers in any notation, whatever sets them apart.
fn is_same_answer(got: &str, expected: &str) -> bool {
    fn words(line: &str) -> impl Iterator<Item = &str> {
        line.split(|c: char| c.is_whitespace() || ",[]".contains(c)).filter(|it| !it.is_empty())
    }
    let is_same =
        |(got, expected): (&str, &str)| match (got.parse::<f64>(), expected.parse::<f64>()) {
            (Ok(got), Ok(expected)) => expected.eq(&got),
            _ => got.eq_ignore_ascii_case(expected),
        };
    words(got).count() == words(expected).count() && words(got).zip(words(expected)).all(is_same)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_may_be_written_in_many_ways() {
        for (got, expected) in [("None", "none"), ("12.0", "12"), ("[[1e1, -0.0]]", "10 0")] {
            assert!(is_same_answer(got, expected), "{got}");
        }
        for (got, expected) in [("", "0"), ("1 2", "1"), ("12.5", "12"), ("0", "none")] {
            assert!(!is_same_answer(got, expected), "{got}");
        }
        assert_eq!(last_line(b"thinking\r\n 7 \r\n\n"), "7");
    }
}
