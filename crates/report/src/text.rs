//! Text that is never markup. It may have raised exponents, and nothing else.

use std::ops::Add;

/// A stretch of text on one baseline.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Run {
    pub text: String,
    pub raised: bool,
}

/// One line of text, without control characters.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Text(pub Vec<Run>);

impl Text {
    /// Exactly these characters, as for a name.
    pub fn plain(text: impl AsRef<str>) -> Self {
        Self::default().then(&one_line(text.as_ref()), false)
    }

    /// Prose in which the exponents of `n^2.5` and `2^(n/2)` are raised.
    pub fn math(text: impl AsRef<str>) -> Self {
        let line = one_line(text.as_ref());
        let (mut done, mut rest) = (Self::default(), line.as_str());
        while let Some((before, after)) = rest.split_once('^') {
            done = done.then(before, false);
            (done, rest) = match exponent(after).filter(|_| ends_in_base(before)) {
                Some((exponent, rest)) => {
                    (done.then(&exponent.replace('-', "−").replace("log2", "log₂"), true), rest)
                }
                None => (done.then("^", false), after),
            };
        }
        done.then(rest, false)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Writes each run through `escape`, and each raised one between `open` and `close`.
    pub fn write(&self, escape: impl Fn(&str) -> String, open: &str, close: &str) -> String {
        let write = |run: &Run| match run.raised {
            true => format!("{open}{}{close}", escape(&run.text)),
            false => escape(&run.text),
        };
        self.0.iter().map(write).collect()
    }

    /// The text where nothing can be raised.
    pub fn flat(&self) -> String {
        self.write(str::to_owned, "^(", ")")
    }

    /// The first `keep` characters and an ellipsis.
    pub fn elided(&self, mut keep: usize) -> Self {
        let mut short = Self::default();
        for run in &self.0 {
            let kept: String = run.text.chars().take(keep).collect();
            keep -= kept.chars().count();
            short = short.then(&kept, run.raised);
        }
        short.then("…", false)
    }

    /// An ellipsis, and all but the first `skip` characters.
    pub fn without_start(&self, mut skip: usize) -> Self {
        let mut short = Self::plain("…");
        for run in &self.0 {
            short = short.then(&String::from_iter(run.text.chars().skip(skip)), run.raised);
            skip = skip.saturating_sub(run.text.chars().count());
        }
        short
    }

    fn then(mut self, text: &str, raised: bool) -> Self {
        match self.0.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.raised == raised => last.text.push_str(text),
            _ => self.0.push(Run { text: text.to_owned(), raised }),
        }
        self
    }
}

impl Add for Text {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        other.0.iter().fold(self, |text, run| text.then(&run.text, run.raised))
    }
}

/// Whether an exponent may follow: after a number, a bracket, a lone letter or `log`.
fn ends_in_base(text: &str) -> bool {
    let word = &text[text.trim_end_matches(char::is_alphabetic).len()..];
    text.ends_with(|c: char| c.is_ascii_digit() || c == ')')
        || word.chars().count() == 1
        || word == "log"
}

/// Splits off the exponent at the start of `text`, if there is one.
fn exponent(text: &str) -> Option<(&str, &str)> {
    if let Some(inner) = text.strip_prefix('(') {
        return inner
            .split_once(')')
            .filter(|(inner, _)| !inner.is_empty() && !inner.contains('('));
    }
    let digits = |c: char| c.is_ascii_digit() || c == '.';
    let length = if text.starts_with("log2(") {
        text.find(')')? + 1
    } else {
        let number = text.strip_prefix('-').or(text.strip_prefix("log₂")).unwrap_or(text);
        let rest = number.trim_start_matches(digits);
        let word = text.len() - text.trim_start_matches(char::is_alphabetic).len();
        match number[..number.len() - rest.len()].trim_end_matches('.').len() {
            0 => text.chars().next().map(char::len_utf8).filter(|&letter| letter == word)?,
            figures => text.len() - number.len() + figures,
        }
    };
    Some(text.split_at(length))
}

/// Turns line breaks into spaces, and shows what would steer a terminal or break XML as `�`.
pub(crate) fn one_line(text: &str) -> String {
    let tame = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(tame).collect()
}

/// Escapes text for HTML and SVG, also inside double quotes.
pub(crate) fn xml(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn raised(text: &str) -> String {
        Text::math(text).write(str::to_owned, "[", "]")
    }

    #[test]
    fn exponents_are_raised() {
        assert_eq!(raised("Θ(5.828^n n^-0.5) or n^2."), "Θ(5.828[n] n[−0.5]) or n[2].");
        assert_eq!(raised("O((n/2)^(n/2))"), "O((n/2)[n/2])");
        assert_eq!(raised("Θ(n^log2(6)), n^log₂5"), "Θ(n[log₂(6)]), n[log₂5]");
    }

    #[test]
    fn other_carets_stay() {
        for text in ["grep ^a", "HEAD^2", "a^bc", "2^{n}", "n^", "n^(", "n^()", "^^"] {
            assert_eq!(raised(text), text);
        }
    }

    proptest! {
        #[test]
        fn no_letter_is_lost(text in "(\\^|n|φ|log₂|log2\\(|[-.()2 \\x00]|\\PC){0,12}") {
            let letters = |text: &str| text.chars().filter(|c| c.is_alphabetic()).count();
            prop_assert_eq!(letters(&raised(&text)), letters(&text));
        }
    }
}
