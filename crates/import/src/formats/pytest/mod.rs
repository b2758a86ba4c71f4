//! pytest-benchmark's JSON and console output. Times are for one call.

mod console;
mod json;

use super::Format;

pub(crate) const FORMAT: Format = Format {
    tool: "pytest-benchmark",
    written_by: "`pytest > FILE`, `--benchmark-json FILE` or `--benchmark-save NAME`",
    values: "The minimum, median and maximum, and from JSON the quartiles",
    failures: "Only on the console",
    read: |source| match source.json(&["benchmarks.stats", "benchmarks.fullname"]) {
        Some(text) => Some(json::read(source, text)),
        None => source.text.contains(console::HEADER_START).then(|| console::read(source)),
    },
};

#[cfg(test)]
mod tests;
