//! One benchmark at one size, and its parameters, of which one is that size.

use std::ops::Range;

use thetalab_sheet::internal::whole_number;

use crate::error::printable;
use crate::transform::Transform;
use crate::units::size_factor;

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
        Self { template: template.to_owned(), parameters, values: thinned(values) }
    }

    /// A benchmark whose parameters are the numbers in its name, as in `sort/rows:1000/8`.
    pub(crate) fn named(name: &str, values: Vec<f64>) -> Self {
        Self::from_name(name, false, values)
    }

    /// The same for functions, whose names can only have a size as `sort1000` or `sort_10_000`.
    pub(crate) fn functions(results: Vec<(String, Vec<f64>)>) -> Vec<Self> {
        // `mul_100_200` has two numbers, unless another name shows that thousands are set off.
        let sets_off = |name: &str| thousands(name).any(|at| name[at + 1..].starts_with('0'));
        let has_thousands = results.iter().any(|(name, _)| sets_off(name));
        let benchmark = |(name, values): (String, _)| {
            let mut name = tidy(&name);
            for at in Vec::from_iter(thousands(&name).filter(|_| has_thousands)).into_iter().rev() {
                name.remove(at);
            }
            Self::from_name(&name, true, values)
        };
        results.into_iter().map(benchmark).collect()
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
            [] => Self::from_name(&name, true, values),
            _ => Self::new(&name, parameters, values),
        }
    }

    fn from_name(name: &str, in_words: bool, values: Vec<f64>) -> Self {
        let name = tidy(name);
        let (mut template, mut copied) = (String::new(), 0);
        let mut parameters: Vec<Parameter> = Vec::new();
        for (span, value) in numbers(&name, in_words).take(MAX_PARAMETERS) {
            let before = &name[..span.start];
            let is_new = |label: &String| parameters.iter().all(|known| known.label != *label);
            let label = written_label(before).filter(is_new);
            let label = label.unwrap_or_else(|| (parameters.len() + 1).to_string());
            template += &format!("{}{{{label}}}", &before[copied..]);
            copied = span.end;
            let stands_for = Transform::of_exponent_after(before);
            let ends_word = before.ends_with(char::is_alphabetic);
            let text = name[span].to_owned();
            parameters.push(Parameter { label, value, text, stands_for, ends_word });
        }
        Self::new(&(template + &name[copied..]), parameters, values)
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

/// The numbers that stand as words of their own, like `1000` or `4KiB`, and if `in_words` also those
/// that end a word.
fn numbers(name: &str, in_words: bool) -> impl Iterator<Item = (Range<usize>, f64)> {
    let mut start = 0;
    name.split_inclusive(|c: char| !c.is_alphanumeric() && c != '.').filter_map(move |piece| {
        let at = start;
        start += piece.len();
        let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
        // `1000.txt` is a number before a file's ending.
        let stem = word.split('.').next().unwrap_or(word);
        let own = [word, stem].into_iter().find_map(|it| Some((at..at + it.len(), number(it)?)));
        let starts_digits = |&digit: &usize| word[..digit].ends_with(char::is_alphabetic);
        let digits = word.match_indices(|c: char| c.is_ascii_digit()).map(|(digit, _)| digit);
        let mut endings = digits.filter(starts_digits).take(if in_words { 4 } else { 0 });
        own.or_else(|| {
            endings.find_map(|it| Some((at + it..at + word.len(), number(&word[it..])?)))
        })
    })
}

fn number(word: &str) -> Option<f64> {
    let digits = word.trim_end_matches(char::is_alphabetic);
    let plain = || Some(digits.parse::<f64>().ok()? * size_factor(&word[digits.len()..])?);
    let value = plain().or_else(|| Some(whole_number(word)? as f64))?;
    (word.starts_with(|c: char| c.is_ascii_digit()) && value.is_finite()).then_some(value)
}

/// The underscores that stand between a digit and a group of three.
fn thousands(name: &str) -> impl Iterator<Item = usize> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    name.match_indices('_').map(|(at, _)| at).filter(move |&at| {
        name[..at].ends_with(|c: char| c.is_ascii_digit()) && digits(&name[at + 1..]) == 3
    })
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
