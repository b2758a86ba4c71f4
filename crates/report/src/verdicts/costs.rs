//! The measured costs and the failed points in JSON, for programs that show them in their own way.

use serde_json::{Value, json};
use thetalab_results::{Point, Results, Row, StudyResult};

use super::words::bare_metric;
use crate::units::human;

/// By metric, one variant's median cost at each size, as a number and as people read it.
///
/// A series in two sizes is left out, since one size does not name its points.
pub fn costs_json(study: &StudyResult, experiment: &str, variant: &str) -> Value {
    let own = study.series.iter().filter(|it| it.experiment == experiment && it.variant == variant);
    own.filter(|series| !series.points.is_empty() && series.two_sizes.is_none())
        .map(|series| {
            let cost = |&Point { x, y, .. }: &Point| {
                json!({ "size": x, "value": y, "text": human(y, series.quantity.unit) })
            };
            (bare_metric(&series.quantity.metric), Value::from_iter(series.points.iter().map(cost)))
        })
        .collect()
}

/// Each point that did not end well.
pub fn failures_json(results: &Results) -> Value {
    let failure = |Row { variant, size, reading, .. }: &Row| {
        let (status, detail) = (reading.status, &reading.detail);
        json!({ "name": variant, "size": size, "status": status, "detail": detail })
    };
    results.failures().into_iter().map(failure).collect()
}
