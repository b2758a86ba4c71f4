//! One benchmark at one size, and its parameters, of which one is that size.

use super::names::{Numbers, number};
use crate::error::printable;
use crate::transform::Transform;

/// A longer name, or one with more numbers, is cut off there.
const MAX_NAME_CHARS: usize = 1000;
pub(crate) const MAX_PARAMETERS: usize = 16;

/// Of more repeats than this, an evenly ranked selection is kept.
const MAX_REPEATS: usize = 25;

pub(crate) struct Parameter {
    /// Its name, or else its place among the numbers, from 1.
    pub label: String,
    pub value: f64,
    /// As it was written.
    pub text: String,
    /// The size that it makes where it is written as an exponent, or before zeros.
    pub stands_for: Option<Transform>,
    /// Whether it ends a word, like the 1000 of `Sort1000` but also the 256 of `Sha256`.
    pub ends_word: bool,
}

impl Parameter {
    /// `None` unless `text` is a number.
    pub(crate) fn parse(label: &str, text: &str) -> Option<Self> {
        let (value, text) = (number(text)?, tidy(text));
        Some(Self { label: tidy(label), value, text, stands_for: None, ends_word: false })
    }
}

pub(crate) struct Benchmark {
    /// The name, with `{label}` in place of each parameter.
    pub template: String,
    pub parameters: Vec<Parameter>,
    /// Empty if the benchmark failed or was skipped.
    pub values: Vec<f64>,
    /// What it was run under, such as a bench target. Equal names of different origins are different series.
    pub origin: String,
    /// The line that opens the run which it is part of, where a log may hold several.
    pub section: usize,
    /// Set while the template is still the plain name, whose numbers are yet to be [read](super::read_names).
    pub(super) unread: Option<Numbers>,
}

impl Benchmark {
    /// Values that are not finite are left out.
    pub(crate) fn new(
        template: &str,
        mut parameters: Vec<Parameter>,
        mut values: Vec<f64>,
    ) -> Self {
        parameters.truncate(MAX_PARAMETERS);
        values.retain(|value| value.is_finite());
        Self {
            template: template.to_owned(),
            parameters,
            values: thinned(values),
            origin: String::new(),
            section: 0,
            unread: None,
        }
    }

    /// A benchmark whose parameters are the numbers in its name, as in `sort/rows:1000/8`.
    pub(crate) fn named(name: &str, values: Vec<f64>) -> Self {
        Self { unread: Some(Numbers::Words), ..Self::new(&tidy(name), Vec::new(), values) }
    }

    /// The same where a size may also end a word, as in `sort1000` or `input1000.txt`.
    pub(crate) fn named_in_words(name: &str, values: Vec<f64>) -> Self {
        Self { unread: Some(Numbers::WordEnds), ..Self::named(name, values) }
    }

    pub(crate) fn in_section(self, section: usize) -> Self {
        Self { section, ..self }
    }

    pub(crate) fn with_origin(self, origin: &str) -> Self {
        Self { origin: tidy(origin), ..self }
    }

    /// A benchmark whose tool lists its parameters. Those that are words become part of its name.
    pub(crate) fn with_parameters(
        name: &str,
        given: &[(String, String)],
        values: Vec<f64>,
    ) -> Self {
        let (mut parameters, mut parts) = (Vec::new(), Vec::new());
        for (label, text) in given {
            let parameter = Parameter::parse(label, text).filter(|_| !label.is_empty());
            let parameter = parameter.filter(|_| parameters.len() < MAX_PARAMETERS);
            parts.push(match &parameter {
                Some(Parameter { label, .. }) => format!("{label}={{{label}}}"),
                None if label.is_empty() => tidy(text),
                None => tidy(&format!("{label}={text}")),
            });
            parameters.extend(parameter);
        }
        let name = match parts[..] {
            [] => tidy(name),
            _ => format!("{}[{}]", tidy(name), parts.join(", ")),
        };
        match parameters[..] {
            [] => Self::named_in_words(&name, values),
            _ => Self::new(&name, parameters, values),
        }
    }

    /// The name with every parameter filled in but those that `stays_open`.
    pub(crate) fn name(&self, stays_open: impl Fn(usize) -> bool) -> String {
        let filled = self.parameters.iter().enumerate().filter(|&(index, _)| !stays_open(index));
        filled.fold(self.template.clone(), |name, (_, parameter)| {
            name.replace(&format!("{{{}}}", parameter.label), &parameter.text)
        })
    }
}

pub(crate) fn tidy(name: &str) -> String {
    printable(&String::from_iter(name.chars().take(MAX_NAME_CHARS)))
}

/// For a tool that writes a line for each repeat, makes one benchmark of those that follow one another.
pub(crate) fn join_repeats(mut benchmarks: Vec<Benchmark>) -> Vec<Benchmark> {
    benchmarks.dedup_by(|next, first| {
        let is_repeat = next.section == first.section
            && next.origin == first.origin
            && next.values.is_empty() == first.values.is_empty()
            && next.name(|_| false) == first.name(|_| false);
        if is_repeat {
            first.values.append(&mut next.values);
        }
        is_repeat
    });
    benchmarks
}

/// Keeps the least, the median and the greatest value as they were.
fn thinned(mut values: Vec<f64>) -> Vec<f64> {
    if values.len() <= MAX_REPEATS {
        return values;
    }
    values.sort_by(f64::total_cmp);
    (0..MAX_REPEATS).map(|rank| values[rank * (values.len() - 1) / (MAX_REPEATS - 1)]).collect()
}
