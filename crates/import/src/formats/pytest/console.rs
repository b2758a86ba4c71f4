//! The tables that pytest-benchmark prints, one for each group.
//!
//! ```text
//! ------------------------ benchmark 'sorts': 2 tests ------------------------
//! Name (time in us)         Min                Median            Rounds
//! ----------------------------------------------------------------------------
//! test_sort[100]        30.1000 (1.0)         31.0000 (1.0)       20000
//! test_sort[1000]    1,920.0000 (63.79)    1,945.0000 (62.74)       490
//! ```

use std::collections::{HashMap, HashSet};

use thetalab_sheet::{Cell, DecimalMark};

use crate::Error;
use crate::exports::{
    Benchmark, Export, Source, Summary, after_margin, numbered_lines, seconds_in, within_limit,
};
use crate::words::offset;

pub(super) const HEADER_START: &str = "Name (time in ";
const TIMES: [&str; 4] = ["Min", "Median", "Mean", "Max"];
const OTHER_COLUMNS: [&str; 6] = ["StdDev", "IQR", "Outliers", "OPS", "Rounds", "Iterations"];

struct Header<'a> {
    line: usize,
    /// The number of words before it, which every row has too.
    margin: usize,
    seconds: f64,
    columns: Vec<&'a str>,
}

struct Test<'a> {
    name: Cell<'a>,
    /// Under `--benchmark-compare`, the saved run that it is from, or `NOW`.
    saved_run: &'a str,
    group: &'a str,
    /// The line of its table's header.
    table: usize,
    summary: Summary,
}

pub(super) fn read(source: &Source) -> Result<Export, Error> {
    let metric = source.metric(&["stats"])?;
    let tests = within_limit(tests(source.text))?;
    let (mut rows, mut groups, mut groups_share_names) = (HashSet::new(), HashMap::new(), false);
    for Test { name, saved_run, group, table, .. } in &tests {
        // The rows are sorted by time, so nothing says which class or file each of them is from.
        if !rows.insert((name.text(), saved_run, table)) {
            let complaint = "names two tests in one table; run pytest with --benchmark-name=long";
            return Err(name.error(complaint).into());
        }
        groups_share_names |= *groups.entry(name.text()).or_insert(group) != group;
    }
    let failed = failed_tests(source.text, &tests);
    let failed_set: HashSet<&str> = failed.iter().copied().collect();
    let passed = tests.iter().filter(|test| !failed_set.contains(without_path(test.name.text())));
    let measured = passed.map(|test| {
        // A group may hold just one size of each test, so it counts only where names recur.
        let origin =
            format!("{} {}", if groups_share_names { test.group } else { "" }, test.saved_run);
        let benchmark = Benchmark::named_in_words(test.name.text(), test.summary.values());
        benchmark.with_origin(origin.trim()).in_section(test.table)
    });
    let failures = failed.iter().map(|name| Benchmark::named(name, Vec::new()));
    let benchmarks = within_limit(measured.chain(failures).map(Ok))?;
    Ok(Export::new("the output of pytest-benchmark", metric, benchmarks))
}

fn tests(text: &str) -> impl Iterator<Item = Result<Test<'_>, Error>> {
    let (mut header, mut group, mut has_rows) = (None::<Header>, "", false);
    numbered_lines(text).filter_map(move |(number, line)| {
        if let Some((_, title)) = line.split_once("- benchmark") {
            group = title.rsplit_once(':').map_or("", |(name, _)| name.trim_matches([' ', '\'']));
        }
        if line.contains(HEADER_START) {
            has_rows = false;
            return Header::parse(line, number).map(|it| header = Some(it)).err().map(Err);
        }
        let row = after_margin(line, header.as_ref()?.margin);
        let is_rule = ["---", "===", "```", "Legend:"].iter().any(|start| row.starts_with(start));
        if is_rule && has_rows {
            header = None;
        }
        if is_rule || !row.contains(|c: char| c.is_ascii_digit()) {
            return None;
        }
        has_rows = true;
        let complaint =
            "does not fit the columns above it; join its lines, or use --benchmark-json";
        let test = header.as_ref()?.test(row, number, group);
        Some(test.ok_or_else(|| Cell::at(row, number, 0).error(complaint).into()))
    })
}

impl<'a> Header<'a> {
    fn parse(line: &'a str, number: usize) -> Result<Self, Error> {
        let (margin, rest) = line.split_once(HEADER_START).unwrap_or_default();
        let (unit, names) = rest.split_once(')').unwrap_or_default();
        // `OPS (Kops/s)` is one column.
        let columns = Vec::from_iter(names.split_whitespace().filter(|it| !it.starts_with('(')));
        let is_known = |column| TIMES.contains(column) || OTHER_COLUMNS.contains(column);
        if !columns.iter().all(is_known) || !columns.iter().any(|column| TIMES.contains(column)) {
            let complaint =
                "has an unknown column, or no Min, Median, Mean or Max; use --benchmark-json";
            return Err(Cell::at(line, number, 0).error(complaint).into());
        }
        let margin = margin.split_whitespace().count();
        Ok(Self { line: number, margin, seconds: seconds_in(unit)?, columns })
    }

    /// Reads a row from the right, since a name may have spaces and numbers in it.
    fn test(&self, row: &'a str, number: usize, group: &'a str) -> Option<Test<'a>> {
        let mut words = row.split_whitespace().rev().peekable();
        let (mut figures, mut name) = (HashMap::new(), row);
        for &column in self.columns.iter().rev() {
            // A figure is followed by its ratio to the best, in brackets.
            words.next_if(|word| word.starts_with('('));
            let word = words.next()?;
            name = row[..offset(row, word)].trim_end();
            if column != "Outliers" && word != "inf" {
                figures.insert(column, Cell::new(word).float(DecimalMark::Point).ok()?);
            }
        }
        let time = |column| figures.get(column).map(|figure| figure * self.seconds);
        let summary = Summary {
            min: time("Min"),
            middle: time("Median").or(time("Mean")),
            max: time("Max"),
            runs: figures.get("Rounds").map(|&rounds| rounds as usize),
            // The figures have four decimals.
            resolution: 1e-4 * self.seconds,
            ..Summary::default()
        };
        let compared = name.strip_suffix(')').and_then(|it| it.rsplit_once(" ("));
        let (name, saved_run) = compared.unwrap_or((name, ""));
        let name = Some(Cell::at(name, number, 0)).filter(|name| !name.is_empty())?;
        Some(Test { name, saved_run, group, table: self.line, summary })
    }
}

/// The cases in lines like `FAILED a.py::test_sort[4000] - MemoryError`, of functions that were measured.
fn failed_tests<'a>(text: &'a str, tests: &[Test<'a>]) -> Vec<&'a str> {
    let function = |name: &'a str| name.split('[').next().unwrap_or(name);
    let measured: HashSet<_> =
        tests.iter().map(|it| function(without_path(it.name.text()))).collect();
    let failure = |line: &'a str| {
        let case = line.split_once("FAILED ")?.1.split(" - ").next()?;
        Some(without_path(case.trim())).filter(|name| measured.contains(function(name)))
    };
    text.lines().filter_map(failure).collect()
}

/// `test_sort[4000]` from `a.py::TestSorts::test_sort[4000]`.
fn without_path(name: &str) -> &str {
    let path = name.split('[').next().and_then(|start| start.rfind("::"));
    path.map_or(name, |end| &name[end + "::".len()..])
}
