//! Names the columns of values. Those that get one title are repeats.

use std::cell::LazyCell;
use std::collections::HashMap;

use super::body::{Body, Record};
use crate::repeats::{Curve, Point, REPEAT_SPREAD};
use crate::typed::rough_value;
use crate::units::Unit;
use crate::words::{REPEAT_WORDS, is_among, words};

/// A title for each of `values`. `guessed` tells that no flag chose them.
pub(crate) fn titles<'b>(
    body: &'b Body,
    values: &[usize],
    guessed: bool,
    notices: &mut Vec<String>,
) -> Vec<String> {
    if body.has_header && values.iter().any(|&it| body.names[it] != (it + 1).to_string()) {
        let bare = |column: usize| match Unit::in_header(&body.names[column]) {
            (name, Some(_)) => name,
            _ => &body.names[column],
        };
        let title = |&column: &usize| {
            repeat_of(bare(column)).filter(|_| values.len() > 1).unwrap_or(bare(column))
        };
        let titles = Vec::from_iter(values.iter().map(title));
        // Columns that share a name but not their values are no repeats, unless they are called so.
        let mut are_repeats = HashMap::new();
        let told_apart = |(&column, &title): (&usize, &&'b str)| {
            let is_repeat = *are_repeats.entry(title).or_insert_with(|| {
                let alike = values.iter().zip(&titles).filter(|(_, other)| **other == title);
                let alike = Vec::from_iter(alike.map(|(&column, _)| column));
                words(bare(column).trim_end_matches(char::is_numeric))
                    .iter()
                    .any(|it| is_among(it, REPEAT_WORDS))
                    || !differ(body, &alike)
            });
            let name = &body.names[column];
            match values.iter().filter(|&&other| body.names[other] == *name).count() {
                _ if is_repeat => title.to_owned(),
                1 => name.clone(),
                _ => format!("{title} (column {})", column + 1),
            }
        };
        return values.iter().zip(&titles).map(told_apart).collect();
    }
    if values.len() == 1 || guessed && agree(body, values) && !differ(body, values) {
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

/// Whether one of the columns has other values than the first, row by row.
fn differ(body: &Body, columns: &[usize]) -> bool {
    let curve = |column: usize| {
        let mut curve = Curve::default();
        for (place, row) in body.rows.iter().enumerate() {
            if let Some(value) = rough_value(row.cell(column)) {
                curve.add(Point::new([place as f64, 0.0]), value);
            }
        }
        curve
    };
    let [first, others @ ..] = columns else { return false };
    let first = LazyCell::new(|| curve(*first));
    others.iter().any(|&column| curve(column).differs_from(&first))
}

fn agree(body: &Body, columns: &[usize]) -> bool {
    let close = |row: &&Record| {
        let values = || columns.iter().filter_map(|&column| rough_value(row.cell(column)));
        values().fold(0.0, f64::max) <= REPEAT_SPREAD * values().fold(f64::INFINITY, f64::min)
    };
    4 * body.rows.iter().filter(close).count() >= 3 * body.rows.len()
}
