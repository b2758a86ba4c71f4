//! `--export-json`, which has every run.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::NAME;
use super::metric::{MEMORY, METRICS, Metric, WALL_CLOCK};
use super::template::{Run, benchmarks};
use crate::Error;
use crate::exports::{Export, Source, Summary, parse_json, tidy, within_limit};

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
    #[serde(default)]
    memory_usage_byte: Vec<Option<f64>>,
    /// Not all zero only under `--ignore-failure`; null for a command that a signal killed.
    #[serde(default)]
    exit_codes: Vec<Option<i64>>,
}

#[derive(Deserialize)]
struct Measurement {
    time_wall_clock: Option<Box<Reading>>,
    time_cpu: Option<Box<Reading>>,
    time_user: Option<Box<Reading>>,
    time_system: Option<Box<Reading>>,
    memory_peak_resident: Option<Box<Reading>>,
    instructions: Option<Box<Reading>>,
    cpu_cycles: Option<Box<Reading>>,
    cache_references: Option<Box<Reading>>,
    cache_misses: Option<Box<Reading>>,
    branch_misses: Option<Box<Reading>>,
    exit_code: Option<i64>,
}

#[derive(Deserialize)]
struct Reading {
    value: Option<f64>,
    /// A counter has none.
    #[serde(default)]
    unit: String,
}

impl Measurement {
    fn get(&self, metric: Metric) -> Option<&Reading> {
        let reading = match metric.key {
            "time_wall_clock" => &self.time_wall_clock,
            "time_cpu" => &self.time_cpu,
            "time_user" => &self.time_user,
            "time_system" => &self.time_system,
            "memory_peak_resident" => &self.memory_peak_resident,
            "instructions" => &self.instructions,
            "cpu_cycles" => &self.cpu_cycles,
            "cache_references" => &self.cache_references,
            "cache_misses" => &self.cache_misses,
            "branch_misses" => &self.branch_misses,
            _ => &None,
        };
        reading.as_deref()
    }
}

impl Entry {
    fn has(&self, metric: Metric) -> bool {
        match &self.measurements {
            Some(runs) => runs.iter().any(|run| run.get(metric).is_some()),
            None => metric == WALL_CLOCK || metric == MEMORY && !self.memory_usage_byte.is_empty(),
        }
    }

    fn values(&self, metric: Metric) -> Result<Vec<f64>, Error> {
        let Self { min, median: middle, max, .. } = *self;
        match (&self.measurements, &self.times) {
            (Some(runs), _) => {
                let readings = runs.iter().filter_map(|run| run.get(metric));
                let value =
                    |it: &Reading| Ok(it.value.unwrap_or(f64::NAN) * metric.scale(&it.unit)?);
                readings.map(value).collect()
            }
            _ if !self.has(metric) => Ok(Vec::new()),
            _ if metric == MEMORY => Ok(self.memory_usage_byte.iter().flatten().copied().collect()),
            (None, Some(times)) => Ok(times.iter().flatten().copied().collect()),
            (None, None) => Ok(Summary { min, middle, max, ..Summary::default() }.values()),
        }
    }
}

pub(super) fn read(source: &Source, text: &str) -> Result<Export, Error> {
    let file: File = parse_json(text, NAME)?;
    let is_there = |&metric: &Metric| file.results.iter().any(|entry| entry.has(metric));
    let mut metrics = Vec::from_iter(METRICS.into_iter().filter(is_there));
    if let Some(primary) = file.primary_metric.as_deref() {
        metrics.sort_by_key(|metric| metric.key != primary);
        if source.options.value.is_empty() && metrics.first().is_some_and(|it| it.key != primary) {
            let known = metrics.iter().map(|metric| metric.key);
            return Err(Error::unknown(
                "the export",
                "values of its primary metric",
                &tidy(primary),
                known,
            ));
        }
    }
    let metric = Metric::choose(source, &metrics)?;
    let is_version_1 = file.results.iter().all(|entry| entry.measurements.is_none());
    let run = |mut entry: Entry| {
        let values = entry.values(metric)?;
        entry.exit_codes.extend(entry.measurements.iter().flatten().map(|run| run.exit_code));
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
            values: if failed { Vec::new() } else { values },
        })
    };
    let runs = within_limit(file.results.into_iter().map(run))?;
    let notice = "hyperfine 1 gives the peak memory of all commands so far, so it is right only \
                  for a command that takes more than each one before it.";
    let notice = (is_version_1 && metric == MEMORY).then(|| notice.to_owned());
    Ok(metric.export(NAME, benchmarks(runs)).noting(notice))
}
