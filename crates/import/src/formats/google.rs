//! Google Benchmark's JSON, CSV and console output. Each row has its own unit of time.
//!
//! Beside the runs it writes aggregates, whose names end in `_mean`, `_stddev`, `_BigO` and so on.
//! Only `_median` is of use, and only when the runs themselves were left out.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::Value;
use thetalab_sheet::{Cell, Row, Table};

use super::Format;
use crate::Error;
use crate::exports::{
    Benchmark, Export, Source, join_repeats, numbered_lines, numbers, parse_json, seconds_in,
    unit_text, within_limit,
};
use crate::words::offset;

pub(crate) const FORMAT: Format = Format {
    tool: "Google Benchmark",
    written_by: "`--benchmark_out=FILE`, as JSON or CSV, or the console's table",
    values: "Each repetition's `real_time`, or the `_median` row if only aggregates were saved. \
             `--value` takes `cpu_time`",
    failures: "Yes",
    read: |source| {
        if let Some(text) = source.json(&["benchmarks.name", "benchmarks.real_time"]) {
            Some(parse_json(text, NAME).and_then(|file: File| {
                let machine = file.context.and_then(|context| context.host_name);
                Ok(Export { machine, ..export(source, &file.benchmarks)? })
            }))
        } else if let Some(table) = source.table(&["name", "iterations", "real_time", "cpu_time"]) {
            Some(
                from_csv(&table)
                    .and_then(|runs| Ok(export(source, &runs)?.noting(table.skipped()))),
            )
        } else {
            let is_ours = |line: &str| {
                console_unit(line).is_some()
                    || line.contains('/')
                        && console_run(line, "").is_some_and(|it| it.name.contains('/'))
            };
            let runs = source.text.lines().any(is_ours).then(|| from_console(source.text))?;
            Some(runs.and_then(|runs| export(source, &runs)))
        }
    },
};

const NAME: &str = "a Google Benchmark export";
const AGGREGATES: [&str; 6] = ["mean", "median", "stddev", "cv", "BigO", "RMS"];
const UNITS: [&str; 4] = ["ns", "us", "ms", "s"];

#[derive(Deserialize)]
struct File {
    context: Option<Context>,
    benchmarks: Vec<Run>,
}

#[derive(Deserialize)]
struct Context {
    host_name: Option<String>,
}

#[derive(Default, Deserialize)]
struct Run {
    name: String,
    aggregate_name: Option<String>,
    real_time: Option<f64>,
    cpu_time: Option<f64>,
    /// Early versions have none, and mean nanoseconds.
    time_unit: Option<String>,
    /// A user's counter may have either name, and is then a number.
    #[serde(default)]
    error_occurred: Value,
    #[serde(default)]
    skipped: Value,
    /// The line of the console's header above it.
    #[serde(skip)]
    section: usize,
}

fn from_csv(table: &Table) -> Result<Vec<Run>, Error> {
    let (real, cpu) = (numbers(table, "real_time")?, numbers(table, "cpu_time")?);
    let (name, unit) = (table.column(&["name"])?, table.column(&["time_unit"]).ok());
    let run = |row: Result<Row, _>| {
        let row = row?;
        let mut run = Run { name: row.cell(name).to_string(), ..Run::default() };
        if matches!(run.split_name(&HashSet::new()).1, None | Some("median")) {
            (run.real_time, run.cpu_time) = (Some(real(&row)?), Some(cpu(&row)?));
        }
        if let Some(unit) = unit.filter(|_| run.real_time.is_some_and(f64::is_finite)) {
            run.time_unit = Some(unit_text(row.cell(unit))?.to_owned());
        }
        Ok(run)
    };
    within_limit(table.rows().map(run))
}

/// The unit in the console's header, which only the earliest versions have: `Time(ns)`.
fn console_unit(line: &str) -> Option<&str> {
    let mut words = line.split_whitespace();
    words.next().filter(|&word| word == "Benchmark")?;
    let unit = words.next()?.strip_prefix("Time")?.trim_matches(['(', ')']);
    (words.next()?.starts_with("CPU") && words.next()? == "Iterations").then_some(unit)
}

/// `BM_sort<int, 2>/8  12 us  12 us  58333`, and then any counters.
fn console_run(line: &str, header_unit: &str) -> Option<Run> {
    if let Some((name, _)) = line.split_once("ERROR OCCURRED:").or(line.split_once("SKIPPED:")) {
        return Some(Run { name: name.trim().to_owned(), ..Run::default() });
    }
    let words = Vec::from_iter(line.split_whitespace());
    (1..words.len()).find_map(|at| {
        let (real, unit, cpu, iterations) = match words[at..] {
            [real, unit, cpu, same, count, ..] if unit == same && UNITS.contains(&unit) => {
                (real, unit, cpu, count)
            }
            [real, cpu, count, ..] if !header_unit.is_empty() => (real, header_unit, cpu, count),
            _ => return None,
        };
        iterations.parse::<u64>().ok()?;
        Some(Run {
            real_time: Some(real.parse().ok()?),
            cpu_time: Some(cpu.parse().ok()?),
            time_unit: Some(unit.to_owned()),
            name: line[..offset(line, real)].trim().to_owned(),
            ..Run::default()
        })
    })
}

fn from_console(text: &str) -> Result<Vec<Run>, Error> {
    let (mut unit, mut section, mut family) = ("", 0, None);
    let runs = numbered_lines(text).filter_map(|(number, line)| {
        if let Some(in_header) = console_unit(line) {
            (unit, section) = (in_header, number);
        }
        let start = line.trim_start().split_once('/').map(|(start, _)| start);
        if let Some(run) = console_run(line, unit) {
            family = start;
            return Some(Ok(Run { section, ..run }));
        }
        // An aggregate may be a percentage or a coefficient.
        let is_aggregate = line.contains(" %") || line.contains("_BigO");
        (start.is_some() && start == family && !is_aggregate).then(|| {
            let complaint = "is not a name, two times and the iterations; correct it or remove it";
            Err(Cell::at(line, number, 0).error(complaint).into())
        })
    });
    within_limit(runs)
}

fn export(source: &Source, runs: &[Run]) -> Result<Export, Error> {
    let metric = source.metric(&["real_time", "cpu_time"])?;
    let names: HashSet<&str> = runs.iter().map(|run| run.name.as_str()).collect();
    let repeated = runs.iter().filter_map(|run| run.name.strip_suffix("_mean")).collect();
    let benchmarks = runs.iter().filter_map(|run| match run.split_name(&repeated) {
        (name, None) => Some(run.benchmark(name, metric)),
        (name, Some("median")) if !names.contains(name) => Some(run.benchmark(name, metric)),
        _ => None,
    });
    Ok(Export::new(NAME, metric, join_repeats(within_limit(benchmarks)?)))
}

impl Run {
    /// The benchmark's name, and which aggregate this is. Only JSON says, so a custom one is
    /// known by following the name of a `repeated` benchmark.
    fn split_name(&self, repeated: &HashSet<&str>) -> (&str, Option<&str>) {
        match self.name.rsplit_once('_') {
            Some((name, last))
                if self.aggregate_name.is_some()
                    || AGGREGATES.contains(&last)
                    || repeated.contains(name) =>
            {
                (name, Some(self.aggregate_name.as_deref().unwrap_or(last)))
            }
            _ => (&self.name, None),
        }
    }

    fn benchmark(&self, name: &str, metric: &str) -> Result<Benchmark, Error> {
        let time = if metric == "cpu_time" { self.cpu_time } else { self.real_time };
        let failed = self.error_occurred == true || self.skipped == true;
        let seconds = match time.filter(|time| time.is_finite() && !failed) {
            Some(time) => vec![time * seconds_in(self.time_unit.as_deref().unwrap_or("ns"))?],
            None => Vec::new(),
        };
        Ok(Benchmark::named(name, seconds).in_section(self.section))
    }
}
