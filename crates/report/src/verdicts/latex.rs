//! `verdicts.tex`: pure ASCII that needs no package, and compiles alone or through `\input`.

use thetalab_growth::{TwoSizeJudgement, TwoSizeModel};
use thetalab_results::{ClaimResult, StudyResult, TestResult, Verdict};

use super::tex::{math, prose};
use super::words::{self, label, summary};

/// A `tabular` cannot break across pages, so a long table is a seamless stack of short ones.
const ROWS_A_TABLE: usize = 4;

/// The verdicts' column holds their longest word, and the two columns of text share the rest of the line.
const LAYOUT: &str = r"p{\thetalabtext}p{5.6em}p{\thetalabtext}";
const HEADER: [&str; 3] = [r"\textbf{Claim}", r"\textbf{Verdict}", r"\textbf{Measured}"];

const OPENING: &str = r"% The verdict table. Compile this file alone, or \input it into a document.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\thetalabend{}
\else
  \documentclass{article}
  \def\thetalabend{\end{document}}
  \begin{document}
\fi
\par\begingroup\small\parskip=0pt\setlength{\tabcolsep}{0.01\linewidth}\renewcommand{\arraystretch}{1.25}
\def\thetalabtext{\dimexpr(\linewidth-5.6em-6\tabcolsep)/2\relax}
";

pub(crate) fn encode(studies: &[StudyResult]) -> String {
    let row = |cells: [String; 3]| {
        cells.map(|cell| format!(r"\raggedright {cell}")).join(" & ") + " \\tabularnewline\n"
    };
    let mut file = OPENING.to_owned();
    let mut rules = format!("\\hline\n{}\\hline\n", row(HEADER.map(String::from)));
    for study in studies.iter().filter(|study| !study.claims.is_empty()) {
        if studies.len() > 1 {
            let name = prose(&study.study.name);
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
    file + &format!("\\medskip\\noindent {}\\par\n\\endgroup\n\\thetalabend\n", summary(studies))
}

fn cells(claim: &ClaimResult) -> [String; 3] {
    let verdict = match claim.verdict {
        Verdict::Refuted => format!(r"\textbf{{{}}}", claim.verdict),
        verdict => verdict.to_string(),
    };
    let stated = prose(if claim.statement.is_empty() { &claim.id } else { &claim.statement });
    let of_tests =
        claim.tests.iter().filter_map(|it| Some(prose(&label(claim, it)) + &measured(it)?));
    let measured = of_tests.chain(claim.ruling.iter().map(|it| prose(&it.measured)));
    [stated, verdict, Vec::from_iter(measured.chain(words::clock(claim))).join("; ")]
}

/// An exact formula's class, or else the measured growth and the fitted formula.
fn measured(test: &TestResult) -> Option<String> {
    let unit = test.series.quantity.unit;
    let (exact, figure, formula) = match test.two_sizes.as_ref().map(|it| &it.judgement) {
        Some(TwoSizeJudgement { model, .. }) => (
            model.as_ref().filter(|it| it.exact).map(TwoSizeModel::class),
            None,
            model.as_ref().map(|it| words::formula_in_two_sizes(it, unit)),
        ),
        None => (
            test.judgement.leading_term.map(|class| class.to_string()),
            test.judgement.figure(),
            test.judgement.model.as_ref().filter(|it| !it.exact).map(|it| words::formula(it, unit)),
        ),
    };
    let fitted = Vec::from_iter(figure.iter().chain(&formula).map(|it| math(it)));
    let fitted = (!fitted.is_empty()).then(|| fitted.join(r"\newline "));
    exact.map(|class| format!("exactly {}", math(&class))).or(fitted)
}
