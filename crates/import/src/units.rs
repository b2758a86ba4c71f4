//! Units of time, memory, rate and size, as they are written in headers and cells.

use crate::words::{is_among, is_per, offset, words};

const KIBI: f64 = 1024.0;

/// What a rate counts when each is one run of the benchmark.
pub(crate) const RUNS: &[&str] = &[
    "op",
    "operation",
    "ops",
    "operations",
    "it",
    "iter",
    "iters",
    "iterations",
    "call",
    "calls",
    "run",
    "runs",
    "req",
    "reqs",
    "requests",
    "queries",
    "1",
];
/// What it counts when a run handles n of them.
pub(crate) const ITEMS: &[&str] = &[
    "item",
    "items",
    "elem",
    "elems",
    "element",
    "elements",
    "row",
    "rows",
    "record",
    "records",
    "key",
    "keys",
    "line",
    "lines",
    "char",
    "chars",
    "entries",
    "nodes",
    "edges",
    "bit",
    "bits",
    "el",
    "elt",
    "entry",
    "node",
    "edge",
    "vertex",
    "vertices",
    "character",
    "characters",
    "word",
    "words",
    "point",
    "points",
    "pixel",
    "pixels",
];
/// Words that make a column one of times.
pub(crate) const TIME_WORDS: &[&str] = &[
    "t", "time", "times", "timing", "elapsed", "duration", "runtime", "walltime", "cputime",
    "latency", "wall", "real", "cpu",
];

/// A unit, as a multiple of the second, the byte or one a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Unit {
    Seconds(f64),
    Bytes(f64),
    Rate(f64, Counted),
    /// A header like `heap/ms` or `speed`, which may be a time or a rate.
    Unclear,
}

/// What a rate counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counted {
    Runs,
    /// Bytes or items of the input, of which a run handles as many as its size.
    Input,
}

impl Unit {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let Some((top, bottom)) = text.rsplit_once('/').or_else(|| text.split_once("per ")) else {
            return Self::simple(text);
        };
        match (Self::simple(top.trim()), Self::simple(bottom.trim())) {
            (Some(Self::Seconds(_)), Some(Self::Seconds(_) | Self::Rate(..))) => None,
            (_, Some(Self::Seconds(seconds))) => {
                let (factor, counted) = counted(top.trim()).unwrap_or((1.0, Counted::Runs));
                Some(Self::Rate(factor / seconds, counted))
            }
            // `ns/op`, `ns/byte` and `B/op`.
            (unit, _) => unit,
        }
    }

    fn simple(word: &str) -> Option<Self> {
        Some(match word.to_lowercase().as_str() {
            "ps" | "picoseconds" => Self::Seconds(1e-12),
            "ns" | "nsec" | "nsecs" | "nanos" | "nanoseconds" => Self::Seconds(1e-9),
            "us" | "µs" | "μs" | "usec" | "usecs" | "micros" | "microseconds" => {
                Self::Seconds(1e-6)
            }
            "ms" | "msec" | "msecs" | "millis" | "milliseconds" => Self::Seconds(1e-3),
            "s" | "sec" | "secs" | "second" | "seconds" => Self::Seconds(1.0),
            "min" | "mins" | "minute" | "minutes" => Self::Seconds(60.0),
            "h" | "hr" | "hour" | "hours" => Self::Seconds(3600.0),
            "day" | "days" => Self::Seconds(86_400.0),
            "b" | "byte" | "bytes" => Self::Bytes(1.0),
            "kb" => Self::Bytes(1e3),
            "mb" => Self::Bytes(1e6),
            "gb" => Self::Bytes(1e9),
            "tb" => Self::Bytes(1e12),
            "kib" => Self::Bytes(KIBI),
            "mib" => Self::Bytes(KIBI.powi(2)),
            "gib" => Self::Bytes(KIBI.powi(3)),
            "tib" => Self::Bytes(KIBI.powi(4)),
            "hz" | "qps" | "rps" | "tps" | "fps" | "ips" | "iops" => Self::Rate(1.0, Counted::Runs),
            "khz" | "kqps" => Self::Rate(1e3, Counted::Runs),
            "mhz" | "mops" => Self::Rate(1e6, Counted::Runs),
            "rpm" => Self::Rate(1.0 / 60.0, Counted::Runs),
            "kbps" => Self::Rate(1e3 / 8.0, Counted::Input),
            "mbps" => Self::Rate(1e6 / 8.0, Counted::Input),
            "gbps" => Self::Rate(1e9 / 8.0, Counted::Input),
            _ => return None,
        })
    }

    /// Splits `Time (ms)`, `time_ms`, `timeMs`, `time/ms`, `time in ms` or `heap ops/s` into the
    /// name and the unit.
    pub(crate) fn in_header(header: &str) -> (&str, Option<Self>) {
        let (name, unit) = match header.split_once(['(', '[']) {
            Some((name, rest)) => {
                (name.trim(), rest.split([')', ']']).next().and_then(Self::parse))
            }
            None => Self::at_end(header).map_or((header, None), |(start, unit)| {
                let name = header[..start].trim_end_matches([' ', '_', '-', '/', ',']);
                (name.trim_end_matches(" in"), Some(unit))
            }),
        };
        let unit = unit.or_else(|| words(name).into_iter().find_map(Self::implied));
        (if name.is_empty() { header } else { name }, unit)
    }

    /// What a word in a header says where there is no unit.
    fn implied(word: &str) -> Option<Self> {
        match word.to_lowercase().as_str() {
            "throughput" | "thrpt" | "flops" | "mflops" | "gflops" => {
                Some(Self::Rate(1.0, Counted::Runs))
            }
            "bandwidth" => Some(Self::Rate(1.0, Counted::Input)),
            "speed" | "rate" => Some(Self::Unclear),
            _ => None,
        }
    }

    /// The unit with which a header ends, and where it starts.
    fn at_end(header: &str) -> Option<(usize, Self)> {
        let from = |word: &str, unit: Option<Self>| Some((offset(header, word), unit?));
        let quotient = |top: &str, bottom: &str| Self::parse(&format!("{top}/{bottom}"));
        match words(header)[..] {
            [per, bottom] if is_per(per) => from(per, quotient("", bottom)),
            [.., top, per, bottom] if is_per(per) => match quotient(top, bottom) {
                Some(Self::Rate(..)) if is_among(top, TIME_WORDS) => {
                    from(per, Self::simple(bottom))
                }
                Some(Self::Rate(..))
                    if per == "/" && counted(top).is_none() && !top.ends_with('s') =>
                {
                    from(per, Some(Self::Unclear))
                }
                unit => from(top, unit),
            },
            [.., top, bottom] if is_among(top, &["ops", "req", "kb", "mb", "gb", "mib", "gib"]) => {
                let rate = quotient(top, bottom).filter(|unit| matches!(unit, Self::Rate(..)));
                from(top, rate)
            }
            // Outside brackets these are likelier to be a minimum or the label of a series.
            [.., word] if is_among(word, &["min", "b", "h", "day", "days"]) => None,
            [.., word] => from(word, Self::simple(word)),
            [] => None,
        }
    }
}

/// How many of what the top of a rate stands for: `ops`, `kops`, `M items`, `MiB` or `k`.
fn counted(top: &str) -> Option<(f64, Counted)> {
    let plain = |word: &str| match Unit::simple(word) {
        Some(Unit::Bytes(bytes)) => Some((bytes, Counted::Input)),
        _ if is_among(word, ITEMS) => Some((1.0, Counted::Input)),
        _ => (word.is_empty() || is_among(word, RUNS)).then_some((1.0, Counted::Runs)),
    };
    plain(top).or_else(|| {
        let (prefix, rest) = top.split_at_checked(1)?;
        let (factor, counted) = plain(rest.trim_start())?;
        Some((factor * size_factor(prefix)?, counted))
    })
}

/// What the suffix of a size such as `64k` or `4 MiB` multiplies it by.
pub(crate) fn size_factor(suffix: &str) -> Option<f64> {
    match suffix {
        "" => Some(1.0),
        "k" | "K" => Some(1e3),
        "m" | "M" => Some(1e6),
        "G" => Some(1e9),
        "Ki" | "Mi" | "Gi" => size_factor(&format!("{suffix}B")),
        _ => match Unit::simple(suffix)? {
            Unit::Bytes(bytes) => Some(bytes),
            _ => None,
        },
    }
}
