//! BenchmarkDotNet's summary table, in Markdown, as CSV or inside its console output.
//!
//! The method comes first, then the job's settings and the parameters, and then the statistics.

use thetalab_sheet::{Cell, DecimalMark, Row, Sheet};

use super::Format;
use crate::exports::{Benchmark, Export, Source, parameter_text, read_names, within_limit};
use crate::typed::plain;
use crate::units::Unit;
use crate::words::offset;
use crate::{Error, Measure};

pub(crate) const FORMAT: Format = Format {
    tool: "BenchmarkDotNet",
    written_by: "`*-report-github.md`, `*-report.csv` or the console's summary",
    values: "`Mean`. `--value` takes `Median` or `Allocated`",
    failures: "Yes, as `NA`",
    read: |source| {
        let (_, first) = tables(source.text).next()?;
        // A table of one's own may have such a header too, but then has bare numbers.
        let has_unit = |unit: &&str| first.contains(unit);
        ["ns", "us", "μs", "µs", "ms", " s", "[s]"].iter().any(has_unit).then(|| read(source))
    },
};

const SEPARATORS: [char; 4] = ['|', '\t', ';', ','];
const METRICS: [&str; 3] = ["Mean", "Median", "Allocated"];
const MAX_COLUMNS: usize = 200;
/// The job's settings that are numbers, and yet no sizes.
const JOB_NUMBERS: [&str; 12] = [
    "LaunchCount",
    "InvocationCount",
    "UnrollFactor",
    "IterationCount",
    "MinIterationCount",
    "MaxIterationCount",
    "WarmupCount",
    "MinWarmupIterationCount",
    "MaxWarmupIterationCount",
    "MinInvokeCount",
    "Affinity",
    "HeapCount",
];

/// The separator, if the line is the header of a summary.
fn header_separator(line: &str) -> Option<char> {
    let separator =
        SEPARATORS.into_iter().find(|&sign| line.contains("Method") && line.contains(sign))?;
    let has = |name: &str| {
        line.split(separator).any(|cell| Unit::in_header(cell.trim_matches([' ', '"'])).0 == name)
    };
    (has("Method")
        && has("Mean")
        && ["Error", "StdDev", "StdErr", "Allocated", "Ratio"].into_iter().any(has))
    .then_some(separator)
}

/// The text of each summary, after the number of lines above it.
fn tables(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut lines = text.lines().enumerate().peekable();
    std::iter::from_fn(move || {
        let (above, header, separator) =
            lines.find_map(|(above, line)| Some((above, line, header_separator(line)?)))?;
        let is_row = |line: &str| match separator {
            '|' => line.contains('|') || line.trim().is_empty(),
            _ => true,
        };
        let is_ours = |line: &str| header_separator(line).is_none();
        let mut last = header;
        while let Some((_, line)) = lines.next_if(|&(_, line)| is_row(line) && is_ours(line)) {
            last = line;
        }
        Some((above, &text[offset(text, header)..offset(text, last) + last.len()]))
    })
}

fn read(source: &Source) -> Result<Export, Error> {
    let metric = source.metric(&METRICS)?;
    let several = tables(source.text).nth(1).is_some();
    let mut notices = Vec::new();
    let benchmarks = (1..).zip(tables(source.text)).flat_map(|(number, (above, table))| {
        // Two classes may have methods of the same name.
        let prefix = if several { format!("table {number}/") } else { String::new() };
        match read_table(table, metric, &prefix) {
            Ok((benchmarks, skipped)) => {
                notices.extend(skipped.filter(|_| notices.is_empty()).map(|notice| {
                    format!("Counting from the header on line {}, {notice}", above + 1)
                }));
                benchmarks.into_iter().map(Ok).collect()
            }
            Err(Error::Sheet(mut error)) => {
                error.line = error.line.map(|line| above + line);
                vec![Err(error.into())]
            }
            Err(error) => vec![Err(error)],
        }
    });
    let export = Export::new("a BenchmarkDotNet report", metric, within_limit(benchmarks)?);
    let measure =
        if metric == "Allocated" { Measure::Counts("bytes".into()) } else { Measure::Seconds };
    Ok(Export { measure, notices, ..export })
}

fn read_table(
    text: &str,
    metric: &str,
    prefix: &str,
) -> Result<(Vec<Benchmark>, Option<String>), Error> {
    let table = Sheet::new(text).table(&[&["Method"], &["Mean"], &[metric]])?;
    Error::check_limit(table.header().width(), MAX_COLUMNS, "columns", "hide some")?;
    let rows = within_limit(table.rows().map(|row| Ok(row?)))?;
    let (method, column) = (table.column(&["Method"])?, table.column(&[metric])?);
    let statistics = table.column(&["Mean"])?;
    let figures = rows.iter().flat_map(|row| row.cells().skip(statistics)).map(plain);
    let mark = DecimalMark::of(figures)?;
    // CSV has every setting of the job, and only those that vary tell benchmarks apart.
    let varies = |header: &Cell| {
        let text = |row: &Row| plain(row.cell(header.column())).text().to_owned();
        header.column() != method && rows.iter().any(|row| text(row) != text(&rows[0]))
    };
    let labels = Vec::from_iter(table.header().cells().take(statistics).filter(varies));
    let benchmark = |row: &Row| {
        let given = labels.iter().filter_map(|label| {
            let text = unescaped(&parameter_text(plain(row.cell(label.column())), mark));
            match JOB_NUMBERS.contains(&label.text()) {
                true => Some((String::new(), format!("{label}={text}"))),
                false => (text != "?").then(|| (label.to_string(), text)),
            }
        });
        let name = unescaped(&plain(row.cell(method)).to_string());
        let value = value(plain(row.cell(column)), mark, table.header().cell(column))?;
        Ok(Benchmark::with_parameters(name.trim_matches('\''), &Vec::from_iter(given), vec![value]))
    };
    let mut benchmarks = within_limit(rows.iter().map(benchmark))?;
    // The number in the prefix is no parameter, so the names are read before it is added.
    let assumed = read_names(&mut benchmarks);
    benchmarks.iter_mut().for_each(|benchmark| benchmark.template.insert_str(0, prefix));
    Ok((benchmarks, table.skipped().or(assumed)))
}

/// Seconds or bytes, and NaN for a benchmark that failed.
fn value(cell: Cell, mark: DecimalMark, header: Cell) -> Result<f64, Error> {
    match cell.text() {
        "NA" | "?" => return Ok(f64::NAN),
        "-" => return Ok(0.0),
        _ => {}
    }
    let (number, own) = cell.quantity(mark)?;
    let unit = match own {
        "" => Unit::in_header(header.text()).1,
        "m" => Unit::parse("min"),
        _ => Unit::parse(own),
    };
    match unit {
        Some(Unit::Seconds(seconds)) => Ok(number * seconds),
        // Its kilobyte has 1024 bytes.
        Some(Unit::Bytes(bytes)) => Ok(number * 1024f64.powf((bytes.log10() / 3.0).round())),
        _ => {
            Err(cell.error("has no unit of time or memory; add one to it or to its header").into())
        }
    }
}

/// Its Markdown for GitHub escapes these.
fn unescaped(text: &str) -> String {
    let entities = [("&#39;", "'"), ("&quot;", "\""), ("&lt;", "<"), ("&gt;", ">"), ("&amp;", "&")];
    entities.iter().fold(text.to_owned(), |text, (entity, sign)| text.replace(entity, sign))
}
