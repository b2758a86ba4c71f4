//! Keeps passwords and tokens out of a result folder, which is made to be published.
//!
//! The plan and the rows hold a numbered mask in place of each secret. It is put back only into the
//! line that is run.

use std::env;
use std::ops::Range;

use thetalab_inputs::Shape;
use thetalab_results::Study;
use thetalab_results::internal::{Maker, Subject};

/// A name that ends in one of these is that of a secret, like `PGPASSWORD` or `--api-token`.
const ENDINGS: [&str; 9] = [
    "token",
    "secret",
    "password",
    "passwd",
    "passphrase",
    "apikey",
    "credential",
    "credentials",
    "authorization",
];
/// So is one whose last word is one of these, like `DB_PASS`. Most only after another word.
const LAST_WORDS: [&str; 4] = ["pass", "pwd", "auth", "key"];
/// Among flags, `--sort-key` is no secret, and `--api-key` is.
const KINDS_OF_KEY: [&str; 8] =
    ["api", "access", "secret", "private", "license", "auth", "signing", "encryption"];

/// A shorter value is masked only beside its name. Elsewhere it would be masked by chance.
const SHORTEST_MASKED_ANYWHERE: usize = 4;

/// The secrets that a run knows of.
#[derive(Clone, Debug, Default)]
pub struct Secrets(Vec<String>);

impl Secrets {
    /// Those in the commands and parameters of some studies, and those in the environment.
    pub fn of(studies: &[Study]) -> Self {
        let mut secrets = Self::default();
        for experiment in studies.iter().flat_map(|study| &study.experiments) {
            let variants = experiment.variants.iter();
            let lines = variants.flat_map(|it| [it.subject.text(), it.setup.as_deref()]).flatten();
            for value in lines.flat_map(|line| spans(line).into_iter().map(move |span| &line[span]))
            {
                // In `TOKEN={token}`, the secret is the parameter's value.
                match value.strip_prefix('{').and_then(|name| name.strip_suffix('}')) {
                    Some(name) => {
                        secrets.add(experiment.family.get(name).map_or("", String::as_str))
                    }
                    None => secrets.add(value),
                }
            }
            for (name, value) in &experiment.family {
                if is_secret_name(name) {
                    secrets.add(value);
                }
                secrets.add_those_in(value);
            }
        }
        let mut variables = Vec::from_iter(env::vars_os());
        variables.sort();
        for (name, value) in variables {
            let (name, value) = (name.to_string_lossy(), value.to_string_lossy());
            if is_secret_name(&name) && is_masked_anywhere(&value) {
                secrets.add(&value);
            }
            url_passwords(&value).for_each(|span| secrets.add(&value[span]));
        }
        secrets
    }

    /// Those in one line, and those in the environment.
    pub fn in_line(line: &str) -> Self {
        let mut secrets = Self::of(&[]);
        secrets.add_those_in(line);
        secrets
    }

    fn add_those_in(&mut self, text: &str) {
        spans(text).into_iter().for_each(|span| self.add(&text[span]));
    }

    fn add(&mut self, value: &str) {
        if !value.is_empty()
            && !value.starts_with("***")
            && !self.0.iter().any(|known| known == value)
        {
            self.0.push(value.to_owned());
        }
    }

    /// The text with a mask in place of each secret.
    pub fn mask(&self, text: &str) -> String {
        let named = spans(text).into_iter().filter_map(|span| {
            Some((span.clone(), self.0.iter().position(|known| *known == text[span.clone()])?))
        });
        let long = self.0.iter().enumerate().filter(|(_, value)| is_masked_anywhere(value));
        let anywhere = long.flat_map(|(index, value)| {
            text.match_indices(value).map(move |(start, _)| (start..start + value.len(), index))
        });
        let mut found = Vec::from_iter(named.chain(anywhere));
        found.sort_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));
        let (mut masked, mut done) = (String::new(), 0);
        for (span, index) in found {
            if span.start >= done {
                masked += &(text[done..span.start].to_owned() + &mask(index));
                done = span.end;
            }
        }
        masked + &text[done..]
    }

    /// The same for a text that is never revealed again, such as a program's own words. It also masks
    /// the secrets that only this text has.
    pub fn mask_all(&self, text: &str) -> String {
        let mut all = self.clone();
        all.add_those_in(text);
        all.mask(text)
    }

    /// The same for the content of a file. Bytes that are no text stay as they are.
    pub fn mask_bytes(&self, bytes: &[u8]) -> Vec<u8> {
        let masked = bytes
            .utf8_chunks()
            .map(|it| [self.mask_all(it.valid()).as_bytes(), it.invalid()].concat());
        masked.flatten().collect()
    }

    /// The text as it was before it was masked.
    pub(crate) fn reveal(&self, text: &str) -> String {
        let secrets = self.0.iter().enumerate();
        secrets.fold(text.to_owned(), |text, (index, value)| text.replace(&mask(index), value))
    }

    /// Masks all that a user has typed in a study of programs.
    pub(crate) fn mask_study(&self, study: &mut Study) {
        let mut variants = study.experiments.iter().flat_map(|experiment| &experiment.variants);
        if !variants.any(|variant| variant.subject.is_program()) {
            return;
        }
        let mut texts = Vec::new();
        for experiment in &mut study.experiments {
            texts.extend([&mut experiment.id, &mut experiment.title]);
            texts.extend(experiment.family.values_mut());
            match experiment.input.as_mut().map(|input| &mut input.maker) {
                Some(Maker::Shape(Shape::Sample(sample))) => texts.push(sample),
                Some(Maker::Check(it)) => texts.push(&mut it.ordinary),
                Some(Maker::Worst(it)) => texts.extend([&mut it.variant, &mut it.ordinary]),
                _ => {}
            }
            for variant in &mut experiment.variants {
                texts.push(&mut variant.name);
                texts.extend(&mut variant.setup);
                match &mut variant.subject {
                    Subject::Command(line) => texts.push(line),
                    Subject::Function(function) => texts.push(&mut function.target),
                    Subject::Code(_) | Subject::Imported => {}
                }
            }
        }
        for claim in &mut study.claims {
            texts.extend([&mut claim.id, &mut claim.statement]);
            texts.extend(
                claim.tests.iter_mut().flat_map(|it| [&mut it.experiment, &mut it.variant]),
            );
        }
        for text in texts {
            *text = self.mask(text);
        }
    }
}

fn mask(index: usize) -> String {
    format!("***{}***", index + 1)
}

fn is_masked_anywhere(value: &str) -> bool {
    let is_switch =
        ["true", "false", "none", "null"].iter().any(|it| value.eq_ignore_ascii_case(it));
    value.len() >= SHORTEST_MASKED_ANYWHERE && !is_switch
}

fn is_secret_name(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    let words = Vec::from_iter(lower.split(['_', '-', '.']).filter(|word| !word.is_empty()));
    let is_variable = name == name.to_ascii_uppercase();
    match words[..] {
        [.., "file" | "path" | "dir" | "stdin"] => false,
        [.., last] if ENDINGS.iter().any(|ending| last.ends_with(ending)) => true,
        [.., kind, "key"] if !is_variable => KINDS_OF_KEY.contains(&kind),
        [.., _, last] if LAST_WORDS.contains(&last) => true,
        ["pass" | "auth"] => true,
        _ => words.contains(&"secret") || words.contains(&"password"),
    }
}

/// Where a text has the value of something that is named as a secret, or the password of a URL.
fn spans(text: &str) -> Vec<Range<usize>> {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || "_-.".contains(c);
    let names = text.split_inclusive(|c| !is_in_name(c)).scan(0, |end, piece| {
        *end += piece.len();
        Some((piece, *end))
    });
    let values = names.filter_map(|(piece, end)| {
        let name = piece.trim_end_matches(|c| !is_in_name(c));
        let is_followed_by_value = match &piece[name.len()..] {
            "=" => true,
            // As in an HTTP header. In `lexer.token:run` it would be a function.
            ":" => text[end..].starts_with(' '),
            " " => name.starts_with('-'),
            _ => false,
        };
        (is_followed_by_value && is_secret_name(name)).then(|| value_at(text, end))?
    });
    values.chain(url_passwords(text)).collect()
}

/// The word that begins here, without its quotes. Nothing, if it is a variable or the next flag.
fn value_at(text: &str, start: usize) -> Option<Range<usize>> {
    let is_apart = text[..start].ends_with([' ', ':']);
    let rest = if is_apart { text[start..].trim_start() } else { &text[start..] };
    let rest =
        ["Bearer ", "Basic ", "token "].iter().find_map(|it| rest.strip_prefix(it)).unwrap_or(rest);
    let (rest, ends) = match rest.split_at_checked(1) {
        Some((quote @ ("'" | "\""), inside)) => (inside, quote),
        _ => (rest, " \t\n'\";&|<>()"),
    };
    let is_variable = rest.starts_with(['$', '`']) && ends != "'";
    let is_flag = is_apart && rest.starts_with('-');
    let (start, length) =
        (text.len() - rest.len(), rest.find(|c| ends.contains(c)).unwrap_or(rest.len()));
    (length > 0 && !is_variable && !is_flag).then_some(start..start + length)
}

/// The `password` of each `scheme://user:password@host`.
fn url_passwords(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.match_indices("://").filter_map(|(at, separator)| {
        let start = at + separator.len();
        let authority = text[start..].split([' ', '/', '\'', '"']).next()?;
        let (user, password) = authority.rsplit_once('@')?.0.split_once(':')?;
        let start = start + user.len() + 1;
        (!password.is_empty() && !password.starts_with('$')).then(|| start..start + password.len())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn masked(line: &str) -> String {
        let mut secrets = Secrets::default();
        secrets.add_those_in(line);
        assert_eq!(secrets.reveal(&secrets.mask(line)), line);
        secrets.mask(line)
    }

    #[test]
    fn secrets_are_masked_wherever_they_stand() {
        for (line, expected) in [
            ("API_TOKEN=hunter2 ./job hunter2", "API_TOKEN=***1*** ./job ***1***"),
            ("PGPASSWORD='a $b' DB_PASS=1 job 1", "PGPASSWORD='***1***' DB_PASS=***2*** job 1"),
            (
                "sh -c 'job --api-key k3y --password=\"x y\"'",
                "sh -c 'job --api-key ***1*** --password=\"***2***\"'",
            ),
            ("psql postgres://me:p@ss@db/x", "psql postgres://me:***1***@db/x"),
            (
                "curl -H 'Authorization: Bearer abc' 'h/?access_token=t&n=1'",
                "curl -H 'Authorization: Bearer ***1***' 'h/?access_token=***2***&n=1'",
            ),
            (
                "AWS_SECRET_ACCESS_KEY=a OPENAI_KEY=é",
                "AWS_SECRET_ACCESS_KEY=***1*** OPENAI_KEY=***2***",
            ),
        ] {
            assert_eq!(masked(line), expected);
        }
    }

    #[test]
    fn other_values_are_left_alone() {
        for line in [
            "sort --key=2 --sort-key name --max-tokens 500 --token-file t.txt",
            "TOKEN=$OTHER job --password \"$P\" --token --verbose",
            "PWD=/here TOKEN= job http://host:80/a@b lexer.token:run",
        ] {
            assert_eq!(masked(line), line);
        }
    }
}
