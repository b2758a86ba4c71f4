//! A `results.csv` that has been taken out of its folder. Its plan is worked out from its rows.

use std::collections::BTreeSet;

use thetalab_growth::Kind;

use super::stored::rows;
use crate::metric::{Metric, Quantity, Unit};
use crate::plan::experiment::{Experiment, Pace};
use crate::plan::manifest::Manifest;
use crate::plan::probe::{PlannedProbe, Role};
use crate::plan::study::Study;
use crate::plan::subject::Subject;
use crate::plan::variant::Variant;
use crate::results::Results;
use crate::row::{Mode, Row, Status};

impl Row {
    /// Reads a line of `results.csv`, given as the name of each column and its cell. A column that
    /// somebody has added is passed over.
    #[doc(hidden)]
    pub fn from_cells(cells: &[(&str, String)]) -> Result<Self, String> {
        let known = cells.iter().filter(|(column, _)| rows::is_column(column));
        rows::from_cells(known.map(|(column, cell)| (*column, cell.as_str())))
    }
}

impl Results {
    /// The results that the rows of a `results.csv` make alone.
    #[doc(hidden)]
    pub fn from_rows(mut rows: Vec<Row>) -> Self {
        drop_optional_counts(&mut rows);
        let studies = groups(&rows, |row| &row.study).into_iter().map(|rows| study(&rows));
        Self::new(Manifest { finished: true, ..Manifest::new(studies.collect()) }, rows)
    }
}

/// Counts that were taken beside a program's clock are judged by their parts, which only the folder has.
fn drop_optional_counts(rows: &mut Vec<Row>) {
    let is_clock = |row: &&Row| row.probe == "clock";
    let timed = BTreeSet::from_iter(rows.iter().filter(is_clock).map(|row| row.variant.clone()));
    let is_optional = |row: &Row| ["instructions", "bytecodes"].contains(&row.probe.as_str());
    rows.retain(|row| !(is_optional(row) && timed.contains(&row.variant)));
}

/// The rows in one group for each name, in order of first appearance.
fn groups<'a>(
    rows: impl IntoIterator<Item = &'a Row>,
    name: fn(&Row) -> &String,
) -> Vec<Vec<&'a Row>> {
    let mut groups = Vec::<Vec<&Row>>::new();
    for row in rows {
        match groups.iter_mut().rfind(|group| name(group[0]) == name(row)) {
            Some(group) => group.push(row),
            None => groups.push(vec![row]),
        }
    }
    groups
}

fn study(rows: &[&Row]) -> Study {
    let experiments = groups(rows.iter().copied(), |row| &row.experiment);
    let experiments = experiments.iter().map(|rows| experiment(rows));
    experiments.fold(Study::new(&rows[0].study, ""), Study::experiment)
}

fn experiment(rows: &[&Row]) -> Experiment {
    let id = &rows[0].experiment;
    // Only a search has sizes that failed above those that it goes on to measure.
    let is_searched = rows.array_windows().any(|[one, next]| {
        one.reading.status == Status::Failed && next.variant == one.variant && next.size < one.size
    });
    let pace = if is_searched { Pace::Search } else { Pace::Fixed };
    let mut experiment = Experiment::new(id, id).pace(pace);
    for (name, value) in &rows[0].parameters {
        let values = BTreeSet::from_iter(rows.iter().filter_map(|row| row.parameters.get(name)));
        experiment = match values.len() {
            1 => experiment.family(name, value),
            _ => experiment.second_size(name, values.iter().filter_map(|it| it.parse().ok())),
        };
    }
    let variants = groups(rows.iter().copied(), |row| &row.variant);
    experiment.variants(variants.iter().map(|rows| variant(rows)))
}

fn variant(rows: &[&Row]) -> Variant {
    let name = &rows[0].variant;
    let finished = rows.iter().filter(|row| row.reading.status == Status::Ok);
    // Only Rust code has its stack measured.
    let is_code = finished.clone().any(|row| row.reading.stack_bytes.is_some());
    let mut probes = Vec::<PlannedProbe>::new();
    for row in finished {
        if !probes.iter().any(|it| it.name == row.probe && it.role.mode() == row.mode) {
            probes.push(probe(row));
        }
    }
    probes.sort_by_key(|probe| probe.role != Role::Counting);
    let subject = if is_code { Subject::Code(None) } else { Subject::Command(name.clone()) };
    let counted = rows.iter().filter(|row| is_code && row.mode == Mode::Count);
    Variant::new(name, subject, probes).counted(counted.map(|row| row.size as u64))
}

/// What the probe of a finished row measures. A row with resident memory is of a whole process.
fn probe(Row { probe, mode, reading, .. }: &Row) -> PlannedProbe {
    let is_process = reading.resident_bytes.is_some();
    let mut quantities = Vec::new();
    if reading.operations.is_some() {
        quantities.push(Quantity::usual(&Metric::Operations));
    } else if let (Mode::Count, Some((name, _))) = (mode, reading.tallies.first()) {
        // The rows do not say whether such a count has a start-up, and assuming one is safe.
        quantities.push(Quantity::new(Metric::tally(name), name, Unit::Count, Kind::ProcessCounts));
    }
    if reading.seconds.is_some() {
        let has_start_up = is_process && probe != "seconds";
        let call = Quantity::usual(&Metric::Seconds);
        quantities.push(if has_start_up { Quantity::process_time() } else { call });
    }
    if reading.value(&Metric::Space).is_some() {
        let call = Quantity::usual(&Metric::Space);
        quantities.push(if is_process { Quantity::process_memory() } else { call });
    }
    let role = match mode {
        Mode::Count => Role::Counting,
        Mode::Time if reading.seconds.is_some() => Role::Timing,
        Mode::Time if quantities.is_empty() => Role::Profiling,
        Mode::Time => Role::Companion,
    };
    PlannedProbe { name: probe.clone(), label: None, role, quantities }
}
