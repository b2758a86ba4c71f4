//! Cuts a log into the reports of `time`, in each of its forms, and the lines between them.

use std::iter::Peekable;

use thetalab_sheet::{Cell, DecimalMark};

use crate::Error;
use crate::exports::numbered_lines;
use crate::typed::{is_quantity, value};
use crate::words::offset;

/// Of the lines before a report, this many are kept. The rest are the program's output.
const MOST_LINES: usize = 32;
const MAX_KEPT_LINES: usize = 500_000;
/// A longer line is neither a report nor an echoed size.
const MAX_LINE_BYTES: usize = 1000;
/// This many lines of several numbers are a table.
const FEWEST_ROWS: usize = 3;

/// What GNU time, BusyBox, the shells and common runtimes print for a command that failed.
const FAILURES: [&str; 11] = [
    "Command exited with non-zero status",
    "Command terminated by signal",
    "command not found",
    "No such file or directory",
    "Segmentation fault",
    "segmentation fault",
    "(core dumped)",
    " Killed ",
    "Traceback (most recent call last)",
    "Exception in thread \"main\"",
    "' panicked at ",
];

/// A line of the log, and its number.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

/// One report, with times in seconds and memory in bytes.
#[derive(Default)]
pub(super) struct Run<'a> {
    /// What was printed since the report before.
    pub lines: Vec<Line<'a>>,
    /// zsh and `time -v` show it.
    pub command: Option<Line<'a>>,
    pub has_failed: bool,
    real: Option<f64>,
    user: Option<f64>,
    sys: Option<f64>,
    memory: Option<f64>,
}

impl<'a> Run<'a> {
    pub(super) fn figure(&self, metric: &str) -> Option<f64> {
        match metric {
            "real" => self.real,
            "user" => self.user,
            "sys" => self.sys,
            _ => self.memory,
        }
    }

    fn add_line(&mut self, number: usize, text: &'a str) {
        let text = text.trim();
        if text == "Killed" || FAILURES.iter().any(|words| text.contains(words)) {
            self.has_failed = true;
            // An echo without a line break shares its line with GNU time's complaint.
            if let Some((echo, _)) = text.split_once("Command ") {
                self.add_line(number, echo);
            }
        } else if text.contains(char::is_alphanumeric) && self.lines.len() < MOST_LINES {
            self.lines.push(Line { number, text });
        }
    }

    /// Takes the figure from a line that goes on with this report. False if it is no such line.
    fn add_figure(&mut self, line: &str) -> bool {
        let line = line.trim();
        let after = |label| line.strip_prefix(label).and_then(seconds);
        if let Some(user) = after("user").or(after("User time (seconds):")) {
            self.user = Some(user);
        } else if let Some(sys) = after("sys").or(after("System time (seconds):")) {
            self.sys = Some(sys);
        } else {
            return line.contains("inputs+") && line.contains("pagefaults");
        }
        true
    }

    /// Reads up to the end of the next report. False if there is none.
    fn read(
        &mut self,
        lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    ) -> Result<bool, Error> {
        while let Some(line @ Line { number, text }) = lines.next() {
            if text.contains(VERBOSE_START) || text.contains(VERBOSE_REAL) {
                self.read_verbose(line, lines);
                return Ok(true);
            } else if let Some(Report { before, is_command, figures }) = Report::parse(text) {
                Run { real: self.real, user: self.user, sys: self.sys, memory: self.memory, .. } =
                    figures;
                match is_command {
                    true => self.command = Some(Line { number, text: before.trim() }),
                    false => self.add_line(number, before),
                }
                while lines.next_if(|line| self.add_figure(line.text)).is_some() {}
                return Ok(true);
            } else if is_damaged(text) {
                let complaint =
                    "is not a time as the shell writes it; correct it or remove its run";
                return Err(Cell::at(text, number, 0).error(complaint).into());
            }
            self.add_line(number, text);
        }
        Ok(false)
    }

    /// Reads the report of `time -v`, of which `grep` may have left only some lines.
    fn read_verbose(
        &mut self,
        first: Line<'a>,
        lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    ) {
        let Line { number, text } = first;
        let (before, command) = text.split_once(VERBOSE_START).unwrap_or_default();
        self.add_line(number, before);
        let text = command.trim().trim_matches('"');
        self.command = (!text.is_empty()).then_some(Line { number, text });
        let mut next = Some(first);
        while let Some(Line { text, .. }) = next {
            self.add_figure(text);
            let (label, figure) = text.trim().rsplit_once(": ").unwrap_or_default();
            if label.contains(VERBOSE_REAL) {
                self.real = seconds(figure);
            } else if label.starts_with("Maximum resident set size") {
                self.memory = kibibytes(figure);
            } else if label == "Exit status" {
                return;
            }
            // The command may go on over several lines. After the time, each line has a label.
            next = lines.next_if(|Line { text, .. }| {
                let is_labelled = text.contains("): ")
                    || text.starts_with(char::is_whitespace) && text.contains(": ");
                !text.contains(VERBOSE_START)
                    && (self.real.is_none() || is_labelled && !text.contains(VERBOSE_REAL))
            });
        }
    }
}

pub(super) struct Log<'a> {
    pub runs: Vec<Run<'a>>,
    /// What was printed after the last report.
    pub last_lines: Vec<Line<'a>>,
}

const VERBOSE_START: &str = "Command being timed: ";
const VERBOSE_REAL: &str = "Elapsed (wall clock) time";

impl<'a> Log<'a> {
    pub(super) fn read(text: &'a str) -> Result<Self, Error> {
        let is_kept = |line: &str| !line.trim().is_empty() && line.len() <= MAX_LINE_BYTES;
        let lines = numbered_lines(text).filter(|(_, line)| is_kept(line));
        let mut lines = lines.map(|(number, text)| Line { number, text }).peekable();
        let (mut runs, mut kept_lines) = (Vec::new(), 0);
        loop {
            let mut run = Run::default();
            if !run.read(&mut lines)? {
                return Ok(Self { runs, last_lines: run.lines });
            }
            kept_lines += 1 + run.lines.len();
            Error::check_limit(
                kept_lines,
                MAX_KEPT_LINES,
                "lines",
                "send the program's output to /dev/null",
            )?;
            runs.push(run);
        }
    }

    /// Whether a program printed rows of numbers, which may be measurements of its own.
    pub(super) fn has_tables(&self) -> bool {
        let is_row = |line: &&Line| {
            let words = line.text.split([' ', '\t', ',', ';', '|', '=', ':']);
            words.filter(|word| is_quantity(Cell::new(word))).count() > 1
        };
        self.runs.iter().any(|run| run.lines.iter().filter(is_row).count() >= FEWEST_ROWS)
    }
}

/// Whether a line has the elapsed time of a report.
pub(super) fn has_real_time(line: &str) -> bool {
    line.len() <= MAX_LINE_BYTES && (line.contains(VERBOSE_REAL) || Report::parse(line).is_some())
}

fn is_damaged(line: &str) -> bool {
    line.split_whitespace().next() == Some("real") && line.split_whitespace().count() <= 2
}

/// The line of a report that has the elapsed time.
struct Report<'a> {
    /// What stands on the line before the report.
    before: &'a str,
    is_command: bool,
    figures: Run<'a>,
}

impl<'a> Report<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        if !["real", "system", "pf+"].iter().any(|word| line.contains(word)) {
            return None;
        }
        let report = |first: &str, real: &str, user: &str, sys: &str| {
            let (real, user, sys) = (Some(seconds(real)?), seconds(user), seconds(sys));
            let figures = Run { real, user, sys, ..Run::default() };
            Some(Self { before: &line[..offset(line, first)], is_command: false, figures })
        };
        match Vec::from_iter(line.split_whitespace())[..] {
            // zsh.
            [.., user, "user", sys, "system", _, "cpu", real, "total"] => {
                Some(Self { is_command: true, ..report(user, real, user, sys)? })
            }
            // BSD and macOS.
            [.., real, "real", user, "user", sys, "sys"] => report(real, real, user, sys),
            // GNU: `0.01user 0.00system 0:00.01elapsed 99%CPU (0avgtext+0avgdata 1112maxresident)k`.
            [.., user, sys, real, _, _, memory] if real.ends_with("elapsed") => {
                let [user, sys, real] =
                    [user, sys, real].map(|it| it.trim_end_matches(char::is_alphabetic));
                let user = &user[user.rfind(['=', ':']).map_or(0, |sign| sign + 1)..];
                let mut report = report(user, real, user, sys)?;
                report.figures.memory = memory.strip_suffix("maxresident)k").and_then(kibibytes);
                Some(report)
            }
            // tcsh: `0.010u 0.000s 0:00.01 99.0% 0+0k 0+0io 0pf+0w`.
            [.., user, sys, real, _, _, _, faults] if faults.contains("pf+") => {
                report(user, real, user.strip_suffix('u')?, sys)
            }
            // bash, ksh, BusyBox and `time -p`. The other times have lines of their own.
            _ => {
                let (before, time) = line.rsplit_once("real")?;
                let is_word =
                    time.starts_with([' ', '\t']) && !before.ends_with(char::is_alphabetic);
                report(&line[before.len()..], time, "", "").filter(|_| is_word)
            }
        }
    }
}

/// `0m1.250s`, `0m 1.25s`, `1.25`, `1,25s` or `1:02.50`. A time has a fraction unless it is hours long.
fn seconds(text: &str) -> Option<f64> {
    let text = text.trim().replacen("m ", "m", 1);
    if text.contains(char::is_whitespace) || !text.contains(['.', ',', ':']) {
        return None;
    }
    let mark = if text.contains(',') { DecimalMark::Comma } else { DecimalMark::Point };
    let (seconds, unit) = value(Cell::new(&text), mark).ok()?;
    ["", "s"].contains(&unit).then_some(seconds)
}

fn kibibytes(text: &str) -> Option<f64> {
    Some(1024.0 * text.trim().parse::<f64>().ok()?)
}
