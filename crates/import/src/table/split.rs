//! Finds the tables among a sheet's rows: each one's title, header and data.

use thetalab_sheet::{Cause, Cell, Row, Sheet};

use super::across;
use super::body::{Body, CellCount, Record, Tables, is_named};
use super::line::Line;
use crate::options::SIZE_NAMES;
use crate::typed::{is_quantity, rough_size};
use crate::units::Unit;
use crate::words::offset;
use crate::{Error, Options};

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
        tables: Tables::default(),
        skipped: Vec::new(),
        filled: CellCount::default(),
    };
    let mut rest = &lines[..];
    while !rest.is_empty() {
        rest = splitter.take_table(rest)?;
    }
    let Splitter { mut tables, skipped, .. } = splitter;
    let Some(first) = tables.bodies.first() else {
        let is_prose = lines.len() > 1;
        return Err(if is_prose { Error::UnknownFormat { kind: "text" } } else { Error::NoRows });
    };
    let width = first.names.len();
    tables.notices.extend(sheet.skipped(skipped, width));
    Ok(tables)
}

fn lines<'a>(text: &'a str, sheet: Sheet<'a>) -> Result<Vec<Line<'a>>, Error> {
    let (mut lines, mut count, mut end) = (Vec::new(), CellCount::default(), 0);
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
        lines.push(Line::new(row, above, !has_unit_column));
    }
    Ok(lines)
}

struct Splitter<'a, 'o> {
    sheet: Sheet<'a>,
    size_names: Vec<&'o str>,
    /// Whether sizes may run across a header.
    may_turn: bool,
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
        let (titles, top) = lines.split_at(header.unwrap_or(start));
        self.skipped.extend(titles.iter().map(|line| line.row.clone()));
        let mut title = match (top[0].comment, titles.last()) {
            ("", Some(line)) => line.title(),
            (comment, _) => comment.to_owned(),
        };
        let header = header.map(|header| &lines[header]);
        let ends = (start + 1..lines.len()).find(|&at| self.ends_table(lines, at, header));
        let (data, rest) = lines[start..].split_at(ends.unwrap_or(lines.len()) - start);

        // Only a rate is taken from a title, since it turns every verdict round; not so a figure
        // like `Disk: 500 MB/s`.
        let unit = Unit::in_header(&title).1.filter(|unit| matches!(unit, Unit::Rate(..)));
        let unit = unit.filter(|_| !title.contains(char::is_numeric));
        let mut body = self.columns(header, &lines[titles.len()..start], data)?;
        body.unit = unit.or(body.unit);
        // A header that comes again without a title goes on with the same table.
        if let (Some(last), Some(section)) =
            (self.tables.bodies.last(), self.tables.sections.last())
            && title.is_empty()
            && last.names == body.names
        {
            title.clone_from(&section.title);
            body.unit = last.unit;
        }
        let mut section = self.tables.start_section(&title, "");
        for (index, line) in data.iter().enumerate() {
            if line.after_gap && index > 0 {
                section = self.tables.start_section(&title, line.comment);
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
        if let Some(header) = header.filter(|header| self.has_sizes_across(header, &data[0])) {
            body = across::turn(header, body)?;
        }
        self.tables.add(body)?;
        Ok(rest)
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
