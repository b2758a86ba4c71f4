//! Finds the tables among a sheet's rows: each one's title, header and data.

mod bounds;

use thetalab_sheet::{Cause, Cell, Row, Sheet};

use self::bounds::{has_index, is_lower_header, usual_width};
use super::body::{Body, CellCount, Record, Tables, is_named};
use super::groups::{Group, Header};
use super::line::Line;
use super::per_item::says_per_item;
use super::{across, totals};
use crate::error::joined;
use crate::options::SIZE_NAMES;
use crate::units::Unit;
use crate::words::offset;
use crate::{Error, Options, formats};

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
}
