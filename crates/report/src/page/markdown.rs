//! `README.md` and `verdicts.md`, for a code host.

use thetalab_results::{ClaimResult, Introduction, Results, StudyResult, Verdict};

use super::{Overview, Page};
use crate::blocks::{Block, Figure, Table};
use crate::names::anchor;
use crate::notices::Notice;
use crate::scene::UNITS_A_PIXEL;
use crate::text::{Text, one_line, xml};
use crate::verdicts::comparisons;
use crate::verdicts::words::{self, any_clock, claims, measured, summary};

pub(crate) fn encode(page: &Page) -> String {
    let mut parts = vec![format!("# {}", text(&page.title)), summary(page.studies)];
    parts.extend(page.standings.iter().map(block));
    parts.extend(page.notices.iter().map(notice));
    let overview = Vec::from_iter(page.overview().iter().map(overview_row));
    if !overview.is_empty() {
        parts.push(format!("| | Problem | Verdicts |\n|---|---|---|\n{}", overview.join("\n")));
    }
    parts.extend(page.blocks().map(block));
    parts.join("\n\n") + "\n"
}

/// The verdict table alone.
pub(crate) fn verdicts(studies: &[StudyResult]) -> String {
    let table = verdict_table(studies).map(|table| table + "\n\n");
    format!("{}{}\n", table.unwrap_or_default(), summary(studies))
}

/// The comparisons with a baseline as Markdown, fit for a pull request. Nothing, if there are none.
pub fn comparison_table(results: &Results) -> Option<String> {
    comparisons::table(results.comparisons().iter()).as_ref().map(table)
}

fn escape(text: &str) -> String {
    let escape = |c: char| match c {
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '&' => "&amp;".to_owned(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' | '^' => format!("\\{c}"),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}

fn text(text: &Text) -> String {
    text.write(escape, "<sup>", "</sup>")
}

/// Text at the start of a line, where `- `, `=` and `1. ` have meanings of their own.
fn paragraph(words: &Text) -> String {
    let mut line = text(words).trim_start().to_owned();
    let digits = line.len() - line.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let opens_list = [". ", ") "].iter().any(|mark| line[digits..].starts_with(mark));
    if line.starts_with(['-', '+', '=']) || opens_list {
        line.insert(digits, '\\');
    }
    line
}

fn verdict(verdict: Verdict) -> String {
    if verdict == Verdict::Refuted { format!("**{verdict}**") } else { verdict.to_string() }
}

/// A fence is longer than any run of backticks inside it.
fn fenced(lines: &[String], language: &str) -> String {
    let lines: Vec<_> = lines.iter().flat_map(|line| line.lines()).map(one_line).collect();
    let code = lines.join("\n");
    let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{code}\n{fence}")
}

fn notice(Notice { summary, output }: &Notice) -> String {
    let summary = format!("> **Notice.** {}", escape(summary));
    if output.is_empty() {
        return summary;
    }
    format!("{summary}\n>\n> {}", fenced(output, "text").replace('\n', "\n> "))
}

fn row(cells: impl IntoIterator<Item = String>) -> String {
    cells.into_iter().fold("|".to_owned(), |row, cell| format!("{row} {cell} |"))
}

fn verdict_table(studies: &[StudyResult]) -> Option<String> {
    claims(studies).next()?;
    let clocked = any_clock(studies);
    let line = |cells: [String; 5]| {
        row(cells
            .into_iter()
            .enumerate()
            .filter(|&(column, _)| clocked || column != 3)
            .map(|it| it.1))
    };
    let cells = |claim: &ClaimResult| {
        [
            text(&Text::plain(&claim.id)),
            text(&Text::math(&claim.statement)),
            verdict(claim.verdict),
            words::agreement(claim).to_owned(),
            text(&Text::math(measured(claim))),
        ]
    };
    let header = [["Claim", "Statement", "Verdict", "Clock", "Measured"], ["---"; 5]];
    let header = header.into_iter().map(|cells| cells.map(str::to_owned));
    Some(header.chain(claims(studies).map(cells)).map(line).collect::<Vec<_>>().join("\n"))
}

fn overview_row(Overview { result, introduction, picture }: &Overview) -> String {
    let name = text(&Text::plain(&result.study.name));
    row([
        picture.map(|it| image(it, 140)).unwrap_or_default(),
        format!("[{name}](#{})<br>{}", anchor("section", &result.study.name), answer(introduction)),
        words::tally(result.claims.iter()),
    ])
}

fn answer(introduction: &Introduction) -> String {
    let [question, answer] = [&introduction.question, words::answer(introduction)].map(Text::math);
    format!("**{}** {}", text(&question), text(&answer))
}

fn image(Figure { name, description, .. }: &Figure, width: i32) -> String {
    format!(
        "<img src=\"plots/{name}.svg\" width=\"{width}\" alt=\"{}\">",
        xml(&one_line(description))
    )
}

/// `summary` is HTML, since Markdown is not read there.
fn fold(summary: &str, inner: &[Block]) -> String {
    let inner = Vec::from_iter(inner.iter().map(block)).join("\n\n");
    format!("<details><summary>{summary}</summary>\n\n{inner}\n\n</details>")
}

fn block(block: &Block) -> String {
    let html = |text: &Text| text.write(xml, "<sup>", "</sup>");
    match block {
        Block::Heading(2, title) => {
            format!("## <a id=\"{}\"></a>{}", anchor("section", &title.flat()), text(title))
        }
        Block::Heading(level, title) => format!("{} {}", "#".repeat(*level), text(title)),
        Block::Answer(result) => result.introduction.as_ref().map(answer).unwrap_or_default(),
        Block::Paragraph(words) => paragraph(words),
        Block::Formula(lines) => {
            format!("> {}", Vec::from_iter(lines.iter().map(paragraph)).join("<br>\n> "))
        }
        Block::Commands(commands) => fenced(commands, "sh"),
        Block::Table(cells) => table(cells),
        Block::Figure(figure) => {
            let width = figure.scene.size.0 / UNITS_A_PIXEL as i32;
            format!("{}\n\n{}", image(figure, width), paragraph(&figure.caption))
        }
        Block::Fold(title, inner) => fold(&html(title), inner),
        Block::Claim(claim, inner) => {
            let [stated, measured] =
                [&claim.statement, &measured(claim)].map(|it| html(&Text::math(it)));
            let measured = if measured.is_empty() { measured } else { format!(" ({measured})") };
            let id = anchor("claim", &claim.id);
            fold(
                &format!(
                    "<a id=\"{id}\"></a><strong>{}</strong>: {stated}{measured}",
                    claim.verdict
                ),
                inner,
            )
        }
    }
}

pub(crate) fn table(table: &Table) -> String {
    let rule = |column| if table.is_numeric(column) { "--:" } else { "---" }.to_owned();
    let caption = (!table.caption.is_empty()).then(|| paragraph(&table.caption) + "\n");
    let mut lines = Vec::from_iter(caption);
    lines.push(row(table.header.iter().map(text)));
    lines.push(row((0..table.header.len()).map(rule)));
    lines.extend(table.rows.iter().map(|cells| row(cells.iter().map(text))));
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_paragraph_never_becomes_a_list_or_a_heading() {
        let cases =
            [("- a", "\\- a"), ("12. a", "12\\. a"), ("    # a", "\\# a"), ("1.5 s", "1.5 s")];
        for (words, written) in cases {
            assert_eq!(paragraph(&Text::plain(words)), written);
        }
    }

    #[test]
    fn output_cannot_close_its_fence() {
        assert_eq!(fenced(&["```".to_owned()], "text"), "````text\n```\n````");
    }
}
