//! The table of variants for programs: `verdicts.csv`, and the same rows in JSON.

use serde::Serialize;
use serde_json::{Value, json};
use thetalab_results::internal::{Standing, Standings, as_text};
use thetalab_results::{Metric, Results, StudyResult};

use super::{standings, words};
use crate::text::one_line;

/// Without this mark, Excel does not read the file as UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// One variant and claim. The fields are the file's columns.
#[derive(Default, Serialize)]
struct Record {
    problem: String,
    variant: Option<String>,
    resource: Option<&'static str>,
    claim: Option<String>,
    /// As the table has it, with the failure if there is one.
    verdict: Option<String>,
    worst_family: Option<String>,
    best_fit: Option<String>,
    size: Option<f64>,
    second_size: Option<f64>,
    cost: Option<f64>,
    metric: Option<String>,
    interpolated: Option<bool>,
    detail: Option<String>,
    /// The key in `claims.json` of the claim on the worst family.
    id: Option<String>,
}

/// A row for each variant and claim. Where nothing is claimed, the `shown` metric is given, or else
/// the one that says most.
pub fn verdicts_json(results: &Results, shown: Option<&Metric>) -> Vec<Value> {
    let of_study = |study| records(&Standings::new(results, study, shown));
    results.studies().iter().flat_map(of_study).map(|record| json!(record)).collect()
}

pub(crate) fn encode(results: &Results) -> String {
    let line = |cells: Vec<String>| {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(cells).expect("memory can be written to");
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
    };
    let fields = |record: &Value| record.as_object().cloned().unwrap_or_default();
    let header =
        line(fields(&json!(Record::default())).into_iter().map(|(name, _)| name).collect());
    let rows = verdicts_json(results, None);
    let rows = rows.iter().map(|record| line(fields(record).values().map(cell).collect()));
    [BYTE_ORDER_MARK.to_owned(), header].into_iter().chain(rows).collect()
}

fn cell(value: &Value) -> String {
    match (value, value.as_f64()) {
        (Value::Null, _) => String::new(),
        (Value::String(text), _) => as_text(&one_line(text)),
        // Unlike JSON, this gives a whole number no `.0`.
        (_, Some(number)) => number.to_string(),
        _ => value.to_string(),
    }
}

fn records(Standings { study, rows, .. }: &Standings) -> Vec<Record> {
    // A claim that is not about growth has no variant.
    let others = study.claims.iter().filter(|claim| claim.tests.is_empty()).map(|claim| Record {
        problem: study.study.name.clone(),
        claim: Some(claim.statement.clone()),
        verdict: Some(claim.verdict.to_string()),
        detail: Some(words::reason(claim)),
        id: Some(claim.id.clone()),
        ..Record::default()
    });
    rows.iter().map(|row| record(study, row)).chain(others).collect()
}

fn record(study: &StudyResult, row: &Standing) -> Record {
    let (worst, if_any) = (row.worst(), |text: String| Some(text).filter(|it| !it.is_empty()));
    Record {
        problem: study.study.name.clone(),
        variant: Some(row.variant.to_owned()),
        resource: Some(standings::resource(worst)),
        claim: row.test().map(|test| test.stated()),
        verdict: if_any(standings::outcome(row)),
        worst_family: if_any(standings::worst_family(row)),
        best_fit: standings::best_fit(worst),
        size: worst.cost.map(|cost| cost.sizes.first),
        second_size: worst.cost.and_then(|cost| cost.sizes.second),
        cost: worst.cost.map(|cost| cost.value),
        metric: worst.cost.and(worst.series).map(|it| words::bare_metric(&it.quantity.metric)),
        interpolated: worst.cost.map(|cost| cost.is_interpolated),
        detail: if_any(standings::explanation(row).join(" ")),
        id: worst.claim.map(|claim| claim.id.clone()),
    }
}
