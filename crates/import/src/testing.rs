//! What the tests of every reader share.

use crate::read::parse as read;
use crate::{Measure, Options};

/// Each series as `name: size=value …`, and what the values were taken for.
pub(crate) fn reading(text: &str) -> (String, Measure) {
    let data = read(text, &Options::default()).unwrap();
    let series = data.series.iter().map(|series| {
        let samples = series.samples.iter().map(|(n, y)| format!(" {n}={}", *y as f32));
        format!("{}:{}", series.name, String::from_iter(samples))
    });
    (Vec::from_iter(series).join("; "), data.measure)
}

/// Each case is a text and its reading, or `refused: ` and some words of the message.
#[track_caller]
pub(crate) fn assert_reads(cases: &[(&str, &str)]) {
    let differs = |&(text, expected): &(&str, &str)| {
        let found = read(text, &Options::default()).map(|_| reading(text).0);
        let found = found.unwrap_or_else(|error| format!("refused: {error}"));
        let is_refused = expected
            .strip_prefix("refused: ")
            .is_some_and(|words| found.starts_with("refused: ") && found.contains(words));
        (found != expected && !is_refused)
            .then(|| format!("{text}\n  is {found}\n  not {expected}"))
    };
    let wrong = Vec::from_iter(cases.iter().filter_map(differs));
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

pub(crate) fn notices(text: &str) -> Vec<String> {
    read(text, &Options::default()).unwrap().notices
}
