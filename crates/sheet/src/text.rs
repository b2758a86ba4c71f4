//! From bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::{Cause, Error};

/// How much of a file is looked at to tell its kind.
const SNIFFED_BYTES: usize = 4096;

/// The words from which a legacy encoding is guessed.
const SAMPLED_WORDS: usize = 1000;

/// The text of a file in UTF-8, UTF-16 or a legacy encoding such as Windows-1252, without its BOM
/// and with lines that end in LF or CRLF, so that [`str::lines`] finds them. Clean UTF-8 is not
/// copied.
///
/// # Errors
/// If the bytes are a workbook or other binary data.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let (text, ..) = unmarked_utf16(bytes).unwrap_or_else(|| guess(bytes)).decode(bytes);
    if is_binary(&text) {
        return Err(Error::new(0, "", Cause::Binary("a workbook (.xlsx) or other binary data")));
    }
    let has_lone_cr =
        memchr::memchr_iter(b'\r', text.as_bytes()).any(|at| !text[at + 1..].starts_with('\n'));
    Ok(if has_lone_cr { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text })
}

/// chardetng is made for prose, and reads 7 MB a second. Shown whole tables, it takes `£5` for
/// Polish, `2 µs` for Chinese and `12,50 €` for Russian, so it is shown a sample of their words.
fn guess(bytes: &[u8]) -> &'static Encoding {
    /// `€’–`, the no-break space and `£¥µ`, in Windows-1252.
    const NUMBER_SIGNS: &[u8] = b"\x80\x92\x96\xA0\xA3\xA5\xB5";
    if Encoding::utf8_valid_up_to(bytes) == bytes.len() {
        return UTF_8;
    }
    let is_letter = |byte: &u8| !byte.is_ascii() && !NUMBER_SIGNS.contains(byte);
    let words =
        bytes.split_inclusive(|&byte| byte < b'@').filter(|word| word.iter().any(is_letter));
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for word in words.take(SAMPLED_WORDS) {
        detector.feed(&word[..word.len().min(SNIFFED_BYTES)], false);
    }
    // A Western domain makes Windows-1252 the guess in doubt.
    detector.guess(Some(b"uk"), Utf8Detection::Deny)
}

/// Digits and separators in UTF-16 have a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let (units, _) = bytes[..bytes.len().min(SNIFFED_BYTES)].as_chunks::<2>();
    let mostly_zero = |side: usize| {
        2 * units.iter().filter(|unit| unit[side] == 0 && unit[1 - side] != 0).count() > units.len()
    };
    mostly_zero(1).then_some(UTF_16LE).or_else(|| mostly_zero(0).then_some(UTF_16BE))
}

/// Text may have a stray control character, but not one in every twenty.
fn is_binary(text: &str) -> bool {
    let start = || text.chars().take(SNIFFED_BYTES);
    let controls = start().filter(|&c| matches!(c as u32, 0..=8 | 14..=26 | 28..=31)).count();
    controls > 2 && 20 * controls > start().count()
}

/// `text` without spaces of any width, or other invisible padding, at its ends.
#[inline]
pub(crate) fn trim(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] | [b'!'..=b'~'] => text,
        _ => text.trim_matches(|c: char| {
            c.is_whitespace()
                || matches!(c, '\0' | '\x1A' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{FEFF}')
        }),
    }
}
