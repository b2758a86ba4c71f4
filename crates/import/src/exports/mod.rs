//! The exports of benchmark tools, recognised by their contents.

mod benchmark;
mod criterion;
mod export;
mod google;
mod grouping;
mod hyperfine;
mod pytest;

use std::collections::HashMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use thetalab_sheet::{Sheet, Table};

use crate::Error;
pub use criterion::read_folder;
use export::Export;

/// The export that `text` is, or `None` if it may be a plain table.
pub fn recognise(text: &str) -> Result<Option<Export>, Error> {
    let opening = text.trim_start();
    let after_bracket = opening.strip_prefix('[').map(str::trim_start);
    if opening.starts_with('{') || after_bracket.is_some_and(|rest| rest.starts_with(['{', '['])) {
        return recognise_json(text).map(Some);
    }
    let sheet = Sheet::new(text);
    let with = |columns: &[&str]| -> Option<Table> {
        sheet.table_where(|row| columns.iter().all(|name| row.cells().any(|cell| cell.is(name))))
    };
    let export = if let Some(table) = with(&hyperfine::COLUMNS) {
        hyperfine::from_csv(&table)
    } else if let Some(table) = with(&google::COLUMNS) {
        google::from_csv(&table)
    } else if let Some(table) = with(&criterion::COLUMNS) {
        criterion::from_csv(&table)
    } else {
        return Ok(None);
    };
    export.map(Some)
}

fn recognise_json(text: &str) -> Result<Export, Error> {
    // Google Benchmark and Python both write these, though JSON has no such words.
    let words = [": NaN", ": -NaN", ": Infinity", ": -Infinity"].into_iter();
    let text = words.fold(std::borrow::Cow::from(text), |text, word| {
        if text.contains(word) { text.replace(word, ": null").into() } else { text }
    });
    let mut first_value = serde_json::Deserializer::from_str(&text);
    let keys = match HashMap::<String, IgnoredAny>::deserialize(&mut first_value) {
        Err(error) if !error.is_data() => return Err(Error::Damaged { format: "JSON", error }),
        keys => keys.unwrap_or_default(),
    };
    let has = |key| keys.contains_key(key);
    if has("results") {
        hyperfine::from_json(&text)
    } else if has("benchmarks") && has("machine_info") {
        pytest::from_json(&text)
    } else if has("benchmarks") {
        google::from_json(&text)
    } else if has("reason") {
        criterion::from_messages(&text)
    } else {
        Err(Error::UnknownJson)
    }
}

#[cfg(test)]
mod tests;
