//! What each solver's idea is worth, worked out from the rows.

use thetalab_coin_games::Variant;
use thetalab_coin_games::internal::{SHORTLIST_HITS, SHORTLIST_TRIES};
use thetalab_meter::Variants;
use thetalab_report::internal::human;
use thetalab_results::{
    Axis, Chart, Exhibit, Findings, Measurements, Metric, Results, Ruling, Table, Unit,
};

use super::costs;
use super::evidence::{NAME, TRIAL_BOARD, percent};
use super::experiments::{FULL_TRIANGLE, MEMO_BYTES, MEMO_ENTRIES, SOLID, named_variants};
use crate::console;

/// The sizes at which the position has all the board's symmetries, largest first.
const COMPLETE_TRIANGLES: [u64; 4] = [FULL_TRIANGLE, 15, 10, 6];

pub fn conclude(results: &Results) -> Findings {
    let findings = Findings::default()
        .show(Exhibit::Heading("What each idea is worth".into()))
        .show(gains(results))
        .show(memo_chart(results))
        .show(shortlist_chart(results));
    shape_keys(results).into_iter().fold(findings, Findings::rule)
}

fn rows(results: &Results, variant: Variant) -> Measurements<'_> {
    results.measurements(NAME, SOLID, variant.name())
}

fn coins_axis() -> Axis {
    Axis::linear("coins on the board, n", Unit::Count)
}

fn gains(results: &Results) -> Table {
    let caption = "Each solver against the one before it, on the largest full triangle that both \
                   were counted and timed on. A factor above 1 is a gain.";
    let mut table =
        Table::new(caption, ["solver", "idea", "coins", "nodes", "seconds", "memo bytes"]);
    for (before, after) in named_variants().zip(named_variants().skip(1)) {
        let gain = |metric: &Metric, size| {
            let [old, new] = [before, after].map(|variant| rows(results, variant).at(metric, size));
            old.zip(new).filter(|&(old, new)| old > 0.0 && new > 0.0).map(|(old, new)| old / new)
        };
        let largest = |metrics: &[Metric]| {
            COMPLETE_TRIANGLES
                .into_iter()
                .find(|&size| metrics.iter().all(|metric| gain(metric, size).is_some()))
        };
        let metrics = [Metric::Operations, Metric::Seconds, Metric::tally(MEMO_BYTES)];
        let Some(size) = largest(&metrics[..2]).or_else(|| largest(&metrics[..1])) else {
            continue;
        };
        let [nodes, seconds, bytes] = metrics.map(|metric| gain(&metric, size));
        // A step of retrograde is 64 positions and one move, which is no node.
        let nodes = nodes.filter(|_| after != Variant::Retrograde);
        let factors = [nodes, seconds, bytes]
            .map(|gain| gain.map_or("-".into(), |gain| human(gain, Unit::Ratio)));
        let names = [after.name().into(), after.datasheet().method.into(), size.to_string()];
        table.push(names.into_iter().chain(factors));
    }
    table
}

fn memo_chart(results: &Results) -> Chart {
    let chart = Chart::new(
        "memo-bytes",
        "Memo bytes",
        coins_axis(),
        Axis::log("memo or table", Unit::Bytes),
    )
    .caption("What each solver holds by the end. A hash table doubles, hence the steps.");
    named_variants().fold(chart, |chart, variant| {
        let mut points = rows(results, variant).points(&Metric::tally(MEMO_BYTES));
        points.retain(|point| point.y > 0.0);
        if points.is_empty() { chart } else { chart.curve(variant.name(), points) }
    })
}

fn shortlist_chart(results: &Results) -> Chart {
    let chart = Chart::new(
        "shortlist",
        "The shortlist's hit rate",
        coins_axis(),
        Axis::linear("hit rate", Unit::Share),
    )
    .caption(
        "Of the positions where a move that had won before was legal, the share that such a \
             move won. A memo lowers it, by answering the easy repeats first.",
    );
    [Variant::Ordered, Variant::Memo, Variant::Shapes].into_iter().fold(chart, |chart, variant| {
        let rows = rows(results, variant);
        let rates = rows.points(&Metric::tally(SHORTLIST_TRIES)).into_iter().filter_map(|tries| {
            Some((tries.x, rows.at(&Metric::tally(SHORTLIST_HITS), tries.x as u64)? / tries.y))
        });
        chart.curve(variant.name(), rates)
    })
}

fn shape_keys(results: &Results) -> Option<Ruling> {
    let stored = |variant, kind| rows(results, variant).at(&Metric::tally(kind), FULL_TRIANGLE);
    let (positions, shapes) =
        (stored(Variant::Memo, MEMO_ENTRIES)?, stored(Variant::Shapes, MEMO_ENTRIES)?);
    let bytes_left = stored(Variant::Shapes, MEMO_BYTES)? / stored(Variant::Memo, MEMO_BYTES)?;
    let reason = format!(
        "To solve {TRIAL_BOARD}, memo stores {} positions and shapes stores {} keys. Its keys are \
         longer, and the saving in bytes is {}.",
        console::count(positions as u64),
        console::count(shapes as u64),
        percent(1.0 - bytes_left)
    );
    Some(costs::saving(
        "shape-keys",
        costs::SHAPE_KEY_SAVING,
        shapes / positions,
        "entries",
        &reason,
    ))
}
