//! JMH's JSON, its CSV, and the table at the end of its console output.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use thetalab_sheet::{Cell, Row, Table};

use super::Format;
use crate::Error;
use crate::exports::{
    Benchmark, Export, Source, after_margin, numbered_lines, numbers, parameter_text, parse_json,
    unit_text, within_limit,
};
use crate::units::Unit;

pub(crate) const FORMAT: Format = Format {
    tool: "JMH",
    written_by: "`-rf json`, `-rf csv` or `-rf scsv`, or the closing table",
    values: "Each iteration's primary score from JSON, and otherwise the score. A throughput is inverted",
    failures: "No",
    read: |source| {
        let runs = if let Some(text) = source.json(&["benchmark", "primaryMetric"]) {
            from_json(text)
        } else if source.text.lines().any(|line| Header::parse(line).is_some()) {
            from_console(source.text)
        } else {
            let table = source.table(&["Benchmark", "Mode", "Score", "Unit"])?;
            return Some(
                from_csv(&table).and_then(|runs| Ok(export(source, runs)?.noting(table.skipped()))),
            );
        };
        Some(runs.and_then(|runs| export(source, runs)))
    },
};

const NAME: &str = "a JMH result";
const MODES: [&str; 4] = ["thrpt", "avgt", "sample", "ss"];

#[derive(Default)]
struct Run {
    name: String,
    mode: String,
    threads: String,
    parameters: Vec<(String, String)>,
    scores: Vec<f64>,
    unit: String,
    /// The line of the console's header above it.
    section: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    benchmark: String,
    #[serde(default)]
    mode: String,
    threads: Option<u64>,
    #[serde(default)]
    params: BTreeMap<String, Value>,
    primary_metric: Metric,
}

/// A score that is not finite is written as a string.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Metric {
    score: Value,
    score_unit: String,
    /// The iterations of each fork. The sampling mode has a histogram instead.
    #[serde(default)]
    raw_data: Vec<Vec<Value>>,
}

fn from_json(text: &str) -> Result<Vec<Run>, Error> {
    let run = |entry: Entry| {
        let Metric { score, score_unit: unit, raw_data } = entry.primary_metric;
        let mut scores = Vec::from_iter(raw_data.iter().flatten().filter_map(Value::as_f64));
        scores.extend(score.as_f64().filter(|_| scores.is_empty()));
        let text = |value: Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let parameters = entry.params.into_iter().map(|(label, it)| (label, text(it))).collect();
        let threads = entry.threads.unwrap_or(1).to_string();
        let (name, mode) = (entry.benchmark, entry.mode);
        Ok(Run { name, mode, threads, parameters, scores, unit, section: 0 })
    };
    within_limit(parse_json::<Vec<Entry>>(text, NAME)?.into_iter().map(run))
}

fn from_csv(table: &Table) -> Result<Vec<Run>, Error> {
    let column = |name| table.column(&[name]);
    let (name, mode, unit) = (column("Benchmark")?, column("Mode")?, column("Unit")?);
    let (threads, score) = (column("Threads").ok(), numbers(table, "Score")?);
    let mark = table.decimal_mark(column("Score")?)?;
    let run = |row: Result<Row, _>| {
        let row = row?;
        let is_secondary = row.cell(name).text().contains(':');
        let parameters = table.header().cells().zip(row.cells()).filter_map(|(header, cell)| {
            let (kind, label) = header.text().split_once(':')?;
            (Cell::new(kind).is("Param") && !cell.is_empty())
                .then(|| (label.trim().into(), parameter_text(cell, mark)))
        });
        Ok(Run {
            name: row.cell(name).to_string(),
            mode: row.cell(mode).to_string(),
            threads: threads.map(|column| row.cell(column).to_string()).unwrap_or_default(),
            parameters: parameters.collect(),
            scores: vec![score(&row)?],
            unit: if is_secondary { "" } else { unit_text(row.cell(unit))? }.to_owned(),
            section: 0,
        })
    };
    within_limit(table.rows().map(run))
}

/// `Benchmark  (size)  Mode  Cnt  Score  Error  Units`. Early versions have other columns of
/// counts, call the score `Mean`, and write no `±`.
struct Header<'a> {
    /// The number of words before it, which every row has too.
    margin: usize,
    parameters: Vec<&'a str>,
    /// The number of columns between the mode and the score.
    counts: usize,
}

impl<'a> Header<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let (margin, rest) = line.trim_end().strip_suffix(" Units")?.split_once("Benchmark ")?;
        let (labels, figures) = rest.rsplit_once("Mode ")?;
        let labels = labels.split_whitespace().map(|it| it.strip_prefix('(')?.strip_suffix(')'));
        Some(Self {
            margin: margin.split_whitespace().count(),
            parameters: labels.collect::<Option<_>>()?,
            counts: figures.split_whitespace().position(|it| ["Score", "Mean"].contains(&it))?,
        })
    }

    /// The score among the words between a row's mode and its unit. The count and the error are
    /// left out where there was one iteration.
    fn score(&self, figures: &[&str]) -> Option<f64> {
        let word = figures.get(self.counts).or(figures.last())?;
        word.split('±').next()?.replace(',', ".").parse().ok()
    }
}

fn from_console(text: &str) -> Result<Vec<Run>, Error> {
    let (mut header, mut section) = (None, 0);
    let runs = numbered_lines(text).filter_map(|(number, line)| {
        if let Some(found) = Header::parse(line) {
            (header, section) = (Some(found), number);
        }
        let header = header.as_ref()?;
        let labels = &header.parameters;
        let words = Vec::from_iter(after_margin(line, header.margin).split_whitespace());
        let mode = words.iter().rposition(|word| MODES.contains(word))?;
        let figures = words.get(mode + 1..words.len() - 1).unwrap_or_default();
        let score = header.score(figures).filter(|_| mode == labels.len() + 1);
        let is_secondary = words[0].contains(':');
        let Some(score) =
            score.filter(|_| !line.contains('≈')).or(is_secondary.then_some(f64::NAN))
        else {
            let complaint = "does not fit the columns above it; export the results with -rf json";
            return Some(Err(Cell::at(line, number, 0).error(complaint).into()));
        };
        let given = labels.iter().zip(&words[1..]).filter(|(_, text)| **text != "N/A");
        Some(Ok(Run {
            name: words[0].to_owned(),
            mode: words[mode].to_owned(),
            parameters: given.map(|(label, text)| (label.to_string(), text.to_string())).collect(),
            scores: vec![score],
            unit: words[words.len() - 1].to_owned(),
            section,
            ..Run::default()
        }))
    });
    within_limit(runs)
}

fn export(source: &Source, mut runs: Vec<Run>) -> Result<Export, Error> {
    let metric = source.metric(&["Score"])?;
    let all = runs.len();
    // A profiler's figures and the percentiles follow their benchmark as `name:label`.
    runs.retain(|run| !run.name.contains(':'));
    let secondary = (runs.len() < all)
        .then(|| format!("Secondary results are left out: {}.", all - runs.len()));
    let modes_vary = runs.iter().any(|run| run.mode != runs[0].mode);
    let threads_vary = runs.iter().any(|run| run.threads != runs[0].threads);
    let mut has_rates = false;
    let benchmark = |mut run: Run| {
        let unit = Unit::parse(&run.unit);
        has_rates |= matches!(unit, Some(Unit::Rate(..)));
        let seconds = |&score: &f64| match unit {
            Some(Unit::Seconds(seconds)) => Ok(score * seconds),
            Some(Unit::Rate(per_second, _)) => Ok(1.0 / (score * per_second)),
            _ => Err(Error::NotTime { unit: run.unit.clone() }),
        };
        let seconds = run.scores.iter().map(seconds).collect::<Result<_, _>>()?;
        run.parameters.extend(modes_vary.then(|| ("mode".into(), run.mode)));
        run.parameters.extend(threads_vary.then(|| ("threads".into(), run.threads)));
        Ok(Benchmark::with_parameters(&run.name, &run.parameters, seconds).in_section(run.section))
    };
    let benchmarks = within_limit(runs.into_iter().map(benchmark))?;
    let rates =
        has_rates.then(|| "A throughput is a rate, so the cost is taken as 1 / rate.".into());
    Ok(Export::new(NAME, metric, benchmarks).noting(rates).noting(secondary))
}
