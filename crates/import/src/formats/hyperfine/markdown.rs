//! `--export-markdown`, and the same table in Org mode or copied from a page.
//!
//! Version 1 has `Command | Mean [ms] | Min [ms] | Max [ms] | Relative`, and version 2 has
//! `Command | Mean Wall Time [ms] | Change | Factor`. Neither gives the number of runs.

use thetalab_sheet::{Cell, DecimalMark, Row};

use super::NAME;
use super::metric::{METRICS, Metric, WALL_CLOCK};
use crate::Error;
use crate::exports::{Benchmark, Export, Source, Summary, within_limit};
use crate::typed::{plain, with_text};

const OTHER_COLUMNS: [&str; 5] = ["Min", "Max", "Relative", "Change", "Factor"];

#[derive(Clone, Copy)]
struct Header<'a> {
    metric: Metric,
    unit: Cell<'a>,
    has_range: bool,
}

impl<'a> Header<'a> {
    fn parse(row: &Row<'a>) -> Option<Self> {
        let is_named = |cell: Cell, name| {
            Cell::new(plain(cell).text().split('[').next().unwrap_or_default()).is(name)
        };
        let is_ours = |cell| OTHER_COLUMNS.iter().any(|name| is_named(cell, name));
        if !is_named(row.cell(0), "Command") || !row.cells().skip(2).all(is_ours) {
            return None;
        }
        let (name, unit) = plain(row.cell(1)).text().strip_suffix(']')?.split_once('[')?;
        let (name, unit) = (Cell::new(name), with_text(row.cell(1), unit));
        let labelled = METRICS.into_iter().find(|it| name.is(&format!("Mean {}", it.label)));
        let metric = labelled.or(name.is("Mean").then_some(WALL_CLOCK))?;
        let has_range = is_named(row.cell(2), "Min") && is_named(row.cell(3), "Max");
        Some(Self { metric, unit, has_range })
    }

    fn benchmark(self, row: &Row, mark: DecimalMark) -> Result<Benchmark, Error> {
        let parts = command_cells(row);
        let command =
            Vec::from_iter(row.cells().take(parts).map(|cell| cell.to_string())).join(" ");
        let command = command.replace("\\ ", "| ");
        let scale = self.metric.scale_in(self.unit)?;
        let figure = |place: usize| {
            let cell = plain(row.cell(parts + place));
            let mean = cell.text().split('±').next().unwrap_or_default();
            with_text(cell, mean).float(mark).map(|figure| Some(figure * scale))
        };
        // hyperfine writes seconds with three decimals, and any other unit with one.
        let resolution = scale * if self.unit.text() == "s" { 0.001 } else { 0.1 };
        let mut summary = Summary { middle: figure(0)?, resolution, ..Summary::default() };
        if self.has_range {
            (summary.min, summary.max) = (figure(1)?, figure(2)?);
        }
        Ok(Benchmark::named_in_words(command.trim_matches(['`', '=']), summary.values()))
    }
}

/// How many cells a command has been cut into, at the pipes that it writes as `\|`.
fn command_cells(row: &Row) -> usize {
    1 + row.cells().take_while(|cell| cell.text().ends_with('\\')).count()
}

/// `None` unless such a table is there.
pub(super) fn read(source: &Source) -> Option<Result<Export, Error>> {
    let first = source.table_where(|row| Header::parse(row).is_some())?;
    Some(read_tables(source, first.header()).map(|export| export.noting(first.skipped())))
}

/// Each table has its own unit, and may have its own metric.
fn read_tables<'a>(source: &Source<'a>, first: &Row<'a>) -> Result<Export, Error> {
    let mut header = Header::parse(first);
    let below = source.rows().filter(|row| !row.as_ref().is_ok_and(|it| it.line() <= first.line()));
    let rows = within_limit(below.filter_map(|row| match row {
        Ok(row) if let Some(next) = Header::parse(&row) => {
            header = Some(next);
            None
        }
        // Prose between the tables has no columns.
        Ok(row) if row.width() < 2 && !row.text().starts_with('|') => None,
        Ok(row) => Some(Ok((header?, row))),
        Err(error) => Some(Err(error.into())),
    }))?;
    let mut metrics = Vec::from_iter(rows.iter().map(|(header, _)| header.metric));
    metrics.dedup();
    let metric = Metric::choose(source, if metrics.is_empty() { &[WALL_CLOCK] } else { &metrics })?;
    let figures = rows.iter().flat_map(|(_, row)| row.cells().skip(command_cells(row)));
    let mark = DecimalMark::of(figures)?;
    let ours = rows.iter().filter(|(header, _)| header.metric == metric);
    let benchmarks = within_limit(ours.map(|(header, row)| header.benchmark(row, mark)))?;
    let notice = (metrics.len() > 1).then(|| "Tables of other metrics are left out.".to_owned());
    Ok(metric.rounded().export(NAME, benchmarks).noting(notice))
}
