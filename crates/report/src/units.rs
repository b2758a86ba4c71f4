//! Numbers for people. Crates for this write `1ms 500us` or `4.0 MiB`, too long for an axis.

use std::fmt;

use thetalab_results::Unit;

const SECONDS: [(f64, &str); 4] = [(1e-9, "ns"), (1e-6, "µs"), (1e-3, "ms"), (1.0, "s")];
const BYTES: [&str; 7] = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];

/// Writes a value to about three digits, in the unit that suits it.
///
/// ```
/// use thetalab_report::internal::human;
/// use thetalab_results::Unit;
///
/// assert_eq!(human(0.0015, Unit::Seconds), "1.5 ms");
/// assert_eq!(human(4_194_304.0, Unit::Bytes), "4 MiB");
/// ```
pub fn human(value: f64, unit: Unit) -> String {
    let (value, symbol) = scaled(value, unit);
    let space = if matches!(unit, Unit::Seconds | Unit::Bytes) { " " } else { "" };
    format!("{}{space}{symbol}", Number::of(value))
}

/// The value in the unit that suits it, and that unit's symbol.
pub(crate) fn scaled(value: f64, unit: Unit) -> (f64, &'static str) {
    match unit {
        Unit::Count => (value, ""),
        Unit::Ratio => (rounded(value, 3), "×"),
        Unit::Share => (value * 100.0, "%"),
        Unit::Seconds if value == 0.0 => (0.0, "s"),
        Unit::Seconds => {
            let value = rounded(value, 3);
            let suits = |(factor, _): &(f64, &str)| value.abs() >= *factor;
            let (factor, name) = SECONDS.into_iter().rfind(suits).unwrap_or(SECONDS[0]);
            (value / factor, name)
        }
        Unit::Bytes => {
            let step = ((value.abs().log2() / 10.0) as usize).min(BYTES.len() - 1);
            (value / 1024f64.powi(step as i32), BYTES[step])
        }
    }
}

/// The value to so many significant digits.
pub(crate) fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// Writes `2×10^6`, or `10^6` where that is all.
pub(crate) fn scientific(value: f64) -> String {
    Number::scientific(value).to_string()
}

/// A number to about three digits, in the parts from which text and LaTeX are written.
pub(crate) enum Number {
    Plain(String),
    PowerOfTen { exponent: String },
    Scientific { digits: String, exponent: String },
}

impl Number {
    pub(crate) fn of(value: f64) -> Self {
        match value.abs() {
            0.0 => Self::Plain("0".to_owned()),
            1e-4..999.5 => Self::Plain(rounded(value, 3).to_string()),
            999.5..1e12 => {
                let mut text = format!("{value:.0}");
                let first = usize::from(value < 0.0);
                for at in (first + 1..=text.len() - 3).rev().step_by(3) {
                    text.insert(at, ',');
                }
                Self::Plain(text)
            }
            _ => Self::scientific(value),
        }
    }

    fn scientific(value: f64) -> Self {
        let text = format!("{:e}", rounded(value, 3));
        match text.split_once('e') {
            Some(("1", exponent)) => Self::PowerOfTen { exponent: exponent.into() },
            Some((digits, exponent)) => {
                Self::Scientific { digits: digits.into(), exponent: exponent.into() }
            }
            None => Self::Plain(text),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(digits) => formatter.write_str(digits),
            Self::PowerOfTen { exponent } => write!(formatter, "10^{exponent}"),
            Self::Scientific { digits, exponent } => write!(formatter, "{digits}×10^{exponent}"),
        }
    }
}

/// `1 size` or `3 sizes`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_get_the_unit_that_suits_them() {
        let cases = [
            (0.0, Unit::Seconds, "0 s"),
            (4e-10, Unit::Seconds, "0.4 ns"),
            (0.000_999_9, Unit::Seconds, "1 ms"),
            (2.5e-6, Unit::Seconds, "2.5 µs"),
            (3600.0, Unit::Seconds, "3,600 s"),
            (0.0, Unit::Bytes, "0 B"),
            (1023.0, Unit::Bytes, "1,023 B"),
            (1536.0, Unit::Bytes, "1.5 KiB"),
            (-123_456.0, Unit::Count, "-123,456"),
            (16_777_216.0, Unit::Count, "16,777,216"),
            (2.5e15, Unit::Count, "2.5×10^15"),
            (0.123_45, Unit::Count, "0.123"),
            (f64::INFINITY, Unit::Count, "inf"),
            (f64::NAN, Unit::Bytes, "NaN B"),
            (12_345.0, Unit::Ratio, "12,300×"),
            (0.25, Unit::Share, "25%"),
        ];
        for (value, unit, text) in cases {
            assert_eq!(human(value, unit), text);
        }
    }
}
