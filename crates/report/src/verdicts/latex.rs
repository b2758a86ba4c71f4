//! `verdicts.tex`: pure ASCII that needs no package, and compiles alone or through `\input`.

use thetalab_growth::{TwoSizeJudgement, TwoSizeModel};
use thetalab_results::{ClaimResult, StudyResult, TestResult, Verdict};

use super::tex::{math, prose};
use super::words::{self, any_clock, label, summary};

/// A `tabular` cannot break across pages, so a long table is a seamless stack of short ones.
const ROWS_A_TABLE: usize = 7;

/// A verdict's column holds its longest word, and the two columns of text share the rest of the line.
const VERDICT: &str = "5.6em";
const TEXT: &str = r"\thetalabtext";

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
    let columns: &[(&str, &str)] = match any_clock(studies) {
        true => &[("Claim", TEXT), ("Verdict", VERDICT), ("Clock", VERDICT), ("Measured", TEXT)],
        false => &[("Claim", TEXT), ("Verdict", VERDICT), ("Measured", TEXT)],
    };
    let layout: String = columns.iter().map(|(_, width)| format!("p{{{width}}}")).collect();
    let row = |cells: &[String]| {
        let cells: Vec<_> = cells.iter().map(|cell| format!(r"\raggedright {cell}")).collect();
        cells.join(" & ") + " \\tabularnewline\n"
    };
    let header =
        row(&Vec::from_iter(columns.iter().map(|(name, _)| format!(r"\textbf{{{name}}}"))));

    let (verdicts, gaps) = (columns.len() - 2, 2 * columns.len());
    let rest = format!(r"\linewidth-{VERDICT}*{verdicts}-\tabcolsep*{gaps}");
    let mut file = format!("{OPENING}\\def{TEXT}{{\\dimexpr({rest})/2\\relax}}\n");
    let mut rules = format!("\\hline\n{header}\\hline\n");
    for study in studies {
        if studies.len() > 1 && !study.claims.is_empty() {
            let (span, name) = (columns.len(), prose(&study.study.name));
            rules += &format!("\\multicolumn{{{span}}}{{l}}{{\\textit{{{name}}}}} \\tabularnewline\n");
        }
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
    let stated = prose(if claim.statement.is_empty() { &claim.id } else { &claim.statement });
    let clock = with_clock.then(|| claim.clock.map(verdict).unwrap_or_default());
    let of_tests = claim.tests.iter().filter_map(|it| Some(prose(&label(claim, it)) + &measured(it)?));
    let measured = Vec::from_iter(of_tests.chain(claim.ruling.iter().map(|it| prose(&it.measured))));
    [Some(stated), Some(verdict(claim.verdict)), clock, Some(measured.join("; "))]
        .into_iter()
        .flatten()
        .collect()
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
