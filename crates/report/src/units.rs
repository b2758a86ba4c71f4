//! Numbers for people. Crates for this write `1ms 500us` or `4.0 MiB`, too long for an axis.

use std::fmt;

use thetalab_results::Unit;

const SECONDS: [(f64, &str); 4] = [(1e-9, "ns"), (1e-6, "µs"), (1e-3, "ms"), (1.0, "s")];
const BYTES: [&str; 7] = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];

/// A thousandth of a nanosecond. Less would be mostly zeros.
const SHORTEST_WITH_PREFIX: f64 = 1e-12;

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
    with_symbol(&Number::of(value), symbol, unit)
}

/// The same with its trailing zeros, as in a column of a table: `1.50 ms`. A whole count has none.
pub(crate) fn tabulated(value: f64, unit: Unit) -> String {
    let (value, symbol) = scaled(value, unit);
    let is_exact = value.fract() == 0.0 && (unit == Unit::Count || symbol == "B");
    let number = match rounded(value, 3) {
        short if !is_exact && (1e-4..100.0).contains(&short) => {
            let decimals = (2.0 - short.log10().floor()) as usize;
            Number::Plain(format!("{short:.decimals$}"))
        }
        _ => Number::of(value),
    };
    with_symbol(&number, symbol, unit)
}

fn with_symbol(number: &Number, symbol: &str, unit: Unit) -> String {
    match (unit, number) {
        (Unit::Seconds | Unit::Bytes, _) => format!("{number} {symbol}"),
        // `2×10¹²×` would have two signs of multiplication.
        (Unit::Ratio, Number::Scientific { .. }) => number.to_string(),
        _ => format!("{number}{symbol}"),
    }
}

/// The value in the unit that suits it, and that unit's symbol.
pub(crate) fn scaled(value: f64, unit: Unit) -> (f64, &'static str) {
    match unit {
        Unit::Count => (value, ""),
        Unit::Ratio => (rounded(value, 3), "×"),
        Unit::Share => (value * 100.0, "%"),
        // A number takes a power of ten or a prefix, never both.
        Unit::Seconds if value.abs() < SHORTEST_WITH_PREFIX => (value, "s"),
        Unit::Seconds => {
            let value = rounded(value, 3);
            let suits = |(factor, _): &(f64, &str)| value.abs() >= *factor;
            let (factor, name) = SECONDS.into_iter().rfind(suits).unwrap_or(SECONDS[0]);
            (value / factor, name)
        }
        Unit::Bytes => {
            let step = (value.abs().log2() / 10.0) as usize;
            BYTES.get(step).map_or((value, "B"), |name| (value / 1024f64.powi(step as i32), name))
        }
    }
}

/// The value to so many significant digits.
pub(crate) fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// Writes `2×10^6`, or `10^6` where that is all, for a figure to raise the exponent.
pub(crate) fn scientific(value: f64) -> String {
    Number::scientific(value).written(|exponent| format!("^{exponent}"))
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

    fn written(&self, raise: impl Fn(&str) -> String) -> String {
        match self {
            Self::Plain(digits) => digits.clone(),
            Self::PowerOfTen { exponent } => format!("10{}", raise(exponent)),
            Self::Scientific { digits, exponent } => format!("{digits}×10{}", raise(exponent)),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
        let raise = |sign: char| sign.to_digit(10).map_or('⁻', |it| SUPERSCRIPTS[it as usize]);
        formatter.write_str(&self.written(|exponent| exponent.chars().map(raise).collect()))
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
    fn a_table_keeps_three_digits_of_what_is_not_exact() {
        let cases = [
            (0.0015, Unit::Seconds, "1.50 ms"),
            (0.009_999, Unit::Seconds, "10.0 ms"),
            (0.25, Unit::Seconds, "250 ms"),
            (2.0, Unit::Ratio, "2.00×"),
            (0.1, Unit::Ratio, "0.100×"),
            (7.0, Unit::Count, "7"),
            (7.5, Unit::Count, "7.50"),
            (12.0, Unit::Bytes, "12 B"),
        ];
        for (value, unit, text) in cases {
            assert_eq!(tabulated(value, unit), text);
        }
    }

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
            (2.5e15, Unit::Count, "2.5×10¹⁵"),
            (6.7e-18, Unit::Seconds, "6.7×10⁻¹⁸ s"),
            (6.7e-12, Unit::Seconds, "0.0067 ns"),
            (1e40, Unit::Bytes, "10⁴⁰ B"),
            (0.123_45, Unit::Count, "0.123"),
            (f64::INFINITY, Unit::Count, "inf"),
            (f64::NAN, Unit::Bytes, "NaN B"),
            (12_345.0, Unit::Ratio, "12,300×"),
            (7.83e-5, Unit::Ratio, "7.83×10⁻⁵"),
            (0.25, Unit::Share, "25%"),
        ];
        for (value, unit, text) in cases {
            assert_eq!(human(value, unit), text);
        }
    }
}
