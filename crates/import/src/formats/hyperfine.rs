//! hyperfine's `--export-json` and `--export-csv`, in versions 1 and 2. It measures whole processes.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use thetalab_sheet::{Row, Table};

use super::Format;
use crate::exports::{
    Benchmark, Export, MAX_PARAMETERS, Parameter, Source, numbers, parse_json, tidy, unit_text,
    within_limit,
};
use crate::transform::Transform;
use crate::units::Unit;
use crate::{Error, Measure};

pub(crate) const FORMAT: Format = Format {
    tool: "hyperfine",
    written_by: "`-L n 1000,2000,… --export-json FILE` or `--export-csv FILE`, in version 1 or 2",
    values: "Each run; from CSV, the minimum, median and maximum. In version 2 the primary metric, \
             and `--value` takes `memory` or another of the times",
    failures: "In JSON, but not in CSV",
    read: |source| {
        let has = |key| source.json(&["results.command", key]);
        if let Some(text) =
            has("results.median").or(has("results.times")).or(has("results.measurements"))
        {
            return Some(from_json(source, text));
        }
        let has_median =
            |row: &Row| METRICS.iter().any(|it| has_column(row, &format!("{it}_median")));
        let table = source.table(&["command", "median", "user", "system", "min", "max"]);
        let table = table
            .or_else(|| source.table_where(|row| has_column(row, "command") && has_median(row)))?;
        Some(from_csv(source, &table).map(|export| export.noting(table.skipped())))
    },
};

const NAME: &str = "a hyperfine export";
const WALL_CLOCK: &str = "time_wall_clock";
const MEMORY: &str = "memory_peak_resident";
const METRICS: [&str; 5] = [WALL_CLOCK, "time_cpu", "time_user", "time_system", MEMORY];

#[derive(Deserialize)]
struct File {
    primary_metric: Option<String>,
    results: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    /// With the parameters filled in. Version 1 puts what `--command-name` made of it here.
    command: String,
    name: Option<String>,
    /// Version 2 wraps each text as `{"value": …}`.
    #[serde(default)]
    parameters: BTreeMap<String, Value>,
    #[serde(default)]
    environment: BTreeMap<String, Value>,
    /// Version 2 has these, and version 1 the fields below.
    measurements: Option<Vec<Measurement>>,
    min: Option<f64>,
    median: Option<f64>,
    max: Option<f64>,
    times: Option<Vec<Option<f64>>>,
    /// Not all zero only under `--ignore-failure`; null for a command that a signal killed.
    #[serde(default)]
    exit_codes: Vec<Option<i64>>,
}

#[derive(Deserialize)]
struct Measurement {
    time_wall_clock: Option<Reading>,
    time_cpu: Option<Reading>,
    time_user: Option<Reading>,
    time_system: Option<Reading>,
    memory_peak_resident: Option<Reading>,
    exit_code: Option<i64>,
}

#[derive(Deserialize)]
struct Reading {
    value: Option<f64>,
    unit: String,
}

impl Measurement {
    fn get(&self, metric: &str) -> Option<&Reading> {
        let readings = [
            &self.time_wall_clock,
            &self.time_cpu,
            &self.time_user,
            &self.time_system,
            &self.memory_peak_resident,
        ];
        METRICS.iter().zip(readings).find(|(name, _)| **name == metric)?.1.as_ref()
    }
}

struct Run {
    /// The command's name, or else the command.
    title: String,
    command: String,
    parameters: Vec<(String, String)>,
    values: Vec<f64>,
}

fn has_column(row: &Row, name: &str) -> bool {
    row.cells().any(|cell| cell.is(name))
}

/// In seconds or bytes.
fn converted(value: f64, unit: &str) -> Result<f64, Error> {
    match Unit::parse(unit) {
        Some(Unit::Seconds(factor) | Unit::Bytes(factor)) => Ok(value * factor),
        _ => Err(Error::NotTime { unit: unit.to_owned() }),
    }
}

fn from_json(source: &Source, text: &str) -> Result<Export, Error> {
    let file: File = parse_json(text, NAME)?;
    let measurements = || file.results.iter().flat_map(|entry| entry.measurements.iter().flatten());
    let is_there = |&it: &&str| it == WALL_CLOCK || measurements().any(|run| run.get(it).is_some());
    let mut metrics = Vec::from_iter(METRICS.into_iter().filter(is_there));
    metrics.sort_by_key(|&metric| Some(metric) != file.primary_metric.as_deref());
    let metric = source.metric(&metrics)?;
    let run = |mut entry: Entry| {
        let mut values = entry.times.unwrap_or_else(|| vec![entry.min, entry.median, entry.max]);
        for measurement in entry.measurements.iter().flatten() {
            entry.exit_codes.push(measurement.exit_code);
            if let Some(Reading { value: Some(value), unit }) = measurement.get(metric) {
                values.push(Some(converted(*value, unit)?));
            }
        }
        let failed = entry.exit_codes.iter().any(|&code| code != Some(0));
        let text = |value: &Value| {
            let value = value.get("value").unwrap_or(value);
            value.as_str().map_or_else(|| value.to_string(), str::to_owned)
        };
        let variables = entry.environment.iter().map(|(name, it)| format!("{name}={} ", text(it)));
        let command = tidy(&String::from_iter(variables.chain([entry.command])));
        Ok(Run {
            title: entry.name.map_or_else(|| command.clone(), |name| tidy(&name)),
            command,
            parameters: entry
                .parameters
                .iter()
                .map(|(label, it)| (label.clone(), text(it)))
                .collect(),
            values: values.into_iter().flatten().filter(|_| !failed).collect(),
        })
    };
    Ok(export(metric, within_limit(file.results.into_iter().map(run))?))
}

fn from_csv(source: &Source, table: &Table) -> Result<Export, Error> {
    let median = |metric: &str| table.column(&[&format!("{metric}_median")]).ok();
    let mut metrics = Vec::from_iter(METRICS.into_iter().filter(|metric| median(metric).is_some()));
    metrics.sort_by_key(|metric| median(metric));
    let metric = source.metric(if metrics.is_empty() { &[WALL_CLOCK] } else { &metrics })?;
    let prefix = if metrics.is_empty() { String::new() } else { format!("{metric}_") };
    let [min, median, max] =
        ["min", "median", "max"].map(|it| numbers(table, &format!("{prefix}{it}")));
    let statistics = [min?, median?, max?];
    let unit =
        (!metrics.is_empty()).then(|| table.column(&[&format!("{prefix}unit")])).transpose()?;
    let command = table.column(&["command"])?;
    let mut columns = Vec::new();
    for header in table.header().cells() {
        if let Some((start, label)) = header.text().split_once('_')
            && start.eq_ignore_ascii_case("parameter")
            && columns.len() < MAX_PARAMETERS
        {
            columns.push((label, header.column(), table.decimal_mark(header.column())?));
        }
    }
    let run = |row: Result<Row, _>| {
        let row = row?;
        let command = tidy(&row.cell(command).to_string());
        // A spreadsheet rewrites the parameter 1000 as `1,000`, but leaves it alone in the command.
        let parameters = columns.iter().map(|&(label, column, mark)| {
            let cell = row.cell(column);
            let number = cell.float(mark).ok().filter(|_| !command.contains(cell.text()));
            (label.to_owned(), number.map_or_else(|| cell.to_string(), |number| number.to_string()))
        });
        let unit = unit.map_or(Ok("s"), |column| unit_text(row.cell(column)))?;
        let values = statistics.iter().map(|statistic| converted(statistic(&row)?, unit));
        let (parameters, values) = (parameters.collect(), values.collect::<Result<_, _>>()?);
        Ok(Run { title: command.clone(), command, parameters, values })
    };
    Ok(export(metric, within_limit(table.rows().map(run))?))
}

/// hyperfine does not save the command as it was typed. Blanking a size out of `head -n 100 100`
/// takes too much, and out of `sort 1000` for `{n}000` too little. So each run suggests templates,
/// and gets the commonest that fills in to its command.
fn export(metric: &str, runs: Vec<Run>) -> Export {
    const CANDIDATES: usize = 100;
    let mut votes = BTreeMap::<String, usize>::new();
    for run in &runs {
        let (whole, anywhere) = (run.template(true), run.template(false));
        if anywhere != whole {
            *votes.entry(anywhere).or_default() += 2;
        }
        *votes.entry(whole).or_default() += 3;
    }
    let mut templates = Vec::from_iter(votes);
    templates.sort_by_key(|&(_, votes)| Reverse(votes));
    templates.truncate(CANDIDATES);

    let benchmark = |run: Run| {
        let mut numbers = run.numbers();
        let mut common = templates.iter().map(|(template, _)| template);
        let common = common.find(|template| fills_in(template, &numbers, &run.title));
        let mut template = common.cloned().unwrap_or_else(|| run.template(true));
        for number in &mut numbers {
            let after = template.split_once(&format!("{{{}}}", number.label)).unwrap_or_default().1;
            number.stands_for = number.stands_for.or_else(|| Transform::of_zeros_before(after));
        }
        // A parameter that the command does not show, such as one that only `--prepare` uses.
        for (label, text) in run.parameters.iter().take(MAX_PARAMETERS) {
            let label = tidy(label);
            let is_number = numbers.iter().any(|number| number.label == label);
            let shown = if is_number { format!("{{{label}}}") } else { tidy(text) };
            if !template.contains(&shown) {
                template += &format!(" ({label}={shown})");
            }
        }
        match numbers[..] {
            [] => Benchmark::named(&template, run.values),
            _ => Benchmark::new(&template, numbers, run.values),
        }
    };
    let measure = if metric == MEMORY { Measure::Memory } else { Measure::ProcessSeconds };
    Export { measure, ..Export::new(NAME, metric, runs.into_iter().map(benchmark).collect()) }
}

fn fills_in(mut template: &str, numbers: &[Parameter], mut title: &str) -> bool {
    while let Some((before, after)) = template.split_once('{') {
        let filled = numbers.iter().find_map(|number| {
            Some((&*number.text, after.strip_prefix(&number.label)?.strip_prefix('}')?))
        });
        let (text, after) = filled.unwrap_or(("{", after));
        match title.strip_prefix(before).and_then(|rest| rest.strip_prefix(text)) {
            Some(rest) => (template, title) = (after, rest),
            None => return false,
        }
    }
    template == title
}

impl Run {
    fn numbers(&self) -> Vec<Parameter> {
        let number = |(label, text): &(String, String)| {
            let mut places = self.command.match_indices(text.as_str()).take(MAX_PARAMETERS);
            let parameter = Parameter::parse(label, text)?;
            let stands_for =
                places.find_map(|(at, _)| Transform::of_exponent_after(&self.command[..at]));
            Some(Parameter { stands_for, ..parameter })
        };
        self.parameters.iter().take(MAX_PARAMETERS).filter_map(number).collect()
    }

    /// The title with `{label}` for each number, where it stands `whole` or else wherever it stands.
    fn template(&self, whole: bool) -> String {
        let mut numbers = self.numbers();
        numbers.sort_by_key(|number| Reverse(number.text.len()));
        let is_digit = |c: char| c.is_ascii_digit();
        let (mut template, mut rest) = (String::new(), self.title.as_str());
        while let Some(first) = rest.chars().next() {
            let is_inside = self.title[..self.title.len() - rest.len()].ends_with(is_digit);
            let found = numbers.iter().find_map(|number| {
                let after = rest.strip_prefix(&number.text)?;
                (!whole || !is_inside && !after.starts_with(is_digit))
                    .then_some((&number.label, after))
            });
            match found {
                Some((label, _)) => template += &format!("{{{label}}}"),
                None => template.push(first),
            }
            rest = found.map_or(&rest[first.len_utf8()..], |(_, after)| after);
        }
        template
    }
}
