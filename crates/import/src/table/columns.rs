//! Decides which columns hold the values and the names of series.

use std::collections::{HashMap, HashSet};
use std::mem::discriminant;

use thetalab_sheet::Cell;

use super::body::{Body, Record, is_named};
use super::iterations::{Iterations, heads_iterations, says_total};
use super::lookup::{choose, find};
use super::per_item::whole_costs;
use super::profile::{Cost, Profile, counts_rows};
use super::size::{Size, sizes};
use super::titles::titles;
use crate::transform::Transform;
use crate::typed::rough_size;
use crate::units::{Counted, Unit};
use crate::{Error, Options};

// In each list an earlier name is preferred.
const TIME_NAMES: &[&str] = &[
    "value",
    "time",
    "seconds",
    "elapsed",
    "duration",
    "runtime",
    "real",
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
pub(crate) const SERIES_NAMES: &[&str] = &[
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
    "library",
    "language",
    "version",
];

/// A column of values.
pub(crate) struct Values {
    pub column: usize,
    /// Columns of one title are repeats.
    pub title: String,
    /// The column of iterations, if each value is their total.
    pub iterations: Option<usize>,
}

pub(crate) struct Layout {
    pub sizes: Vec<Size>,
    pub values: Vec<Values>,
    pub unit: Option<usize>,
    pub notices: Vec<String>,
    /// Each column that splits series, and whether it holds numbers, which need its name beside them.
    by: Vec<(usize, bool)>,
    several_titles: bool,
}

impl Layout {
    pub(crate) fn new(body: &Body, options: &Options) -> Result<Self, Error> {
        let all = Vec::from_iter(0..body.names.len());
        let profiles = Vec::from_iter(all.iter().map(|&it| Profile::new(body, it, options.counts)));
        let chosen = |names: &[String]| -> Result<Vec<_>, _> {
            names.iter().map(|name| choose(body, name)).collect()
        };
        let (mut values, by) = (chosen(&options.value)?, chosen(&options.by)?);
        let unit = find(body, &all, &["unit", "units", "time unit"]);
        let mut free = without(&all, &[&values[..], &by, unit.as_slice()].concat());
        free.retain(|&column| !profiles[column].is_bookkeeping);

        let sizes = sizes(body, &profiles, &free, &options.wanted()?, !values.is_empty())?;
        let size_columns = Vec::from_iter(sizes.iter().map(|size| size.column));
        free = without(&free, &size_columns);
        let mut by = Vec::from_iter(by.into_iter().map(|column| (column, false)));
        if by.is_empty() && !body.is_turned {
            let several_numeric = free.iter().filter(|&&it| profiles[it].is_numeric).count() > 1;
            let may_be_parameter = |column: usize| {
                (several_numeric || !values.is_empty()) && profiles[column].cost == Cost::Unknown
            };
            by.extend(free.iter().filter_map(|&column| {
                if SERIES_NAMES.iter().any(|name| is_named(&body.names[column], name)) {
                    Some((column, false))
                } else if profiles[column].is_numeric {
                    let splits =
                        may_be_parameter(column) && is_parameter(body, column, &size_columns);
                    splits.then_some((column, true))
                } else {
                    is_category(body, column).then_some((column, false))
                }
            }));
            free = without(&free, &Vec::from_iter(by.iter().map(|&(column, _)| column)));
        }
        if values.is_empty() {
            // Beside a time, iterations are no cost of their own.
            let is_time =
                |&it: &usize| profiles[it].cost == Cost::Sure || says_total(&body.names[it]);
            if !options.counts && free.iter().any(is_time) {
                free.retain(|it| is_time(it) || !heads_iterations(&body.names[*it]));
            }
            values = whole_costs(body, infer_values(body, &profiles, &free, options.counts)?)?;
        }

        let by_columns = Vec::from_iter(by.iter().map(|&(column, _)| column));
        let mut unused = without(&all, &[&size_columns[..], &values, &by_columns].concat());
        unused.retain(|&column| profiles[column].is_numeric);
        let iterations = Iterations::among(body, &unused, size_columns[0]);
        let is_chosen = !options.value.is_empty() || options.counts;
        let divisors = iterations.divisors(&values, unit, is_chosen)?;
        unused.retain(|&column| !divisors.contains(&Some(column)));
        let mut notices = vec![describe(body, &sizes, &values, &by_columns, &unused)];
        let titles = titles(body, &values, options.value.is_empty(), &mut notices);
        let several_titles = titles.iter().any(|title| *title != titles[0]);
        notices.extend(divisors.iter().flatten().next().map(|&counter| {
            format!("The values are totals, so each is divided by its {}.", body.describe(counter))
        }));
        let values = values.into_iter().zip(titles).zip(divisors);
        let values = values
            .map(|((column, title), iterations)| Values { column, title, iterations })
            .collect();
        Ok(Self { sizes, values, unit, notices, by, several_titles })
    }

    /// What the values are called.
    pub(crate) fn label(&self) -> &str {
        if self.several_titles { "value" } else { &self.values[0].title }
    }

    /// The name of a row's series, given the titles of its table and of its column of values.
    pub(crate) fn series_name(
        &self,
        body: &Body,
        row: &Record,
        table: &str,
        title: &str,
    ) -> String {
        let cells = self.by.iter().map(|&(column, is_number)| match row.cell(column) {
            cell if is_number && !cell.text().contains('=') => {
                format!("{}={cell}", body.describe(column).trim_matches('\''))
            }
            cell => cell.to_string(),
        });
        let mut parts = Vec::from_iter([table.to_owned()].into_iter().chain(cells));
        parts.retain(|part| !part.is_empty());
        if parts.is_empty() || self.several_titles {
            parts.push(title.to_owned());
        }
        parts.join("/")
    }
}

fn without(columns: &[usize], taken: &[usize]) -> Vec<usize> {
    let taken = HashSet::<_>::from_iter(taken);
    columns.iter().copied().filter(|column| !taken.contains(column)).collect()
}

/// The notice of which columns are used.
fn describe(
    body: &Body,
    sizes: &[Size],
    values: &[usize],
    by: &[usize],
    unused: &[usize],
) -> String {
    let size = |size: &Size| match size.transform {
        Transform::NONE if body.is_turned && size.column == 0 => "the header".to_owned(),
        transform => transform.describe(&body.describe(size.column)),
    };
    let mut notice = format!("Size: {}.", Vec::from_iter(sizes.iter().map(size)).join(" and "));
    for (role, columns) in [("Values", values), ("Series", by), ("Not used", unused)] {
        if !columns.is_empty() {
            notice += &format!(" {role}: {}.", body.describe_all(columns.iter().copied()));
        }
    }
    notice
}

fn infer_values(
    body: &Body,
    profiles: &[Profile],
    free: &[usize],
    counts: bool,
) -> Result<Vec<usize>, Error> {
    if let Some(named) = find(body, free, if counts { COUNT_NAMES } else { TIME_NAMES }) {
        return Ok(vec![named]);
    }
    let mut values = Vec::from_iter(free.iter().copied().filter(|&it| profiles[it].is_numeric));
    let has = |kind: Unit| {
        move |&column: &usize| {
            profiles[column].unit.is_some_and(|it| discriminant(&it) == discriminant(&kind))
        }
    };
    let (time, rate) = (has(Unit::Seconds(1.0)), has(Unit::Rate(1.0, Counted::Runs)));
    if counts {
        values.retain(|column| !time(column) && !rate(column));
    } else if let Some(kind) = [time, rate].into_iter().find(|kind| values.iter().any(kind)) {
        values.retain(kind);
    }
    if values.len() > 1 && values[0] == 0 && counts_rows(body, 0) {
        values.remove(0);
    }
    if values.is_empty() {
        // A column of words where numbers belong is best reported by its first cell.
        let wordy = free.iter().find(|&&column| !profiles[column].is_numeric);
        let fault = wordy
            .and_then(|&column| body.filled(column).next())
            .map(|cell| cell.error("is not a number; correct it, or choose a column with --value"));
        let lacking = || Error::NoColumn { role: "value", columns: body.names.clone() };
        return Err(fault.map_or_else(lacking, Error::from));
    }
    Ok(values)
}

/// Whether a column of words has so few different ones that they must name groups of rows.
fn is_category(body: &Body, column: usize) -> bool {
    let words: HashSet<&str> = body.filled(column).map(Cell::text).collect();
    body.filled(column).count() == body.rows.len()
        && (2..=body.rows.len() / 2).contains(&words.len())
}

/// Whether each of a column's numbers was run at several of the same sizes, as a setting is.
fn is_parameter(body: &Body, column: usize, sizes: &[usize]) -> bool {
    let mut levels = HashMap::<&str, HashSet<[&str; 2]>>::new();
    for row in &body.rows {
        let size = [sizes[0], sizes[sizes.len() - 1]].map(|it| row.cell(it).text());
        levels.entry(row.cell(column).text()).or_default().insert(size);
        if 2 * levels.len() > body.rows.len() {
            return false;
        }
    }
    let all = HashSet::<_>::from_iter(levels.values().flatten()).len();
    let is_number = |text: &str| rough_size(Cell::new(text)).is_some();
    levels.len() > 1
        && levels.iter().all(|(text, at)| is_number(text) && at.len() > 1 && 2 * at.len() > all)
}
