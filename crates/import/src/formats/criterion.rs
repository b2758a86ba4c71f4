//! criterion's folder, its `raw.csv`, its console output, and the messages of
//! `cargo criterion --message-format=json`.
//!
//! Each sample is the total time of a number of iterations.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use thetalab_sheet::{Row, Table};
use walkdir::WalkDir;

use super::Format;
use super::cargo::Target;
use crate::exports::{
    Benchmark, Export, Source, join_repeats, numbered_lines, numbers, parse_json, seconds_in,
    within_limit,
};
use crate::{Error, Options, file};

pub(crate) const FORMAT: Format = Format {
    tool: "criterion",
    written_by: "`cargo bench`: the folder `target/criterion` or a group in it, its `raw.csv` files \
                 joined, or the console's output. Or `cargo criterion --message-format=json`",
    values: "The latest run's samples; from the console, the estimate",
    failures: "No",
    read: |source| {
        let columns = ["group", "function", "sample_measured_value", "iteration_count"];
        let benchmarks = if let Some(text) = source.json(&["reason"]) {
            text.contains("benchmark-complete").then(|| from_messages(text))?
        } else if let Some(table) = source.table(&columns) {
            from_csv(&table)
        } else {
            from_console(source.text).next()?.ok()?;
            within_limit(from_console(source.text))
        };
        Some(benchmarks.and_then(|benchmarks| export(source, benchmarks)))
    },
};

const NAME: &str = "criterion's results";

/// From `target`, the way down is `criterion/GROUP/FUNCTION/SIZE`.
const MAX_DEPTH: usize = 4;
const MAX_FOLDERS: usize = 50_000;

/// `new/benchmark.json`.
#[derive(Deserialize)]
struct Identity {
    full_id: String,
}

/// `new/sample.json`, in nanoseconds.
#[derive(Deserialize)]
struct Samples {
    iters: Vec<f64>,
    times: Vec<f64>,
}

#[derive(Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
enum Message {
    BenchmarkComplete {
        id: String,
        iteration_count: Vec<f64>,
        measured_values: Vec<f64>,
        unit: String,
    },
    #[serde(other)]
    Other,
}

fn benchmark(id: &str, iterations: &[f64], totals: &[f64], unit: &str) -> Result<Benchmark, Error> {
    let unit = seconds_in(unit)?;
    let seconds = totals.iter().zip(iterations).map(|(total, count)| total / count * unit);
    Ok(Benchmark::named(id, seconds.collect()))
}

/// The latest run of every benchmark below `folder`.
pub(crate) fn read_folder(folder: &Path, options: &Options) -> Result<Export, Error> {
    let entries = WalkDir::new(folder).max_depth(MAX_DEPTH).sort_by_file_name().into_iter();
    let mut runs = Vec::new();
    for (seen, entry) in
        (1..).zip(entries.filter_entry(|entry| entry.depth() == 0 || entry.file_type().is_dir()))
    {
        Error::check_limit(
            seen,
            MAX_FOLDERS,
            "folders",
            "name target/criterion or one group in it",
        )?;
        let run = entry.map_err(std::io::Error::from)?.path().join("new");
        runs.extend(run.join("sample.json").is_file().then_some(run));
    }
    if runs.is_empty() {
        return Err(Error::UnknownFolder);
    }
    let read = |run: PathBuf| {
        let identity: Identity =
            file::parse(&run.join("benchmark.json"), |text| parse_json(text, NAME))?;
        let samples: Samples =
            file::parse(&run.join("sample.json"), |text| parse_json(text, NAME))?;
        benchmark(&identity.full_id, &samples.iters, &samples.times, "ns")
    };
    export(&Source::new("", options)?, within_limit(runs.into_iter().map(read))?)
}

fn export(source: &Source, benchmarks: Vec<Benchmark>) -> Result<Export, Error> {
    Ok(Export::new(NAME, source.metric(&["time"])?, benchmarks))
}

/// `sort/1024  time:  [1.20 µs 1.21 µs 1.23 µs]`. A long name has a line of its own.
fn from_console(text: &str) -> impl Iterator<Item = Result<Benchmark, Error>> {
    let above = std::iter::once("").chain(text.lines());
    let mut target = Target::default();
    above.zip(numbered_lines(text)).filter_map(move |(above, (number, line))| {
        target.follow(number, line);
        let (name, interval) = line.split_once("time:")?;
        let interval = interval.trim().strip_prefix('[')?.strip_suffix(']')?;
        // The change since the last run is in percent, and has no units.
        let [_, _, estimate, unit, _, _] = Vec::from_iter(interval.split_whitespace())[..] else {
            return None;
        };
        let name = if name.trim().is_empty() { above } else { name };
        let benchmark = benchmark(name.trim(), &[1.0], &[estimate.parse().ok()?], unit);
        Some(benchmark.map(|it| target.mark(it)))
    })
}

fn from_messages(text: &str) -> Result<Vec<Benchmark>, Error> {
    let messages = serde_json::Deserializer::from_str(text).into_iter();
    let benchmarks = messages.filter_map(|message| match message {
        Ok(Message::BenchmarkComplete { id, iteration_count, measured_values, unit }) => {
            Some(benchmark(&id, &iteration_count, &measured_values, &unit))
        }
        Ok(Message::Other) => None,
        Err(error) => Some(Err(Error::Damaged { format: NAME, error })),
    });
    within_limit(benchmarks)
}

/// Several `raw.csv` files joined together, since each holds one size.
fn from_csv(table: &Table) -> Result<Vec<Benchmark>, Error> {
    let column = |name| table.column(&[name]);
    let (parts, unit) =
        ([column("group")?, column("function")?, column("value")?], column("unit")?);
    let (total, count) =
        (numbers(table, "sample_measured_value")?, numbers(table, "iteration_count")?);
    let sample = |row: Result<Row, _>| {
        let row = row?;
        let parts = parts.iter().map(|&part| row.cell(part).to_string());
        let id = Vec::from_iter(parts.filter(|part| !part.is_empty())).join("/");
        benchmark(&id, &[count(&row)?], &[total(&row)?], row.cell(unit).text())
    };
    within_limit(table.rows().map(sample)).map(join_repeats)
}
