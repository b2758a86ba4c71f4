//! The lines of data. A plainly written one takes a short cut, and any other is read with care.

use thetalab_sheet::{Cell, DecimalMark, Error};

use super::super::source::{NOT_EXACT, exact_float};
use super::super::text::EXACT_BELOW;
use super::header::{Field, Header, Layout, Symmetry, is_blank_or_comment};

/// A value and, in the coordinate layout, its place from 0.
#[derive(Clone, Copy)]
pub struct Entry {
    pub row: u32,
    pub column: u32,
    pub value: f64,
}

/// Replaces `entries` by at most `most`, and returns the number of lines. An error's line counts
/// within the piece.
pub fn parse_piece(
    mut rest: &[u8],
    header: Header,
    most: u64,
    entries: &mut Vec<Entry>,
) -> Result<usize, Error> {
    let mut lines = 0;
    entries.clear();
    while !rest.is_empty() {
        lines += 1;
        let has_room = (entries.len() as u64) < most;
        if let Some((entry, after)) = plain_entry(rest, header).filter(|_| has_room) {
            entries.push(entry);
            rest = after;
            continue;
        }
        let line = rest.split_inclusive(|&byte| byte == b'\n').next().unwrap_or(rest);
        rest = &rest[line.len()..];
        let line = String::from_utf8_lossy(line);
        if is_blank_or_comment(&line) {
            continue;
        }
        let entry = if has_room { any_entry(&line, header) } else { Err(surplus(&line, header)) };
        entries.push(entry.map_err(|mut error| {
            error.line = Some(lines);
            error
        })?);
    }
    Ok(lines)
}

fn surplus(line: &str, header: Header) -> Error {
    Cell::new(line).error(format!(
        "comes after the {} entries that the size line announces; correct one or the other",
        header.entries
    ))
}

/// The entry on the first line and what follows that line, if there is no doubt about it.
#[inline]
fn plain_entry(mut rest: &[u8], header: Header) -> Option<(Entry, &[u8])> {
    let mut entry = Entry { row: 0, column: 0, value: 1.0 };
    if header.layout == Layout::Coordinate {
        (entry.row, rest) = plain_index(rest, header.size)?;
        (entry.column, rest) = plain_index(rest, header.size)?;
        if header.symmetry == Symmetry::Skew && entry.row == entry.column {
            return None;
        }
    }
    if header.field != Field::Pattern {
        rest = skip_blanks(rest);
        let (value, length): (f64, _) = fast_float2::parse_partial(rest).ok()?;
        let is_sound = match header.field {
            Field::Integer => value.abs() < EXACT_BELOW && value as i64 as f64 == value,
            _ => value.is_finite(),
        };
        (entry.value, rest) = is_sound.then_some((value, &rest[length..]))?;
    }
    match skip_blanks(rest) {
        [b'\n', after @ ..] | [b'\r', b'\n', after @ ..] => Some((entry, after)),
        _ => None,
    }
}

#[inline]
fn plain_index(bytes: &[u8], size: usize) -> Option<(u32, &[u8])> {
    let (mut index, mut rest) = (0, skip_blanks(bytes));
    while let [digit @ b'0'..=b'9', after @ ..] = rest
        && index <= size
    {
        (index, rest) = (10 * index + usize::from(digit - b'0'), after);
    }
    let is_whole_word = rest.first().is_some_and(u8::is_ascii_whitespace);
    ((1..=size).contains(&index) && is_whole_word).then(|| (index as u32 - 1, rest))
}

#[inline]
fn skip_blanks(mut bytes: &[u8]) -> &[u8] {
    while let [b' ' | b'\t', after @ ..] = bytes {
        bytes = after;
    }
    bytes
}

fn any_entry(line: &str, header: Header) -> Result<Entry, Error> {
    let words: Vec<_> = Cell::new(line).text().split_whitespace().map(Cell::new).collect();
    let place =
        |row, column| Ok::<_, Error>((index(row, header.size)?, index(column, header.size)?));
    let expected = |what| Err(Cell::new(line).error(format!("must be {what}, set off by spaces")));
    let ((row, column), value) = match (header.layout, header.field, &words[..]) {
        (Layout::Array, field, &[word]) => ((0, 0), value(word, field)?),
        (Layout::Array, ..) => return Err(Cell::new(line).error("must be one value alone")),
        (_, Field::Pattern, &[row, column]) => (place(row, column)?, 1.0),
        (_, Field::Pattern, _) => return expected("a row and a column"),
        (_, field, &[row, column, word]) => (place(row, column)?, value(word, field)?),
        _ => return expected("a row, a column and a value"),
    };
    let is_on_diagonal = header.layout == Layout::Coordinate && row == column;
    if header.symmetry == Symmetry::Skew && is_on_diagonal && value != 0.0 {
        return Err(Cell::new(line).error("is on the diagonal, which is zero if skew-symmetric"));
    }
    Ok(Entry { row, column, value })
}

fn index(word: Cell, size: usize) -> Result<u32, Error> {
    match word.integer(DecimalMark::Point)? {
        index if (1..=size as i64).contains(&index) => Ok(index as u32 - 1),
        _ => Err(word.error(format!("is out of range; rows and columns go from 1 to {size}"))),
    }
}

fn value(word: Cell, field: Field) -> Result<f64, Error> {
    // Fortran writes the exponent of a double with a D.
    let text = word.text().replace(['d', 'D'], "e");
    let word = Some(Cell::new(&text)).filter(|cell| cell.is_number()).unwrap_or(word);
    let mark = DecimalMark::of([word])?;
    if field == Field::Real {
        return word.float(mark);
    }
    match word.decimal(mark)? {
        whole if whole.scale == 0 => exact_float(whole.units).ok_or_else(|| word.error(NOT_EXACT)),
        _ => Err(word.error("is not a whole number; change 'integer' to 'real' on the first line")),
    }
}
