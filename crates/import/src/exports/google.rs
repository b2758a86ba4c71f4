//! Google Benchmark's JSON and CSV. The wall clock is used, in each row's own `time_unit`.
//!
//! Beside the runs it writes aggregates, whose names end in `_mean`, `_stddev`, `_BigO` and so on.
//! Only `_median` is of use, and only when the runs themselves were left out.

use std::collections::HashSet;

use serde::Deserialize;
use thetalab_sheet::{Row, Table};

use super::benchmark::Benchmark;
use super::export::{Export, numbers, parse_json, seconds_in, within_limit};
use crate::Error;

const FORMAT: &str = "a Google Benchmark export";
pub const COLUMNS: [&str; 4] = ["name", "iterations", "real_time", "cpu_time"];
const AGGREGATES: [&str; 6] = ["mean", "median", "stddev", "cv", "BigO", "RMS"];

#[derive(Deserialize)]
struct File {
    benchmarks: Vec<Run>,
}

#[derive(Default, Deserialize)]
struct Run {
    name: String,
    aggregate_name: Option<String>,
    real_time: Option<f64>,
    /// Early versions have none, and mean nanoseconds.
    time_unit: Option<String>,
    #[serde(default)]
    error_occurred: bool,
    #[serde(default)]
    skipped: bool,
}

pub fn from_json(text: &str) -> Result<Export, Error> {
    export(&parse_json::<File>(text, FORMAT)?.benchmarks)
}

pub fn from_csv(table: &Table) -> Result<Export, Error> {
    let (name, time) = (table.column(&["name"])?, numbers(table, "real_time")?);
    let (unit, time_column) = (table.column(&["time_unit"]).ok(), table.column(&["real_time"])?);
    let run = |row: Result<Row, _>| {
        let row = row?;
        let mut run = Run { name: row.cell(name).to_string(), ..Run::default() };
        run.time_unit = unit.map(|unit| row.cell(unit).to_string());
        // A run that failed has no time, and an aggregate may have `nan`.
        let is_used = matches!(run.split_name(&HashSet::new()).1, None | Some("median"));
        if is_used && !row.cell(time_column).is_empty() {
            run.real_time = Some(time(&row)?);
        }
        Ok(run)
    };
    export(&within_limit(table.rows().map(run))?)
}

fn export(runs: &[Run]) -> Result<Export, Error> {
    let names: HashSet<&str> = runs.iter().map(|run| run.name.as_str()).collect();
    let repeated = runs.iter().filter_map(|run| run.name.strip_suffix("_mean")).collect();
    let benchmarks = runs.iter().filter_map(|run| match run.split_name(&repeated) {
        (name, None) => Some(run.benchmark(name)),
        (name, Some("median")) if !names.contains(name) => Some(run.benchmark(name)),
        _ => None,
    });
    Export::new(FORMAT, benchmarks)
}

impl Run {
    /// The benchmark's name, and which aggregate this is. CSV does not say, so a custom one is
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

    fn benchmark(&self, name: &str) -> Result<Benchmark, Error> {
        let seconds = match self.real_time.filter(|_| !self.error_occurred && !self.skipped) {
            Some(time) => vec![time * seconds_in(self.time_unit.as_deref().unwrap_or("ns"))?],
            None => Vec::new(),
        };
        Ok(Benchmark::named(name, seconds))
    }
}
