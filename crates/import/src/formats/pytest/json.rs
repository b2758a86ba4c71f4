//! `--benchmark-json` and saved runs. Times are in seconds.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::Error;
use crate::exports::{Benchmark, Export, Parameter, Source, Summary, parse_json, within_limit};

const NAME: &str = "a pytest-benchmark export";

#[derive(Deserialize)]
struct File {
    machine_info: Option<Machine>,
    benchmarks: Vec<Test>,
}

#[derive(Deserialize)]
struct Machine {
    /// The host's name.
    node: Option<String>,
}

#[derive(Deserialize)]
struct Test {
    /// `test_sort[quick-1000]`.
    name: String,
    /// The same after its file and class.
    fullname: String,
    params: Option<Map<String, Value>>,
    stats: Stats,
}

/// The rounds themselves are not in every file, and add nothing to these.
#[derive(Deserialize)]
struct Stats {
    min: Option<f64>,
    q1: Option<f64>,
    median: Option<f64>,
    q3: Option<f64>,
    max: Option<f64>,
    rounds: Option<usize>,
}

pub(super) fn read(source: &Source, text: &str) -> Result<Export, Error> {
    let metric = source.metric(&["stats"])?;
    let File { machine_info, benchmarks: tests } = parse_json(text, NAME)?;
    let one_place = tests.iter().all(|test| test.place() == tests[0].place());
    let mut seen = HashMap::new();
    let benchmark = |test: &Test| {
        let Stats { min, q1, median, q3, max, rounds } = test.stats;
        let (lower_quartile, middle, upper_quartile) = (q1, median, q3);
        let summary = Summary {
            min,
            lower_quartile,
            middle,
            upper_quartile,
            max,
            runs: rounds,
            resolution: 0.0,
        };
        let seconds = summary.values();
        let name = if one_place { &test.name } else { &test.fullname };
        // A test's id may be any words, like `small`. Where a parameter is a number, they say more.
        let mut given = Vec::from_iter(test.params.iter().flatten().filter_map(describe));
        if given.iter().all(|(label, _)| label.is_empty()) {
            return Ok(Benchmark::named(name, seconds));
        }
        // Tests that differ only in a list or an object are told apart by their order.
        let function = name.split('[').next().unwrap_or(name);
        let count = seen.entry((function.to_owned(), given.clone())).or_insert(0);
        *count += 1;
        given.extend((*count > 1).then(|| (String::new(), format!("case {count}"))));
        Ok(Benchmark::with_parameters(function, &given, seconds))
    };
    let machine = machine_info.and_then(|machine| machine.node);
    Ok(Export { machine, ..Export::new(NAME, metric, within_limit(tests.iter().map(benchmark))?) })
}

impl Test {
    fn place(&self) -> Option<&str> {
        self.fullname.strip_suffix(&self.name)
    }
}

/// A number with its label, or words with none. A list or an object, which may be the input itself,
/// has no name that lasts from one size to the next.
fn describe((label, value): (&String, &Value)) -> Option<(String, String)> {
    let text = match value {
        Value::Array(_) | Value::Object(_) => return None,
        Value::String(text) => match text.strip_prefix("UNSERIALIZABLE[") {
            Some(shown) => {
                let kinds = ["<function ", "<built-in function ", "<class '"];
                let name = kinds.iter().find_map(|kind| shown.strip_prefix(kind))?;
                name.split([' ', '\'']).next()?.trim_end_matches(">]").to_owned()
            }
            None => text.clone(),
        },
        _ => value.to_string(),
    };
    Some(match Parameter::parse(label, &text) {
        Some(_) => (label.clone(), text),
        None if value.is_string() => (String::new(), text),
        None => (String::new(), format!("{label}={text}")),
    })
}
