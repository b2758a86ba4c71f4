//! The tables of results for a code host.

use super::{Column, ResultsTable};
use crate::blocks::Table;
use crate::page::markdown::table;
use crate::text::Text;

pub(crate) fn encode(tables: &[ResultsTable]) -> String {
    match tables {
        [] => "Nothing was measured at these sizes.\n".to_owned(),
        _ => Vec::from_iter(tables.iter().map(|it| table(&flattened(it)) + "\n")).join("\n"),
    }
}

/// Markdown has no headings over several columns, so each ratio's own name says what it is.
fn flattened(ResultsTable { title, note, sizes, values, ratios }: &ResultsTable) -> Table {
    let plain = sizes.iter().chain(&values.columns);
    let of_ratio = |it: &Column| it.name.clone() + Text::plain(": ") + ratios.heading.clone();
    let header = plain.clone().map(|it| it.name.clone()).chain(ratios.columns.iter().map(of_ratio));
    let columns = plain.chain(&ratios.columns);
    let row = |row: usize| columns.clone().map(|it| Text::plain(&it.cells[row])).collect();
    Table {
        caption: title.clone() + Text::plain(format!(". {note}").trim_end()),
        header: header.collect(),
        rows: (0..sizes[0].cells.len()).map(row).collect(),
    }
}
