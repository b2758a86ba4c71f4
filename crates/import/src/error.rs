//! Why a file gives no series.

use std::path::{Path, PathBuf};

/// Why a file gives no series. A message follows the file's name, and calls the
/// [`Options`](crate::Options) by their flags in `thetalab fit`.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum Error {
    /// Another of these errors, and where it is.
    #[error("{}: {error}", path.display())]
    InFile { path: PathBuf, error: Box<Error> },
    /// The system could not read it.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// A row or a cell is at fault.
    #[error(transparent)]
    Sheet(#[from] thetalab_sheet::Error),
    /// It is past a limit on size.
    #[error("has more than {limit} {of}, the limit; {advice}")]
    TooLarge { limit: usize, of: &'static str, advice: &'static str },
    /// A column or a series was asked for by a name that none has.
    #[error("{owner} has no {kind} '{name}'; {advice}")]
    UnknownName { owner: &'static str, kind: &'static str, name: String, advice: String },
    /// A table has no rows.
    #[error("has no measurements; write a size and a value on each line")]
    NoRows,
    /// No column of a table can be its sizes, or its values.
    #[error(
        "has no column of {role}s among {}; add one, or choose it with --{role}",
        listed(columns)
    )]
    NoColumn { role: &'static str, columns: Vec<String> },
    /// A claim has two sizes, and one of its letters names no column.
    #[error(
        "has no column for the claim's '{letter}' among {}; choose it with --size {letter}=COLUMN",
        listed(columns)
    )]
    NoLetter { letter: String, columns: Vec<String> },
    /// Several columns may be the size.
    #[error("does not show which of {columns} is the size; choose it with --size")]
    UnclearSize { columns: String },
    /// Every series has a single size. The notice says which columns were used.
    #[error("has no series with two sizes; choose the columns with --size and --by. {notice}")]
    OneSize { notice: String },
    /// A formula makes a size that no number holds.
    #[error("has a size that is too large, in {}; check --size", listed([series]))]
    HugeSize { series: String },
    /// More sizes were chosen than the claim has.
    #[error("--size is given more often than the claim has sizes ({sizes}); --by splits series")]
    TooManySizes { sizes: usize },
    /// These columns of values are empty.
    #[error("has no values under {}; choose a column with --value", listed(.0))]
    NoValues(Vec<String>),
    /// No benchmark of an export was run at several sizes. The notices say why.
    #[error("{}", format!("has no series of sizes. {}", notices.join(" ")).trim_end())]
    NoSeries { notices: Vec<String> },
    /// Options that are for tables were given with an export.
    #[error(
        "is {format}, whose columns are fixed; drop --counts and --by, and give --value once at most"
    )]
    FixedColumns { format: &'static str },
    /// An export's values are not times.
    #[error("measures in {}, which is no unit of time; save the sizes and values as CSV", listed([unit]))]
    NotTime { unit: String },
    /// JSON that is cut short, or not as its tool writes it.
    #[error(
        "cannot be read as {format}: {error}; {}",
        if error.is_eof() { "let the run finish" } else { "export it again" }
    )]
    Damaged { format: &'static str, error: serde_json::Error },
    /// Neither a table nor the output of a tool that is known.
    #[error(
        "is {kind} in an unknown format; save the sizes and values as CSV, or give the output of {tools}"
    )]
    UnknownFormat { kind: &'static str, tools: String },
    /// The output of `time`, with nothing that gives the sizes.
    #[error(
        "has the output of time, but no line that gives each run's size; put 'echo n=$n' before \
         time, and save both streams with '> FILE 2>&1' after the loop"
    )]
    NoEchoedSize,
    /// A table's times may be those of one iteration or of all.
    #[error(
        "does not show whether {value} is for one of the {iterations} or for all of them; head it \
         like 'total time' to have it divided, or choose the cost of one with --value"
    )]
    UnclearTotal { value: String, iterations: String },
    /// A table's values were divided by something that cannot be undone.
    #[error(
        "has {value}, which is a cost divided by a figure that the table does not give; add a \
         column with the whole cost, and choose it with --value"
    )]
    UnclearDivisor { value: String },
    /// A folder that is not criterion's.
    #[error(
        "is a folder without criterion's new/sample.json files; name a file, or target/criterion"
    )]
    UnknownFolder,
}

impl Error {
    /// Names the file, unless a file inside it is named already.
    pub(crate) fn in_file(self, path: &Path) -> Self {
        match self {
            Self::InFile { .. } => self,
            _ => Self::InFile { path: path.to_owned(), error: Box::new(self) },
        }
    }

    pub(crate) fn check_limit(
        count: usize,
        limit: usize,
        of: &'static str,
        advice: &'static str,
    ) -> Result<(), Self> {
        if count > limit { Err(Self::TooLarge { limit, of, advice }) } else { Ok(()) }
    }

    pub(crate) fn unknown<'a>(
        owner: &'static str,
        kind: &'static str,
        name: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Self {
        let advice = thetalab_sheet::internal::advise(name, known);
        Self::UnknownName { owner, kind, name: name.to_owned(), advice }
    }
}

/// The first few of `names`, quoted, for a message.
pub(crate) fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    joined(names.into_iter().map(|name| format!("'{}'", printable(name.as_ref()))))
}

/// The first few of `items`, for a message.
pub(crate) fn joined(mut items: impl Iterator<Item = String>) -> String {
    const SHOWN: usize = 6;
    let shown = Vec::from_iter(items.by_ref().take(SHOWN)).join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// A name from a file, without anything that a terminal would obey.
pub(crate) fn printable(name: &str) -> String {
    name.replace(char::is_control, " ")
}
