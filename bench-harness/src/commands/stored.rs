//! thetalab's own results as the input of `fit`: a folder, or its `results.csv`, with other claims.

use thetalab_results::{Metric, Results, Row, Variant};
use thetalab_sheet::{Cell, Sheet, Table};

use super::claims::{self, NamedClaim};
use super::measure;
use crate::failure::Failure;

/// The metric that `--value` names, if it is one of those that `measure` takes.
pub fn metric(name: &str) -> Option<Metric> {
    match name.to_lowercase().trim_start_matches("metric_") {
        "seconds" | "time" => Some(Metric::Seconds),
        "operations" => Some(Metric::Operations),
        "space" | "memory" | "resident_bytes" => Some(Metric::Space),
        name @ ("instructions" | "bytecodes") => Some(Metric::tally(name)),
        _ => None,
    }
}

/// Reads a `results.csv` that has left its folder, and that a spreadsheet may have saved again.
/// Nothing, if the text is some other table.
pub fn lone_rows(text: &str) -> Option<Result<Results, Failure>> {
    const OUR_COLUMNS: [&[&str]; 6] =
        [&["variant"], &["n"], &["mode"], &["status"], &["rig"], &["wall_seconds"]];
    Sheet::new(text).table(&OUR_COLUMNS).ok().map(|table| read_rows(&table))
}

fn read_rows(table: &Table) -> Result<Results, Failure> {
    const WITH_DECIMALS: [&str; 4] = ["n", "seconds", "operations", "wall_seconds"];
    // A parameter's name keeps its case, as in `param_V`.
    let name = |cell: Cell| match cell.text().starts_with("param_") {
        true => cell.text().to_owned(),
        false => cell.text().to_lowercase().replace(' ', "_"),
    };
    let names = Vec::from_iter(table.header().cells().map(name));
    let mark = |(column, name): (usize, &String)| {
        WITH_DECIMALS.contains(&name.as_str()).then(|| table.decimal_mark(column)).transpose()
    };
    let marks = names.iter().enumerate().map(mark).collect::<Result<Vec<_>, _>>()?;
    let mut rows = Vec::new();
    for line in table.rows() {
        let (line, mut cells) = (line?, Vec::new());
        for ((name, mark), cell) in names.iter().zip(&marks).zip(line.cells()) {
            let number = mark.filter(|_| !cell.is_empty()).map(|mark| cell.float(mark));
            let text = number.transpose()?.map_or(cell.text().to_owned(), |it| it.to_string());
            cells.push((name.as_str(), text));
        }
        rows.push(Row::from_cells(&cells).map_err(|cause| line.error(cause))?);
    }
    match rows.is_empty() {
        true => Err(Failure::input("has no rows under its header")),
        false => Ok(Results::from_rows(rows)),
    }
}

/// Keeps the variants that `--series` names, or else those whose names contain it.
pub fn select(results: &mut Results, wanted: &[String]) -> Result<(), Failure> {
    let (known, mut kept) = (names(results), Vec::new());
    for name in wanted {
        let is_exact = known.contains(name);
        let is_meant = |it: &&String| if is_exact { *it == name } else { it.contains(name) };
        if !known.iter().any(|it| is_meant(&it)) {
            return Err(Failure::unknown("it", "series", name, known.iter().map(String::as_str)));
        }
        kept.extend(known.iter().filter(is_meant).cloned());
    }
    if !kept.is_empty() {
        results.retain_variants(|name| kept.iter().any(|it| it == name));
    }
    Ok(())
}

/// Puts these claims in place of the stored ones. They are about time, unless another metric is given.
pub fn claim(
    results: &mut Results,
    claims: &[NamedClaim],
    metric: Option<&Metric>,
) -> Result<(), Failure> {
    let variants = names(results);
    let experiments = results.manifest().studies.iter().flat_map(|study| &study.experiments);
    let families = experiments.flat_map(|experiment| experiment.family.values());
    let known = Vec::from_iter(variants.iter().chain(families).map(String::as_str));
    claims::check("--claim", claims, (variants.len(), "series"), &known)?;

    for study in results.studies_mut() {
        study.clear_claims();
        for experiment in &study.experiments {
            for variant @ Variant { name, .. } in &experiment.variants {
                let index = variants.iter().position(|it| it == name).unwrap_or_default();
                let names = Vec::from_iter(
                    [name].into_iter().chain(experiment.family.values()).map(String::as_str),
                );
                let Some(class) = claims::find(claims, index, &names) else { continue };
                claims::check_sizes(class, experiment.letters())?;
                let metric = metric.cloned().unwrap_or_else(|| variant.claimed_time_metric());
                let mut claim = measure::claim(experiment, name, metric, class);
                if study.claims.iter().any(|other| other.id == claim.id) {
                    claim.id = format!("{}.{}", experiment.id, claim.id);
                }
                study.claims.push(claim);
            }
        }
    }
    Ok(())
}

fn names(results: &Results) -> Vec<String> {
    let studies = results.manifest().studies.iter();
    studies.flat_map(|study| study.variant_names()).map(String::from).collect()
}
