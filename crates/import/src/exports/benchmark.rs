//! One benchmark at one size, and the numbers in its name, of which one is that size.

use std::ops::Range;

use crate::error::printable;
use crate::units::size_factor;

/// A longer name, or one with more numbers, is cut off there.
const MAX_NAME_CHARS: usize = 1000;
pub const MAX_PARAMETERS: usize = 16;

/// Of more repeats than this, an evenly ranked selection is kept.
const MAX_REPEATS: usize = 25;

pub struct Parameter {
    /// Its name, or else its place among the numbers, from 1.
    pub label: String,
    pub value: f64,
    /// As it was written.
    pub text: String,
}

impl Parameter {
    /// `None` unless `text` is a number.
    pub fn parse(label: &str, text: &str) -> Option<Self> {
        Some(Self { label: tidy(label), value: number(text)?, text: text.to_owned() })
    }
}

pub struct Benchmark {
    /// The name, with `{label}` in place of each parameter.
    pub template: String,
    pub parameters: Vec<Parameter>,
    /// Empty if the benchmark failed or was skipped.
    pub seconds: Vec<f64>,
}

impl Benchmark {
    pub fn new(template: &str, mut parameters: Vec<Parameter>, seconds: Vec<f64>) -> Self {
        parameters.truncate(MAX_PARAMETERS);
        Self { template: template.to_owned(), parameters, seconds: thinned(seconds) }
    }

    /// A benchmark whose parameters are the numbers in its name, as in `sort/rows:1000/8`.
    pub fn named(name: &str, seconds: Vec<f64>) -> Self {
        let name = tidy(name);
        let (mut template, mut copied) = (String::new(), 0);
        let mut parameters: Vec<Parameter> = Vec::new();
        for (span, value) in numbers(&name).take(MAX_PARAMETERS) {
            let is_new = |label: &String| parameters.iter().all(|known| known.label != *label);
            let label = written_label(&name[..span.start]).filter(is_new);
            let label = label.unwrap_or_else(|| (parameters.len() + 1).to_string());
            template += &format!("{}{{{label}}}", &name[copied..span.start]);
            copied = span.end;
            parameters.push(Parameter { label, value, text: name[span].to_owned() });
        }
        Self::new(&(template + &name[copied..]), parameters, seconds)
    }

    /// The name with every parameter filled in but those that `stays_open`.
    pub fn name(&self, stays_open: impl Fn(usize) -> bool) -> String {
        let filled = self.parameters.iter().enumerate().filter(|&(index, _)| !stays_open(index));
        filled.fold(self.template.clone(), |name, (_, parameter)| {
            name.replace(&format!("{{{}}}", parameter.label), &parameter.text)
        })
    }
}

pub fn tidy(name: &str) -> String {
    printable(&String::from_iter(name.chars().take(MAX_NAME_CHARS)))
}

/// The numbers that stand as words of their own, like `1000` or `4KiB` but not the 256 of `sha256`.
fn numbers(name: &str) -> impl Iterator<Item = (Range<usize>, f64)> {
    let mut start = 0;
    name.split_inclusive(|c: char| !c.is_alphanumeric() && c != '.').filter_map(move |piece| {
        let at = start;
        start += piece.len();
        let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
        // `1000.txt` is a number before a file's ending.
        let stem = word.split('.').next().unwrap_or(word);
        [word, stem].into_iter().find_map(|word| Some((at..at + word.len(), number(word)?)))
    })
}

fn number(word: &str) -> Option<f64> {
    let digits = word.trim_end_matches(char::is_alphabetic);
    let value: f64 =
        digits.parse().ok().filter(|_| word.starts_with(|c: char| c.is_ascii_digit()))?;
    Some(value * size_factor(&word[digits.len()..])?)
}

/// `rows` from a name that so far ends in `rows:` or `rows=`.
fn written_label(before: &str) -> Option<String> {
    let word = before
        .strip_suffix([':', '='])?
        .rsplit(|c: char| !c.is_alphanumeric() && c != '_')
        .next()?;
    (!word.is_empty()).then(|| word.to_owned())
}

/// Keeps the least, the median and the greatest value as they were.
fn thinned(mut values: Vec<f64>) -> Vec<f64> {
    if values.len() <= MAX_REPEATS {
        return values;
    }
    values.sort_by(f64::total_cmp);
    (0..MAX_REPEATS).map(|rank| values[rank * (values.len() - 1) / (MAX_REPEATS - 1)]).collect()
}
