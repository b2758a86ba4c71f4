//! Lines like `commit: 7cd9055`, each of which holds for the results below it.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use crate::exports::{Benchmark, MAX_PARAMETERS, Parameter, tidy};

const MAX_KEYS: usize = 16;
const PACKAGE: &str = "pkg";

/// The configuration at one line of the file.
#[derive(Clone, Default)]
pub(super) struct Configuration<'a> {
    values: Rc<BTreeMap<&'a str, &'a str>>,
    /// The last line that named a package, as each run of `go test` does.
    section: usize,
}

impl<'a> Configuration<'a> {
    /// Takes note of the line, if it has a key: one word that starts in lower case and has no capital.
    pub(super) fn follow(&mut self, number: usize, line: &'a str) {
        let Some((key, value)) = line.trim_start().split_once(':') else { return };
        let is_key = key.starts_with(char::is_lowercase)
            && !key.contains(|c: char| c.is_whitespace() || c.is_uppercase())
            && value.chars().next().is_none_or(char::is_whitespace)
            && key != "panic";
        let has_room = self.values.len() < MAX_KEYS || self.values.contains_key(key);
        if is_key && (has_room || key == PACKAGE) {
            Rc::make_mut(&mut self.values).insert(key, value.trim());
        }
        if key == PACKAGE {
            self.section = number;
        }
    }

    pub(super) fn section(&self) -> usize {
        self.section
    }

    pub(super) fn package(&self) -> &'a str {
        self.get(PACKAGE)
    }

    fn get(&self, key: &str) -> &'a str {
        self.values.get(key).copied().unwrap_or_default()
    }
}

/// Keeps the results of different configurations apart. Each benchmark has its configuration at the same index.
pub(super) fn tell_apart(benchmarks: &mut [Benchmark], configurations: &[&Configuration]) {
    let mut keys = BTreeSet::from_iter(configurations.iter().flat_map(|it| it.values.keys()));
    let varies = |key| configurations.iter().any(|it| it.get(key) != configurations[0].get(key));
    keys.retain(|&&key| key != PACKAGE && varies(key));
    let settings = BTreeSet::from_iter(
        keys.iter().copied().filter(|key| holds_for_several_sizes(key, benchmarks, configurations)),
    );
    for (benchmark, configuration) in benchmarks.iter_mut().zip(configurations) {
        // A name without a number may have its size in a line like `size: 1000`.
        let has_no_size = benchmark.parameters.is_empty();
        let mut origin = Vec::new();
        for key in keys.iter().filter(|&key| has_no_size || settings.contains(key)) {
            let value = configuration.get(key);
            match Parameter::parse(key, value) {
                Some(number) if has_no_size && benchmark.parameters.len() < MAX_PARAMETERS => {
                    benchmark.template += &format!("/{0}={{{0}}}", number.label);
                    benchmark.parameters.push(number);
                }
                _ => origin.push(format!("{key}={}", tidy(value))),
            }
        }
        benchmark.origin = tidy(&origin.join(", "));
    }
}

/// Whether a key is a setting, and not something that each benchmark prints, like `sum: 42`.
fn holds_for_several_sizes(
    key: &str,
    benchmarks: &[Benchmark],
    configurations: &[&Configuration],
) -> bool {
    let mut first_names = HashMap::new();
    benchmarks.iter().zip(configurations).any(|(benchmark, configuration)| {
        let name = benchmark.name(|_| false);
        let first = first_names.entry((&benchmark.template, configuration.get(key)));
        *first.or_insert_with(|| name.clone()) != name
    })
}
