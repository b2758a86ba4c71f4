//! Durations, amounts of memory and whole numbers, as people type them in flags.

use std::time::Duration;

use thetalab_sheet::internal::whole_number;
use thetalab_sheet::{Cell, DecimalMark};

/// Longer than any run, and short enough to add to any clock.
const LONGEST_SECONDS: f64 = 1e9;

/// A positive number times the factor of its unit. The libraries that know the units are not given
/// the number, since they cannot read a decimal comma.
fn scaled(text: &str, factor: impl Fn(&str) -> Option<f64>) -> Option<f64> {
    let cell = Cell::new(text.trim());
    let number = text.trim().trim_end_matches(|c: char| c.is_alphabetic() || c == ' ');
    let (amount, unit) = cell.quantity(DecimalMark::of([Cell::new(number)]).ok()?).ok()?;
    let unit = unit.chars().all(char::is_alphabetic).then(|| unit.to_lowercase())?;
    Some(amount * factor(&unit)?).filter(|value| *value > 0.0 && value.is_finite())
}

/// `10s`, `500ms`, `2m`, `1.5h`, or bare seconds.
pub fn duration(text: &str) -> Result<Duration, String> {
    let factor = |unit: &str| match unit {
        "" => Some(1.0),
        _ => Some(humantime::parse_duration(&format!("1{unit}")).ok()?.as_secs_f64()),
    };
    let seconds = scaled(text, factor).ok_or("write a positive time like 500ms, 10s, 2m or 1h")?;
    Ok(Duration::from_secs_f64(seconds.min(LONGEST_SECONDS)))
}

/// `4GiB`, `512M` (both binary), `2GB` (decimal), or bare bytes.
pub fn bytes(text: &str) -> Result<u64, String> {
    let factor = |unit: &str| {
        let units = parse_size::Config::new();
        let units = if unit.ends_with('b') { units } else { units.with_binary() };
        Some(units.parse_size(format!("1{unit}")).ok()? as f64)
    };
    Ok(scaled(text, factor).ok_or("write a positive amount like 512MiB or 4GiB")? as u64)
}

/// `4096`, `1_000_000`, `64k`, `2M`, `1e6` or `2^20`, exactly.
pub fn whole(text: &str) -> Result<u64, String> {
    whole_number(text).ok_or_else(|| {
        format!("'{}' is no whole number; write it like 4096, 64k, 1e6 or 2^20", text.trim())
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn units_are_read_in_any_case() {
        for (text, millis) in [
            ("10s", 10_000),
            ("500 ms", 500),
            ("2M", 120_000),
            ("1,5h", 5_400_000),
            ("0.25", 250),
            ("3 secs", 3000),
            ("1 Minute", 60_000),
            ("2mins", 120_000),
        ] {
            assert_eq!(duration(text), Ok(Duration::from_millis(millis)), "{text}");
        }
        for (text, amount) in [
            ("4GiB", 4 << 30),
            ("64mib", 64 << 20),
            ("1.5 G", 3 << 29),
            ("2MB", 2_000_000),
            ("900", 900),
            ("3b", 3),
            ("2Ki", 2048),
            ("1T", 1 << 40),
        ] {
            assert_eq!(bytes(text), Ok(amount), "{text}");
        }
        for (text, number) in
            [("1_000", 1000), ("1.5k", 1500), ("1e18", 10u64.pow(18)), ("2^20", 1 << 20), ("0", 0)]
        {
            assert_eq!(whole(text), Ok(number), "{text}");
        }
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "0s", "-1s", "soon", "5 parsecs", "2h30m", "nan", "inf"] {
            assert!(
                duration(text).is_err() && bytes(text).is_err() && whole(text).is_err(),
                "{text}"
            );
        }
        assert!(["1.5", "1.000", "2^64", "1e20", "k"].iter().all(|text| whole(text).is_err()));
    }

    proptest! {
        #[test]
        fn what_is_accepted_is_in_range(text in "[0-9eEkmgsiBµ^.,_ -]{0,9}") {
            prop_assert!(duration(&text).ok().is_none_or(|time| time.as_secs_f64() <= LONGEST_SECONDS));
            prop_assert!(bytes(&text).is_err() || text.contains(|c: char| c.is_ascii_digit()));
            prop_assert!(whole(&text).is_err() || text.contains(|c: char| c.is_ascii_digit()));
        }
    }
}
