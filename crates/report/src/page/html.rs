//! `index.html`: one file, with no script and nothing to fetch.

use maud::{DOCTYPE, Markup, PreEscaped, Render, html};
use thetalab_results::{ClaimResult, StudyResult, Verdict};

use super::Page;
use crate::blocks::{Block, Figure, Table};
use crate::names::anchor;
use crate::scene::UNITS_A_PIXEL;
use crate::text::{Text, one_line};
use crate::verdicts::words::{any_clock, claims, figures, summary};

const STYLE: PreEscaped<&str> = PreEscaped(include_str!("style.css"));

/// A figure wider than this many units gets a row of its own.
const WIDE: i32 = 1200;

/// Each row and block ends its line, so that two versions of a page can be compared.
pub(crate) fn encode(page: &Page) -> String {
    let page = html! {
        (DOCTYPE) html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { (page.title) }
                style { (STYLE) }
            }
            body {
                h1 { (page.title) }
                p.summary { (summary(page.studies)) } "\n"
                @if let [first, others @ ..] = page.studies && !others.is_empty() {
                    nav { (link(first)) @for study in others { " · " (link(study)) } }
                }
                @if !page.notices.is_empty() {
                    ul.notices { @for it in &page.notices {
                        li { (it.summary) (lines(&it.output)) }
                    } }
                }
                @if claims(page.studies).next().is_some() { (verdicts(page.studies)) }
                @if let Some(note) = page.note() { p.note { (note) } }
                (blocks(&page.blocks))
            }
        } "\n"
    };
    page.into_string()
}

impl Render for Text {
    fn render(&self) -> Markup {
        html! { @for run in &self.0 { @if run.raised { sup { (run.text) } } @else { (run.text) } } }
    }
}

fn badge(verdict: Verdict) -> Markup {
    html! { span.badge.(verdict) { (verdict) } }
}

fn link(StudyResult { study, .. }: &StudyResult) -> Markup {
    html! { a href={ "#" (anchor("section", &study.name)) } { (one_line(&study.name)) } }
}

fn lines(lines: &[String]) -> Markup {
    let lines: Vec<_> = lines.iter().flat_map(|line| line.lines()).map(one_line).collect();
    html! { @if !lines.is_empty() { pre { (lines.join("\n")) } } }
}

fn verdicts(studies: &[StudyResult]) -> Markup {
    let clocked = any_clock(studies);
    let row = |claim: &ClaimResult| {
        html! {
            td { a href={ "#" (anchor("claim", &claim.id)) } {
                @for part in one_line(&claim.id).split_inclusive('.') { (part) wbr; }
            } }
            td { (Text::math(&claim.statement)) }
            td { (badge(claim.verdict)) }
            @if let Some(clock) = claim.clock { td.clock.(clock) { (clock) } }
            @else if clocked { td {} }
            td { @for figure in figures(claim) { div { (Text::math(figure)) } } }
        }
    };
    html! { table.verdicts {
        thead { tr {
            th { "Claim" } th { "Statement" } th { "Verdict" } @if clocked { th { "Clock" } }
            th { "Measured" }
        } }
        @for study in studies.iter().filter(|study| !study.claims.is_empty()) { tbody {
            @if studies.len() > 1 { tr { th colspan=(4 + u8::from(clocked)) { (link(study)) } } }
            @for claim in &study.claims { tr { (row(claim)) } "\n" }
        } }
    } }
}

/// Runs of figures and cards share a grid.
fn blocks(all: &[Block]) -> Markup {
    let is_tile = |block: &Block| matches!(block, Block::Figure(_) | Block::Card(_));
    html! { @for run in all.chunk_by(|a, b| is_tile(a) == is_tile(b)) {
        @let inner = html! { @for one in run { (block(one)) "\n" } };
        @if is_tile(&run[0]) { div.grid { (inner) } } @else { (inner) }
    } }
}

fn block(block: &Block) -> Markup {
    let is_figure = |block: &&Block| matches!(block, Block::Figure(_));
    html! { @match block {
        Block::Heading(2, title) => h2 id=(anchor("section", &title.flat())) { (title) },
        Block::Heading(3, title) => h3 { (title) },
        Block::Heading(_, title) => h5 { (title) },
        Block::Claim(claim) => h4 id=(anchor("claim", &claim.id)) {
            small { (one_line(&claim.id)) } " "
            (Text::math(&claim.statement)) " " (badge(claim.verdict))
        },
        Block::Paragraph(paragraph) => p { (paragraph) },
        Block::Commands(commands) => (lines(commands)),
        Block::Table(cells) => (table(cells)),
        Block::Figure(drawn) => (figure(drawn)),
        Block::Card(inner) => {
            @let second_figure = inner.iter().filter(is_figure).nth(1);
            section class=[second_figure.map(|_| "wide")] { (blocks(inner)) }
        },
    } }
}

fn table(table: &Table) -> Markup {
    let classes: Vec<_> =
        (0..table.header.len()).map(|it| table.is_numeric(it).then_some("n")).collect();
    let classes = || classes.iter().copied().chain(std::iter::repeat(None));
    html! {
        p.note { (table.caption) }
        div.scroll { table {
            thead { tr { @for (cell, class) in table.header.iter().zip(classes()) {
                th class=[class] { (cell) }
            } } }
            tbody { @for row in &table.rows {
                tr { @for (cell, class) in row.iter().zip(classes()) {
                    td class=[class] { (cell) }
                } } "\n"
            } }
        } }
    }
}

fn figure(Figure { name, description, caption, scene }: &Figure) -> Markup {
    let width = format!("--width:{}px", scene.size.0 / UNITS_A_PIXEL as i32);
    html! { figure class=[(scene.size.0 > WIDE).then_some("wide")] {
        div role="img" aria-label=(one_line(description)) style=(width) {
            (PreEscaped(scene.svg()))
        }
        figcaption {
            (caption) " " a href={ "plots/" (name) ".svg" } { "SVG" }
            "\u{a0}" a href={ "plots/" (name) ".png" } { "PNG" }
        }
    } }
}
