//! Texts: a sample that is cut to size, and patterns with a part that repeats.

use serde::{Deserialize, Serialize};

use crate::source::{Function, Syntax, quoted};

/// The sample for a user who gives none: prose, with a little of what parsers look for.
pub const DEFAULT_SAMPLE: &str = "\
The quick brown fox, aged 12, jumps over the \"lazy\" dog (twice); it's 3.5 m away.
Write to fox@example.org or see <b>https://example.org/a/b?c=1&d=2</b> for [more].

- key: {value}, *then* x = y + 1 # done
";

pub(crate) const SAMPLE_DESCRIPTION: &str = "n characters of the sample, repeated as needed";

/// Numbered units count from here, so that the first nine million are equally long.
const FIRST_NUMBER: u64 = 1_000_000;

/// A description is also the name of a family, so it shows no more of a part than this.
const LONGEST_SHOWN: usize = 40;

/// A prefix, a unit n times, a middle, a closer n times and a suffix. Any of them may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Pattern {
    /// What comes first.
    pub prefix: String,
    /// What is repeated.
    pub unit: String,
    /// If there is one, each unit goes on with a number of its own and then with this.
    pub after_number: Option<String>,
    /// What comes between the units and the closers.
    pub middle: String,
    /// What is repeated after the middle, such as a closing bracket.
    pub closer: String,
    /// What comes last.
    pub suffix: String,
}

/// One stretch of a pattern.
enum Part<'a> {
    Once(&'a str),
    Repeated(&'a str),
    Numbered { before: &'a str, after: &'a str },
}

impl Pattern {
    /// A unit n times, and nothing else.
    pub fn repeating(unit: &str) -> Self {
        Self { unit: unit.into(), ..Self::default() }
    }

    /// The same between a prefix and a suffix.
    pub fn between(self, prefix: &str, suffix: &str) -> Self {
        Self { prefix: prefix.into(), suffix: suffix.into(), ..self }
    }

    /// The same with a middle, and then a closer for each unit.
    pub fn closed(self, middle: &str, closer: &str) -> Self {
        Self { middle: middle.into(), closer: closer.into(), ..self }
    }

    /// The same with a number and then `after` at the end of each unit, so that no two are alike.
    pub fn numbered(self, after: &str) -> Self {
        Self { after_number: Some(after.into()), ..self }
    }

    fn parts(&self) -> Vec<Part<'_>> {
        let units = match &self.after_number {
            Some(after) => Part::Numbered { before: &self.unit, after },
            None => Part::Repeated(&self.unit),
        };
        let mut parts = vec![
            Part::Once(&self.prefix),
            units,
            Part::Once(&self.middle),
            Part::Repeated(&self.closer),
            Part::Once(&self.suffix),
        ];
        parts.retain(|part| !matches!(part, Part::Once("") | Part::Repeated("")));
        if parts.is_empty() { vec![Part::Once("")] } else { parts }
    }

    pub(crate) fn description(&self) -> String {
        let words = self.parts().into_iter().map(|part| match part {
            Part::Once(text) => shown(text),
            Part::Repeated(text) => format!("{} repeated n times", shown(text)),
            Part::Numbered { before, after } => {
                let first = shown(&format!("{before}{FIRST_NUMBER}{after}"));
                format!("{first} repeated n times with the number counting up")
            }
        });
        Vec::from_iter(words).join(", then ")
    }

    pub(crate) fn text(&self, size: u64) -> String {
        let text = |part| match part {
            Part::Once(text) => text.to_owned(),
            Part::Repeated(text) => text.repeat(size as usize),
            Part::Numbered { before, after } => {
                (0..size).map(|index| format!("{before}{}{after}", FIRST_NUMBER + index)).collect()
            }
        };
        self.parts().into_iter().map(text).collect()
    }

    pub(crate) fn characters_a_step(&self) -> u64 {
        (self.text(1).chars().count() - self.text(0).chars().count()) as u64
    }

    pub(crate) fn function(&self, syntax: Syntax) -> Function {
        let terms = self.parts().into_iter().map(|part| match (part, syntax) {
            (Part::Once(text), _) => quoted(text),
            (Part::Repeated(text), Syntax::Python) => format!("{} * n", quoted(text)),
            (Part::Repeated(text), Syntax::JavaScript) => format!("{}.repeat(n)", quoted(text)),
            (Part::Numbered { before, after }, _) => {
                let (before, after) = (quoted(before), quoted(after));
                match syntax {
                    Syntax::Python => format!(
                        "\"\".join({before} + str({FIRST_NUMBER} + i) + {after} for i in range(n))"
                    ),
                    Syntax::JavaScript => format!(
                        "Array.from({{ length: n }}, (_, i) => {before} + ({FIRST_NUMBER} + i) + {after}).join(\"\")"
                    ),
                }
            }
        });
        let result = Vec::from_iter(terms).join(" + ");
        Function { takes_seed: false, preparation: Vec::new(), result, is_text: true }
    }
}

fn shown(part: &str) -> String {
    match part.char_indices().nth(LONGEST_SHOWN) {
        Some((end, _)) => quoted(&part[..end]) + "…",
        None => quoted(part),
    }
}

/// The generator of n characters of a sample.
pub(crate) fn sample_function(sample: &str, syntax: Syntax) -> Function {
    let (length, sample) = (sample.chars().count().max(1), quoted(sample));
    let (preparation, result) = match syntax {
        Syntax::Python => (
            format!("sample = {sample}"),
            format!("sample * (n // {length}) + sample[: n % {length}]"),
        ),
        Syntax::JavaScript => (
            format!("const sample = {sample};"),
            format!("sample.repeat(n / {length}) + [...sample].slice(0, n % {length}).join(\"\")"),
        ),
    };
    Function { takes_seed: false, preparation: vec![preparation], result, is_text: true }
}
