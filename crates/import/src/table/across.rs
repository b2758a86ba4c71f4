//! Tables whose sizes run across the header, with a series in each row.

use thetalab_sheet::Cell;

use super::body::{Body, KEEP_FEWER, MAX_COLUMNS, Record};
use super::columns::SERIES_NAMES;
use super::line::Line;
use super::per_item::says_per_item;
use crate::Error;
use crate::ladder::is_ladder;
use crate::typed::{MARKS, is_quantity, rough_size, size};
use crate::units::Unit;

/// The cells before the sizes.
fn labels(header: &Line) -> usize {
    header.cells.iter().take_while(|&&cell| !is_quantity(cell)).count()
}

/// Whether `line` is a row of sizes, and not the first row of data or a header of repeats.
pub(crate) fn is_header(line: &Line, below: &Line, is_size: impl Fn(Cell) -> bool) -> bool {
    let (corner, sizes) = line.cells.split_at(labels(line));
    let is_labelled = sizes.iter().all(|cell| cell.text().contains('='));
    let read = |mark| sizes.iter().map(|&it| size(it, mark).ok()).collect::<Option<Vec<_>>>();
    let is_ordered = |it: &Vec<f64>| it.is_sorted_by(|a, b| a < b) || it.is_sorted_by(|a, b| a > b);
    let sizes = MARKS.into_iter().filter_map(read).find(is_ordered).unwrap_or_default();
    if sizes.len() < 2 || below.width() <= corner.len() {
        return false;
    }
    // Sizes that run down a column rise from its first row.
    let falls = |column: usize| rough_size(below.cells[column]).is_none_or(|next| next < sizes[0]);
    let Some(first) = corner.first() else {
        return is_ladder(&sizes) && sizes[0] > 1.0 && falls(0);
    };
    // `n,1,2,3` heads repeats, and `n,8,16,32` series.
    if corner.iter().any(|&cell| below.has_quantity(cell.column()) && is_size(cell)) {
        return false;
    }
    if below.starts_with_quantity() {
        let counts_up = sizes[0] <= 1.0 && sizes[1] == sizes[0] + 1.0;
        return !counts_up && (is_ladder(&sizes) && falls(0) || is_labelled);
    }
    let is_corner = first.is_empty()
        || is_size(*first)
        || SERIES_NAMES.iter().any(|name| first.is(name))
        || first.text().contains('\\')
        || Unit::in_header(first.text()).1.is_some();
    let is_whole = sizes.iter().all(|size| size.fract() == 0.0);
    let are_sizes =
        is_labelled || is_ladder(&sizes) || sizes.len() > 2 && is_whole && falls(corner.len());
    first.text() != below.cells[0].text() && (is_corner || are_sizes || line.has_rule_before(below))
}

/// The same table with the sizes as its first column, and each row as another.
pub(crate) fn turn<'a>(header: &Line<'a>, body: Body<'a>) -> Result<Body<'a>, Error> {
    Error::check_limit(body.rows.len(), MAX_COLUMNS, "series", KEEP_FEWER)?;
    let labels = labels(header);
    let name = |(number, row): (usize, &Record)| {
        let label = |column| match row.cell(column) {
            cell if is_quantity(cell) => format!("{}={cell}", header.cells[column]),
            cell => cell.to_string(),
        };
        let name = Vec::from_iter((0..labels).map(label).filter(|it| !it.is_empty())).join(" ");
        if name.is_empty() { format!("row {number} of values") } else { name }
    };
    let names = ["size".to_owned()].into_iter().chain((1..).zip(&body.rows).map(name)).collect();
    let section = body.rows[0].section;
    let record = |size: &Cell<'a>| {
        let values = body.rows.iter().map(|row| row.cell(size.column()));
        Record { cells: [*size].into_iter().chain(values).collect(), section }
    };
    let rows = header.cells[labels..].iter().map(record).collect();
    let unit = header.cells[..labels].iter().find_map(|cell| Unit::in_header(cell.text()).1);
    let unit = unit.filter(|_| !header.cells[0].text().to_lowercase().starts_with("size"));
    let is_per_item =
        body.is_per_item || header.cells[..labels].iter().any(|it| says_per_item(it.text()));
    let unit = unit.or(body.unit);
    Ok(Body { names, has_header: true, unit, is_per_item, rows, is_turned: true })
}
