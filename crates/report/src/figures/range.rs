//! The sizes that figures are cropped to.

use std::fmt;

/// The sizes between two ends, both included. A missing end leaves that side open.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SizeRange {
    /// The smallest size that is shown.
    pub from: Option<f64>,
    /// The largest size that is shown.
    pub to: Option<f64>,
}

impl SizeRange {
    /// Reads `FROM..TO`, `FROM..` or `..TO`, and each end with `size`.
    #[doc(hidden)]
    pub fn parse(text: &str, size: impl Fn(&str) -> Option<f64>) -> Result<Self, String> {
        let advice = || "write FROM..TO like 1k..1M, or leave one end out".to_owned();
        let end = |text: &str| match text.trim() {
            "" => Ok(None),
            text => size(text)
                .filter(|size| (0.0..f64::INFINITY).contains(size))
                .map(Some)
                .ok_or_else(advice),
        };
        let (from, to) = text.split_once("..").ok_or_else(advice)?;
        match (end(from)?, end(to.trim_start_matches('='))?) {
            (None, None) => Err(advice()),
            (Some(from), Some(to)) if to <= from => {
                Err(format!("a range must rise, and {to} is not above {from}"))
            }
            (from, to) => Ok(Self { from, to }),
        }
    }

    /// Whether the size lies in the range.
    pub fn contains(self, size: f64) -> bool {
        self.from.is_none_or(|from| from <= size) && self.to.is_none_or(|to| size <= to)
    }
}

impl fmt::Display for SizeRange {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [from, to] =
            [self.from, self.to].map(|end| end.map(|it| it.to_string()).unwrap_or_default());
        write!(formatter, "{from}..{to}")
    }
}

#[cfg(test)]
#[test]
fn a_range_rises_and_may_be_open_at_one_end() {
    let parse = |text| SizeRange::parse(text, |size| size.parse().ok());
    for text in ["0.5..20", "10..", "..10"] {
        assert_eq!(parse(text).unwrap().to_string(), text);
    }
    for text in ["", "..", "10", "5..5", "9..1", "a..9", "-1..4", "1..inf", "NaN..", "1..2..3"] {
        assert!(parse(text).is_err(), "{text}");
    }
}
