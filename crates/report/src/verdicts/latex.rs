//! `verdicts.tex`: pure ASCII that needs no package, and compiles alone or through `\input`.

use thetalab_results::{ClaimResult, StudyResult, Verdict};

use super::words::{any_clock, measured, summary};
use crate::text::Text;

/// A `tabular` cannot break across pages, so a long table is a seamless stack of short ones.
const ROWS_A_TABLE: usize = 7;

const OPENING: &str = r"% The verdict table. Compile this file alone, or \input it into a document.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\thetalabend{}
\else
  \documentclass{article}
  \def\thetalabend{\end{document}}
  \begin{document}
\fi
\par\begingroup\small\parskip=0pt\setlength{\tabcolsep}{0.01\linewidth}\renewcommand{\arraystretch}{1.25}
";

pub(crate) fn encode(studies: &[StudyResult]) -> String {
    let columns: &[(&str, f64)] = match any_clock(studies) {
        true => &[("Claim", 0.36), ("Verdict", 0.15), ("Clock", 0.15), ("Measured", 0.255)],
        false => &[("Claim", 0.44), ("Verdict", 0.15), ("Measured", 0.345)],
    };
    let layout: String =
        columns.iter().map(|(_, share)| format!(r"p{{{share}\linewidth}}")).collect();
    let row = |cells: &[String]| {
        let cells: Vec<_> = cells.iter().map(|cell| format!(r"\raggedright {cell}")).collect();
        cells.join(" & ") + " \\tabularnewline\n"
    };
    let header =
        row(&Vec::from_iter(columns.iter().map(|(name, _)| format!(r"\textbf{{{name}}}"))));

    let mut file = OPENING.to_owned();
    let mut rules = format!("\\hline\n{header}\\hline\n");
    for study in studies {
        let parts = study.claims.chunks(ROWS_A_TABLE);
        let count = parts.len();
        for (index, part) in parts.enumerate() {
            let rows = part.iter().map(|claim| row(&cells(claim, columns.len() == 4)));
            file += &format!(
                "\\noindent\\begin{{tabular}}{{{layout}}}\n{}{}{}\\end{{tabular}}\\par\\nointerlineskip\n",
                std::mem::take(&mut rules),
                rows.collect::<String>(),
                if index + 1 == count { "\\hline\n" } else { "" },
            );
        }
    }
    file + &format!("\\medskip\\noindent {}\\par\n\\endgroup\n\\thetalabend\n", summary(studies))
}

fn cells(claim: &ClaimResult, with_clock: bool) -> Vec<String> {
    let verdict = |verdict: Verdict| match verdict {
        Verdict::Refuted => format!(r"\textbf{{{verdict}}}"),
        _ => verdict.to_string(),
    };
    let id = write(&Text::plain(&claim.id)).replace('.', r".\allowbreak{}");
    let stated = format!(r"\textsf{{{id}}}: {}", write(&Text::math(&claim.statement)));
    let clock = with_clock.then(|| claim.clock.map(verdict).unwrap_or_default());
    let measured = write(&Text::math(measured(claim)));
    [Some(stated), Some(verdict(claim.verdict)), clock, Some(measured)]
        .into_iter()
        .flatten()
        .collect()
}

fn write(text: &Text) -> String {
    text.write(escape, r"\textsuperscript{", "}")
}

fn escape(text: &str) -> String {
    // Two hyphens would become a dash.
    text.chars().map(character).collect::<String>().replace("--", "-{}-").replace("--", "-{}-")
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
        assert_eq!(
            write(&Text::math("Θ(n² φ^n), Ω(n^log₂6)")),
            r"$\Theta$(n\textsuperscript{2} $\varphi$\textsuperscript{n}), $\Omega$(n\textsuperscript{log$_2$6})"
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
