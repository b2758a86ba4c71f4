//! hyperfine's exports and console output, in versions 1 and 2. It measures whole processes.

mod console;
mod csv;
mod json;
mod markdown;
mod metric;
mod template;

use super::Format;

pub(crate) const FORMAT: Format = Format {
    tool: "hyperfine",
    written_by: "`-L n 1000,2000,…` with `--export-json`, `--export-csv` or `--export-markdown`, or \
                 the console's output, in version 1 or 2",
    values: "Each run from JSON, and otherwise the minimum, the median or mean, and the maximum. The \
             primary metric, unless `--value` names another, like `memory` or `instructions`",
    failures: "In JSON and on the console",
    read: |source| {
        let has = |key| source.json(&["results.command", key]);
        if let Some(text) =
            has("results.median").or(has("results.times")).or(has("results.measurements"))
        {
            Some(json::read(source, text))
        } else if let Some(table) = csv::table(source) {
            Some(csv::read(source, &table))
        } else {
            // With `--export-markdown -` both show the same runs, so only one is read.
            console::read(source).or_else(|| markdown::read(source))
        }
    },
};

const NAME: &str = "a hyperfine export";

#[cfg(test)]
mod tests;
