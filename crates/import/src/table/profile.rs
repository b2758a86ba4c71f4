//! What a column's header and cells say about it.

use thetalab_sheet::Cell;

use super::body::{Body, is_named};
use crate::typed::{MARKS, is_quantity, rough_size, value};
use crate::units::{TIME_WORDS, Unit};
use crate::words::{REPEAT_WORDS, is_among, words};

/// A column's kind is judged from this many cells.
const SAMPLE_CELLS: usize = 100;

/// Columns of numbers that are neither sizes nor costs.
const BOOKKEEPING: &[&str] = &[
    "no",
    "nr",
    "s no",
    "sr no",
    "sl no",
    "row",
    "index",
    "idx",
    "id",
    "unnamed 0",
    "seed",
    "runs",
    "repeats",
    "rounds",
    "stddev",
    "stdev",
    "std",
    "sd",
    "variance",
    "error",
    "stderr",
    "ratio",
    "relative",
    "speedup",
    "timestamp",
    "date",
];
/// A column whose name ends in one of these is a row counter, if it goes 1, 2, 3.
const COUNTER_WORDS: &[&str] =
    &["no", "nr", "num", "number", "id", "index", "i", "test", "case", "entry"];
const COST_WORDS: &[&str] =
    &["memory", "mem", "rss", "score", "cost", "mean", "median", "avg", "average"];
const COUNT_WORDS: &[&str] =
    &["operations", "ops", "steps", "comparisons", "swaps", "calls", "instructions", "cycles"];

pub(crate) struct Profile {
    pub is_numeric: bool,
    pub is_bookkeeping: bool,
    /// That of its cells, or else of its header.
    pub unit: Option<Unit>,
    pub cost: Cost,
}

/// How surely a column is one of costs, and so not the size.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cost {
    Unknown,
    /// It is called `count`, which a size may be too.
    Perhaps,
    /// It is called something like `steps`.
    Likely,
    Sure,
}

impl Profile {
    pub(crate) fn new(body: &Body, column: usize, counts: bool) -> Self {
        let header = body.names[column].as_str();
        let sample = Vec::from_iter(body.filled(column).take(SAMPLE_CELLS));
        let quantities = Vec::from_iter(sample.iter().copied().filter(|&cell| is_quantity(cell)));
        let own =
            |&cell: &Cell| MARKS.into_iter().find_map(|it| Unit::parse(value(cell, it).ok()?.1));
        // The `m` of `1m` is no minute among sizes.
        let own = quantities.iter().filter(|cell| !cell.text().ends_with('m')).find_map(own);
        let unit = own.or(Unit::in_header(header).1);
        let has = |list: &[&str]| words(header).iter().any(|word| is_among(word, list));
        let cost = if unit.is_some()
            || has(TIME_WORDS)
            || has(COST_WORDS)
            || is_among(header, &["value", "min", "max"])
        {
            Cost::Sure
        } else if has(COUNT_WORDS) {
            if counts { Cost::Sure } else { Cost::Likely }
        } else if is_named(header, "count") {
            Cost::Perhaps
        } else {
            Cost::Unknown
        };
        let is_numeric = 2 * quantities.len() >= sample.len().max(1);
        Self { is_numeric, is_bookkeeping: is_bookkeeping(body, column, &sample), unit, cost }
    }
}

/// Whether a header or a word says what was measured, as `ms`, `peak memory` and `comparisons` do.
pub(crate) fn names_cost(text: &str) -> bool {
    let lists = [TIME_WORDS, COST_WORDS, COUNT_WORDS];
    Unit::in_header(text).1.is_some()
        || words(text).iter().any(|word| lists.iter().any(|list| is_among(word, list)))
}

fn is_bookkeeping(body: &Body, column: usize, sample: &[Cell]) -> bool {
    let header = body.names[column].as_str();
    let is_time_of_day = |cell: &Cell| {
        let is_clock = matches!(cell.text().as_bytes(), [b'0'..=b'2', _, b':', _, _, b':', _, _]);
        is_clock && !cell.text().starts_with("00")
    };
    let may_count_rows = words(header).last().is_none_or(|word| is_among(word, COUNTER_WORDS))
        || header.contains(['#', '°', 'º'])
        || sample.iter().all(|cell| cell.text().ends_with(['.', ')']));
    BOOKKEEPING.iter().chain(REPEAT_WORDS).any(|name| is_named(header, name))
        || !sample.is_empty() && sample.iter().all(is_time_of_day)
        || header.is_empty() && column > 0
        || may_count_rows && counts_rows(body, column)
}

/// Whether a column goes 1, 2, 3 or 0, 1, 2, perhaps starting again.
pub(crate) fn counts_rows(body: &Body, column: usize) -> bool {
    let mut numbers = body.filled(column).map(rough_size);
    let Some(Some(first @ (0.0 | 1.0))) = numbers.next() else { return false };
    let next = |last: f64, it: Option<f64>| {
        it.filter(|&it| it == last + 1.0 || it == first && last > first)
    };
    numbers.try_fold(first, next).is_some_and(|last| last > first)
}
