//! The grammar of a written number.

use smallvec::SmallVec;

use crate::DecimalMark;
use crate::decimal::Decimal;
use crate::names::narrow;

const MINUS_SIGNS: [char; 6] = ['-', '−', '–', '‐', '‑', '－'];
const CURRENCY_CODES: [&str; 20] = [
    "USD", "EUR", "GBP", "CHF", "JPY", "CNY", "INR", "CAD", "AUD", "SEK", "NOK", "DKK", "PLN",
    "BRL", "US$", "R$", "C$", "A$", "kr", "zł",
];
/// Ten to this power is the largest that an `i128` holds.
const MAX_SCALE: u32 = 38;

/// A number taken apart, before its points and commas are given a meaning.
#[derive(Clone, Copy)]
pub(crate) struct Written<'a> {
    negative: bool,
    /// The digits, with whatever stands among them.
    pub body: &'a str,
    exponent: Option<i32>,
    /// What follows the number: `ms`, or nothing.
    pub unit: &'a str,
}

/// A number's ASCII digits, to be multiplied by ten to the `exponent`.
pub(crate) struct Digits {
    negative: bool,
    digits: SmallVec<[u8; 64]>,
    exponent: i32,
}

impl<'a> Written<'a> {
    pub(crate) fn parse(text: &'a str) -> Option<Self> {
        let mut rest = without_currency(text);
        let bracketed = rest.strip_prefix('(').and_then(|inner| inner.strip_suffix(')'));
        rest = bracketed.map_or(rest, without_currency);
        let signed = rest
            .strip_prefix(MINUS_SIGNS)
            .or_else(|| rest.strip_suffix(MINUS_SIGNS))
            .map(str::trim);
        if bracketed.is_some() && signed.is_some() {
            return None;
        }
        rest = signed.or_else(|| rest.strip_prefix('+')).map_or(rest, without_currency);

        let in_body = |c| matches!(narrow(c), '0'..='9' | '.' | ',') || is_group_space(c);
        let body = rest[..rest.find(|c| !in_body(c)).unwrap_or(rest.len())].trim_end();
        let (exponent, unit) = split_exponent(&rest[body.len()..]);
        let negative = bracketed.is_some() || signed.is_some();
        (!body.is_empty()).then_some(Self { negative, body, exponent, unit: unit.trim_start() })
    }

    /// The digits, if the body is well formed with this decimal mark.
    pub(crate) fn read(self, mark: DecimalMark) -> Option<Digits> {
        let mut digits = SmallVec::<[u8; 64]>::new();
        let mut characters = self.body.chars().map(narrow);
        let (mut group, mut group_mark) = (0, None);
        for c in characters.by_ref().take_while(|&c| c != mark.symbol()) {
            if c.is_ascii_digit() {
                digits.push(c as u8);
                group += 1;
                continue;
            }
            let well_grouped = match group_mark.replace(c) {
                None => (1..=3).contains(&group) && digits[0] != b'0',
                // Lakhs and crores come in twos: 12,34,567.
                Some(earlier) => earlier == c && (group == 3 || (group == 2 && c == ',')),
            };
            if !well_grouped {
                return None;
            }
            group = 0;
        }
        if group_mark.is_some() && (group != 3 || self.exponent.is_some()) {
            return None;
        }
        let mut exponent = self.exponent.unwrap_or(0);
        for c in characters {
            digits.push(c.is_ascii_digit().then_some(c as u8)?);
            exponent = exponent.saturating_sub(1);
        }
        (!digits.is_empty()).then_some(Digits { negative: self.negative, digits, exponent })
    }
}

impl Digits {
    /// The nearest float, if it is finite.
    pub(crate) fn float(mut self) -> Option<f64> {
        self.digits.push(b'e');
        self.digits.extend_from_slice(itoa::Buffer::new().format(self.exponent).as_bytes());
        let size: f64 = fast_float2::parse(&self.digits).ok()?;
        size.is_finite().then_some(if self.negative { -size } else { size })
    }

    /// The exact value, if it fits.
    pub(crate) fn decimal(self) -> Option<Decimal> {
        let Some(last) = self.digits.iter().rposition(|&digit| digit != b'0') else {
            return Some(Decimal { units: 0, scale: 0 });
        };
        let trailing_zeros = i32::try_from(self.digits.len() - 1 - last).ok()?;
        let exponent = self.exponent.checked_add(trailing_zeros)?;
        let size = self.digits[..=last].iter().try_fold(0i128, |size, digit| {
            size.checked_mul(10)?.checked_add(i128::from(digit - b'0'))
        })?;
        let size = size.checked_mul(10i128.checked_pow(exponent.max(0).unsigned_abs())?)?;
        let scale = exponent.min(0).unsigned_abs();
        let units = if self.negative { -size } else { size };
        (scale <= MAX_SCALE).then_some(Decimal { units, scale })
    }
}

fn is_group_space(c: char) -> bool {
    matches!(c, ' ' | '\u{A0}' | '\u{2009}' | '\u{202F}' | '\'' | '’' | '_')
}

fn without_currency(text: &str) -> &str {
    let text = text.trim();
    if text.starts_with(|c: char| c.is_ascii_digit())
        && text.ends_with(|c: char| c.is_ascii_digit())
    {
        return text;
    }
    let is_sign = |c| matches!(c, '$' | '£' | '¥' | '￥' | '\u{20A0}'..='\u{20C0}');
    let without_code = |code: &&str| text.strip_prefix(code).or_else(|| text.strip_suffix(code));
    let bare = CURRENCY_CODES.iter().find_map(without_code);
    bare.or_else(|| text.strip_prefix(is_sign))
        .or_else(|| text.strip_suffix(is_sign))
        .map_or(text, str::trim)
}

/// `e-3 ms` as -3 and ` ms`.
fn split_exponent(text: &str) -> (Option<i32>, &str) {
    let Some(signed) = text.strip_prefix(['e', 'E']) else { return (None, text) };
    let negated = signed.strip_prefix(MINUS_SIGNS);
    let unsigned = negated.or_else(|| signed.strip_prefix('+')).unwrap_or(signed);
    let (digits, unit) = unsigned.split_at(unsigned.bytes().take_while(u8::is_ascii_digit).count());
    if digits.is_empty() {
        return (None, text);
    }
    let size = digits.parse().unwrap_or(i32::MAX);
    (Some(if negated.is_some() { -size } else { size }), unit)
}

/// A size or a count as it is typed, exactly: `4096`, `1_000_000`, `64k`, `2M`, `1e6`, `2^20` or `2**20`.
pub fn whole_number(text: &str) -> Option<u64> {
    let text = text.trim().replace('_', "").replace("**", "^").to_lowercase();
    if let Some((base, power)) = text.split_once('^') {
        return base.parse::<u64>().ok()?.checked_pow(power.parse().ok()?);
    }
    let suffixed = [('k', 3), ('m', 6), ('g', 9)]
        .into_iter()
        .find_map(|(suffix, zeros)| Some((text.strip_suffix(suffix)?, zeros)));
    let (number, zeros) = suffixed
        .or_else(|| {
            text.split_once('e').and_then(|(number, zeros)| Some((number, zeros.parse().ok()?)))
        })
        .unwrap_or((&text, 0u32));
    let (units, fraction) = number.split_once('.').unwrap_or((number, ""));
    let zeros = zeros.checked_sub(u32::try_from(fraction.len()).ok()?)?;
    format!("{units}{fraction}").parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros)?)
}
