//! What hyperfine prints. Version 1 has two lines for a command, and version 2 one for each metric.
//!
//! ```text
//! Benchmark 1: ./sort 1000
//!   Time (mean ± σ):       1.9 ms ±   0.1 ms    [User: 0.7 ms, System: 0.0 ms]
//!   Range (min … max):     1.8 ms …   2.2 ms    10 runs
//!
//! Benchmark 1: ./sort 1000 (10 runs)
//!                 mean     ±       σ          min     …     max
//!   Wall Time      1.9 ms  ±     0.1 ms       1.8 ms  …     2.2 ms
//! ```

use thetalab_sheet::Cell;

use super::metric::{METRICS, Metric, WALL_CLOCK};
use crate::Error;
use crate::exports::{Benchmark, Export, Source, Summary, numbered_lines, within_limit};
use crate::words::offset;

/// A line of version 2 has the mean, the standard deviation, the minimum and the maximum.
const MOST_FIGURES: usize = 4;

/// `None` unless a command's heading and figures are there.
pub(super) fn read(source: &Source) -> Option<Result<Export, Error>> {
    let first = source.text.lines().find(|line| heading(line).is_some())?;
    let mut metrics = Vec::new();
    for line in source.text[offset(source.text, first)..].lines() {
        let metric = Figures::parse(line).map(|figures| figures.metric);
        metrics.extend(metric.filter(|metric| !metrics.contains(metric)));
    }
    let export = |metric: Metric| {
        Ok(metric.rounded().export("the output of hyperfine", benchmarks(source.text, metric)?))
    };
    (!metrics.is_empty()).then(|| Metric::choose(source, &metrics).and_then(export))
}

/// The lines from one heading to the next.
struct Block<'a> {
    command: &'a str,
    summary: Summary,
    has_failed: bool,
}

fn benchmarks(text: &str, metric: Metric) -> Result<Vec<Benchmark>, Error> {
    let mut lines = numbered_lines(text).peekable();
    let blocks = std::iter::from_fn(|| {
        let mut block = lines.find_map(|(_, line)| heading(line))?;
        while let Some((number, line)) = lines.next_if(|(_, line)| heading(line).is_none()) {
            block.has_failed |= line.contains("Ignoring non-zero exit code");
            if let Some(figures) = Figures::parse(line).filter(|it| it.metric == metric)
                && figures.add_to(&mut block.summary).is_none()
            {
                let complaint =
                    "is cut short, or has no known unit; correct it or use --export-json";
                return Some(Err(Cell::at(line, number, 0).error(complaint).into()));
            }
        }
        let values = if block.has_failed { Vec::new() } else { block.summary.values() };
        Some(Ok(Benchmark::named_in_words(block.command, values)))
    });
    within_limit(blocks)
}

/// `Benchmark 1: COMMAND`, which early versions write with `#1` and version 2 with the runs.
fn heading(line: &str) -> Option<Block<'_>> {
    let (number, title) = line.split_once("Benchmark ")?.1.split_once(": ")?;
    number.trim_start_matches('#').parse::<usize>().ok()?;
    let with_runs = || {
        let (command, runs) = title.trim_end().strip_suffix(')')?.rsplit_once(" (")?;
        Some((command, Some(count_of_runs(runs)?)))
    };
    let (command, runs) = with_runs().unwrap_or((title, None));
    let summary = Summary { runs, ..Summary::default() };
    Some(Block { command: command.trim(), summary, has_failed: false })
}

/// The number in a text that ends like `10 runs`.
fn count_of_runs(text: &str) -> Option<usize> {
    let number = text.trim_end().trim_end_matches('s').strip_suffix(" run")?;
    number.rsplit(' ').next()?.parse().ok()
}

/// A line of figures.
struct Figures<'a> {
    metric: Metric,
    layout: Layout,
    /// What follows the label.
    text: &'a str,
}

enum Layout {
    Mean,
    Range,
    /// Version 2's.
    All,
}

impl<'a> Figures<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let of_version_1 = |label: &str, layout| {
            let text = line.split_once(label)?.1.split_once("):")?.1;
            Some(Self { metric: WALL_CLOCK, layout, text })
        };
        let of_version_2 = |metric: Metric| {
            let text = line.trim_start().strip_prefix(metric.label)?.strip_prefix(' ')?;
            let has_figures =
                text.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '[');
            has_figures.then_some(Self { metric, layout: Layout::All, text })
        };
        of_version_1("Time (mean ", Layout::Mean)
            .or_else(|| of_version_1("Time (abs ", Layout::Mean))
            .or_else(|| of_version_1("Range (min ", Layout::Range))
            .or_else(|| METRICS.into_iter().find_map(of_version_2))
    }

    /// `None` if figures or their unit are missing.
    fn add_to(&self, summary: &mut Summary) -> Option<()> {
        match (&self.layout, &self.numbers()[..]) {
            (Layout::Mean, &[mean, ..]) => summary.middle = Some(mean),
            (Layout::Range, &[min, max, ..]) => {
                (summary.min, summary.max) = (Some(min), Some(max));
                summary.runs = count_of_runs(self.text);
            }
            (Layout::All, &[value]) if summary.runs == Some(1) => summary.middle = Some(value),
            (Layout::All, &[mean, _, min, max]) => {
                (summary.min, summary.middle, summary.max) = (Some(min), Some(mean), Some(max));
            }
            _ => return None,
        }
        Some(())
    }

    /// The numbers that have a known unit, in seconds, bytes or events. In a narrow terminal
    /// the unit comes once, in brackets before them.
    fn numbers(&self) -> Vec<f64> {
        let in_brackets =
            self.text.trim_start().strip_prefix('[').and_then(|it| it.split_once(']'));
        let (shared_unit, text) = in_brackets.unwrap_or(("", self.text));
        let mut words = text.split_whitespace().peekable();
        let mut numbers = Vec::new();
        while let Some(word) = words.next().filter(|_| numbers.len() < MOST_FIGURES) {
            let Ok(number) = word.parse::<f64>() else { continue };
            let own = words.peek().and_then(|unit| self.metric.scale(unit).ok());
            match own.or_else(|| self.metric.scale(shared_unit).ok()) {
                Some(scale) => numbers.push(number * scale),
                None => break,
            }
        }
        numbers
    }
}
