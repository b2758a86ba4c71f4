//! Gathers benchmarks that differ only in size into series.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::benchmark::Benchmark;
use super::export::Export;
use crate::error::listed;
use crate::options::{SIZE_NAMES, Wanted, find_letter};
use crate::{Data, Error, Options};

/// Google Benchmark writes these settings into names as if they were arguments.
const SETTINGS: [&str; 5] = ["threads", "iterations", "repeats", "min_time", "min_warmup_time"];

impl Export {
    pub fn into_data(self, options: &Options) -> Result<Data, Error> {
        if options.counts || !options.value.is_empty() || !options.by.is_empty() {
            return Err(Error::FixedColumns { format: self.format });
        }
        let (finished, failed): (Vec<_>, Vec<_>) =
            self.benchmarks.iter().partition(|benchmark| !benchmark.seconds.is_empty());
        let mut data = Data::new(self.format, "n".into(), self.measure);
        data.has_failures = !failed.is_empty();
        if data.has_failures {
            let names = listed(BTreeSet::from_iter(
                failed.iter().map(|benchmark| benchmark.name(|_| false)),
            ));
            data.notices.push(format!("Failed or skipped, and not fitted: {names}."));
        }
        let (mut sizeless, mut unclear) = (Vec::new(), Vec::new());
        let wanted = options.wanted()?;
        for family in families(finished) {
            match family.sizes(&wanted) {
                Size::At(sizes) => family.add_to(&mut data, &sizes)?,
                Size::Missing => sizeless.push(family.0[0].template.as_str()),
                Size::Unclear => unclear.push(family.0[0].template.as_str()),
            }
        }
        if !sizeless.is_empty() {
            let chosen = Vec::from_iter(wanted.iter().filter_map(|size| size.chosen));
            let wanted = match chosen[..] {
                [] => "number".into(),
                _ => format!("parameter {}", listed(chosen)),
            };
            data.notices.push(format!(
                "No {wanted} varies in {}; run each benchmark at several sizes.",
                listed(sizeless)
            ));
        }
        if !unclear.is_empty() {
            data.notices.push(format!(
                "Several numbers vary in {}; give --size the one in braces that is the size.",
                listed(unclear)
            ));
        }
        if data.series.is_empty() {
            return Err(Error::NoSeries { notices: data.notices });
        }
        Ok(data)
    }
}

/// The benchmarks of one template, which have the same parameters.
struct Family<'a>(Vec<&'a Benchmark>);

enum Size {
    At(Vec<usize>),
    Missing,
    Unclear,
}

fn families(benchmarks: Vec<&Benchmark>) -> Vec<Family<'_>> {
    let mut places = HashMap::new();
    let mut families = Vec::new();
    for benchmark in benchmarks {
        let key = (&benchmark.template, benchmark.parameters.len());
        let place = *places.entry(key).or_insert_with(|| {
            families.push(Family(Vec::new()));
            families.len() - 1
        });
        families[place].0.push(benchmark);
    }
    families
}

impl Family<'_> {
    /// How many combinations of values these parameters take.
    fn combinations(&self, parameters: &[usize]) -> usize {
        let values = |benchmark: &&Benchmark| {
            Vec::from_iter(
                parameters.iter().map(|&index| benchmark.parameters[index].value.to_bits()),
            )
        };
        self.0.iter().map(values).collect::<HashSet<_>>().len()
    }

    /// Whether two parameters move together, like the sides of a square.
    fn tied(&self, one: usize, other: usize) -> bool {
        let both = self.combinations(&[one, other]);
        self.combinations(&[one]) == both && self.combinations(&[other]) == both
    }

    fn sizes(&self, wanted: &[Wanted]) -> Size {
        let label = |index: usize| self.0[0].parameters[index].label.as_str();
        let varying =
            (0..self.0[0].parameters.len()).filter(|&index| self.combinations(&[index]) > 1);
        let mut varying: Vec<usize> = varying.collect();
        let called = |name: &str| {
            varying.iter().copied().find(|&index| label(index).eq_ignore_ascii_case(name))
        };
        let mut sizes = Vec::new();
        for size in wanted {
            let open = (0..self.0[0].parameters.len()).filter(|index| !sizes.contains(index));
            let labels = open.map(|index| (index, label(index)));
            let found = size.chosen.or(size.letter).and_then(|name| find_letter(name, labels));
            sizes.extend(found);
        }
        if sizes.len() == wanted.len() {
            let varies = self.combinations(&sizes) > 1;
            return if varies { Size::At(sizes) } else { Size::Missing };
        } else if wanted.iter().all(|size| size.chosen.is_some()) || varying.is_empty() {
            return Size::Missing;
        } else if wanted.len() > 1 {
            return Size::Unclear;
        }
        if let Some(size) = SIZE_NAMES.iter().copied().find_map(called) {
            return Size::At(vec![size]);
        }
        varying.retain(|&index| !SETTINGS.contains(&label(index)));
        match varying[..] {
            [] => Size::Missing,
            [first, ref rest @ ..] if rest.iter().all(|&other| self.tied(first, other)) => {
                Size::At(vec![first])
            }
            _ => Size::Unclear,
        }
    }

    fn add_to(&self, data: &mut Data, sizes: &[usize]) -> Result<(), Error> {
        let (parameters, size) = (&self.0[0].parameters, sizes[0]);
        let is_open = |index| sizes.iter().any(|&size| self.tied(size, index));
        let open = Vec::from_iter((0..parameters.len()).map(is_open));
        if let [first, second] = *sizes {
            data.size_label.clone_from(&parameters[first].label);
            data.second_size_label = Some(parameters[second].label.clone());
        }
        let placeholder = format!("{{{}}}", parameters[size].label);
        let label = &parameters[size].label;
        // A name that ends in its size reads better without it.
        let endings = [
            format!("/{placeholder}"),
            format!("/{label}:{placeholder}"),
            format!("[{placeholder}]"),
            format!("[{label}={placeholder}]"),
        ];
        let shown = if label.parse::<usize>().is_ok() { "{n}" } else { &placeholder };
        for benchmark in &self.0 {
            let name = benchmark.name(|index| open[index]);
            let name = endings.iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(&name);
            let name = name.replace(&placeholder, shown);
            let sizes = Vec::from_iter(sizes.iter().map(|&size| benchmark.parameters[size].value));
            for &seconds in &benchmark.seconds {
                data.add(&name, &sizes, seconds)?;
            }
        }
        Ok(())
    }
}
