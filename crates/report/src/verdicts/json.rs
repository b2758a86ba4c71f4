//! `claims.json`.

use serde_json::{Value, json};
use thetalab_growth::{LineJudgement, TwoSizeJudgement};
use thetalab_results::internal::TestResult;
use thetalab_results::{ClaimResult, Results};

use super::words::{formula, formula_in_two_sizes, measured, metric, reason};

const FORMAT_VERSION: u32 = 1;

pub(crate) fn encode(results: &Results) -> String {
    let studies = results.studies().iter();
    let claims =
        studies.flat_map(|it| it.claims.iter().map(|result| claim(&it.study.name, result)));
    let complete = results.manifest().is_complete();
    let claims: Vec<Value> = claims.collect();
    let file = json!({ "format_version": FORMAT_VERSION, "complete": complete, "claims": claims });
    format!("{file:#}\n")
}

fn claim(problem: &str, claim: &ClaimResult) -> Value {
    // With several tests, the figures are those of the first one that bears the verdict out.
    let mut judgements = claim.tests.iter().map(|test| &test.judgement);
    let deciding = judgements.find(|judgement| judgement.verdict == claim.verdict);
    json!({
        "id": claim.id,
        "problem": problem,
        "statement": claim.statement,
        "verdict": claim.verdict,
        "measured": measured(claim),
        "growth": deciding.and_then(|judgement| judgement.measured.as_ref()),
        "range": deciding.and_then(|judgement| judgement.range),
        "reason": reason(claim),
        "clock": claim.clock,
        "tests": claim.tests.iter().map(test).collect::<Vec<_>>(),
    })
}

fn test(result: &TestResult) -> Value {
    let TestResult { test, series, judgement, clock, two_sizes, .. } = result;
    let clock = clock.as_ref().map(|clock| {
        json!({
            "verdict": clock.verdict,
            "growth": clock.measured,
            "range": clock.range,
            "reason": clock.reason,
        })
    });
    let mut object = json!({
        "experiment": test.experiment,
        "variant": test.variant,
        "metric": metric(&test.metric),
        "class": result.stated(),
        "verdict": judgement.verdict,
        "growth": judgement.measured,
        "leading_term": judgement.leading_term,
        "formula": judgement.model.as_ref().map(|model| formula(model, series.quantity.unit)),
        "range": judgement.range,
        "reason": judgement.reason,
        "clock": clock,
    });
    if let Some(whole) = two_sizes.as_ref().map(|it| &it.judgement) {
        let formula = |model| formula_in_two_sizes(model, series.quantity.unit);
        object["formula"] = json!(whole.model.as_ref().map(formula));
        object["where"] = json!(series.line.as_ref().map(ToString::to_string));
        object["lines"] = lines(whole);
    }
    object
}

/// What each line says of a claim in two sizes.
pub(super) fn lines(judgement: &TwoSizeJudgement) -> Value {
    let line = |LineJudgement { line, claim, judgement, .. }: &LineJudgement| {
        json!({
            "where": line.to_string(),
            "class": claim,
            "verdict": judgement.verdict,
            "growth": judgement.measured,
            "range": judgement.range,
        })
    };
    judgement.lines.iter().map(line).collect()
}
