//! The verdicts for a terminal: all of them, or a summary.

use std::iter::{once, repeat};
use std::path::Path;

use comfy_table::presets::NOTHING;
use comfy_table::{CellAlignment, ContentArrangement};
use textwrap::{Options, WordSplitter};
use thetalab_results::internal::Standings;
use thetalab_results::{ClaimResult, Metric, Results, Verdict};

use super::standings;
use super::words::{
    VERDICTS, agreement, any_clock, claims, clock_remark, measured, reason, summary,
};
use crate::blocks::Table;
use crate::figures::Figures;
use crate::text::{Text, one_line};

const WIDTH: usize = 100;
const GAP: &str = "  ";
const VERDICT_WIDTH: usize = "inconclusive".len() + GAP.len();
const MEASURED_WIDTH: usize = 26;

/// The verdict on every claim, within 100 columns and without a final line end. A claim of growth
/// that was not confirmed has its reason below it, and so has any that is inconclusive.
pub fn verdict_table(results: &Results) -> String {
    let studies = results.studies();
    let clocked = any_clock(studies);
    let margin = |verdict: &str, clock: &str| match clocked {
        true => format!("{verdict:VERDICT_WIDTH$}{clock:VERDICT_WIDTH$}"),
        false => format!("{verdict:VERDICT_WIDTH$}"),
    };
    let room = WIDTH - margin("", "").len();
    let mut lines = Vec::new();
    for study in studies.iter().filter(|study| !study.claims.is_empty()) {
        if lines.is_empty() {
            lines.extend(
                side_by_side("claim", "measured", room)
                    .map(|row| margin("verdict", "clock") + &row),
            );
        }
        lines.push("-".repeat(WIDTH));
        for claim in &study.claims {
            let margins = once(margin(&claim.verdict.to_string(), agreement(claim)))
                .chain(repeat(margin("", "")));
            lines.extend(margins.zip(describe(claim, room)).map(|(margin, line)| margin + &line));
        }
    }
    lines.extend((!lines.is_empty()).then(String::new));
    lines.push(summary(studies));
    lines.join("\n")
}

/// A line for each study, and then the claims that are not confirmed. It has no final line end.
pub fn verdict_summary(results: &Results) -> String {
    let studies = results.studies();
    let longest =
        |names: Vec<&String>| names.iter().map(|it| it.chars().count()).max().unwrap_or(0);
    let width = longest(studies.iter().map(|it| &it.study.name).collect());
    let mut lines = Vec::from_iter(studies.iter().map(|study| {
        let count = |verdict| study.claims.iter().filter(|claim| claim.verdict == verdict).count();
        let counts = VERDICTS.map(|verdict| format!("{:4} {verdict}", count(verdict)));
        format!("{:width$}{}", one_line(&study.study.name), counts.concat())
    }));
    let open = || claims(studies).filter(|claim| claim.verdict != Verdict::Confirmed);
    let width = longest(open().map(|claim| &claim.id).collect()).min(WIDTH / 2);
    for (verdict, heading) in
        [(Verdict::Refuted, "Refuted"), (Verdict::Inconclusive, "Inconclusive")]
    {
        let mut listed = open().filter(|claim| claim.verdict == verdict).peekable();
        lines.extend(listed.peek().map(|_| format!("\n{heading}:")));
        for claim in listed {
            let why = (verdict == Verdict::Inconclusive).then(|| format!(". {}", reason(claim)));
            let text = claim.statement.clone() + &why.unwrap_or_default();
            let ids = once(one_line(&claim.id)).chain(repeat(String::new()));
            let text = wrap(&text, WIDTH - width - 2 * GAP.len(), GAP);
            lines.extend(ids.zip(text).map(|(id, line)| format!("{GAP}{id:width$}{GAP}{line}")));
        }
    }
    format!("{}\n\n{}", lines.join("\n"), summary(studies))
}

/// A row for each variant and claim, and below them what went wrong. It has no final line end, and
/// there is none unless a user has several variants or families. Where nothing is claimed, the `shown`
/// metric is compared, or else the one that says most.
pub fn variant_table(results: &Results, shown: Option<&Metric>) -> Option<String> {
    let describe = |standings: &Standings| {
        let table = standings::table(standings, &Figures::default());
        let legend = (!table.caption.is_empty()).then(|| table.caption.flat());
        let notes = standings::notes(standings, &Figures::default()).into_iter().chain(legend);
        let notes = Vec::from_iter(notes.flat_map(|note| wrap(&note, WIDTH, GAP))).join("\n");
        format!("{}\n\n{notes}", columns(&table)).trim_end().to_owned()
    };
    let tables = Vec::from_iter(standings::comparing(results, shown).iter().map(describe));
    (!tables.is_empty()).then(|| tables.join("\n\n"))
}

/// Long cells are wrapped, so that the lines keep within the width.
fn columns(table: &Table) -> String {
    let mut layout = comfy_table::Table::new();
    layout.load_style(NOTHING).set_content_arrangement(ContentArrangement::Dynamic);
    layout.set_width(WIDTH as u16).set_header(table.header.iter().map(Text::flat));
    layout.add_rows(table.rows.iter().map(|row| row.iter().map(Text::flat)));
    for (index, column) in layout.column_iter_mut().enumerate() {
        column.set_padding((0, GAP.len() as u16));
        if table.is_numeric(index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    layout.trim_fmt()
}

/// The line that tells where the report is.
pub fn location(folder: &Path) -> String {
    format!("Report: {}", folder.join("index.html").display())
}

/// The claim with its figure beside it or, if they are too long for that, below it.
fn describe(claim: &ClaimResult, room: usize) -> Vec<String> {
    let stated = match claim.statement.starts_with(&claim.id) {
        true => claim.statement.clone(),
        false => format!("{}: {}", claim.id, claim.statement),
    };
    let measured = one_line(&measured(claim));
    let indented = |text: &str| {
        wrap(text, room - GAP.len(), "").into_iter().map(|line| format!("{GAP}{line}"))
    };
    let mut lines = wrap(&stated, room, GAP);
    let last = lines.last().map_or("", String::as_str);
    match (side_by_side(last, &measured, room), side_by_side("", &measured, room)) {
        _ if measured.is_empty() => {}
        (Some(row), _) => {
            lines.pop();
            lines.push(row);
        }
        (None, Some(row)) => lines.push(row),
        (None, None) => lines.extend(indented(&measured)),
    }
    let explained = match claim.verdict {
        Verdict::Confirmed => false,
        Verdict::Refuted => !claim.tests.is_empty(),
        Verdict::Inconclusive => true,
    };
    if explained {
        lines.extend(indented(&reason(claim)));
    }
    lines.extend(clock_remark(claim).into_iter().flat_map(indented));
    lines
}

/// One line with each in its own column, if they fit.
fn side_by_side(claim: &str, measured: &str, room: usize) -> Option<String> {
    let width = room - MEASURED_WIDTH - GAP.len();
    let fits = claim.chars().count() <= width && measured.chars().count() <= MEASURED_WIDTH;
    fits.then(|| format!("{claim:width$}{GAP}{measured}"))
}

/// Breaks text between words, or inside one that is longer than a line.
fn wrap(text: &str, width: usize, indent: &str) -> Vec<String> {
    let options = Options::new(width).subsequent_indent(indent);
    let options = options.word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(one_line(text).trim(), options).into_iter().map(String::from).collect()
}
