//! The formats of benchmark tools, one module each.

mod benchmark_dotnet;
mod cargo;
mod criterion;
mod go;
mod google;
mod hyperfine;
mod jmh;
mod libtest;
mod pytest;
mod time;

use crate::exports::{Export, Source};
use crate::{Error, Options};
pub(crate) use criterion::read_folder;

/// The benchmark tools whose output is read, in the order in which a file is offered to them.
pub const FORMATS: &[Format] = &[
    hyperfine::FORMAT,
    pytest::FORMAT,
    google::FORMAT,
    criterion::FORMAT,
    libtest::FORMAT,
    go::FORMAT,
    jmh::FORMAT,
    benchmark_dotnet::FORMAT,
    time::FORMAT,
];

/// One benchmark tool's output. The descriptions are Markdown.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// The tool's name.
    pub tool: &'static str,
    /// How to make it write a file that is read.
    pub written_by: &'static str,
    /// Which of its figures are used.
    pub values: &'static str,
    /// Whether a benchmark that failed shows in the file.
    pub failures: &'static str,
    /// `None` if the file is not this tool's.
    read: fn(&Source) -> Option<Result<Export, Error>>,
}

impl Format {
    /// The names of all tools, as a list in a sentence.
    #[doc(hidden)]
    pub fn tools() -> String {
        let tools = Vec::from_iter(FORMATS.iter().map(|format| format.tool));
        let (others, last) = tools.split_at(tools.len() - 1);
        format!("{} and {}", others.join(", "), last[0])
    }
}

/// The error for JSON or text that no reader knows.
pub(crate) fn unknown(kind: &'static str) -> Error {
    Error::UnknownFormat { kind, tools: Format::tools().replace(" and ", " or ") }
}

/// The export that `text` is, or `None` if it may be a plain table. A log may hold the output of
/// several tools, as that of `cargo bench` does.
pub(crate) fn recognise(text: &str, options: &Options) -> Result<Option<Export>, Error> {
    // Output that is copied from a web page has no-break spaces.
    let spaced = text.contains('\u{A0}').then(|| text.replace('\u{A0}', " "));
    let source = Source::new(spaced.as_deref().unwrap_or(text), options)?;
    let (mut exports, mut lacks_metric) = (Vec::new(), None);
    for format in FORMATS {
        // `time` around another tool only says how long that tool ran.
        let is_known = !exports.is_empty() || lacks_metric.is_some();
        if is_known && format.tool == time::FORMAT.tool {
            continue;
        }
        match (format.read)(&source) {
            Some(Err(error @ Error::UnknownName { .. })) => lacks_metric = Some(error),
            Some(export) => exports.push(export?.by_tool(format.tool)),
            None => {}
        }
    }
    match (exports.into_iter().reduce(Export::joined), lacks_metric) {
        (None, Some(error)) => Err(error),
        (None, None) if source.is_json() => Err(unknown("JSON")),
        (export, _) => Ok(export),
    }
}

#[cfg(test)]
mod tests;
