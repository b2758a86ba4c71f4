//! `--export-csv`, which has summary figures but not the number of runs.

use thetalab_sheet::{Row, Table};

use super::NAME;
use super::metric::{METRICS, Metric, WALL_CLOCK};
use super::template::{Run, benchmarks};
use crate::Error;
use crate::exports::{Export, MAX_PARAMETERS, Source, Summary, numbers, tidy, within_limit};

/// The export's table, if the file has one.
pub(super) fn table<'a>(source: &Source<'a>) -> Option<Table<'a>> {
    let has_column = |row: &Row, name: &str| row.cells().any(|cell| cell.is(name));
    let has_median =
        |row: &Row| METRICS.iter().any(|it| has_column(row, &format!("{}_median", it.key)));
    let version_1 = source.table(&["command", "median", "user", "system", "min", "max"]);
    version_1.or_else(|| source.table_where(|row| has_column(row, "command") && has_median(row)))
}

pub(super) fn read(source: &Source, table: &Table) -> Result<Export, Error> {
    let place = |metric: &Metric| table.column(&[&format!("{}_median", metric.key)]).ok();
    let mut metrics = Vec::from_iter(METRICS.into_iter().filter(|metric| place(metric).is_some()));
    // The primary metric comes first. Version 1 has only the wall clock, and names no metric.
    metrics.sort_by_key(place);
    let metric = Metric::choose(source, if metrics.is_empty() { &[WALL_CLOCK] } else { &metrics })?;
    let prefix = if metrics.is_empty() { String::new() } else { format!("{}_", metric.key) };
    let column = |name: &str| numbers(table, &format!("{prefix}{name}"));
    let (min, median, max) = (column("min")?, column("median")?, column("max")?);
    let unit =
        (!metrics.is_empty()).then(|| table.column(&[&format!("{prefix}unit")])).transpose()?;
    let command = table.column(&["command"])?;
    let mut columns = Vec::new();
    for header in table.header().cells() {
        if let Some((start, label)) = header.text().split_once('_')
            && start.eq_ignore_ascii_case("parameter")
            && columns.len() < MAX_PARAMETERS
        {
            columns.push((label, header.column(), table.decimal_mark(header.column())?));
        }
    }
    let run = |row: Result<Row, _>| {
        let row = row?;
        let command = tidy(&row.cell(command).to_string());
        // A spreadsheet rewrites the parameter 1000 as `1,000`, but leaves it alone in the command.
        let parameters = columns.iter().map(|&(label, column, mark)| {
            let cell = row.cell(column);
            let number = cell.float(mark).ok().filter(|_| !command.contains(cell.text()));
            (label.to_owned(), number.map_or_else(|| cell.to_string(), |number| number.to_string()))
        });
        let scale = unit.map_or(Ok(1.0), |column| metric.scale_in(row.cell(column)))?;
        let scaled = |figure: f64| figure.is_finite().then_some(figure * scale);
        let (min, middle, max) = (scaled(min(&row)?), scaled(median(&row)?), scaled(max(&row)?));
        let values = Summary { min, middle, max, ..Summary::default() }.values();
        let parameters = parameters.collect();
        Ok(Run { title: command.clone(), command, parameters, values })
    };
    let runs = within_limit(table.rows().map(run))?;
    Ok(metric.export(NAME, benchmarks(runs)).noting(table.skipped()))
}
