//! A file as each format's reader is offered it.

use thetalab_sheet::internal::Rows;
use thetalab_sheet::{Row, Sheet, Table};

use super::Json;
use crate::words::offset;
use crate::{Error, Options};

pub(crate) struct Source<'a> {
    /// Empty if the file is JSON.
    pub text: &'a str,
    json: Option<Json<'a>>,
    sheet: Sheet<'a>,
    pub options: &'a Options,
}

impl<'a> Source<'a> {
    pub(crate) fn new(text: &'a str, options: &'a Options) -> Result<Self, Error> {
        let json = Json::new(text)?;
        let text = if json.is_some() { "" } else { text };
        Ok(Self { text, json, sheet: Sheet::new(text), options })
    }

    pub(crate) fn is_json(&self) -> bool {
        self.json.is_some()
    }

    /// The text, if it is JSON with these keys, like `results.command`.
    pub(crate) fn json(&self, keys: &[&str]) -> Option<&str> {
        let json = self.json.as_ref()?;
        keys.iter().all(|key| json.has(key)).then_some(&json.text)
    }

    /// The table that has these columns.
    pub(crate) fn table(&self, columns: &[&str]) -> Option<Table<'a>> {
        self.table_where(|row| columns.iter().all(|name| row.cells().any(|cell| cell.is(name))))
    }

    pub(crate) fn table_where(&self, is_header: impl Fn(&Row<'a>) -> bool) -> Option<Table<'a>> {
        self.sheet.table_where(is_header)
    }

    pub(crate) fn rows(&self) -> Rows<'a> {
        self.sheet.rows()
    }

    /// The metric that `--value` names in whole or in part, or else the first.
    pub(crate) fn metric<'m>(&self, metrics: &[&'m str]) -> Result<&'m str, Error> {
        let wanted = self.options.value.first().map_or("", String::as_str);
        let exact = metrics.iter().find(|metric| metric.eq_ignore_ascii_case(wanted));
        let in_part = metrics.iter().find(|it| it.to_lowercase().contains(&wanted.to_lowercase()));
        let unknown = || Error::unknown("the export", "metric", wanted, metrics.iter().copied());
        exact.or(in_part).copied().ok_or_else(unknown)
    }
}

/// Each line after its number.
pub(crate) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines())
}

/// A line without its first few words, which are a margin like sbt's `[info]` or a log's time stamp.
pub(crate) fn after_margin(line: &str, words: usize) -> &str {
    line.split_whitespace().nth(words).map_or("", |first| &line[offset(line, first)..])
}
