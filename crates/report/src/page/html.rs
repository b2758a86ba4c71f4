//! `index.html`: one file, with no script and nothing to fetch.

use maud::{DOCTYPE, Markup, PreEscaped, Render, html};
use thetalab_results::{ClaimResult, StudyResult};

use super::{Overview, Page};
use crate::blocks::{Block, Figure, Table};
use crate::names::anchor;
use crate::scene::UNITS_A_PIXEL;
use crate::text::{Text, one_line};
use crate::verdicts::words::{self, figures, summary};

const STYLE: PreEscaped<&str> = PreEscaped(include_str!("style.css"));

/// A figure wider than this many units gets a row of its own.
const WIDE: i32 = 1200;

/// On a phone, a table of more columns than this is set row below row.
const FEW_COLUMNS: usize = 3;

/// Each row and block ends its line, so that two versions of a page can be compared.
pub(crate) fn encode(page: &Page) -> String {
    let overview = page.overview();
    let page = html! {
        (DOCTYPE) html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { (page.title.flat()) }
                style { (STYLE) }
            }
            body id="top" {
                nav {
                    a href="#top" { "Top" }
                    @for block in page.blocks() {
                        @if let Block::Heading(2, title) = block { " " (link(&title.flat())) }
                    }
                } "\n"
                header { h1 { (page.title) } p { (summary(page.studies)) } } "\n"
                (blocks(&page.standings))
                @if !page.notices.is_empty() {
                    ul.notices { @for it in &page.notices {
                        li { (it.summary) (lines(&it.output)) }
                    } }
                }
                @if !overview.is_empty() { div.overview { @for it in &overview { (tile(it)) "\n" } } }
                @for chapter in &page.chapters { (blocks(chapter)) }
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

fn link(section: &str) -> Markup {
    html! { a href={ "#" (anchor("section", section)) } { (one_line(section)) } }
}

fn lines(lines: &[String]) -> Markup {
    let lines: Vec<_> = lines.iter().flat_map(|line| line.lines()).map(one_line).collect();
    html! { @if !lines.is_empty() { pre { (lines.join("\n")) } } }
}

fn tile(Overview { result, picture, .. }: &Overview) -> Markup {
    html! { article {
        h3 { (link(&result.study.name)) }
        @if let Some(picture) = picture { (drawing(picture)) }
        (answer(result))
    } }
}

fn answer(result: &StudyResult) -> Markup {
    html! { div.answer {
        @if let Some(introduction) = &result.introduction {
            p { strong { (Text::math(&introduction.question)) } }
            p { (Text::math(words::answer(introduction))) }
        }
        p { @for (count, verdict) in words::verdicts(result.claims.iter()) {
            span.badge.(verdict) { (count) " " (verdict) } " "
        } }
    } }
}

/// Runs of figures share a grid.
fn blocks(all: &[Block]) -> Markup {
    let is_figure = |block: &Block| matches!(block, Block::Figure(_));
    html! { @for run in all.chunk_by(|a, b| is_figure(a) == is_figure(b)) {
        @let inner = html! { @for one in run { (block(one)) "\n" } };
        @if is_figure(&run[0]) { div.grid { (inner) } } @else { (inner) }
    } }
}

fn block(block: &Block) -> Markup {
    html! { @match block {
        Block::Heading(2, title) => h2 id=(anchor("section", &title.flat())) { (title) },
        Block::Heading(3, title) => h3 { (title) },
        Block::Heading(_, title) => h4 { (title) },
        Block::Answer(result) => (answer(result)),
        Block::Paragraph(paragraph) => p { (paragraph) },
        Block::Formula(all) => div.formula { @for line in all { div { (line) } } },
        Block::Commands(commands) => (lines(commands)),
        Block::Table(cells) => (table(cells)),
        Block::Figure(drawn) => (figure(drawn)),
        Block::Fold(title, inner) => details { summary { (title) } "\n" div { (blocks(inner)) } },
        Block::Claim(claim, inner) => details.claim id=(anchor("claim", &claim.id)) {
            summary { (verdict(claim)) } "\n"
            div { (blocks(inner)) p.note { "Its id in claims.json: " (one_line(&claim.id)) } }
        },
    } }
}

fn verdict(claim: &ClaimResult) -> Markup {
    html! {
        span { span.badge.(claim.verdict) { (claim.verdict) } } " "
        span { (Text::math(&claim.statement)) } " "
        span.measured {
            @for figure in figures(claim) { span { (Text::math(figure)) } }
            @if let Some(clock) = words::clock(claim) { span { (clock) } }
        }
    }
}

fn table(table: &Table) -> Markup {
    let columns = table.header.iter().enumerate();
    let columns = Vec::from_iter(
        columns.map(|(it, name)| (table.is_numeric(it).then_some("n"), name.flat())),
    );
    html! {
        @if !table.caption.is_empty() { p.note { (table.caption) } }
        div.scroll { table class=[(columns.len() > FEW_COLUMNS).then_some("broad")] {
            thead { tr { @for (cell, (class, _)) in table.header.iter().zip(&columns) {
                th class=[*class] { (cell) }
            } } }
            tbody { @for row in &table.rows {
                tr { @for (index, cell) in row.iter().enumerate() {
                    @let column = columns.get(index);
                    td class=[column.and_then(|it| it.0)] data-name=[column.map(|it| &it.1)] { (cell) }
                } } "\n"
            } }
        } }
    }
}

fn drawing(Figure { description, scene, .. }: &Figure) -> Markup {
    let width = format!("--width:{}px", scene.size.0 / UNITS_A_PIXEL as i32);
    html! { div role="img" aria-label=(one_line(description)) style=(width) { (PreEscaped(scene.svg())) } }
}

fn figure(figure @ Figure { name, caption, scene, .. }: &Figure) -> Markup {
    html! { figure class=[(scene.size.0 > WIDE).then_some("wide")] {
        (drawing(figure))
        figcaption {
            (caption) " " a href={ "plots/" (name) ".svg" } { "SVG" }
            "\u{a0}" a href={ "plots/" (name) ".png" } { "PNG" }
        }
    } }
}
