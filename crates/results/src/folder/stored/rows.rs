//! `results.csv`. Each row is one physical line, so that a torn write can only damage the last one.

use std::collections::BTreeSet;
use std::io;

use csv::StringRecord;
use serde::de::{DeserializeOwned, IntoDeserializer, value};

use crate::metric::Metric;
use crate::plan::experiment::Experiment;
use crate::plan::study::Study;
use crate::row::{Reading, Row};
use crate::spreadsheet::as_text;

/// The columns of every table, which are all that format 1 has.
const FIXED: &str = "problem,experiment,variant,n,mode,repeat,status,seconds,operations,\
    heap_bytes,stack_bytes,resident_bytes,tallies,answer,seed,rig,wall_seconds,detail";
/// Format 3 adds this column. It is the last, so that the others keep their places.
const PROBE: &str = "probe";
/// These keep a declared name, such as a parameter called `mode`, apart from the fixed ones.
const PARAMETER: &str = "param_";
const METRIC: &str = "metric_";

/// The columns after the fixed ones.
pub(in crate::folder) struct Columns<'a> {
    parameters: BTreeSet<String>,
    metrics: BTreeSet<&'a String>,
}

impl<'a> Columns<'a> {
    pub(in crate::folder) fn of(studies: &'a [Study]) -> Self {
        let experiments = studies.iter().flat_map(|study| &study.experiments);
        let declared = experiments.clone().flat_map(Experiment::declared);
        let metrics = declared.filter_map(|quantity| match &quantity.metric {
            Metric::Tally(name) => Some(name),
            _ => None,
        });
        let parameters = experiments.flat_map(Experiment::parameter_names).collect();
        Self { parameters, metrics: metrics.collect() }
    }

    pub(in crate::folder) fn header(&self) -> io::Result<Vec<u8>> {
        let parameters = self.parameters.iter().map(|name| guard(&format!("{PARAMETER}{name}")));
        let metrics = self.metrics.iter().map(|name| guard(&format!("{METRIC}{name}")));
        let fixed = FIXED.split(',').map(String::from);
        line(Vec::from_iter(fixed.chain(parameters).chain(metrics).chain([PROBE.into()])))
    }

    /// The row as one line, with its line end.
    pub(in crate::folder) fn encode(&self, row: &Row) -> io::Result<Vec<u8>> {
        let Reading { status, seconds, operations, tallies, answer, detail, .. } = &row.reading;
        let Reading { heap_bytes, stack_bytes, resident_bytes, .. } = row.reading;
        if let Some(name) = row.parameters.keys().find(|&name| !self.parameters.contains(name)) {
            return Err(io::Error::other(format!("no experiment declares '{name}'")));
        }
        // A tally that is declared has a column of its own, and the others share one.
        let tallies = tallies.iter().filter(|(name, _)| !self.metrics.contains(name));
        let tallies = tallies.map(|(name, value)| format!("{}={value}", name.replace('|', "/")));
        // Unlike the writer, `to_string` gives a whole number no `.0`.
        let number = |value: Option<f64>| value.map(|value| value.to_string());
        let parameters =
            self.parameters.iter().map(|name| row.parameters.get(name).map(|it| guard(it)));
        let metrics =
            self.metrics.iter().map(|&name| number(row.reading.value(&Metric::tally(name))));
        line((
            [&row.study, &row.experiment, &row.variant].map(|name| guard(name)),
            (row.size.to_string(), row.mode, row.repeat, status, seconds, number(*operations)),
            (heap_bytes, stack_bytes, resident_bytes, guard(&Vec::from_iter(tallies).join("|"))),
            (guard(answer), row.seed, &row.environment, row.wall_seconds, guard(detail)),
            Vec::from_iter(parameters.chain(metrics)),
            guard(&row.probe),
        ))
    }
}

fn line(cells: impl serde::Serialize) -> io::Result<Vec<u8>> {
    let mut writer =
        csv::WriterBuilder::new().has_headers(false).buffer_capacity(256).from_writer(Vec::new());
    writer.serialize(cells)?;
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// Keeps text on one line, and keeps a spreadsheet from reading it as a formula.
fn guard(text: &str) -> String {
    as_text(&text.replace('\\', "\\\\").replace('\n', "\\n").replace('\r', "\\r"))
}

fn unguard(cell: &str) -> String {
    let escaped = cell.strip_prefix('\'').unwrap_or(cell);
    let unescape = |part: &str| part.replace("\\n", "\n").replace("\\r", "\r").replace('\\', "");
    let parts = escaped.split("\\\\").map(unescape);
    parts.collect::<Vec<_>>().join("\\")
}

/// The rows of a whole file, or the line and cause of its first fault.
pub(in crate::folder) fn decode(bytes: &[u8]) -> Result<Vec<Row>, (u64, String)> {
    let mut reader = csv::Reader::from_reader(bytes);
    let header = reader.headers().map_err(|error| (1, error.to_string()))?.clone();
    let is_fixed =
        |name: &&str| *name != PROBE && !name.starts_with(PARAMETER) && !name.starts_with(METRIC);
    if !header.is_empty() && !header.iter().filter(is_fixed).eq(FIXED.split(',')) {
        return Err((1, "these are not the columns that thetalab wrote; was the file saved again by a spreadsheet?".into()));
    }
    let number = |position: Option<&csv::Position>| position.map_or(0, csv::Position::line);
    let decode_line = |line: csv::Result<StringRecord>| {
        let line = line.map_err(|error| (number(error.position()), error.to_string()))?;
        from_cells(header.iter().zip(&line)).map_err(|cause| (number(line.position()), cause))
    };
    reader.records().map(decode_line).collect()
}

/// The row with these cells, each after the name of its column.
pub(in crate::folder) fn from_cells<'a>(
    cells: impl Iterator<Item = (&'a str, &'a str)>,
) -> Result<Row, String> {
    let mut row = Row::default();
    for (column, cell) in cells {
        fill(&mut row, column, cell)
            .ok_or_else(|| format!("'{cell}' does not fit column {column}"))?;
    }
    Ok(row)
}

/// Whether thetalab writes a column of this name.
pub(in crate::folder) fn is_column(name: &str) -> bool {
    FIXED.split(',').chain([PROBE]).any(|fixed| fixed == name)
        || name.starts_with(PARAMETER)
        || name.starts_with(METRIC)
}

/// Puts one cell into the row, if it fits its column.
fn fill(row: &mut Row, column: &str, cell: &str) -> Option<()> {
    let reading = &mut row.reading;
    let tally = |text: &str| {
        let (kind, events) = text.rsplit_once('=')?;
        Some((kind.to_owned(), events.parse().ok()?))
    };
    match column {
        "problem" => row.study = unguard(cell),
        "experiment" => row.experiment = unguard(cell),
        "variant" => row.variant = unguard(cell),
        "n" => row.size = cell.parse().ok()?,
        "mode" => row.mode = keyword(cell)?,
        "repeat" => row.repeat = cell.parse().ok()?,
        "status" => reading.status = keyword(cell)?,
        "seed" => row.seed = cell.parse().ok()?,
        "rig" => row.environment = cell.to_owned(),
        PROBE => row.probe = unguard(cell),
        "wall_seconds" => row.wall_seconds = cell.parse().ok()?,
        _ if cell.is_empty() => {}
        "seconds" => reading.seconds = Some(cell.parse().ok()?),
        "operations" => reading.operations = Some(cell.parse().ok()?),
        "heap_bytes" => reading.heap_bytes = Some(cell.parse().ok()?),
        "stack_bytes" => reading.stack_bytes = Some(cell.parse().ok()?),
        "resident_bytes" => reading.resident_bytes = Some(cell.parse().ok()?),
        "tallies" => {
            reading.tallies = unguard(cell).split('|').map(tally).collect::<Option<_>>()?
        }
        "answer" => reading.answer = unguard(cell),
        "detail" => reading.detail = unguard(cell),
        _ => match column.strip_prefix(PARAMETER) {
            Some(name) => _ = row.parameters.insert(unguard(name), unguard(cell)),
            None => {
                reading.tallies.push((unguard(column.strip_prefix(METRIC)?), cell.parse().ok()?));
            }
        },
    }
    Some(())
}

fn keyword<T: DeserializeOwned>(cell: &str) -> Option<T> {
    T::deserialize(IntoDeserializer::<value::Error>::into_deserializer(cell)).ok()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn encode(row: &Row) -> Vec<u8> {
        Columns::of(&[]).encode(row).unwrap()
    }

    fn file_of(row: &Row) -> Vec<u8> {
        [Columns::of(&[]).header().unwrap(), encode(row)].concat()
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_text_comes_back_from_one_line(text in r#"[a-n\\\n\r'"=,;\t+ é]{0,12}"#, seconds in 0.0..1e9) {
            let reading = Reading { seconds: Some(seconds), tallies: vec![("a=b".into(), 7.0)], detail: text.clone(), ..Reading::default() };
            let row = Row { variant: text, size: 12.0, reading, ..Row::default() };
            prop_assert_eq!(encode(&row).iter().filter(|&&byte| byte == b'\n').count(), 1);
            prop_assert_eq!(decode(&file_of(&row)), Ok(vec![row]));
        }

        #[test]
        fn damage_is_read_or_reported_with_its_line(at in 0..400usize, byte: u8) {
            let mut file = file_of(&Row::default());
            let at = at % file.len();
            file[at] = byte;
            match decode(&file) {
                Ok(rows) => prop_assert!(rows.len() <= 1),
                Err((line, _)) => prop_assert!((1..=3).contains(&line)),
            }
        }
    }

    #[test]
    fn a_formula_is_written_as_text() {
        let line = encode(&Row { variant: "=1+1".into(), size: 8.0, ..Row::default() });
        assert!(line.starts_with(b",,'=1+1,8,time,"));
    }

    #[test]
    fn no_formula_starts_after_another_separator() {
        for name in ["x;=1+1", "x;+1;@A1", "x\t-1", "x; =1", "x;\"=1+1\""] {
            let line = encode(&Row { variant: name.into(), ..Row::default() });
            for cell in String::from_utf8(line).unwrap().split([';', '\t']).skip(1) {
                assert!(cell.starts_with('\\'), "{name}: {cell}");
            }
        }
    }
}
