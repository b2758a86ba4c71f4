//! What every tool's reader returns, and the steps that they share.

use thetalab_sheet::{Cell, DecimalMark, Error as SheetError, Row, Table};

use super::Benchmark;
use crate::units::Unit;
use crate::{Error, Measure};

/// An export holds a benchmark for each size of each series.
const MAX_BENCHMARKS: usize = 200_000;

/// One tool's results, in seconds, bytes or counts.
pub(crate) struct Export {
    pub format: &'static str,
    /// What the tool calls the values.
    pub metric: String,
    pub measure: Measure,
    pub benchmarks: Vec<Benchmark>,
    pub notices: Vec<String>,
    pub machine: Option<String>,
}

impl Export {
    /// The results of a tool that times calls inside one process.
    pub(crate) fn new(format: &'static str, metric: &str, benchmarks: Vec<Benchmark>) -> Self {
        let (metric, measure) = (metric.to_owned(), Measure::Seconds);
        Self { format, metric, measure, benchmarks, notices: Vec::new(), machine: None }
    }

    pub(crate) fn noting(mut self, notice: Option<String>) -> Self {
        self.notices.extend(notice);
        self
    }

    /// Makes the tool the origin of benchmarks that have no other.
    pub(crate) fn by_tool(mut self, tool: &str) -> Self {
        for benchmark in self.benchmarks.iter_mut().filter(|it| it.origin.is_empty()) {
            tool.clone_into(&mut benchmark.origin);
        }
        self
    }

    /// The results of two tools from one file, if they measure the same thing.
    pub(crate) fn joined(mut self, other: Self) -> Self {
        if other.measure != self.measure {
            let format = other.format;
            return self.noting(Some(format!(
                "The file also holds {format}, which measures something else and is not fitted."
            )));
        }
        self.format = "the output of several benchmark tools";
        self.metric = format!("{}, {}", self.metric, other.metric);
        self.benchmarks.extend(other.benchmarks);
        self.notices.extend(other.notices);
        self
    }
}

/// Collects one item for each benchmark, and stops at the limit.
pub(crate) fn within_limit<T>(
    items: impl Iterator<Item = Result<T, Error>>,
) -> Result<Vec<T>, Error> {
    let items = items.take(MAX_BENCHMARKS + 1).collect::<Result<Vec<_>, _>>()?;
    Error::check_limit(items.len(), MAX_BENCHMARKS, "results", "export fewer benchmarks")?;
    Ok(items)
}

/// A reader for the numbers of one column. An empty cell, a NaN or an infinity is NaN.
pub(crate) fn numbers(
    table: &Table,
    name: &str,
) -> Result<impl Fn(&Row) -> Result<f64, SheetError> + use<>, SheetError> {
    let column = table.column(&[name])?;
    let mark = table.decimal_mark(column)?;
    Ok(move |row: &Row| match row.cell(column) {
        cell if cell.is_empty() || ["nan", "inf", "infinity"].iter().any(|it| cell.is(it)) => {
            Ok(f64::NAN)
        }
        cell => cell.float(mark),
    })
}

/// The seconds in one `unit` of time.
pub(crate) fn seconds_in(unit: &str) -> Result<f64, Error> {
    match Unit::parse(unit) {
        Some(Unit::Seconds(seconds)) => Ok(seconds),
        _ => Err(Error::NotTime { unit: unit.to_owned() }),
    }
}

/// A parameter as its tool wrote it, where a spreadsheet has made `1,000` or `1 000` of it.
pub(crate) fn parameter_text(cell: Cell, mark: DecimalMark) -> String {
    cell.integer(mark).map_or_else(|_| cell.to_string(), |whole| whole.to_string())
}

/// The text of a cell that must be a unit.
pub(crate) fn unit_text(cell: Cell<'_>) -> Result<&str, SheetError> {
    let complaint = || cell.error(format!("is no known unit, in column {}", cell.column() + 1));
    Unit::parse(cell.text()).map(|_| cell.text()).ok_or_else(complaint)
}
