//! Standard output and error, neither of which may panic when closed.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use comfy_table::presets::NOTHING;
use comfy_table::{CellAlignment, Row, Table};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;
use thetalab_report::internal::human;
use thetalab_results::Unit;

use crate::failure::Failure;

/// Lets `write` fill standard output.
pub fn stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    Ok(write(&mut out).and_then(|()| out.flush())?)
}

/// Prints text, with one line end.
pub fn print(text: &str) -> Result<(), Failure> {
    stream(|out| writeln!(out, "{}", text.trim_end()))
}

/// Prints one JSON object.
pub fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    stream(|out| {
        serde_json::to_writer(&mut *out, value)?;
        writeln!(out)
    })
}

/// Prints a line on standard error. If that is closed, there is nobody left to tell.
pub fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// Prints a failure's message and returns its exit code.
pub fn announce(failure: Failure) -> u8 {
    note(format_args!("thetalab: {}", failure.message));
    failure.code
}

/// A progress bar on standard error. It shows on a terminal only, and clears itself.
pub fn progress(task: &str, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{bar:30}] {percent}%, {eta} left")
        .expect("the template is valid");
    ProgressBar::new(steps)
        .with_style(style.progress_chars("=> "))
        .with_message(task.to_owned())
        .with_finish(ProgressFinish::AndClear)
}

/// Rows in columns, each after two spaces.
pub fn table(rows: impl IntoIterator<Item: Into<Row>>, alignment: CellAlignment) -> String {
    let mut table = Table::new();
    table.load_style(NOTHING).add_rows(rows);
    table
        .column_iter_mut()
        .for_each(|column| column.set_padding((2, 0)).set_cell_alignment(alignment));
    table.trim_fmt()
}

/// The start of a line that some program printed, with nothing in it that a terminal would obey.
pub fn excerpt(line: &str) -> String {
    const SHOWN: usize = 200;
    let shown = line.chars().take(SHOWN).map(|c| match c.is_control() {
        true => c.escape_debug().to_string(),
        false => c.to_string(),
    });
    shown.chain(line.chars().nth(SHOWN).map(|_| "…".into())).collect()
}

/// Like `1,234,567`.
pub fn count(count: u64) -> String {
    human(count as f64, Unit::Count)
}

/// Like `4 MiB`.
pub fn bytes(bytes: f64) -> String {
    human(bytes, Unit::Bytes)
}

/// Like `1.5 ms`.
pub fn seconds(seconds: f64) -> String {
    human(seconds, Unit::Seconds)
}
