//! The lines of Rust's `#[bench]` harness: `test sort_100 ... bench: 2,085 ns/iter (+/- 11)`.

use thetalab_sheet::{Cell, DecimalMark};

use super::Format;
use super::cargo::Target;
use crate::Error;
use crate::exports::{Benchmark, Export, Source, numbered_lines, seconds_in, within_limit};

pub(crate) const FORMAT: Format = Format {
    tool: "libtest",
    written_by: "`cargo bench > FILE` with `#[bench]`, or criterion's `--output-format bencher`",
    values: "The median `ns/iter`",
    failures: "Yes",
    read: |source| {
        let is_result = |line: &str| line.contains("bench:") && line.contains("/iter");
        source.text.lines().any(is_result).then(|| read(source))
    },
};

fn read(source: &Source) -> Result<Export, Error> {
    let metric = source.metric(&["ns/iter"])?;
    // What a benchmark prints under `--nocapture` comes between its name and its result.
    let mut running = None;
    let mut target = Target::default();
    let benchmarks = numbered_lines(source.text).filter_map(|(number, line)| {
        target.follow(number, line);
        let benchmark = |name, values| target.mark(Benchmark::named_in_words(name, values));
        let start = line.trim_start().strip_prefix("test ").and_then(|it| it.split_once(" ..."));
        running = start.map(|(name, _)| name.trim()).or(running);
        let rest = start.map_or(line, |(_, rest)| rest).trim();
        if rest.starts_with("FAILED") {
            return Some(Ok(benchmark(running.take()?, Vec::new())));
        }
        let (before, result) = rest.rsplit_once("bench:")?;
        let is_ours = running.is_some() || result.contains("/iter");
        let name = running.take().unwrap_or(before.trim_end_matches([' ', '.']));
        is_ours.then(|| Ok(benchmark(name, vec![seconds(Cell::at(result, number, 0))?])))
    });
    Ok(Export::new("the output of cargo bench", metric, within_limit(benchmarks)?))
}

fn seconds(result: Cell) -> Result<f64, Error> {
    let (time, rest) = result.quantity(DecimalMark::Point)?;
    let (unit, _) = rest.split_once("/iter").ok_or_else(|| result.error("is cut short"))?;
    Ok(time * seconds_in(unit)?)
}
