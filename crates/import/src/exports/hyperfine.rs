//! hyperfine's `--export-json` and `--export-csv`. Times are the seconds of whole processes.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Deserialize;
use thetalab_sheet::{Row, Table};

use super::benchmark::{Benchmark, MAX_PARAMETERS, Parameter, tidy};
use super::export::{Export, numbers, parse_json, within_limit};
use crate::{Error, Measure};

const FORMAT: &str = "a hyperfine export";
pub const COLUMNS: [&str; 6] = ["command", "median", "user", "system", "min", "max"];

#[derive(Deserialize)]
struct File {
    results: Vec<Run>,
}

#[derive(Default, Deserialize)]
struct Run {
    /// With the parameters filled in, or what `--command-name` made of it.
    command: String,
    min: f64,
    median: f64,
    max: f64,
    times: Option<Vec<f64>>,
    /// Not all zero only under `--ignore-failure`; null for a command that a signal killed.
    #[serde(default)]
    exit_codes: Vec<Option<i32>>,
    #[serde(default)]
    parameters: BTreeMap<String, String>,
}

pub fn from_json(text: &str) -> Result<Export, Error> {
    export(parse_json::<File>(text, FORMAT)?.results)
}

pub fn from_csv(table: &Table) -> Result<Export, Error> {
    let command = table.column(&["command"])?;
    let [min, median, max] = ["min", "median", "max"].map(|name| numbers(table, name));
    let (min, median, max) = (min?, median?, max?);
    let mut columns = Vec::new();
    for header in table.header().cells() {
        if let Some(label) = header.text().to_lowercase().strip_prefix("parameter_") {
            columns.push((label.to_owned(), header.column(), table.decimal_mark(header.column())?));
        }
    }
    let run = |row: Result<Row, _>| {
        let row = row?;
        // A spreadsheet rewrites the parameter 1000 as `1,000`, but leaves it alone in the command.
        let parameters = columns.iter().map(|(label, column, mark)| {
            let cell = row.cell(*column);
            let rewritten = find_whole(row.cell(command).text(), cell.text()).is_none();
            let number = cell.float(*mark).ok().filter(|_| rewritten);
            (label.clone(), number.map_or_else(|| cell.to_string(), |number| number.to_string()))
        });
        Ok(Run {
            command: row.cell(command).to_string(),
            min: min(&row)?,
            median: median(&row)?,
            max: max(&row)?,
            parameters: parameters.collect(),
            ..Run::default()
        })
    };
    export(within_limit(table.rows().map(run))?)
}

/// hyperfine does not save the command as it was typed. Blanking a size out of `head -n 100 100`
/// takes too much, so each run gets the commonest template that fills in to its command.
fn export(runs: Vec<Run>) -> Result<Export, Error> {
    const CANDIDATES: usize = 100;
    let mut votes = BTreeMap::<String, usize>::new();
    runs.iter().for_each(|run| *votes.entry(run.template()).or_default() += 1);
    let mut templates = Vec::from_iter(votes);
    templates.sort_by_key(|&(_, votes)| Reverse(votes));
    templates.truncate(CANDIDATES);

    let benchmarks = runs.into_iter().map(|run| {
        let failed = run.exit_codes.iter().any(|&code| code != Some(0));
        let times = run.times.clone().unwrap_or_else(|| vec![run.min, run.median, run.max]);
        let seconds = if failed { Vec::new() } else { times };
        if run.numbers().next().is_none() {
            return Benchmark::named(&run.title(), seconds);
        }
        let mut benchmark = Benchmark::new(&run.template(), run.numbers().collect(), seconds);
        let (own, name) = (benchmark.template.clone(), benchmark.name(|_| false));
        for template in templates.iter().map(|(template, _)| template).chain([&own]) {
            benchmark.template.clone_from(template);
            if benchmark.name(|_| false) == name {
                break;
            }
        }
        benchmark
    });
    Ok(Export { measure: Measure::ProcessSeconds, ..Export::new(FORMAT, benchmarks.map(Ok))? })
}

impl Run {
    fn numbers(&self) -> impl Iterator<Item = Parameter> {
        self.parameters.iter().filter_map(|(label, text)| Parameter::parse(label, text))
    }

    /// The command, and any parameter that it does not show, such as one that only `--prepare` uses.
    fn title(&self) -> String {
        let hidden =
            self.parameters.iter().filter(|(_, text)| find_whole(&self.command, text).is_none());
        hidden.fold(tidy(&self.command), |title, (label, text)| format!("{title} ({label}={text})"))
    }

    fn template(&self) -> String {
        self.numbers().take(MAX_PARAMETERS).fold(
            self.title(),
            |title, Parameter { label, text, .. }| {
                let (mut template, mut rest) = (String::new(), title.as_str());
                while let Some(at) = find_whole(rest, &text) {
                    template += &format!("{}{{{label}}}", &rest[..at]);
                    rest = &rest[at + text.len()..];
                }
                template + rest
            },
        )
    }
}

/// Where `text` first stands in `command` without more digits joined to it.
fn find_whole(command: &str, text: &str) -> Option<usize> {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut places = command.match_indices(text).map(|(at, _)| at);
    places.find(|&at| {
        !command[..at].ends_with(is_digit) && !command[at + text.len()..].starts_with(is_digit)
    })
}
