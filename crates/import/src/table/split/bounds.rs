//! Where a table begins and ends, and which line is its header.

use std::collections::HashSet;

use thetalab_sheet::Cell;

use super::Splitter;
use crate::table::body::is_named;
use crate::table::line::Line;
use crate::table::{across, totals};
use crate::typed::{is_gap, is_quantity, rough_size};
use crate::units::Unit;

/// A table's width is judged from this many rows.
const SAMPLE_ROWS: usize = 20;

impl Splitter<'_, '_> {
    pub(super) fn is_size(&self, cell: Cell) -> bool {
        !cell.is_empty() && self.size_names.iter().any(|name| is_named(cell.text(), name))
    }

    fn names_size(&self, line: &Line) -> bool {
        line.width() > 1 && line.cells.iter().any(|&cell| self.is_size(cell))
    }

    pub(super) fn has_sizes_across(&self, line: &Line, below: &Line) -> bool {
        self.may_turn && across::is_header(line, below, |cell| self.is_size(cell))
    }

    /// The place of the header, if there is one, and of the first row of data.
    pub(super) fn find_start(&self, lines: &[Line]) -> Option<(Option<usize>, usize)> {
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
    pub(super) fn ends_table(&self, lines: &[Line], at: usize, header: Option<&Line>) -> bool {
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
pub(super) fn is_lower_header(lines: &[Line], at: usize) -> bool {
    let line = &lines[at];
    let names = Vec::from_iter(line.filled().map(Cell::text));
    let has_twice = HashSet::<_>::from_iter(&names).len() < names.len();
    line.quantities == 0
        && names.len() > 1
        && !line.filled().any(is_gap)
        && (line.cells[0].is_empty() || has_twice && names.len() > 2)
        && lines.get(at + 1).is_some_and(|next| next.quantities > 1)
}

pub(super) fn usual_width(data: &[Line]) -> usize {
    let is_data = |line: &&Line| line.quantities > 0;
    let mut widths =
        Vec::from_iter(data.iter().take(SAMPLE_ROWS).take_while(is_data).map(Line::width));
    widths.sort_unstable();
    widths.get(widths.len() / 2).copied().unwrap_or(data[0].width())
}

pub(super) fn has_index(data: &[Line]) -> bool {
    let numbers = data.iter().take(2).map(|line| rough_size(line.cells[0]));
    matches!(Vec::from_iter(numbers)[..], [Some(first), Some(next)] if first <= 1.0 && next == first + 1.0)
}

/// Whether a line only gives the units of the columns above it.
fn is_units(line: &Line) -> bool {
    let is_unit =
        |cell: Cell| Unit::parse(cell.text().trim_matches(['(', ')', '[', ']'])).is_some();
    line.cells[0].is_empty() && line.filled().all(|cell| is_unit(cell) && !is_quantity(cell))
}
