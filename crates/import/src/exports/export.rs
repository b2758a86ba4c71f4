//! What every tool's reader returns, and the steps that they share.

use serde::de::DeserializeOwned;
use thetalab_sheet::{Error as SheetError, Row, Table};

use super::benchmark::Benchmark;
use crate::units::Unit;
use crate::{Error, Measure};

/// An export holds a benchmark for each size of each series.
const MAX_BENCHMARKS: usize = 200_000;

/// One tool's results, with times in seconds.
pub struct Export {
    pub format: &'static str,
    pub measure: Measure,
    pub benchmarks: Vec<Benchmark>,
}

impl Export {
    /// The results of a tool that times calls inside one process.
    pub fn new(
        format: &'static str,
        benchmarks: impl Iterator<Item = Result<Benchmark, Error>>,
    ) -> Result<Self, Error> {
        Ok(Self { format, measure: Measure::Seconds, benchmarks: within_limit(benchmarks)? })
    }
}

/// Collects one item for each benchmark, and stops at the limit.
pub fn within_limit<T>(items: impl Iterator<Item = Result<T, Error>>) -> Result<Vec<T>, Error> {
    let items = items.take(MAX_BENCHMARKS + 1).collect::<Result<Vec<_>, _>>()?;
    Error::check_limit(items.len(), MAX_BENCHMARKS, "results", "export fewer benchmarks")?;
    Ok(items)
}

/// A reader for the numbers of one column.
pub fn numbers(
    table: &Table,
    name: &str,
) -> Result<impl Fn(&Row) -> Result<f64, SheetError> + use<>, SheetError> {
    let column = table.column(&[name])?;
    let mark = table.decimal_mark(column)?;
    Ok(move |row: &Row| row.cell(column).float(mark))
}

/// The seconds in one `unit` of time.
pub fn seconds_in(unit: &str) -> Result<f64, Error> {
    match Unit::parse(unit) {
        Some(Unit::Seconds(seconds)) => Ok(seconds),
        _ => Err(Error::NotTime { unit: unit.to_owned() }),
    }
}

pub fn parse_json<T: DeserializeOwned>(text: &str, format: &'static str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| Error::Damaged { format, error })
}
