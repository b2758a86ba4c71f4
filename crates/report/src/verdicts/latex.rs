//! `verdicts.tex`: pure ASCII that needs no package, and compiles alone or through `\input`.

use thetalab_growth::internal::Notation;
use thetalab_results::internal::TestResult;
use thetalab_results::{ClaimResult, StudyResult, Unit, Verdict};

use super::tex::escape;
use super::words::{self, label, summary};
use crate::units::{self, Number};

/// A `tabular` cannot break across pages, so a long table is a seamless stack of short ones.
const ROWS_A_TABLE: usize = 4;

/// The verdicts' column holds their longest word, and the two columns of text share the rest of the line.
const LAYOUT: &str = r"p{\thetalabtext}p{5.6em}p{\thetalabtext}";
const HEADER: [&str; 3] = [r"\textbf{Claim}", r"\textbf{Verdict}", r"\textbf{Measured}"];

/// Begins a document, unless the file is read inside one.
const OPENING: &str = r"\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\thetalabend{}
\else
  \documentclass{article}
  \def\thetalabend{\end{document}}
  \begin{document}
\fi
\par\addvspace{\medskipamount}\begingroup\parskip=0pt
";

const CLOSING: &str = r"\endgroup\addvspace{\medskipamount}
\thetalabend
";

const SETTINGS: &str = r"\small\setlength{\tabcolsep}{0.01\linewidth}\renewcommand{\arraystretch}{1.25}
\def\thetalabtext{\dimexpr(\linewidth-5.6em-6\tabcolsep)/2\relax}
";

/// A file that compiles alone or through `\input`. The settings that `body` makes end with it.
pub(crate) fn document(about: &str, body: &str) -> String {
    format!(
        "% {about} Compile this file alone, or \\input it into a document.\n{OPENING}{body}{CLOSING}"
    )
}

pub(crate) fn encode(studies: &[StudyResult]) -> String {
    let row = |cells: [String; 3]| {
        cells.map(|cell| format!(r"\raggedright {cell}")).join(" & ") + " \\tabularnewline\n"
    };
    let mut file = SETTINGS.to_owned();
    let mut rules = format!("\\hline\n{}\\hline\n", row(HEADER.map(String::from)));
    for study in studies.iter().filter(|study| !study.claims.is_empty()) {
        if studies.len() > 1 {
            let name = escape(&study.study.name);
            rules += &format!("\\multicolumn{{3}}{{l}}{{\\textit{{{name}}}}} \\tabularnewline\n");
        }
        let parts = study.claims.chunks(ROWS_A_TABLE);
        let count = parts.len();
        for (index, part) in parts.enumerate() {
            file += &format!(
                "\\noindent\\begin{{tabular}}{{{LAYOUT}}}\n{}{}{}\\end{{tabular}}\\par\\nointerlineskip\n",
                std::mem::take(&mut rules),
                part.iter().map(cells).map(row).collect::<String>(),
                if index + 1 == count { "\\hline\n" } else { "" },
            );
        }
    }
    file += &format!("\\medskip\\noindent {}\\par\n", summary(studies));
    document("The verdict table.", &file)
}

fn cells(claim: &ClaimResult) -> [String; 3] {
    let verdict = match claim.verdict {
        Verdict::Refuted => format!(r"\textbf{{{}}}", claim.verdict),
        verdict => verdict.to_string(),
    };
    let of_tests =
        claim.tests.iter().filter_map(|test| Some(escape(&label(claim, test)) + &measured(test)?));
    let measured = of_tests.chain(claim.ruling.iter().map(|ruling| escape(&ruling.measured)));
    [statement(claim), verdict, Vec::from_iter(measured.chain(words::clock(claim))).join("; ")]
}

/// A claim of growth in both notations.
struct Quotation {
    text: String,
    latex: String,
}

impl Quotation {
    fn new(written_in: impl Fn(Notation) -> String) -> Self {
        Self { text: written_in(Notation::Text), latex: written_in(Notation::Latex) }
    }
}

fn statement(claim: &ClaimResult) -> String {
    // A statement may quote a claim in the letters that were typed, or in those of the experiment.
    let mut quotations = Vec::new();
    for result in &claim.tests {
        quotations.push(Quotation::new(|notation| result.test.class.written_in(notation)));
        quotations.push(match &result.two_sizes {
            Some(whole) => Quotation::new(|notation| whole.claim.written_in(notation)),
            None => Quotation::new(|notation| result.claim.written_in(notation)),
        });
    }
    prose(if claim.statement.is_empty() { &claim.id } else { &claim.statement }, &quotations)
}

/// Free words. Where they quote one of the tested claims exactly, it is set as mathematics.
fn prose(words: &str, quotations: &[Quotation]) -> String {
    let Some((quotation, others)) = quotations.split_first() else { return escape(words) };
    let (mut written, mut done) = (String::new(), 0);
    for (start, quoted) in words.match_indices(&quotation.text) {
        // `FOO(n)` is a name, and does not quote `O(n)`.
        if !words[..start].ends_with(char::is_alphanumeric) {
            written += &(prose(&words[done..start], others) + &math(&quotation.latex));
            done = start + quoted.len();
        }
    }
    written + &prose(&words[done..], others)
}

/// An exact formula's class, or else the measured growth and the fitted formula.
fn measured(test: &TestResult) -> Option<String> {
    let exactly = |class: String| Some(format!("exactly {}", math(&class)));
    let write = |value| constant(value, test.series.quantity.unit);
    if let Some(whole) = &test.two_sizes {
        let model = whole.judgement.model.as_ref()?;
        return match model.exact {
            true => exactly(model.class_in(Notation::Latex)),
            false => Some(math(&model.formula_in(Notation::Latex, write))),
        };
    }
    if let Some(class) = test.judgement.leading_term {
        return exactly(class.written_in(Notation::Latex));
    }
    let mut cell = math(&test.judgement.figure_in(Notation::Latex)?);
    if let Some(model) = test.judgement.model.as_ref().filter(|model| !model.exact) {
        cell += &format!(r"\newline {}", math(&model.formula_in(Notation::Latex, write)));
    }
    Some(cell)
}

/// A formula's constant with its unit, for math mode.
fn constant(value: f64, unit: Unit) -> String {
    let (value, symbol) = units::scaled(value, unit);
    let number = match Number::of(value) {
        // A bare comma would be followed by a space.
        Number::Plain(digits) => digits.replace(',', "{,}"),
        Number::PowerOfTen { exponent } => format!("10^{{{exponent}}}"),
        Number::Scientific { digits, exponent } => format!(r"{digits} \times 10^{{{exponent}}}"),
    };
    match unit {
        Unit::Count => number,
        Unit::Ratio | Unit::Share => format!(r"{number}\mbox{{{}}}", escape(symbol)),
        Unit::Seconds | Unit::Bytes => format!(r"{number}\,\mbox{{{}}}", escape(symbol)),
    }
}

fn math(formula: &str) -> String {
    format!("${formula}$")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_tested_claim_becomes_mathematics() {
        let quotations = [("O(n)", "O(n)"), ("Θ(n²)", r"\Theta(n^{2})")]
            .map(|(text, latex)| Quotation { text: text.into(), latex: latex.into() });
        assert_eq!(
            prose("FOO(n) takes Θ(n²) or O(n), not O($x%)", &quotations),
            r"FOO(n) takes $\Theta(n^{2})$ or $O(n)$, not O(\$x\%)"
        );
    }

    #[test]
    fn constants_keep_their_units_upright() {
        assert_eq!(constant(1200.0, Unit::Seconds), r"1{,}200\,\mbox{s}");
        assert_eq!(constant(3e-6, Unit::Seconds), r"3\,\mbox{$\mu$s}");
        assert_eq!(constant(2.5e-7, Unit::Count), r"2.5 \times 10^{-7}");
    }
}
