//! Go's benchmark format: a name, the iterations, and then pairs of a value and its unit.

mod configuration;

use std::collections::HashSet;

use thetalab_sheet::Cell;

use super::Format;
use crate::exports::{
    Benchmark, Export, Parameter, Source, join_repeats, numbered_lines, read_names, tidy,
    within_limit,
};
use crate::units::Unit;
use crate::{Error, Measure};
use configuration::Configuration;

pub(crate) const FORMAT: Format = Format {
    tool: "Go",
    written_by: "`go test -bench . > FILE`",
    values: "Each line's `ns/op`. `--value` takes `B/op`, `allocs/op` or another cost per op",
    failures: "Yes",
    read: |source| {
        let is_result = |line: &str| {
            let pairs = split_name(line).and_then(|(_, rest)| figures(rest));
            pairs.is_some_and(|pairs| pairs.iter().any(|(_, unit)| unit.ends_with("/op")))
        };
        source.text.lines().any(is_result).then(|| read(source))
    },
};

const MAX_METRICS: usize = 64;

struct Run<'a> {
    configuration: Configuration<'a>,
    name: &'a str,
    /// Empty if it failed.
    figures: Vec<(f64, &'a str)>,
}

fn split_name(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start();
    line.starts_with("Benchmark").then(|| line.split_once(char::is_whitespace))?
}

/// The values and units after the number of iterations.
fn figures(text: &str) -> Option<Vec<(f64, &str)>> {
    let mut words = text.split_whitespace();
    words.next()?.parse::<u64>().ok()?;
    let mut pairs = Vec::new();
    while let Some(value) = words.next().filter(|_| pairs.len() < MAX_METRICS) {
        pairs.push((value.parse().ok()?, words.next()?));
    }
    Some(pairs).filter(|pairs| !pairs.is_empty())
}

fn runs(text: &str) -> impl Iterator<Item = Result<Run<'_>, Error>> {
    let mut configuration = Configuration::default();
    // What a benchmark prints comes between its name and its figures.
    let mut running = None;
    numbered_lines(text).filter_map(move |(number, line)| {
        configuration.follow(number, line);
        let failure = ["--- FAIL: ", "--- SKIP: "].iter().find_map(|it| line.split_once(it));
        if let Some((_, rest)) = failure {
            running = None;
            let name = rest.split_whitespace().next().filter(|it| it.starts_with("Benchmark"))?;
            return Some(Ok(Run {
                configuration: configuration.clone(),
                name,
                figures: Vec::new(),
            }));
        }
        let named = split_name(line);
        running = named.map(|(name, _)| name).or(running);
        let rest = named.map_or(line, |(_, rest)| rest).trim_start();
        let figures = match figures(rest) {
            Some(figures) if named.is_some() || rest.contains("/op") => figures,
            _ if rest.starts_with("panic:") || rest.starts_with("fatal error:") => Vec::new(),
            _ if named.is_some() && rest.starts_with(char::is_numeric) && rest.contains("/op") => {
                let complaint = "is not a name, the iterations, and values with their units";
                return Some(Err(Cell::at(line, number, 0).error(complaint).into()));
            }
            _ => return None,
        };
        Some(Ok(Run { configuration: configuration.clone(), name: running.take()?, figures }))
    })
}

fn read(source: &Source) -> Result<Export, Error> {
    let runs = within_limit(runs(source.text))?;
    let mut metrics = Vec::new();
    for &(_, unit) in runs.iter().flat_map(|run| &run.figures) {
        if unit.ends_with("/op") && metrics.len() < MAX_METRICS && !metrics.contains(&unit) {
            metrics.push(unit);
        }
    }
    let metric = source.metric(&metrics)?;
    let (factor, measure) = match Unit::parse(metric.rsplit('-').next().unwrap_or(metric)) {
        Some(Unit::Seconds(seconds)) => (seconds, Measure::Seconds),
        Some(Unit::Bytes(bytes)) => (bytes, Measure::Counts("bytes".into())),
        _ if metric == "allocs/op" => (1.0, Measure::Counts("allocations".into())),
        _ => (1.0, Measure::Other(tidy(metric))),
    };

    let finished = || runs.iter().filter(|run| !run.figures.is_empty());
    let names: HashSet<&str> = finished().map(|run| run.name).collect();
    let suffixes: HashSet<_> = finished().map(|run| split_procs(run.name).map(|it| it.1)).collect();
    // `-8` is GOMAXPROCS. Where it varies it may be a size, unless the same name comes without it.
    let split = |run: &'_ Run<'_>| match split_procs(run.name) {
        Some((name, procs)) if suffixes.len() == 1 && suffixes.contains(&Some(procs)) => {
            (name.to_owned(), None)
        }
        Some((name, procs)) if names.contains(name) => {
            (name.to_owned(), Parameter::parse("procs", procs))
        }
        _ => (run.name.to_owned(), None),
    };
    let benchmark = |run: &Run| {
        let values = run.figures.iter().filter(|&&(_, unit)| unit == metric);
        let values = values.map(|(value, _)| value * factor).collect();
        Benchmark::named_in_words(&split(run).0, values).in_section(run.configuration.section())
    };
    let mut benchmarks = Vec::from_iter(runs.iter().map(benchmark));
    let assumed = read_names(&mut benchmarks);
    let packages: HashSet<_> = finished().map(|run| run.configuration.package()).collect();
    for (benchmark, run) in benchmarks.iter_mut().zip(&runs) {
        if let (_, Some(procs)) = split(run) {
            benchmark.template += "-{procs}";
            benchmark.parameters.push(procs);
        }
        if packages.len() > 1 {
            benchmark.template =
                format!("{}.{}", tidy(run.configuration.package()), benchmark.template);
        }
    }
    configuration::tell_apart(
        &mut benchmarks,
        &Vec::from_iter(runs.iter().map(|it| &it.configuration)),
    );
    let processor = source.text.lines().find_map(|line| line.strip_prefix("cpu:"));
    let machine = processor.map(|name| name.trim().to_owned());
    let export = Export::new("the output of go test -bench", metric, join_repeats(benchmarks));
    Ok(Export { measure, machine, ..export }.noting(assumed))
}

fn split_procs(name: &str) -> Option<(&str, &str)> {
    name.rsplit_once('-').filter(|(_, procs)| procs.parse::<u32>().is_ok())
}
