//! Finds the numbers in benchmarks' names, each of them whole.

use std::ops::Range;

use thetalab_sheet::internal::whole_number;

use super::thousands::Thousands;
use super::{Benchmark, MAX_PARAMETERS, Parameter};
use crate::error::listed;
use crate::transform::Transform;
use crate::units::{Unit, size_factor};

/// In a word, this many runs of digits are tried as the start of a number that ends it.
const MOST_ENDINGS: usize = 4;

/// Where in a name a number may stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Numbers {
    /// As a word of its own, like `1000` or `4KiB`.
    Words,
    /// Also at the end of a word.
    WordEnds,
}

struct Found {
    span: Range<usize>,
    value: f64,
}

/// Gives each benchmark that has only a name its template and parameters. Returns a notice if
/// anything was assumed.
pub(crate) fn read_names(benchmarks: &mut [Benchmark]) -> Option<String> {
    let unread = benchmarks.iter().filter(|benchmark| benchmark.unread.is_some());
    let thousands = Thousands::among(unread.map(|benchmark| benchmark.template.as_str()));
    let mut assumed = None;
    for benchmark in benchmarks {
        let Some(places) = benchmark.unread.take() else { continue };
        let plain = thousands.remove_from(&benchmark.template);
        if plain.is_assumed {
            assumed.get_or_insert_with(|| listed([&benchmark.template]));
        }
        read_name(benchmark, &plain.name, places);
    }
    assumed.map(|name| format!("The comma in names like {name} is taken to set off thousands."))
}

fn read_name(benchmark: &mut Benchmark, name: &str, places: Numbers) {
    let (mut template, mut copied) = (String::new(), 0);
    let parameters = &mut benchmark.parameters;
    let mut label_of_power = None;
    let numbers = words(name).filter_map(|word| number_in(name, word, places));
    for Found { span, value } in numbers.map(|it| with_unit(name, it)).take(MAX_PARAMETERS) {
        let before = &name[..span.start];
        let is_new = |label: &String| parameters.iter().all(|known| known.label != *label);
        // In `n=2^10` it is the exponent that varies, so it gets the label.
        let mut label = written_label(before).or(label_of_power.take()).filter(is_new);
        if ["^", "**", "<<"].iter().any(|sign| name[span.end..].starts_with(sign))
            && [1.0, 2.0, 10.0].contains(&value)
        {
            label_of_power = label.take();
        }
        let label = label.unwrap_or_else(|| (parameters.len() + 1).to_string());
        template += &format!("{}{{{label}}}", &before[copied..]);
        copied = span.end;
        let stands_for = Transform::of_exponent_after(before);
        let ends_word = before.ends_with(char::is_alphabetic);
        let text = name[span].to_owned();
        parameters.push(Parameter { label, value, text, stands_for, ends_word });
    }
    benchmark.template = template + &name[copied..];
}

/// The runs of letters, digits and points. `1e+06` is one, and `64x64` is two.
fn words(name: &str) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    name.char_indices().chain([(name.len(), ' ')]).filter_map(move |(at, c)| {
        let word = &name[start..at];
        let is_before_digit =
            || name[at + c.len_utf8()..].starts_with(|c: char| c.is_ascii_digit());
        let mantissa = word.strip_suffix(['e', 'E']).unwrap_or_default();
        let goes_on = match c {
            '+' => mantissa.ends_with(|c: char| c.is_ascii_digit()) && is_before_digit(),
            '-' => number(mantissa).is_some() && is_before_digit(),
            'x' => !(word != "0" && number(word).is_some() && is_before_digit()),
            _ => c.is_alphanumeric() || c == '.',
        };
        if goes_on {
            return None;
        }
        let span = start..start + word.trim_end_matches('.').len();
        start = at + c.len_utf8();
        Some(span)
    })
}

fn number_in(name: &str, word: Range<usize>, places: Numbers) -> Option<Found> {
    let starts_digits = |&at: &usize| {
        name[word.start..at].ends_with(char::is_alphabetic)
            && name[at..].starts_with(|c: char| c.is_ascii_digit())
    };
    let endings = word.clone().filter(|&at| name.is_char_boundary(at)).filter(starts_digits);
    let endings = endings.take(if places == Numbers::WordEnds { MOST_ENDINGS } else { 0 });
    std::iter::once(word.start).chain(endings).find_map(|start| {
        let text = &name[start..word.end];
        // `1000.txt` and `1.5k.txt` are numbers before a file's ending.
        let stems = [text.rsplit_once('.'), text.split_once('.')];
        let mut readings = [text].into_iter().chain(stems.into_iter().flatten().map(|it| it.0));
        readings.find_map(|it| Some(Found { span: start..start + it.len(), value: number(it)? }))
    })
}

/// The number with a unit that is written apart from it, as in `4 KiB`, `4_KiB` or `2 million`.
fn with_unit(name: &str, found: Found) -> Found {
    let factor_and_length = || {
        let rest = &name[found.span.end..];
        let after = rest.strip_prefix([' ', '_'])?;
        let unit = after.split(|c: char| !c.is_alphanumeric()).next()?;
        let following = after[unit.len()..].trim_start_matches([' ', '_']);
        // The `k` of `100 k=5` or `100 k 5` is a label.
        let is_label = following.starts_with(|c: char| c == '=' || c == ':' || c.is_ascii_digit());
        let factor = match unit {
            "thousand" => 1e3,
            "million" => 1e6,
            "billion" => 1e9,
            "k" | "K" | "M" | "G" | "B" if !is_label => size_factor(unit)?,
            _ if unit.len() > 1 && matches!(Unit::parse(unit)?, Unit::Bytes(_)) => {
                size_factor(unit)?
            }
            _ => return None,
        };
        Some((factor, 1 + unit.len()))
    };
    let is_bare = name[found.span.clone()].ends_with(|c: char| c.is_ascii_digit());
    match factor_and_length().filter(|_| is_bare) {
        Some((factor, length)) => {
            Found { span: found.span.start..found.span.end + length, value: found.value * factor }
        }
        None => found,
    }
}

/// The value of a word like `1000`, `1e6`, `64k` or `4KiB`.
pub(super) fn number(word: &str) -> Option<f64> {
    if !word.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let digits = word.trim_end_matches(char::is_alphabetic);
    let plain = || Some(digits.parse::<f64>().ok()? * size_factor(&word[digits.len()..])?);
    plain().or_else(|| Some(whole_number(word)? as f64)).filter(|value| value.is_finite())
}

/// `rows` from a name that so far ends in `rows:`, `rows=` or `rows = `.
fn written_label(before: &str) -> Option<String> {
    let before = before.trim_end().strip_suffix([':', '='])?.trim_end();
    let word = before.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next()?;
    word.contains(char::is_alphabetic).then(|| word.to_owned())
}
