//! Comparisons with a baseline: as a table, and for programs.

use serde_json::{Value, json};
use thetalab_growth::{Change, Comparison, GrowthChange, Ratio};
use thetalab_results::internal::ComparisonResult;
use thetalab_results::{Results, Unit};

use super::words;
use crate::blocks::Table;
use crate::text::Text;
use crate::units::{human, rounded};

const CAPTION: &str = "New over old at the largest sizes that both reached, with a 99% interval.";

/// Each comparison as an object.
pub fn comparisons_json(results: &Results) -> Vec<Value> {
    let object = |result @ ComparisonResult { comparison, .. }: &ComparisonResult| {
        json!({
            "name": result.name,
            "baseline": result.baseline,
            "params": result.family,
            "metric": words::bare_metric(&result.quantity.metric),
            "ratio": comparison.ratio.map(|it| it.estimate),
            "interval": comparison.ratio.and_then(|it| it.interval),
            "sizes": comparison.ratio.map(|it| it.sizes),
            "change": result.change(),
            "at_least": result.overrun.map(|it| json!({"ratio": it.ratio, "size": it.size})),
            "growth": comparison.growth,
            "classes": comparison.classes,
        })
    };
    results.comparisons().iter().map(object).collect()
}

/// Nothing, if there are no comparisons.
pub(crate) fn table<'a>(comparisons: impl Iterator<Item = &'a ComparisonResult>) -> Option<Table> {
    let header = ["name", "of", "new ÷ old", "at size", "change", "growth"];
    Table::new(CAPTION, header, comparisons.map(row).collect())
}

fn row(result: &ComparisonResult) -> Vec<Text> {
    let Comparison { ratio, growth, classes, line, .. } = &result.comparison;
    let mut name = result.label.clone();
    if result.baseline != result.name {
        name += &format!(" against {}", result.baseline);
    }
    let along = line.as_ref().map(|line| format!(", where {line}")).unwrap_or_default();
    let growth = match (growth, classes) {
        (GrowthChange::Same, [Some(old), Some(new)]) if old == new => format!("same: {new}"),
        (GrowthChange::Better | GrowthChange::Worse, [Some(old), Some(new)]) if old != new => {
            format!("{growth}: {old} → {new}")
        }
        _ => growth.to_string(),
    };
    let (found, place) = match (result.overrun, ratio) {
        (Some(overrun), _) => (
            format!("over {}", human(overrun.ratio, Unit::Ratio)),
            format!("{} (timed out)", human(overrun.size, Unit::Count)),
        ),
        (None, Some(ratio)) => (factor(ratio.estimate, ratio.interval), sizes(ratio) + &along),
        (None, None) => ("no size in common".to_owned(), String::new()),
    };
    vec![
        Text::plain(name),
        Text::plain(&result.quantity.label),
        Text::math(found),
        Text::math(place),
        Text::plain(result.change().to_string()),
        Text::math(growth),
    ]
}

/// Such as `1.31× (1.27 to 1.36)`.
fn factor(estimate: f64, interval: Option<(f64, f64)>) -> String {
    let number = |value| human(rounded(value, 3), Unit::Count);
    let interval = match interval.map(|(low, high)| (number(low), number(high))) {
        Some((low, high)) if low != high => format!(" ({low} to {high})"),
        _ => String::new(),
    };
    human(estimate, Unit::Ratio) + &interval
}

fn sizes(ratio: &Ratio) -> String {
    match [ratio.sizes.0, ratio.sizes.1].map(|size| human(size, Unit::Count)) {
        [_, to] if ratio.interval.is_none() => format!("{to} (too few repeats to test)"),
        [from, to] if from == to => to,
        [from, to] => format!("{from} to {to}"),
    }
}

/// A ratio of costs for a reader, such as `6.2× (5.9 to 6.4) faster at 32,768`.
pub(crate) fn speed(ratio: Option<Ratio>, unit: Unit) -> String {
    let Some(ratio @ Ratio { estimate, interval, .. }) = ratio else {
        return "no size in common".to_owned();
    };
    let [less, more] = if unit == Unit::Seconds { ["faster", "slower"] } else { ["less", "more"] };
    let inverse = interval.map(|(low, high)| (high.recip(), low.recip()));
    let finding = match ratio.change() {
        Change::Same => "the same".to_owned(),
        Change::Inconclusive if interval.is_some() => {
            format!("no clear difference, {}", factor(estimate, interval))
        }
        _ if estimate < 1.0 => format!("{} {less}", factor(estimate.recip(), inverse)),
        _ => format!("{} {more}", factor(estimate, interval)),
    };
    format!("{finding}, at size {}", sizes(&ratio))
}
