//! The formats of benchmark tools, one file each.

mod benchmark_dotnet;
mod criterion;
mod go;
mod google;
mod hyperfine;
mod jmh;
mod libtest;
mod pytest;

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

/// The export that `text` is, or `None` if it may be a plain table.
pub(crate) fn recognise(text: &str, options: &Options) -> Result<Option<Export>, Error> {
    let source = Source::new(text, options)?;
    match FORMATS.iter().find_map(|format| (format.read)(&source)) {
        None if source.is_json() => Err(Error::UnknownFormat { kind: "JSON" }),
        export => export.transpose(),
    }
}

#[cfg(test)]
mod tests;
