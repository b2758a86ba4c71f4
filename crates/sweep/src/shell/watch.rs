//! Notices a stage of a pipe or a background job that fails. The shell tells of neither.
//!
//! Each is wrapped so that it reports its own failure to a file. The shell's `pipefail` would not
//! do: not every `sh` has it, and it takes a stage that was merely cut short for a failure.

use std::cmp::Reverse;
use std::fs;
use std::ops::Range;
use std::path::PathBuf;

use super::syntax::Syntax;
use crate::process::system;

/// The exit status by which the shell tells of SIGPIPE: the stage's reader needed no more.
const CUT_SHORT: u8 = 128 + 13;
/// What a program says in its place, if it catches that signal as Python and Node do.
const CUT_SHORT_IN_WORDS: [&str; 2] = ["Broken pipe", "EPIPE"];

/// For these programs, exit status 1 is an answer: no match, or a difference.
const ANSWER_WITH_ONE: [&str; 8] =
    ["grep", "egrep", "fgrep", "zgrep", "rg", "pgrep", "diff", "cmp"];

/// A line with these words or `$!` handles its jobs itself, and our wrapper would be in its way: it
/// would take a job's signals, and switch off `set -e`.
const HANDLES_JOBS: [&str; 6] = ["kill", "pkill", "killall", "jobs", "trap", "set"];

/// The watched parts of one line.
pub(crate) struct Watch<'a> {
    line: &'a str,
    parts: Vec<Part>,
    report: PathBuf,
}

struct Part {
    span: Range<usize>,
    is_job: bool,
    answers_with_one: bool,
}

impl<'a> Watch<'a> {
    /// The parts will write to the file `report`.
    pub(crate) fn new(line: &'a str, watches_jobs: bool, report: PathBuf) -> Self {
        let syntax = Syntax::of(line);
        let mut parts = Vec::new();
        let handles_jobs = |word| HANDLES_JOBS.contains(&syntax.unquoted(word).as_str());
        if watches_jobs
            && !line.contains("$!")
            && !syntax.commands.iter().flatten().any(handles_jobs)
        {
            parts.extend(syntax.jobs.iter().map(|job| Part {
                span: job.span.clone(),
                is_job: true,
                answers_with_one: answers_with_one(&syntax, &job.last_command),
            }));
        }
        for stage in &syntax.stages {
            // The status of a last stage is the pipe's, and is left for the line to use. Only where it
            // would be that of the whole line must "no match" be told from a failure.
            let ends_line = line[stage.span.end..].trim_matches([' ', '\n', ';']).is_empty();
            let answers_with_one = answers_with_one(&syntax, &stage.span);
            if !stage.is_last || (ends_line && answers_with_one) {
                parts.push(Part { span: stage.span.clone(), is_job: false, answers_with_one });
            }
        }
        parts.retain(|_| cfg!(unix));
        Self { line, parts, report }
    }

    /// The line to run in place of the user's. Without a pipe or a job it is the same.
    pub(crate) fn watched_line(&self) -> String {
        let report = self.report.to_string_lossy();
        let report = shlex::try_quote(&report).unwrap_or_default();
        let mut insertions = Vec::new();
        for (number, part) in self.parts.iter().enumerate() {
            insertions.push((part.span.start, "{ ( ".to_owned()));
            insertions.push((part.span.end, format!(" ) || echo {number} $? >>{report}; }}")));
        }
        insertions.sort_by_key(|&(place, _)| Reverse(place));
        let mut line = self.line.to_owned();
        insertions.iter().for_each(|(place, text)| line.insert_str(*place, text));
        line
    }

    /// How a part failed in the run that has just ended, if one did.
    pub(crate) fn failure(&self, stderr: &str) -> Option<String> {
        let report = fs::read_to_string(&self.report).ok()?;
        let was_cut_short = CUT_SHORT_IN_WORDS.iter().any(|words| stderr.contains(words));
        report.lines().find_map(|line| {
            let (number, status) = line.split_once(' ')?;
            let part = self.parts.get(number.parse::<usize>().ok()?)?;
            let status = status.parse().ok()?;
            let is_sound = match status {
                CUT_SHORT => true,
                1 if part.answers_with_one => true,
                // Higher ones are for a program that could not start or was killed.
                ..126 => was_cut_short,
                _ => part.is_job && system::is_from_outside(i32::from(status) - 128),
            };
            let what = if part.is_job { "a job in the background" } else { "a stage" };
            let text = &self.line[part.span.clone()];
            (!is_sound)
                .then(|| format!("has {what}, `{text}`, that ended with exit status {status}"))
        })
    }
}

fn answers_with_one(syntax: &Syntax, command: &Range<usize>) -> bool {
    let begins_there = |words: &&Vec<Range<usize>>| {
        words.first().is_some_and(|first| first.start == command.start)
    };
    let words = syntax.commands.iter().find(begins_there);
    let mut programs = words.into_iter().flatten().map(|word| syntax.program(word));
    // Variables and a wrapper may come before the program, as in `LC_ALL=C git grep`.
    let program = programs.find(|it| !it.contains('=') && !["env", "git"].contains(&it.as_str()));
    program.is_some_and(|program| ANSWER_WITH_ONE.contains(&program.as_str()))
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::Command;

    use super::*;

    /// What a line prints, or why it fails.
    fn run(line: &str) -> Result<String, String> {
        let folder = tempfile::TempDir::with_prefix("it's a ").unwrap();
        let watch = Watch::new(line, true, folder.path().join("stages"));
        let output = Command::new("sh").args(["-c", &watch.watched_line()]).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        match watch.failure(&stderr) {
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
    fn a_job_that_fails_is_named_though_the_shell_has_waited_for_it() {
        assert!(run("false && true & wait").unwrap_err().contains("background, `false && true`"));
        assert!(run("echo | cat | exit 3 & wait").unwrap_err().contains("status 3"));
        assert!(run("f() { false skills & }; f; wait").unwrap_err().contains("`false skills`"));
        for line in [
            "set -e; (false; echo on) & wait",
            "echo | grep x & wait",
            "sleep 99 & kill $!",
            "false & wait $! || true",
        ] {
            assert_eq!(run(line).as_deref(), Ok(""), "{line}");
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
            ("f () { echo a | tr a b; }; f", "b"),
            ("cat <<END | tr a b\na | a\nEND", "b | b"),
        ] {
            assert_eq!(run(line).as_deref(), Ok(printed), "{line}");
        }
    }
}
