//! Short cuts for lines without quotes, which are nearly all the lines of a large file.

use std::ops::Range;

use crate::MAX_COLUMNS;
use crate::separator::Separator;
use crate::text::trim;

/// Any number of this many digits fits an `i32`.
const SHORT_DIGITS: usize = 9;

/// The fields of a line, or `None` if it must be cut with more care.
pub(crate) fn fields(line: &str, separator: Separator, expected: usize) -> Option<Vec<&str>> {
    let (line, sign) = (line.strip_suffix('\r').unwrap_or(line), sign(separator)?);
    let is_bare = |byte: u8| (byte.is_ascii_graphic() & (byte != b'"')) | (byte == sign);
    // Without an early exit, this runs on vectors.
    let is_bare = line.bytes().fold(true, |all, byte| all & is_bare(byte));
    if !is_bare && (separator == Separator::Spaces || line.contains('"')) {
        return None;
    }
    let line = &line[separator.first_field(line)..];
    let mut fields = Vec::with_capacity(expected);
    split(line.as_bytes(), sign, |field| {
        if separator != Separator::Spaces || !field.is_empty() || field.end == line.len() {
            fields.push(&line[field]);
        }
        (fields.len() <= MAX_COLUMNS).then_some(())
    })?;
    if !is_bare {
        fields.iter_mut().for_each(|field| *field = trim(field));
    }
    Some(fields)
}

/// Fills `numbers` from a line, if it has just so many [`short_integer`]s and nothing else.
pub(crate) fn integers(line: &str, separator: Separator, numbers: &mut [i32]) -> Option<()> {
    let (line, sign) = (line.strip_suffix('\r').unwrap_or(line).as_bytes(), sign(separator)?);
    if line.len() + 1 == 2 * numbers.len() && single_digits(line, sign, numbers) {
        return Some(());
    }
    let mut numbers = numbers.iter_mut();
    split(
        line,
        sign,
        #[inline(always)]
        |field| {
            if !field.is_empty() || separator != Separator::Spaces {
                *numbers.next()? = short_integer(&line[field])?;
            }
            Some(())
        },
    )?;
    numbers.next().is_none().then_some(())
}

/// The shortest line of numbers has a digit in every other byte, and can be read on vectors.
fn single_digits(line: &[u8], sign: u8, numbers: &mut [i32]) -> bool {
    let ((pairs, &[last]), Some(last_number)) = (line.as_chunks::<2>(), numbers.last_mut()) else {
        return false;
    };
    *last_number = i32::from(last.wrapping_sub(b'0'));
    let mut all_are_digits = last.is_ascii_digit();
    for (number, &pair) in numbers.iter_mut().zip(pairs) {
        let digit = u16::from_le_bytes(pair).wrapping_sub(u16::from_le_bytes([b'0', sign]));
        (*number, all_are_digits) = (digit.into(), all_are_digits & (digit <= 9));
    }
    all_are_digits
}

/// Up to nine plain digits, perhaps after a minus.
#[inline(always)]
fn short_integer(text: &[u8]) -> Option<i32> {
    let digit = |byte: u8| byte.is_ascii_digit().then(|| i32::from(byte - b'0'));
    let size = |digits: &[u8]| match digits.len() {
        1..=SHORT_DIGITS => digits.iter().try_fold(0, |size, &it| Some(10 * size + digit(it)?)),
        _ => None,
    };
    match text {
        &[only] => digit(only),
        [b'-', digits @ ..] => size(digits).map(|size| -size),
        digits => size(digits),
    }
}

/// The byte that a line is cut at.
fn sign(separator: Separator) -> Option<u8> {
    match separator {
        Separator::Sign(sign @ (b',' | b';' | b'\t' | b'|')) => Some(sign),
        Separator::Spaces => Some(b' '),
        _ => None,
    }
}

/// Shows `visit` the place of each field, until it returns `None`. Fields are short, so finding
/// 64 bytes' worth at once is several times faster than a search for each.
#[inline(always)]
fn split(line: &[u8], sign: u8, mut visit: impl FnMut(Range<usize>) -> Option<()>) -> Option<()> {
    let mut start = 0;
    for (first, bytes) in (0..).step_by(64).zip(line.chunks(64)) {
        let mut stops = matches(bytes, sign);
        while stops != 0 {
            let stop = first + stops.trailing_zeros() as usize;
            visit(start..stop)?;
            (start, stops) = (stop + 1, stops & (stops - 1));
        }
    }
    visit(start..line.len())
}

/// A bit for each of up to 64 bytes, set where it is `sign`.
#[inline(always)]
fn matches(bytes: &[u8], sign: u8) -> u64 {
    /// Multiplying by this gathers the lowest bit of each byte of a word in its top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let Some(whole) = bytes.first_chunk::<64>() else {
        return bytes.iter().rev().fold(0, |bits, &byte| (bits << 1) | u64::from(byte == sign));
    };
    let flags = whole.map(|byte| u8::from(byte == sign));
    let words = flags.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
    words.rev().fold(0, |bits, word| (bits << 8) | (word.wrapping_mul(GATHER) >> 56))
}
