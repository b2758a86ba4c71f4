//! pytest-benchmark's `--benchmark-json` and saved runs. Times are seconds for one call.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::benchmark::Benchmark;
use super::export::{Export, parse_json};
use crate::Error;

const FORMAT: &str = "a pytest-benchmark export";

#[derive(Deserialize)]
struct File {
    benchmarks: Vec<Test>,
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
    min: f64,
    q1: f64,
    median: f64,
    q3: f64,
    max: f64,
}

pub fn from_json(text: &str) -> Result<Export, Error> {
    let tests = parse_json::<File>(text, FORMAT)?.benchmarks;
    let one_place = tests.iter().all(|test| test.place() == tests[0].place());
    Export::new(FORMAT, tests.iter().map(|test| Ok(test.benchmark(one_place))))
}

impl Test {
    fn place(&self) -> Option<&str> {
        self.fullname.strip_suffix(&self.name)
    }

    fn benchmark(&self, short: bool) -> Benchmark {
        let Stats { min, q1, median, q3, max } = self.stats;
        let name = if short { &self.name } else { &self.fullname };
        let params = || self.params.iter().flatten();
        // A test's id may be any words, like `small`. Where the parameters are plain, they say more.
        let plain = |(label, value): (&String, &Value)| match value {
            Value::Number(_) | Value::Bool(_) | Value::Null => Some(format!("{label}={value}")),
            Value::String(text) if !text.starts_with("UNSERIALIZABLE") => Some(text.clone()),
            _ => None,
        };
        let described: Option<Vec<_>> = params().map(plain).collect();
        let function = name.split('[').next().unwrap_or(name);
        let name = match described {
            Some(parts) if params().any(|(_, value)| value.is_number()) => {
                format!("{function}[{}]", parts.join(", "))
            }
            _ => name.clone(),
        };
        Benchmark::named(&name, vec![min, q1, median, q3, max])
    }
}
