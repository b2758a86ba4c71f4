//! Finds the tables among a sheet's rows: each one's title, header and data.

use std::collections::HashSet;

use thetalab_sheet::{Cause, Cell, Row, Sheet};

use super::body::{Body, CellCount, Record, Tables, is_named};
use super::groups::{Group, Header};
use super::line::Line;
use super::per_item::says_per_item;
use super::{across, totals};
use crate::error::joined;
use crate::options::SIZE_NAMES;
use crate::typed::{is_gap, is_quantity, rough_size};
use crate::units::Unit;
use crate::words::offset;
use crate::{Error, Options, formats};

/// A table's width is judged from this many rows.
const SAMPLE_ROWS: usize = 20;

pub(crate) fn tables<'a>(
    text: &'a str,
    sheet: Sheet<'a>,
    options: &Options,
) -> Result<Tables<'a>, Error> {
    let wanted = options.wanted()?;
    let chosen = wanted.iter().filter_map(|size| size.chosen.or(size.letter));
    let (numbers, mut size_names): (Vec<_>, Vec<_>) =
        chosen.partition(|it| it.parse::<usize>().is_ok());
    size_names.extend(SIZE_NAMES);
    let lines = lines(text, sheet)?;
    let mut splitter = Splitter {
        sheet,
        size_names,
        may_turn: numbers.is_empty(),
        may_cut: numbers.is_empty()
            && options.value.iter().chain(&options.by).all(|it| it.parse::<usize>().is_err()),
        values: &options.value,
        totals: Vec::new(),
        tables: Tables::default(),
        skipped: Vec::new(),
        filled: CellCount::default(),
    };
    let mut rest = &lines[..];
    while !rest.is_empty() {
        rest = splitter.take_table(rest)?;
    }
    let Splitter { mut tables, skipped, totals, .. } = splitter;
    let Some(first) = tables.bodies.first() else {
        let is_prose = lines.len() > 1;
        return Err(if is_prose { formats::unknown("text") } else { Error::NoRows });
    };
    let width = first.names.len();
    tables.notices.extend(sheet.skipped(skipped, width));
    tables.notices.extend(totals.split_first().map(|(first, others)| {
        let mut complaint = "sums up other rows, and is not fitted.".to_owned();
        if !others.is_empty() {
            let lines = others.iter().map(|row| format!("line {}", row.line()));
            complaint += &format!(" Nor is {}.", joined(lines));
        }
        first.error(complaint).to_string()
    }));
    Ok(tables)
}

fn lines<'a>(text: &'a str, sheet: Sheet<'a>) -> Result<Vec<Line<'a>>, Error> {
    let (mut lines, mut count, mut end) = (Vec::<Line>::new(), CellCount::default(), 0);
    let mut has_unit_column = false;
    for row in sheet.rows() {
        let row = row?;
        count.add_row(row.width())?;
        // The edge of a box that is drawn around a table.
        if row.text().chars().all(|c| matches!(c, '─'..='╿' | ' ')) {
            continue;
        }
        let start = offset(text, row.text());
        let above = &text[end..start];
        end = start + row.text().len();
        has_unit_column |= row.cells().any(|cell| cell.is("unit") || cell.is("units"));
        let line = Line::new(row, above, !has_unit_column);
        match lines.last_mut() {
            Some(header) if names_index(header, &line) => header.cells[0] = line.cells[0],
            _ => lines.push(line),
        }
    }
    Ok(lines)
}

/// Whether a line is the `n,,,` in which a data frame names its index below a header of two rows.
fn names_index(header: &Line, line: &Line) -> bool {
    header.cells[0].is_empty()
        && header.quantities == 0
        && line.width() == 1
        && line.row.fields() == header.width()
        && SIZE_NAMES.iter().any(|name| is_named(line.cells[0].text(), name))
}

struct Splitter<'a, 'o> {
    sheet: Sheet<'a>,
    size_names: Vec<&'o str>,
    /// Whether sizes may run across a header.
    may_turn: bool,
    /// Whether a table may be cut into groups of columns, which changes the columns' numbers.
    may_cut: bool,
    /// The columns of values that flags have chosen.
    values: &'o [String],
    /// The rows that sum up others.
    totals: Vec<Row<'a>>,
    tables: Tables<'a>,
    skipped: Vec<Row<'a>>,
    /// Short rows count at their header's width.
    filled: CellCount,
}

impl<'a> Splitter<'a, '_> {
    /// Reads the first table, and returns the lines below it.
    fn take_table<'l>(&mut self, lines: &'l [Line<'a>]) -> Result<&'l [Line<'a>], Error> {
        let Some((header, start)) = self.find_start(lines) else {
            self.skipped.extend(lines.iter().map(|line| line.row.clone()));
            return Ok(&[]);
        };
        // What passed for the first row may be the second of the header.
        let is_lower = header.is_some_and(|it| it + 1 == start) && is_lower_header(lines, start);
        let (header, start) = if is_lower { (Some(start), start + 1) } else { (header, start) };
        let top = header.unwrap_or(start);
        let header = header.map(|header| &lines[header]);
        let ends = (start + 1..lines.len()).find(|&at| self.ends_table(lines, at, header));
        let (data, rest) = lines[start..].split_at(ends.unwrap_or(lines.len()) - start);
        let mut body = self.columns(header, &lines[top..start], data)?;
        let across = header.filter(|header| self.has_sizes_across(header, &data[0]));

        let is_upper = |line: &&Line| {
            is_lower
                || header.is_some()
                    && across.is_none()
                    && Header::new(&body, &self.size_names).needs(line, has_index(data))
        };
        let upper = lines[..top].last().filter(is_upper);
        let titles = &lines[..top - usize::from(upper.is_some())];
        self.skipped.extend(titles.iter().map(|line| line.row.clone()));
        let mut title = match (lines[titles.len()].comment, titles.last()) {
            ("", Some(line)) => line.title(),
            (comment, _) => comment.to_owned(),
        };

        // Only a rate is taken from a title, since it turns every verdict round; not so a figure
        // like `Disk: 500 MB/s`.
        let unit = Unit::in_header(&title).1.filter(|unit| matches!(unit, Unit::Rate(..)));
        let unit = unit.filter(|_| !title.contains(char::is_numeric));
        body.unit = unit.or(body.unit);
        body.is_per_item |= says_per_item(&title);
        // A header that comes again without a title goes on with the same table.
        if let (Some(last), Some(section)) =
            (self.tables.bodies.last(), self.tables.sections.last())
            && title.is_empty()
            && last.names == body.names
        {
            title.clone_from(&section.title);
            (body.unit, body.is_per_item) = (last.unit, last.is_per_item);
        }
        // With sizes across, a row is a series, and their total is a cost like any other.
        let totals = if across.is_some() { vec![false; data.len()] } else { totals::find(data) };
        self.add_rows(&mut body, header, data.iter().zip(totals), &title)?;
        match across {
            Some(header) => self.tables.add(across::turn(header, body)?)?,
            None => {
                // A title is part of a group's name only where it tells tables apart.
                let is_alone =
                    self.tables.bodies.is_empty() && rest.iter().all(|it| it.quantities < 2);
                self.add_groups(body, upper, if is_alone { "" } else { &title })?;
            }
        }
        Ok(rest)
    }

    /// `data` has each line with whether it is a total.
    fn add_rows<'l>(
        &mut self,
        body: &mut Body<'a>,
        header: Option<&Line>,
        data: impl Iterator<Item = (&'l Line<'a>, bool)>,
        title: &str,
    ) -> Result<(), Error>
    where
        'a: 'l,
    {
        let mut section = self.tables.start_section(title, "");
        for (index, (line, is_total)) in data.enumerate() {
            if is_total {
                self.totals.push(line.row.clone());
                continue;
            }
            if line.after_gap && index > 0 {
                section = self.tables.start_section(title, line.comment);
            }
            let (found, expected) = (line.width(), body.names.len());
            if found > expected {
                if header.is_none_or(|header| line.row.fields() > header.row.fields()) {
                    return Err(line
                        .row
                        .error(Cause::Ragged { found, expected }.to_string())
                        .into());
                }
                body.names.resize(found, String::new());
            }
            self.filled.add_row(body.names.len())?;
            body.rows.push(Record { cells: line.cells.clone(), section });
        }
        Ok(())
    }

    /// Adds the table, or each of its groups of columns. `upper` is the row above its header.
    fn add_groups(
        &mut self,
        mut body: Body<'a>,
        upper: Option<&Line>,
        title: &str,
    ) -> Result<(), Error> {
        let header = Header::new(&body, &self.size_names);
        let mut groups = header.side_by_side(&body, upper);
        if let Some(upper) = upper.filter(|_| groups.is_empty()) {
            groups = header.under(upper, &mut body);
        }
        if groups.is_empty() || !self.may_cut {
            return self.tables.add(body);
        }
        let is_chosen =
            |group: &Group| self.values.iter().any(|name| group.has_column(&body, name));
        if groups.iter().any(is_chosen) {
            groups.retain(is_chosen);
        }
        for group in groups {
            let title = format!("{title}/{}", group.title);
            let own =
                group.cut(&body, title.trim_matches('/'), &mut self.tables, &mut self.filled)?;
            if !own.rows.is_empty() {
                self.tables.add(own)?;
            }
        }
        Ok(())
    }

    /// An empty body with the columns of `data`. `top` is the header and any row of units.
    fn columns(
        &self,
        header: Option<&Line>,
        top: &[Line],
        data: &[Line],
    ) -> Result<Body<'a>, Error> {
        let width = usual_width(data);
        let named = |names| Body { names, has_header: true, ..Body::default() };
        let Some(header) = header else {
            let is_ours = |row: &Row| row.line() < data[0].row.line() && row.width() == width;
            let is_header = |row: &Row| is_ours(row) && row.cells().any(|it| self.is_size(it));
            return Ok(match self.tables.bodies.last() {
                Some(last) if last.names.len() == width => {
                    Body { names: last.names.clone(), rows: Vec::new(), ..*last }
                }
                None if let Some(table) = self.sheet.table_where(is_header) => {
                    named(table.header().cells().map(|cell| cell.to_string()).collect())
                }
                _ => Body { names: Body::numbered(width), ..Body::default() },
            });
        };
        let mut names = Vec::from_iter(header.cells.iter().map(Cell::to_string));
        for (name, unit) in names.iter_mut().zip(top.get(1).map_or(&[][..], |it| &it.cells)) {
            *name += &format!(" ({})", unit.text().trim_matches(['(', ')', '[', ']']))
                .replace(" ()", "");
        }
        // A data frame prints no name above its index.
        if header.is_spaced() && names.len() + 1 == width && has_index(data) {
            names.insert(0, String::new());
        }
        Ok(named(names))
    }

    fn is_size(&self, cell: Cell) -> bool {
        !cell.is_empty() && self.size_names.iter().any(|name| is_named(cell.text(), name))
    }

    fn names_size(&self, line: &Line) -> bool {
        line.width() > 1 && line.cells.iter().any(|&cell| self.is_size(cell))
    }

    fn has_sizes_across(&self, line: &Line, below: &Line) -> bool {
        self.may_turn && across::is_header(line, below, |cell| self.is_size(cell))
    }

    /// The place of the header, if there is one, and of the first row of data.
    fn find_start(&self, lines: &[Line]) -> Option<(Option<usize>, usize)> {
        let Some(full) = (0..lines.len()).find(|&at| self.opens_table(lines, at)) else {
            // No row has two numbers. Under a header, the first row will show what is wrong.
            let header = lines.windows(2).position(|pair| self.names_size(&pair[0]));
            return header.filter(|_| self.tables.bodies.is_empty()).map(|at| (Some(at), at + 1));
        };
        if self.is_header_of_numbers(lines, full) {
            return Some((Some(full), full + 1));
        }
        // The rows above may be data too, with a slip or a gap in them.
        let data = &lines[full..];
        let is_alike =
            |line: &&Line| match (line.starts_with_quantity(), data[0].starts_with_quantity()) {
                (true, true) => line.width() <= data[0].width(),
                (false, true) if line.is_spaced() => false,
                _ => line.quantities > 0 && line.width() == data[0].width(),
            };
        let start = full - lines[..full].iter().rev().take_while(is_alike).count();
        let is_header = |at: &usize| self.is_header(&lines[*at], data);
        let nearest = (0..start).rev().take(2).find(|&at| !is_units(&lines[at])).filter(is_header);
        let named = (0..full).rev().filter(is_header).find(|&at| self.names_size(&lines[at]));
        // Words under a header that names the size are a row of slips, unless that was a title.
        let is_title = |&at: &usize| {
            nearest.is_some_and(|it| {
                it > at && (lines[it].after_gap || lines[it].width() != lines[at].width())
            })
        };
        Some(match named.filter(|at| !is_title(at)).or(nearest) {
            Some(header) => (Some(header), header + 1 + usize::from(is_units(&lines[header + 1]))),
            None => (None, start),
        })
    }

    /// Whether the line `at` has a size and a value, or sizes, and is no title like `Run 3 of 5`.
    fn opens_table(&self, lines: &[Line], at: usize) -> bool {
        let line = &lines[at];
        let is_below_header = || at > 0 && self.is_header(&lines[at - 1], &lines[at..]);
        line.quantities > 1
            && match lines.get(at + 1) {
                None => true,
                _ if is_below_header() || self.is_header_of_numbers(lines, at) => true,
                Some(next) if next.quantities == 0 => {
                    line.starts_with_quantity() && !self.names_size(next)
                }
                Some(next) => {
                    line.starts_with_quantity()
                        || !next.starts_with_quantity()
                        || line.width() == next.width()
                }
            }
    }

    /// Whether the line `at` heads columns by numbers, like `n,1,2,3`, or has sizes across it.
    fn is_header_of_numbers(&self, lines: &[Line], at: usize) -> bool {
        let (line, Some(next)) = (&lines[at], lines.get(at + 1)) else { return false };
        let is_over_sizes = |&cell: &Cell| next.has_quantity(cell.column()) && self.is_size(cell);
        let heads_numbers = !line.starts_with_quantity()
            && (line.cells.iter().any(is_over_sizes)
                || next.starts_with_quantity() && line.has_rule_before(next));
        let is_full_header = |above: &Line| {
            above.quantities == 0
                && above.width() == line.width()
                && above.filled().count() + 1 >= line.width()
        };
        let has_header = lines[..at].last().is_some_and(is_full_header);
        heads_numbers || next.quantities > 0 && !has_header && self.has_sizes_across(line, next)
    }

    /// Whether a line can name the columns of `data`.
    fn is_header(&self, line: &Line, data: &[Line]) -> bool {
        let width = usual_width(data);
        let fits = match line.is_spaced() {
            true => line.width() == width || line.width() + 1 == width && has_index(data),
            // A row that is too wide for its header is at fault, and must be named.
            false => line.width() >= width || self.names_size(line),
        };
        let is_words =
            line.quantities == 0 || self.names_size(line) && !line.starts_with_quantity();
        fits && is_words && line.width() > 1
    }

    /// Whether the line `at` is a title or a header, and not one more row of data.
    fn ends_table(&self, lines: &[Line], at: usize, header: Option<&Line>) -> bool {
        let (above, line, next) = (&lines[at - 1], &lines[at], lines.get(at + 1));
        let is_header = |line: &Line| match header {
            Some(header) if line.has_cells_of(header) => true,
            Some(header) if header.quantities > 1 => {
                !header.starts_with_quantity()
                    && line.width() > 1
                    && line.cells[0].is(header.cells[0].text())
            }
            _ => line.quantities == 0 && self.names_size(line),
        };
        if is_header(line) {
            return true;
        }
        if line.quantities > 0 && totals::label(line).is_some() {
            return false;
        }
        let is_lone = line.filled().count() == 1;
        if line.quantities == 0 {
            let takes_number =
                is_lone && line.filled().any(|cell| above.has_quantity(cell.column()));
            return line.after_gap
                || takes_number
                || next.is_some_and(is_header)
                || line.is_spaced() && line.width() != above.width();
        }
        // `Python 3.11` is a title, but `lots,2` a row with a slip.
        let is_unlike = line.width() != above.width() || header.is_none() && line.is_spaced();
        !line.starts_with_quantity()
            && above.starts_with_quantity()
            && (next.is_some_and(is_header) || line.after_gap && is_unlike)
    }
}

/// Whether the line `at` names columns, and leaves the first to the header above it or has a name twice.
fn is_lower_header(lines: &[Line], at: usize) -> bool {
    let line = &lines[at];
    let names = Vec::from_iter(line.filled().map(Cell::text));
    let has_twice = HashSet::<_>::from_iter(&names).len() < names.len();
    line.quantities == 0
        && names.len() > 1
        && !line.filled().any(is_gap)
        && (line.cells[0].is_empty() || has_twice && names.len() > 2)
        && lines.get(at + 1).is_some_and(|next| next.quantities > 1)
}

fn usual_width(data: &[Line]) -> usize {
    let is_data = |line: &&Line| line.quantities > 0;
    let mut widths =
        Vec::from_iter(data.iter().take(SAMPLE_ROWS).take_while(is_data).map(Line::width));
    widths.sort_unstable();
    widths.get(widths.len() / 2).copied().unwrap_or(data[0].width())
}

fn has_index(data: &[Line]) -> bool {
    let numbers = data.iter().take(2).map(|line| rough_size(line.cells[0]));
    matches!(Vec::from_iter(numbers)[..], [Some(first), Some(next)] if first <= 1.0 && next == first + 1.0)
}

/// Whether a line only gives the units of the columns above it.
fn is_units(line: &Line) -> bool {
    let is_unit =
        |cell: Cell| Unit::parse(cell.text().trim_matches(['(', ')', '[', ']'])).is_some();
    line.cells[0].is_empty() && line.filled().all(|cell| is_unit(cell) && !is_quantity(cell))
}
