//! Decides which columns hold the size, the values and the names of series.

use std::collections::HashSet;

use thetalab_sheet::{Cell, Row};

use super::body::{Body, is_named, is_quantity};
use crate::error::listed;
use crate::options::{SIZE_NAMES, find_letter};
use crate::units::Unit;
use crate::{Error, Options};

// In each list an earlier name is preferred.
const TIME_NAMES: &[&str] = &[
    "value",
    "time",
    "seconds",
    "elapsed",
    "duration",
    "runtime",
    "wall",
    "wall time",
    "median",
    "median time",
    "mean",
    "mean time",
    "average",
    "avg",
    "min",
];
const COUNT_NAMES: &[&str] = &["value", "operations", "ops", "count", "steps"];
const SERIES_NAMES: &[&str] = &[
    "series",
    "name",
    "algorithm",
    "algo",
    "variant",
    "method",
    "implementation",
    "impl",
    "function",
    "benchmark",
    "experiment",
];
/// Words that mark a column as a repeat's number or, followed by one, as a repeat.
const REPEAT_WORDS: &[&str] = &["run", "trial", "repeat", "repetition", "rep", "sample", "try"];
/// Columns of numbers that are no costs.
const BOOKKEEPING: &[&str] = &[
    "index", "id", "seed", "runs", "repeats", "rounds", "stddev", "stdev", "std", "sd", "variance",
    "error", "stderr",
];

/// Unnamed columns whose values are typically within this factor of each other are repeats.
const REPEAT_SPREAD: f64 = 1.5;

pub(super) struct Layout {
    pub sizes: Vec<usize>,
    /// Each column of values with its title. Columns of one title are repeats.
    pub values: Vec<(usize, String)>,
    pub unit: Option<usize>,
    pub notices: Vec<String>,
    by: Vec<usize>,
    several_titles: bool,
}

impl Layout {
    pub fn new(body: &Body, options: &Options) -> Result<Self, Error> {
        let counts = options.counts;
        let lacks = |role| Error::NoColumn { role, columns: body.names.clone() };
        let chosen = |names: &[String]| -> Result<Vec<_>, _> {
            names.iter().map(|name| choose(body, name)).collect()
        };
        let (mut values, mut by) = (chosen(&options.value)?, chosen(&options.by)?);
        let wanted = options.wanted()?;
        let mut sizes = Vec::new();
        for size in &wanted {
            let names = body.names.iter().map(|name| Unit::in_header(name).0).enumerate();
            let open =
                names.filter(|(column, _)| !sizes.contains(column) && !values.contains(column));
            let column = match (size.chosen, size.letter) {
                (Some(name), _) => Some(choose(body, name)?),
                (None, letter) => letter.and_then(|letter| find_letter(letter, open)),
            };
            if let (None, Some(letter), 2) = (column, size.letter, wanted.len()) {
                return Err(Error::NoLetter { letter: letter.into(), columns: body.names.clone() });
            }
            sizes.extend(column);
        }
        let unit =
            find(body, &Vec::from_iter(0..body.names.len()), &["unit", "units", "time unit"]);
        let mut free: Vec<usize> = (0..body.names.len())
            .filter(|column| {
                ![&sizes[..], &values, &by, unit.as_slice()]
                    .iter()
                    .any(|taken| taken.contains(column))
            })
            .filter(|&column| !is_bookkeeping(&body.names[column]))
            .collect();
        let is_numeric = |column: &usize| {
            let sample = || body.filled(*column).take(100);
            2 * sample().filter(|&cell| is_quantity(cell)).count() >= sample().count().max(1)
        };

        if sizes.is_empty() {
            let size =
                find(body, &free, SIZE_NAMES).or_else(|| free.iter().copied().find(is_numeric));
            sizes.push(size.ok_or_else(|| lacks("size"))?);
            free.retain(|column| !sizes.contains(column));
        }
        if by.is_empty() {
            let splits = |column: &usize| {
                let named = SERIES_NAMES.iter().any(|name| is_named(&body.names[*column], name));
                named || !is_numeric(column) && is_category(body, *column)
            };
            by = free.iter().copied().filter(splits).collect();
            free.retain(|column| !by.contains(column));
        }
        let numeric: Vec<usize> = free.iter().copied().filter(is_numeric).collect();
        let mut notices = Vec::new();
        if values.is_empty() {
            let named = find(body, &free, if counts { COUNT_NAMES } else { TIME_NAMES });
            let is_no_time = |column: &usize| {
                !matches!(Unit::in_header(&body.names[*column]).1, Some(Unit::Seconds(_)))
            };
            let unnamed = numeric.iter().copied().filter(|column| !counts || is_no_time(column));
            values = named.map_or_else(|| unnamed.collect(), |column| vec![column]);
            let unused = Vec::from_iter(numeric.iter().filter(|column| !values.contains(column)));
            if let ([column, ..], [_, ..]) = (&values[..], &unused[..]) {
                notices.push(format!(
                    "The values are those of '{}', and {} is ignored; --value and --by change that.",
                    body.names[*column],
                    listed(unused.iter().map(|&&column| &body.names[column])),
                ));
            }
        }
        if values.is_empty() {
            // A column of words where numbers belong is best reported by its first cell.
            let wordy = free.first().and_then(|&column| body.filled(column).next());
            let fault = wordy.map(|cell| {
                cell.error("is not a number; correct it, or choose a column with --value")
            });
            return Err(fault.map_or_else(|| lacks("value"), Error::from));
        }
        let titles = titles(body, &values, options.value.is_empty(), &mut notices);
        let several_titles = titles.iter().any(|title| *title != titles[0]);
        Ok(Self {
            sizes,
            values: values.into_iter().zip(titles).collect(),
            unit,
            notices,
            by,
            several_titles,
        })
    }

    /// What the values are called.
    pub fn label(&self) -> &str {
        if self.several_titles { "value" } else { &self.values[0].1 }
    }

    pub fn series_name(&self, row: &Row, title: &str) -> String {
        let cells = self.by.iter().map(|&column| row.cell(column).to_string());
        let mut parts: Vec<String> = cells.filter(|part| !part.is_empty()).collect();
        if parts.is_empty() || self.several_titles {
            parts.push(title.to_owned());
        }
        parts.join("/")
    }
}

fn find(body: &Body, among: &[usize], names: &[&str]) -> Option<usize> {
    names.iter().find_map(|name| {
        let mut named = among.iter().copied().filter(|&column| is_named(&body.names[column], name));
        // `time (heap)` and `time (quick)` are two series, and neither is the one column of times.
        named.next().filter(|_| named.next().is_none())
    })
}

/// The column that a flag names or numbers.
fn choose(body: &Body, name: &str) -> Result<usize, Error> {
    let columns = Vec::from_iter(0..body.names.len());
    let exact = body.names.iter().position(|header| header == name);
    let numbered =
        || name.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < columns.len());
    let found = exact.or_else(|| find(body, &columns, &[name])).or_else(numbered);
    found.ok_or_else(|| {
        Error::unknown("the table", "column", name, body.names.iter().map(String::as_str))
    })
}

fn is_bookkeeping(header: &str) -> bool {
    header.is_empty() || BOOKKEEPING.iter().chain(REPEAT_WORDS).any(|name| is_named(header, name))
}

/// Whether a column of words has so few different ones that they must name groups of rows.
fn is_category(body: &Body, column: usize) -> bool {
    let words: HashSet<&str> = body.filled(column).map(Cell::text).collect();
    body.filled(column).count() == body.rows.len()
        && (2..=body.rows.len() / 3).contains(&words.len())
}

fn titles(body: &Body, values: &[usize], guessed: bool, notices: &mut Vec<String>) -> Vec<String> {
    if body.has_header() {
        let bare = |column: usize| match Unit::in_header(&body.names[column]) {
            (name, Some(_)) => name,
            _ => &body.names[column],
        };
        let title = |&column: &usize| {
            repeat_of(bare(column)).filter(|_| values.len() > 1).unwrap_or(bare(column))
        };
        return values.iter().map(|column| title(column).to_owned()).collect();
    }
    if values.len() == 1 || guessed && agree(body, values) {
        if values.len() > 1 {
            notices.push("The columns of values agree, so they are read as repeats.".to_owned());
        }
        return vec!["value".to_owned(); values.len()];
    }
    values.iter().map(|column| format!("column {}", column + 1)).collect()
}

/// `heap` for `heap run 2`, and `value` for a bare `run 2`, `t2` or `2`.
fn repeat_of(header: &str) -> Option<&str> {
    const JOINTS: [char; 5] = [' ', '_', '-', '#', '.'];
    let stem = header.trim_end_matches(|c: char| c.is_ascii_digit());
    let words = Some(stem.trim_end_matches(JOINTS)).filter(|_| stem.len() < header.len())?;
    let (series, word) = words.rsplit_once(JOINTS).unwrap_or(("", words));
    let mut known = REPEAT_WORDS.iter().chain(&["", "t", "r", "time", "value"]);
    known.any(|known| word.eq_ignore_ascii_case(known)).then_some(if series.is_empty() {
        "value"
    } else {
        series
    })
}

fn agree(body: &Body, columns: &[usize]) -> bool {
    let Ok(mark) = body.mark(columns[0]) else { return false };
    let close = |row: &&Row| {
        let values =
            || columns.iter().filter_map(|&column| Some(row.cell(column).quantity(mark).ok()?.0));
        values().fold(0.0, f64::max) <= REPEAT_SPREAD * values().fold(f64::INFINITY, f64::min)
    };
    4 * body.rows.iter().filter(close).count() >= 3 * body.rows.len()
}
