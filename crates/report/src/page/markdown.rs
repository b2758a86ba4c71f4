//! `README.md` and `verdicts.md`, for a code host.

use thetalab_results::{ClaimResult, Results, StudyResult, Verdict};

use super::Page;
use crate::blocks::{Block, Figure, Table};
use crate::names::anchor;
use crate::notices::Notice;
use crate::scene::UNITS_A_PIXEL;
use crate::text::{Text, one_line, xml};
use crate::verdicts::comparisons;
use crate::verdicts::words::{any_clock, claims, measured, summary};

pub(crate) fn encode(page: &Page) -> String {
    let mut parts = vec![format!("# {}", text(&page.title)), summary(page.studies)];
    parts.extend(page.notices.iter().map(notice));
    parts.extend(verdict_table(page.studies, true));
    parts.extend(page.note());
    parts.extend(page.blocks.iter().map(block));
    parts.join("\n\n") + "\n"
}

/// The verdict table alone, with no links into the report.
pub(crate) fn verdicts(studies: &[StudyResult]) -> String {
    let table = verdict_table(studies, false).map(|table| table + "\n\n");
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

fn verdict_table(studies: &[StudyResult], linked: bool) -> Option<String> {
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
        let id = text(&Text::plain(&claim.id));
        [
            if linked { format!("[{id}](#{})", anchor("claim", &claim.id)) } else { id },
            text(&Text::math(&claim.statement)),
            verdict(claim.verdict),
            claim.clock.map(verdict).unwrap_or_default(),
            text(&Text::math(measured(claim))),
        ]
    };
    let header = [["Claim", "Statement", "Verdict", "Clock", "Measured"], ["---"; 5]];
    let header = header.into_iter().map(|cells| cells.map(str::to_owned));
    Some(header.chain(claims(studies).map(cells)).map(line).collect::<Vec<_>>().join("\n"))
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(level, title) => format!("{} {}", "#".repeat(*level), text(title)),
        Block::Claim(claim) => format!(
            "#### <a id=\"{}\"></a>{}\n\n{}: **{}**",
            anchor("claim", &claim.id),
            text(&Text::plain(&claim.id)),
            paragraph(&Text::math(&claim.statement)),
            claim.verdict,
        ),
        Block::Paragraph(words) => paragraph(words),
        Block::Commands(commands) => fenced(commands, "sh"),
        Block::Table(cells) => table(cells),
        Block::Figure(Figure { name, description, caption, scene }) => format!(
            "<img src=\"plots/{name}.svg\" width=\"{}\" alt=\"{}\">\n\n{}",
            scene.size.0 / UNITS_A_PIXEL as i32,
            xml(&one_line(description)),
            paragraph(caption)
        ),
        Block::Card(inner) => inner.iter().map(self::block).collect::<Vec<_>>().join("\n\n"),
    }
}

fn table(table: &Table) -> String {
    let rule = |column| if table.is_numeric(column) { "--:" } else { "---" }.to_owned();
    let mut lines =
        vec![paragraph(&table.caption), String::new(), row(table.header.iter().map(text))];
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
