//! Sizes and values as people type them, and as programs print them.

use thetalab_sheet::internal::whole_number;
use thetalab_sheet::{Cell, DecimalMark, Error};

use crate::units::{Unit, size_factor};

pub(crate) const MARKS: [DecimalMark; 2] = [DecimalMark::Point, DecimalMark::Comma];

/// The same cell with other text.
pub(crate) fn with_text<'a>(cell: Cell, text: &'a str) -> Cell<'a> {
    Cell::at(text, cell.line(), cell.column())
}

/// Without Markdown's `**bold**`, `*emphasis*` and `` `code` ``.
pub(crate) fn plain(cell: Cell) -> Cell {
    let inside = |text, sign| str::strip_prefix(text, sign)?.strip_suffix(sign);
    let signs = ["**", "__", "*", "_", "`"].into_iter();
    with_text(cell, signs.fold(cell.text(), |text, sign| inside(text, sign).unwrap_or(text)))
}

/// `1000`, `1_000`, `64k`, `4 MiB`, `2**10`, `n=1000` or `1000 items`.
pub(crate) fn size(cell: Cell, mark: DecimalMark) -> Result<f64, Error> {
    let is_label = |(label, _): &(&str, &str)| label.trim().chars().all(char::is_alphabetic);
    let text = cell.text().split_once('=').filter(is_label).map_or(cell.text(), |(_, text)| text);
    let (number, suffix) = with_text(cell, text).quantity(mark)?;
    let is_noun = |word: &str| {
        word.len() > 3
            && word.ends_with('s')
            && word.chars().all(char::is_alphabetic)
            && Unit::parse(word).is_none()
            && !["thousands", "millions", "billions"].contains(&word)
    };
    let (prefix, last) = suffix.rsplit_once(' ').unwrap_or(("", suffix));
    let factor = size_factor(if is_noun(last) { prefix } else { suffix });
    let size = factor.map(|factor| number * factor);
    size.or_else(|| whole_number(text).map(|size| size as f64))
        .ok_or_else(|| cell.error("is not a size; write a number like 1000, 64k or 2^20"))
}

/// A number and its unit, from `1.5 ms`, `1.5 ± 0.1 ms`, `12k`, `0m0.010s` or `0:00:12.9`.
pub(crate) fn value(cell: Cell<'_>, mark: DecimalMark) -> Result<(f64, &str), Error> {
    let text = cell.text().trim_start_matches(['~', '≈']);
    let (text, spread) = text.split_once('±').or(text.split_once("+/-")).unwrap_or((text, ""));
    let text = text.trim_end_matches([' ', '(']);
    let (number, unit) = with_text(cell, text).quantity(mark)?;
    if let Some(seconds) = clock(number, unit, mark).or_else(|| duration(number, unit, mark)) {
        return Ok((seconds, "s"));
    }
    let shared = Cell::new(spread).quantity(mark).ok().filter(|it| Unit::parse(it.1).is_some());
    Ok(match unit {
        "" => (number, shared.map_or("", |(_, unit)| unit)),
        "m" => (number, "min"),
        "k" | "K" | "M" | "G" => (number * size_factor(unit).unwrap_or(1.0), ""),
        _ => (number, unit),
    })
}

/// The seconds in `m:ss` or `h:mm:ss`, given the first number and the rest.
fn clock(first: f64, rest: &str, mark: DecimalMark) -> Option<f64> {
    let mut parts = rest.strip_prefix(':')?.trim_end_matches('s').splitn(2, ':');
    parts.try_fold(first, |sum, part| {
        let has_two_digits = part.bytes().take_while(u8::is_ascii_digit).count() == 2;
        let part = Cell::new(part).float(mark).ok().filter(|&it| has_two_digits && it < 60.0)?;
        Some(60.0 * sum + part)
    })
}

/// The seconds in `1m30s` or `1 h 2 min 3 s`, given the first number and the rest.
fn duration(mut number: f64, mut rest: &str, mark: DecimalMark) -> Option<f64> {
    const MOST_PARTS: usize = 4;
    let mut sum = 0.0;
    for part in 0..MOST_PARTS {
        let (unit, after) = rest.split_at(rest.find(char::is_numeric).unwrap_or(rest.len()));
        let unit = if unit.trim() == "m" { "min" } else { unit };
        let Unit::Seconds(seconds) = Unit::parse(unit)? else { return None };
        sum += number * seconds;
        if after.is_empty() {
            return (part > 0).then_some(sum);
        }
        (number, rest) = Cell::new(after).quantity(mark).ok()?;
    }
    None
}

/// Whether a cell is a size or a value, with one decimal mark or the other.
pub(crate) fn is_quantity(cell: Cell) -> bool {
    let is_unit = |unit: &str| {
        unit.chars().all(|c| c.is_alphabetic() || c == '%') || Unit::parse(unit).is_some()
    };
    let reads = |mark| value(cell, mark).is_ok_and(|it| is_unit(it.1)) || size(cell, mark).is_ok();
    cell.text().contains(char::is_numeric) && MARKS.into_iter().any(reads)
}

/// The size, with whichever decimal mark it allows. This is for telling what a cell is.
pub(crate) fn rough_size(cell: Cell) -> Option<f64> {
    MARKS.into_iter().find_map(|mark| size(cell, mark).ok())
}

/// The same for a value, which is in seconds or bytes if it has such a unit.
pub(crate) fn rough_value(cell: Cell) -> Option<f64> {
    let (number, unit) = MARKS.into_iter().find_map(|mark| value(cell, mark).ok())?;
    match Unit::parse(unit) {
        Some(Unit::Seconds(scale) | Unit::Bytes(scale)) => Some(number * scale),
        _ => Some(number),
    }
}

/// Whether a cell stands for a value that was not measured.
pub(crate) fn is_gap(cell: Cell) -> bool {
    cell.text().chars().all(|c| "-–—".contains(c)) || cell.is("na")
}
