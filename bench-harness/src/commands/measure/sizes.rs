//! The `--sizes` flag.

use thetalab_results::internal::Pace;
use thetalab_results::ladder;

use crate::quantity::whole;

const MOST_SIZES: usize = 1000;
/// The sizes in a range that names no step: enough that its upper half alone can be fitted.
const SIZES_IN_A_RANGE: u32 = 12;
/// Where a search ends if the command's time has not grown by then. It fits a 32-bit integer.
const END_OF_SEARCH: u64 = 1 << 30;

/// The sizes to time, and whether all of them must be.
#[derive(Clone, Debug, PartialEq)]
pub struct Sizes {
    pub ladder: Vec<u64>,
    pub pace: Pace,
}

impl Sizes {
    /// Sizes from `first` up, found within the budget.
    pub fn search_from(first: u64) -> Self {
        Self {
            ladder: ladder::doublings(first, END_OF_SEARCH.max(first.saturating_mul(1024))),
            pace: Pace::Search,
        }
    }

    /// `1000,2000,4000`, `1k..64k`, `1k..64k:x2`, `10..30:+2`, or `100..` to search from 100.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut ladder = match text
            .split_once("..")
            .or_else(|| text.split_once('-').filter(|(first, _)| !first.is_empty()))
        {
            Some((first, "")) => return Ok(Self::search_from(size(first)?)),
            Some((first, rest)) => range(size(first)?, rest.trim_start_matches('='))?,
            None => text
                .split([',', ';', ' '])
                .filter(|part| !part.is_empty())
                .map(size)
                .collect::<Result<_, _>>()?,
        };
        ladder.sort_unstable();
        ladder.dedup();
        match ladder.len() {
            1..=MOST_SIZES => Ok(Self { ladder, pace: Pace::Fixed }),
            _ => Err(format!("give from 1 to {MOST_SIZES} sizes, like 1000,2000,4000 or 1k..64k")),
        }
    }
}

fn size(text: &str) -> Result<u64, String> {
    // Rows keep sizes as floating-point numbers, which are exact up to here.
    const LARGEST: u64 = 1 << 53;
    match whole(text)? {
        size @ 1..=LARGEST => Ok(size),
        _ => Err(format!(
            "'{text}' is not from 1 to 2^53; commas separate sizes, so write a thousand as 1000 or 1k"
        )),
    }
}

fn range(first: u64, rest: &str) -> Result<Vec<u64>, String> {
    let (last, step) =
        rest.split_once(':').map_or((rest, None), |(last, step)| (last, Some(step.trim())));
    let last = size(last)?;
    if last <= first {
        return Err(format!("a range must rise, and {last} is not above {first}"));
    }
    let by_factor = |factor: f64| {
        let sizes = (0..=MOST_SIZES as i32)
            .map(move |power| (first as f64 * factor.powi(power)).round() as u64);
        sizes.take_while(|&size| size <= last).collect::<Vec<_>>()
    };
    match step.map(|step| step.strip_prefix(['x', '*']).ok_or(step)) {
        None => {
            let mut sizes =
                by_factor((last as f64 / first as f64).powf(1.0 / f64::from(SIZES_IN_A_RANGE - 1)));
            sizes.truncate(SIZES_IN_A_RANGE as usize - 1);
            Ok([sizes, vec![last]].concat())
        }
        Some(Ok(factor)) => match factor.parse() {
            Ok(factor @ 1.01..=1e6) => Ok(by_factor(factor)),
            _ => Err(format!("the factor '{factor}' is no number from 1.01 up")),
        },
        Some(Err(step)) => {
            Ok((first..=last).step_by(size(step)? as usize).take(MOST_SIZES + 1).collect())
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn sizes(text: &str) -> Vec<u64> {
        Sizes::parse(text).unwrap().ladder
    }

    #[test]
    fn lists_and_ranges() {
        assert_eq!(sizes("4k, 1000,2e3,1k"), [1000, 2000, 4000]);
        assert_eq!(sizes("1k..9k:x2"), [1000, 2000, 4000, 8000]);
        assert_eq!(sizes("10..16:+2"), [10, 12, 14, 16]);
        assert_eq!(sizes("1..2^11"), ladder::doublings(1, 2048));
        assert_eq!(sizes("3-6"), [3, 4, 5, 6]);
        assert_eq!(Sizes::parse("100.."), Ok(Sizes::search_from(100)));
    }

    #[test]
    fn mistakes_are_named() {
        for (text, words) in [
            ("1,000", "commas separate"),
            ("9..3", "must rise"),
            ("1..1e9:1", "1000 sizes"),
            ("1,two", "'two'"),
            ("-5", "'-5'"),
        ] {
            assert!(Sizes::parse(text).unwrap_err().contains(words), "{text}");
        }
    }

    proptest! {
        #[test]
        fn any_accepted_ladder_rises(text in "[0-9k^]{1,4}(\\.\\.|,|-)[0-9ke]{0,4}(:[x+]?[0-9.]{0,3})?") {
            if let Ok(Sizes { ladder, .. }) = Sizes::parse(&text) {
                prop_assert!(ladder[0] >= 1 && ladder.len() <= MOST_SIZES && ladder.is_sorted_by(|a, b| a < b));
            }
        }
    }
}
