//! Read tables of measurements, and the exports of hyperfine, Google Benchmark, pytest-benchmark
//! and criterion, as series that `thetalab-growth` can judge. The contents tell the format.
//!
//! ```
//! use thetalab_growth::{Verdict, judge};
//! use thetalab_import::{Options, read};
//!
//! // As from: hyperfine -L n 125,250,… './pairs {n}' --export-json hyperfine.json
//! let data = read("tests/hyperfine.json", &Options::default())?;
//! for (name, series) in data.growth_series() {
//!     let judgement = judge(&series, &"O(n log n)".parse()?);
//!     println!("{name}: {}", judgement.reason);
//!     assert_eq!(judgement.verdict, Verdict::Refuted);
//! }
//! # assert_eq!(data.series.len(), 1);
//! # assert_eq!(data.measure.kind(), thetalab_growth::Kind::ProcessTime);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod data;
mod error;
mod exports;
mod file;
mod options;
mod table;
mod units;

use std::path::Path;

pub use data::{Data, Measure, NamedSeries};
pub use error::Error;
pub use file::MAX_FILE_BYTES;
pub use options::Options;

/// Reads a table or an export in any usual encoding, or criterion's folder.
///
/// # Errors
/// An [`Error::InFile`], if it cannot be read or holds no series.
pub fn read(path: impl AsRef<Path>, options: &Options) -> Result<Data, Error> {
    let path = path.as_ref();
    if !path.is_dir() {
        return file::parse(path, |text| parse(text, options));
    }
    let data = exports::read_folder(path).and_then(|export| export.into_data(options));
    data.map_err(|error| error.in_file(path))
}

/// Reads the text of a table or an export.
///
/// # Errors
/// If it is damaged or holds no series.
pub fn parse(text: &str, options: &Options) -> Result<Data, Error> {
    match exports::recognise(text)? {
        Some(export) => export.into_data(options),
        None => table::read(text, options),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use thetalab_growth::{judge, survey};

    use super::*;

    /// Openings that lead a reader past its first check.
    const OPENINGS: [&str; 9] = [
        "",
        "n,value\n",
        "name;size;time (ms);unit\n",
        "command,mean,stddev,median,user,system,min,max,parameter_n\n",
        "name,iterations,real_time,cpu_time,time_unit\n",
        "group,function,value,sample_measured_value,unit,iteration_count\n",
        r#"{"results": [{"median": 1, "min": 1, "max": 1, "command": ""#,
        r#"{"benchmarks": [{"real_time": 1, "name": ""#,
        r#"{"reason": "benchmark-complete", "id": ""#,
    ];

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(3000))]

        #[test]
        fn no_text_makes_a_reader_panic(
            opening in prop::sample::select(&OPENINGS[..]),
            body in r#"\PC{0,40}|([0-9]{1,3}|[,,,;\n\n /:.^-]|ms|k|é|e9|"\}\]\}|\{n\}){0,60}"#,
            counts: bool,
        ) {
            let options = Options { counts, ..Options::default() };
            if let Ok(data) = parse(&format!("{opening}{body}"), &options) {
                prop_assert!(!data.series.is_empty());
                for (_, series) in data.growth_series() {
                    judge(&series, &"n".parse().unwrap());
                    survey(&series);
                }
            }
        }
    }
}
