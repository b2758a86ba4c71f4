//! Plain text for LaTeX, in pure ASCII and with no package. Nothing in it is read as a formula.

use crate::text::one_line;

/// Text that LaTeX prints as it stands, on one line.
pub(crate) fn escape(text: &str) -> String {
    /// A longer word may not fit a cell of a table in one column of two.
    const LONG_WORD: usize = 16;
    let mut written = String::new();
    for word in one_line(text).split_inclusive(' ') {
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
    fn symbols_are_written_one_by_one() {
        assert_eq!(escape("Θ(n²)\nor φ"), r"$\Theta$(n\textsuperscript{2}) or $\varphi$");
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
