//! Columns that are tables of their own: side by side, or under a header of two rows.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use thetalab_sheet::Cell;

use super::body::{Body, CellCount, Record, Tables, is_named};
use super::line::Line;
use super::profile::names_cost;
use crate::Error;
use crate::ladder::is_ladder;
use crate::typed::{is_gap, rough_size};
use crate::units::Unit;
use crate::words::{is_among, is_per, words};

/// The columns of one table.
pub(crate) struct Group {
    pub title: String,
    columns: Vec<usize>,
}

/// A table's header, as far as it shows groups.
pub(crate) struct Header<'h> {
    /// Each column's name, without its unit and in lower case.
    keys: Vec<String>,
    size_names: &'h [&'h str],
}

impl<'h> Header<'h> {
    pub(crate) fn new(body: &Body, size_names: &'h [&'h str]) -> Self {
        let key = |name: &String| match body.has_header && !name.starts_with("Unnamed: ") {
            true => Unit::in_header(without_copy_number(name, &body.names)).0.to_lowercase(),
            false => String::new(),
        };
        Self { keys: body.names.iter().map(key).collect(), size_names }
    }

    /// Whether the line above gives what the header lacks: a name for a column, or for each of
    /// those that have the same one.
    pub(crate) fn needs(&self, upper: &Line, has_index: bool) -> bool {
        // A data frame's index has no name, and a title with a comma in it gives it none.
        let fills_in = |label: Cell| {
            let column = label.column();
            self.keys.get(column).is_some_and(String::is_empty) && !(has_index && column == 0)
        };
        upper.filled().count() > 1
            && (self.first_repeated().is_some()
                || !upper.is_spaced() && upper.filled().any(fills_in))
    }

    /// The tables that stand side by side, each with its own sizes. None, if there is only one.
    pub(crate) fn side_by_side(&self, body: &Body, upper: Option<&Line>) -> Vec<Group> {
        let is_blank = |column| self.is_blank(body, column);
        let starts = self.table_starts(body);
        if starts.len() < 2 {
            return Vec::new();
        }
        let spans = spans(&starts, self.keys.len());
        let own = |span: &Range<usize>| Vec::from_iter(span.clone().filter(|&it| !is_blank(it)));
        let last_key = |span: &Range<usize>| own(span).last().map(|&column| &self.keys[column]);
        let needs_titles = HashSet::<_>::from_iter(spans.iter().map(last_key)).len() < spans.len();
        let labels =
            upper.map(|upper| labels(upper, &spans)).filter(|it| it.iter().all(Option::is_some));
        let group = |(index, span)| {
            let label = labels.as_ref().and_then(|labels| labels.get(index).cloned().flatten());
            let numbered = needs_titles.then(|| format!("table {}", index + 1));
            Group { title: label.or(numbered).unwrap_or_default(), columns: own(span) }
        };
        spans.iter().enumerate().map(group).collect()
    }

    /// The first column of each table.
    fn table_starts(&self, body: &Body) -> Vec<usize> {
        let columns = || (0..self.keys.len()).filter(|&column| !self.is_blank(body, column));
        let Some(size) = columns().find(|&it| self.has_size_word(it)).or(columns().next()) else {
            return Vec::new();
        };
        let (mut starts, mut last_size) = (vec![0], size);
        for column in columns() {
            if column < last_size + 2 || !self.is_other_size(body, column, size) {
                continue;
            }
            // What stands before the first table's size, like `algorithm`, does so in each.
            let is_alike = |back: &usize| {
                !self.is_blank(body, column - back)
                    && self.keys[column - back] == self.keys[size - back]
            };
            let leading = (1..=size.min(column - last_size - 1)).take_while(is_alike).count();
            // A table needs a column of values too.
            if leading > 0 || column + 1 < self.keys.len() {
                starts.push(column - leading);
                last_size = column;
            }
        }
        starts
    }

    /// Whether a column has another table's sizes. It is headed as the first table's `size` is, or
    /// it follows a blank column and looks like sizes.
    fn is_other_size(&self, body: &Body, column: usize, size: usize) -> bool {
        let is_called_so = is_among(&self.keys[column], self.size_names);
        let has_same_values = self.keys.get(column + 1) == self.keys.get(size + 1);
        self.is_like(column, size)
            || self.is_blank(body, column - 1)
                && (is_called_so || has_same_values && has_ladder(body, column))
    }

    fn is_blank(&self, body: &Body, column: usize) -> bool {
        self.keys[column].is_empty() && body.filled(column).next().is_none()
    }

    /// The groups that the `upper` row of the header names, each with the columns that all share.
    /// If that row names costs instead, or no groups, it is written into the columns' names.
    pub(crate) fn under(&self, upper: &Line, body: &mut Body) -> Vec<Group> {
        let first = self.first_repeated().filter(|_| !upper.filled().any(is_only_cost));
        let Some(first) = first else {
            self.join_names(upper, body);
            return Vec::new();
        };
        // A group ends where one of its names comes again.
        let (mut starts, mut seen) = (vec![first], HashSet::new());
        for (column, key) in self.keys.iter().enumerate().skip(first) {
            if !seen.insert(key) && !key.is_empty() {
                starts.push(column);
                seen = HashSet::from([key]);
            }
        }
        for (name, cell) in body.names.iter_mut().zip(&upper.cells).take(first) {
            if name.is_empty() {
                *name = cell.to_string();
            }
        }
        let is_size =
            |&it: &usize| self.size_names.iter().any(|name| is_named(&body.names[it], name));
        let shared = Vec::from_iter((0..self.keys.len()).filter(|it| *it < first || is_size(it)));
        let spans = spans(&starts, self.keys.len());
        // A merged cell is saved in its first column only.
        let mut title = String::new();
        let group = |(span, label): (&Range<usize>, Option<String>)| {
            title = label.unwrap_or(title.clone());
            let own = span.clone().filter(|column| !shared.contains(column));
            Group { title: title.clone(), columns: shared.iter().copied().chain(own).collect() }
        };
        let groups = Vec::from_iter(spans.iter().zip(labels(upper, &spans)).map(group));
        if groups.iter().all(|group| group.title == groups[0].title) { Vec::new() } else { groups }
    }

    /// Makes `heap time (ms)` of `heap` under `time (ms)`.
    fn join_names(&self, upper: &Line, body: &mut Body) {
        let mut label = String::new();
        for (column, name) in body.names.iter_mut().enumerate().filter(|_| !upper.is_spaced()) {
            let own = upper.cells.get(column).filter(|cell| !cell.is_empty());
            if name.is_empty() {
                *name = own.map(|cell| cell.to_string()).unwrap_or_default();
                label.clear();
            } else if !self.has_size_word(column) {
                label = own.map_or(label, |cell| cell.to_string());
                *name = format!("{name} {label}").trim_end().to_owned();
            }
        }
    }

    fn first_repeated(&self) -> Option<usize> {
        let mut counts = HashMap::<&str, usize>::new();
        self.keys.iter().for_each(|key| *counts.entry(key).or_default() += 1);
        self.keys.iter().position(|key| !key.is_empty() && counts[key.as_str()] > 1)
    }

    fn has_size_word(&self, column: usize) -> bool {
        let key = &self.keys[column];
        !names_cost(key) && words(key).iter().any(|word| is_among(word, self.size_names))
    }

    /// Whether a column is headed as the first table's `size` is: by the same name, by another for
    /// a size before the same values, or like `n_heap` before `time_heap`.
    fn is_like(&self, column: usize, size: usize) -> bool {
        let next = |column: usize| self.keys.get(column + 1).map_or("", String::as_str);
        let names_its_table = |column: usize| {
            let mut own = words(&self.keys[column]).into_iter();
            own.any(|word| !is_among(word, self.size_names) && words(next(column)).contains(&word))
        };
        let is_paired =
            next(column) == next(size) || names_its_table(column) && names_its_table(size);
        self.keys[column] == self.keys[size]
            && !self.keys[size].is_empty()
            && !names_cost(&self.keys[size])
            || self.has_size_word(column) && is_paired
    }
}

impl Group {
    pub(crate) fn has_column(&self, body: &Body, name: &str) -> bool {
        self.columns.iter().any(|&column| is_named(&body.names[column], name))
    }

    /// Its columns of `body`, in sections of their own under this `title`.
    pub(crate) fn cut<'a>(
        &self,
        body: &Body<'a>,
        title: &str,
        tables: &mut Tables<'a>,
        count: &mut CellCount,
    ) -> Result<Body<'a>, Error> {
        let name =
            |&column: &usize| without_copy_number(&body.names[column], &body.names).to_owned();
        let names = match body.has_header {
            true => self.columns.iter().map(name).collect(),
            false => Body::numbered(self.columns.len()),
        };
        let unit =
            Unit::in_header(&self.title).1.filter(|&unit| unit != Unit::Unclear).or(body.unit);
        let mut own = Body { names, unit, rows: Vec::new(), ..*body };
        for rows in body.rows.chunk_by(|a, b| a.section == b.section) {
            let comment = tables.sections[rows[0].section].comment.clone();
            let section = tables.start_section(title, &comment);
            for row in rows {
                count.add_row(self.columns.len())?;
                let cells = Vec::from_iter(self.columns.iter().map(|&column| row.cell(column)));
                // The table beside it may be longer.
                if !cells.iter().all(|&cell| is_gap(cell)) {
                    own.rows.push(Record { cells, section });
                }
            }
        }
        Ok(own)
    }
}

/// `time` for the `time.1` that pandas makes of a second `time`.
fn without_copy_number<'n>(name: &'n str, names: &[String]) -> &'n str {
    let is_copy = |(first, number): &(&str, &str)| {
        number.parse::<u8>().is_ok()
            && first.contains(char::is_alphabetic)
            && names.iter().any(|it| it == first)
    };
    name.rsplit_once('.').filter(is_copy).map_or(name, |(first, _)| first)
}

/// Whether a label is like `time (ms)`, and not like `heap time (ms)`.
fn is_only_cost(label: Cell) -> bool {
    let words = words(Unit::in_header(label.text()).0);
    names_cost(label.text()) && words.iter().all(|word| names_cost(word) || is_per(word))
}

fn has_ladder(body: &Body, column: usize) -> bool {
    let sizes: Option<Vec<f64>> = body.filled(column).map(rough_size).collect();
    sizes.is_some_and(|sizes| is_ladder(&sizes))
}

fn spans(starts: &[usize], width: usize) -> Vec<Range<usize>> {
    let ends = starts[1..].iter().copied().chain([width]);
    starts.iter().zip(ends).map(|(&start, end)| start..end).collect()
}

/// What the `upper` row says above each span. Between spaces, only the order of its labels tells.
fn labels(upper: &Line, spans: &[Range<usize>]) -> Vec<Option<String>> {
    if !upper.is_spaced() {
        let label = |span: &Range<usize>| upper.filled().find(|cell| span.contains(&cell.column()));
        return spans.iter().map(|span| label(span).map(|cell| cell.to_string())).collect();
    }
    let phrases = upper.row.text().split("  ").map(Cell::new).filter(|cell| !cell.is_empty());
    let readings = [Vec::from_iter(phrases), upper.cells.clone()];
    match readings.into_iter().find(|labels| labels.len() == spans.len()) {
        Some(labels) => labels.iter().map(|cell| Some(cell.to_string())).collect(),
        None => vec![None; spans.len()],
    }
}
