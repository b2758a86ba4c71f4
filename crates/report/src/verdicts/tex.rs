//! Text and formulas as LaTeX, in pure ASCII and with no package.

use crate::text::{Text, exponent, one_line};

const FUNCTIONS: [&str; 5] = ["log", "ln", "exp", "min", "max"];
const UNITS: [&str; 11] = ["ns", "µs", "ms", "s", "B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// Words, in which each bound such as `O(n log n)` is set as mathematics.
pub(super) fn prose(text: &str) -> String {
    let words = |text: &str| Text::math(text).write(escape, r"\textsuperscript{", "}");
    let bound = |(start, symbol): (usize, &str)| {
        let (_, rest) = bracketed(&text[start + symbol.len()..])?;
        (!text[..start].ends_with(char::is_alphanumeric)).then(|| (start, text.len() - rest.len()))
    };
    let (mut written, mut done) = (String::new(), 0);
    for (start, end) in text.match_indices(['Θ', 'O', 'Ω']).filter_map(bound) {
        if start >= done {
            written += &(words(&text[done..start]) + &math(&text[start..end]));
            done = end;
        }
    }
    written + &words(&text[done..])
}

/// A class, a formula or a measured growth, between dollars.
pub(super) fn math(text: &str) -> String {
    format!("${}$", symbols(&one_line(text)).trim_end())
}

/// What is inside the bracket that `text` opens with, and what follows it.
fn bracketed(text: &str) -> Option<(&str, &str)> {
    let (inner, mut depth) = (text.strip_prefix('(')?, 1);
    let end = inner.find(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    })?;
    Some((&inner[..end], &inner[end + 1..]))
}

fn symbols(text: &str) -> String {
    let (mut written, mut rest, mut is_raised) = (String::new(), text, false);
    while let Some(first) = rest.chars().next() {
        let (before, after) = (&text[..text.len() - rest.len()], &rest[first.len_utf8()..]);
        let (part, left) = symbol(before, rest).unwrap_or_else(|| (in_math(first), after));
        // Two exponents in a row are an error in TeX.
        let is_script = part.starts_with(['^', '_']);
        written += if is_raised && is_script { "{}" } else { "" };
        is_raised = is_script || (is_raised && first == ' ');
        (written, rest) = (written + &part, left);
    }
    written
}

/// What `text` opens with if that is more than one plain character, and the rest.
fn symbol<'a>(before: &str, text: &'a str) -> Option<(String, &'a str)> {
    let run =
        |is_part: fn(char) -> bool| text.split_at(text.find(|c| !is_part(c)).unwrap_or(text.len()));
    let is_digit = |c: char| c.is_ascii_digit();
    let (first, after) = text.split_at(text.chars().next()?.len_utf8());
    let (word, rest) = run(|c| c.is_ascii_alphabetic() || c == 'µ');
    Some(match first {
        "^" => {
            let (raised, rest) = bracketed(after).or_else(|| exponent(after))?;
            (format!("^{{{}}}", symbols(raised).trim_end()), rest)
        }
        "√" => {
            let (root, rest) = bracketed(after).or_else(|| after.split_at_checked(1))?;
            (format!(r"\sqrt{{{}}}", symbols(root)), rest)
        }
        "," if before.ends_with(is_digit) && after.starts_with(is_digit) => ("{,}".into(), after),
        // The interval after a measured growth.
        "(" if before.ends_with(' ') && bracketed(text)?.0.contains(" to ") => {
            (r"\allowbreak\ (".into(), after)
        }
        "Θ" if after.starts_with('(') => (r"\Theta".into(), after),
        "Ω" if after.starts_with('(') => (r"\Omega".into(), after),
        _ if RAISED.contains(first) => {
            let (digits, rest) = run(|c| RAISED.contains(c));
            let digits = digits.chars().filter_map(|c| RAISED.chars().position(|it| it == c));
            (format!("^{{{}}}", String::from_iter(digits.map(|it| it.to_string()))), rest)
        }
        _ if word == "log" && rest.starts_with("2(") => (r"\log_2".into(), &rest[1..]),
        _ if FUNCTIONS.contains(&word) => {
            (format!(r"\{word}{}", if rest.starts_with(' ') { "" } else { " " }), rest)
        }
        _ if word == "to" => (r"\mbox{ to }".into(), rest),
        _ if UNITS.contains(&word)
            && before.strip_suffix(' ').is_some_and(|it| it.ends_with(is_digit)) =>
        {
            (format!(r"\,\mbox{{{}}}", escape(word)), rest)
        }
        _ if word.is_ascii() && !word.is_empty() => (word.into(), rest),
        _ => return None,
    })
}

fn in_math(c: char) -> String {
    let text = character(c);
    match text.strip_prefix('$').and_then(|it| it.strip_suffix('$')) {
        Some(command) if command.starts_with('\\') => format!("{command} "),
        Some(command) => command.to_owned(),
        None if c.is_ascii_digit() || " ()+-/=!.,".contains(c) => text,
        None => format!(r"\mbox{{{text}}}"),
    }
}

fn escape(text: &str) -> String {
    /// A longer word may not fit a cell of a table in one column of two.
    const LONG_WORD: usize = 16;
    let mut written = String::new();
    for word in text.split_inclusive(' ') {
        let is_long = word.chars().count() > LONG_WORD;
        for c in word.chars() {
            written += &character(c);
            written += if is_long && "/:_".contains(c) { r"\allowbreak{}" } else { "" };
        }
    }
    // Two hyphens would become a dash.
    written.replace("--", "-{}-").replace("--", "-{}-")
}

fn character(c: char) -> String {
    let among = |set: &str| set.chars().position(|member| member == c);
    if let Some(digit) = among("⁰¹²³⁴⁵⁶⁷⁸⁹") {
        return format!(r"\textsuperscript{{{digit}}}");
    }
    if let Some(digit) = among("₀₁₂₃₄₅₆₇₈₉") {
        return format!("$_{digit}$");
    }
    if let Some(letter) = among("αβγδεζηθικλμνξοπρςστυφχψω").map(|index| GREEK[index])
    {
        return format!("${letter}$");
    }
    for (accent, accented, bare) in ACCENTS {
        if let Some(index) = among(accented) {
            return format!(r"\{accent}{{{}}}", &bare[index..=index]);
        }
    }
    let symbol = SYMBOLS.iter().find(|(symbol, _)| *symbol == c);
    match (c, symbol) {
        (_, Some((_, command))) => (*command).to_owned(),
        ('#' | '$' | '%' | '&' | '_' | '{' | '}', _) => format!(r"\{c}"),
        ('"' | '\\' | '^' | '`' | '~', _) => format!(r"\texttt{{\char{}}}", u32::from(c)),
        ('<' | '>' | '|', _) => format!("${c}$"),
        (' '..='~', _) => c.to_string(),
        _ => format!("[U+{:04X}]", u32::from(c)),
    }
}

#[rustfmt::skip]
const GREEK: [&str; 25] = [
    r"\alpha", r"\beta", r"\gamma", r"\delta", r"\varepsilon", r"\zeta", r"\eta", r"\theta",
    r"\iota", r"\kappa", r"\lambda", r"\mu", r"\nu", r"\xi", "o", r"\pi", r"\rho", r"\varsigma",
    r"\sigma", r"\tau", r"\upsilon", r"\varphi", r"\chi", r"\psi", r"\omega",
];

const ACCENTS: [(char, &str, &str); 8] = [
    ('\'', "áéíóúýćńśźÁÉÍÓÚ", "aeiouycnszAEIOU"),
    ('`', "àèìòùÀÈ", "aeiouAE"),
    ('^', "âêîôû", "aeiou"),
    ('"', "äëïöüÄÖÜ", "aeiouAOU"),
    ('~', "ãñõÑÕ", "anoNO"),
    ('v', "čěřšžČŠŽ", "cerszCSZ"),
    ('c', "çşÇ", "csC"),
    ('r', "åůÅ", "auA"),
];

#[rustfmt::skip]
const SYMBOLS: [(char, &str); 34] = [
    ('Θ', r"$\Theta$"), ('Ω', r"$\Omega$"), ('Δ', r"$\Delta$"), ('Σ', r"$\Sigma$"),
    ('∇', r"$\nabla$"), ('√', r"$\surd$"), ('×', r"$\times$"), ('÷', r"$\div$"), ('·', r"$\cdot$"),
    ('−', "$-$"), ('±', r"$\pm$"), ('≤', r"$\le$"), ('≥', r"$\ge$"), ('≠', r"$\ne$"),
    ('≈', r"$\approx$"), ('→', r"$\to$"), ('∞', r"$\infty$"), ('µ', r"$\mu$"), ('½', "1/2"),
    ('ⁿ', r"\textsuperscript{n}"), ('⁻', r"\textsuperscript{$-$}"), ('…', r"\dots{}"),
    ('–', r"\textendash{}"), ('—', r"\textemdash{}"), ('‘', "`"), ('’', "'"), ('“', "``"),
    ('”', "''"), ('ß', r"\ss{}"), ('ø', r"\o{}"), ('æ', r"\ae{}"), ('ł', r"\l{}"), ('\u{a0}', "~"),
    ('°', r"$^\circ$"),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classes_become_mathematics() {
        let written = prose("row takes Θ(n² φ^n), Ω(n^log₂6) or O(min(n, m) / √n), not FOO(x)");
        let expected = r"row takes $\Theta(n^{2} \varphi ^{n})$, $\Omega(n^{\log _26})$ or $O(\min (n, m) / \sqrt{n})$, not FOO(x)";
        assert_eq!(written, expected);
        assert_eq!(
            math("1,200 ms + 3 µs · n log n"),
            r"$1{,}200 \,\mbox{ms} + 3 \,\mbox{$\mu$s} \cdot  n \log n$"
        );
        assert_eq!(
            prose(r"O($\x^2²%)"),
            r"$O(\mbox{\$}\mbox{\texttt{\char92}}x^{2}{}^{2}\mbox{\%})$"
        );
    }

    #[test]
    fn only_a_long_name_may_be_broken() {
        assert_eq!(
            escape("a/b scripts/slow.py:visit"),
            r"a/b scripts/\allowbreak{}slow.py:\allowbreak{}visit"
        );
    }

    #[test]
    fn names_stay_text() {
        assert_eq!(
            escape(r#"<b>&"=1+1 \x --ö中"#),
            r#"$<$b$>$\&\texttt{\char34}=1+1 \texttt{\char92}x -{}-\"{o}[U+4E2D]"#
        );
    }

    #[test]
    fn every_accented_letter_has_its_bare_one() {
        assert!(ACCENTS.iter().all(|(_, accented, bare)| accented.chars().count() == bare.len()));
    }
}
