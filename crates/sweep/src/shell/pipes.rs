//! Notices a stage of a pipe that fails. The shell only tells how the last one ended.
//!
//! Each stage is wrapped so that it reports its own failure to a file. The shell's `pipefail` would
//! not do: not every `sh` has it, and it takes a stage that was merely cut short for a failure.

use std::fs;
use std::path::PathBuf;

use super::syntax::{Stage, Syntax};

/// The exit status by which the shell tells of SIGPIPE: the stage's reader needed no more.
const CUT_SHORT: u8 = 128 + 13;
/// What a program says in its place, if it catches that signal as Python and Node do.
const CUT_SHORT_IN_WORDS: [&str; 2] = ["Broken pipe", "EPIPE"];

/// For these programs, exit status 1 is an answer: no match, or a difference.
const ANSWER_WITH_ONE: [&str; 8] =
    ["grep", "egrep", "fgrep", "zgrep", "rg", "pgrep", "diff", "cmp"];

/// The pipes of one line.
pub(crate) struct Pipes<'a> {
    line: &'a str,
    syntax: Syntax<'a>,
    report: PathBuf,
}

impl<'a> Pipes<'a> {
    /// The stages will write to the file `report`.
    pub(crate) fn new(line: &'a str, report: PathBuf) -> Self {
        Self { line, syntax: Syntax::of(line), report }
    }

    /// The line to run in place of the user's. Without a pipe it is the same.
    pub(crate) fn watched_line(&self) -> String {
        let report = self.report.to_string_lossy();
        let report = shlex::try_quote(&report).unwrap_or_default();
        let mut insertions = Vec::new();
        for (number, stage) in self.syntax.stages.iter().enumerate() {
            // The status of a last stage is the pipe's, and is left for the line to use. Only where it
            // would be that of the whole line must "no match" be told from a failure.
            let ends_line = self.line[stage.span.end..].trim_matches([' ', '\n', ';']).is_empty();
            if cfg!(unix) && (!stage.is_last || (ends_line && self.answers_with_one(stage))) {
                let close = format!(" ) || echo {number} $? >>{report}; }}");
                insertions.push((stage.span.start, "{ ( ".to_owned()));
                insertions.push((stage.span.end, close));
            }
        }
        insertions.sort_by_key(|&(place, _)| std::cmp::Reverse(place));
        let mut line = self.line.to_owned();
        insertions.iter().for_each(|(place, text)| line.insert_str(*place, text));
        line
    }

    /// How a stage failed in the run that has just ended, if one did.
    pub(crate) fn failure(&self, stderr: &str) -> Option<String> {
        let report = fs::read_to_string(&self.report).ok()?;
        let was_cut_short = CUT_SHORT_IN_WORDS.iter().any(|words| stderr.contains(words));
        report.lines().find_map(|line| {
            let (number, status) = line.split_once(' ')?;
            let (stage, status) =
                (self.syntax.stages.get(number.parse::<usize>().ok()?)?, status.parse().ok()?);
            let is_sound = match status {
                CUT_SHORT => true,
                1 if self.answers_with_one(stage) => true,
                // Higher ones are for a program that could not start or was killed.
                ..126 => was_cut_short,
                _ => false,
            };
            let stage = &self.line[stage.span.clone()];
            (!is_sound)
                .then(|| format!("has a stage, `{stage}`, that ended with exit status {status}"))
        })
    }

    fn answers_with_one(&self, stage: &Stage) -> bool {
        let words = self
            .syntax
            .commands
            .iter()
            .find(|words| words.first().is_some_and(|first| first.start == stage.span.start));
        let mut programs = words.into_iter().flatten().map(|word| self.syntax.program(word));
        // Variables and a wrapper may come before the program, as in `LC_ALL=C git grep`.
        let program =
            programs.find(|it| !it.contains('=') && !["env", "git"].contains(&it.as_str()));
        program.is_some_and(|program| ANSWER_WITH_ONE.contains(&program.as_str()))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::Command;

    use super::*;

    /// What a line prints, or why it fails.
    fn run(line: &str) -> Result<String, String> {
        let folder = tempfile::TempDir::with_prefix("it's a ").unwrap();
        let pipes = Pipes::new(line, folder.path().join("stages"));
        let output = Command::new("sh").args(["-c", &pipes.watched_line()]).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        match pipes.failure(&stderr) {
            Some(failure) => Err(failure),
            None if output.status.success() => Ok(stdout.trim().to_owned()),
            None => Err(output.status.to_string()),
        }
    }

    #[test]
    fn a_stage_that_fails_is_named() {
        for (line, words) in [
            ("no-such-program | wc -l", "`no-such-program`, that ended with exit status 127"),
            ("echo | exit 3 | cat; true", "`exit 3`"),
            ("echo \"$(false grep | cat)\"", "`false grep`"),
            ("for i in 1; do false; done | cat", "`for i"),
            ("echo | grep x no-such-file", "exit status 2"),
            ("false && echo | grep x", "exit status: 1"),
        ] {
            assert!(run(line).unwrap_err().contains(words), "{line}");
        }
    }

    #[test]
    fn a_stage_that_is_cut_short_or_finds_nothing_has_not_failed() {
        for (line, printed) in [
            ("yes | head -1", "y"),
            ("echo a | LC_ALL=C grep b | wc -l", "0"),
            ("echo a | grep b", ""),
            ("echo a | grep -q b || echo none", "none"),
            ("{ false || true; } | wc -l", "0"),
            ("cat <<END | tr a b\na | a\nEND", "b | b"),
        ] {
            assert_eq!(run(line).as_deref(), Ok(printed), "{line}");
        }
    }
}
