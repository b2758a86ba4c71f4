//! Units of time, memory and size, as they are written in headers and cells.

const KIBI: f64 = 1024.0;

/// A unit, as a multiple of the second or the byte.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Seconds(f64),
    Bytes(f64),
}

impl Unit {
    pub fn parse(word: &str) -> Option<Self> {
        Some(match word.trim().to_lowercase().as_str() {
            "ps" | "picoseconds" => Self::Seconds(1e-12),
            "ns" | "nsec" | "nanos" | "nanoseconds" | "ns/op" | "ns/iter" => Self::Seconds(1e-9),
            "us" | "µs" | "μs" | "usec" | "micros" | "microseconds" | "us/op" => {
                Self::Seconds(1e-6)
            }
            "ms" | "msec" | "millis" | "milliseconds" | "ms/op" => Self::Seconds(1e-3),
            "s" | "sec" | "secs" | "second" | "seconds" | "s/op" => Self::Seconds(1.0),
            "min" | "mins" | "minutes" => Self::Seconds(60.0),
            "h" | "hours" => Self::Seconds(3600.0),
            "b" | "byte" | "bytes" => Self::Bytes(1.0),
            "kb" => Self::Bytes(1e3),
            "mb" => Self::Bytes(1e6),
            "gb" => Self::Bytes(1e9),
            "kib" => Self::Bytes(KIBI),
            "mib" => Self::Bytes(KIBI.powi(2)),
            "gib" => Self::Bytes(KIBI.powi(3)),
            _ => return None,
        })
    }

    /// Splits `Time (ms)`, `time_ms`, `time/ms` or `time in ms` into the name and the unit.
    pub fn in_header(header: &str) -> (&str, Option<Self>) {
        if let Some((name, rest)) = header.split_once(['(', '[']) {
            return (name.trim(), rest.split([')', ']']).next().and_then(Self::parse));
        }
        let (name, word) = header.rsplit_once(['_', ' ', '/', '-']).unwrap_or(("", header));
        // Outside brackets these are likelier to be a minimum or the label of a series.
        let doubtful = ["min", "b", "h"].contains(&word.to_lowercase().as_str());
        match Self::parse(word).filter(|_| !doubtful) {
            Some(unit) if name.is_empty() => (header, Some(unit)),
            Some(unit) => (name.trim().trim_end_matches(" in"), Some(unit)),
            None => (header, None),
        }
    }

    pub fn factor(self) -> f64 {
        let (Self::Seconds(factor) | Self::Bytes(factor)) = self;
        factor
    }
}

/// What the suffix of a size such as `64k` or `4 MiB` multiplies it by.
pub fn size_factor(suffix: &str) -> Option<f64> {
    match suffix {
        "" => Some(1.0),
        "k" | "K" => Some(1e3),
        "M" => Some(1e6),
        "G" => Some(1e9),
        "Ki" | "Mi" | "Gi" => size_factor(&format!("{suffix}B")),
        _ => Unit::parse(suffix).filter(|unit| matches!(unit, Unit::Bytes(_))).map(Unit::factor),
    }
}
