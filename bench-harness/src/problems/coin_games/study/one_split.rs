//! Does one split cut the search? The same search runs with and without, on the same positions.

use std::ops::RangeInclusive;

use thetalab_coin_games::{Board, Coins, NoMeter, Options, Question, Rule, Variant, folk, solve};
use thetalab_growth::{Kind, Series, judge};
use thetalab_report::internal::human;
use thetalab_results::{
    Claim, Experiment, Findings, Metric, Results, Ruling, Study, Table, Unit, Verdict,
};
use thetalab_sweep::{Workload, metered};

use super::super::generate;
use super::super::solve::outcome;
use super::evidence::{NAME, id};

const EXPERIMENT: &str = "one-split";
const UNSPLIT: &str = "unsplit";
const SPLIT: &str = "split once";
const CLAIM: &str = "split.once";

/// The coins in each part, for as long as the unsplit search takes under a second.
const SIZES: RangeInclusive<u64> = 2..=8;

type Parts = (Board, [Coins; 2]);

pub fn extend(study: Study) -> Study {
    let statement =
        "one split cuts the search: the unsplit search needs a growing multiple of its nodes";
    study.experiment(experiment()).claim(Claim::new(id(CLAIM), statement)).conclusion(conclude)
}

fn experiment() -> Experiment {
    let parts = Workload::new(|coins, _seed| generate::two_parts(coins as usize), check);
    let variants = [
        parts.variant(UNSPLIT, metered!(|it, meter| folk::wins_unsplit(&it.0, it.1, meter))),
        parts.variant(SPLIT, metered!(|it, meter| folk::wins_split_once(&it.0, it.1, meter))),
    ];
    Experiment::new(EXPERIMENT, "One split, and none")
        .design(
            "The same two parts under last-wins, and one plain search with no memo. unsplit runs it \
             on both parts together. split once finds the Nim heap that the first part is worth, \
             and searches the second beside that. Both outcomes are held against retrograde.",
        )
        .size_label("coins in each part, n")
        .operation_label("nodes")
        .semi_log()
        .variants(variants.map(|variant| variant.counted(SIZES)))
}

fn check((board, [first, second]): &Parts, &wins: &bool) -> Result<String, String> {
    let question = Question::new(board, *first | *second, Rule::LastWins);
    let exact = solve(Variant::Retrograde, &question, &Options::default(), &mut NoMeter);
    match exact.map_err(|error| error.to_string())?.wins == wins {
        true => Ok(outcome(wins).into()),
        false => Err(format!("the position is no {}", outcome(wins))),
    }
}

/// There is no ruling unless both searches got every outcome right.
fn conclude(results: &Results) -> Findings {
    let nodes = |variant, size| {
        results.measurements(NAME, EXPERIMENT, variant).at(&Metric::Operations, size)
    };
    let counts = SIZES.map(|size| Some([size as f64, nodes(UNSPLIT, size)?, nodes(SPLIT, size)?]));
    counts
        .collect::<Option<Vec<_>>>()
        .iter()
        .map(|it| rule(it))
        .fold(Findings::default(), Findings::rule)
}

/// A growing multiple is one that is not O(1). Each count is a size, and the nodes of both searches.
fn rule(counts: &[[f64; 3]]) -> Ruling {
    let ratios =
        Vec::from_iter(counts.iter().map(|[size, unsplit, split]| (*size, unsplit / split)));
    let bounded = "O(1)".parse().expect("the claim is well formed");
    let (verdict, finding) =
        match judge(&Series::new(Kind::Counts, ratios.clone()), &bounded).verdict {
            Verdict::Refuted => (Verdict::Confirmed, "grows with n"),
            Verdict::Confirmed => (Verdict::Refuted, "does not grow with n"),
            Verdict::Inconclusive => {
                (Verdict::Inconclusive, "is too uneven to show a trend; count more sizes")
            }
        };
    let mut table = Table::new("The nodes of each search", ["n", UNSPLIT, SPLIT, "multiple"]);
    for (count, ratio) in counts.iter().zip(&ratios) {
        table.push(
            count.map(|it| human(it, Unit::Count)).into_iter().chain([human(ratio.1, Unit::Ratio)]),
        );
    }
    let [first, last] = [ratios[0], ratios[ratios.len() - 1]]
        .map(|(size, ratio)| format!("{} at n = {size}", human(ratio, Unit::Ratio)));
    let reason =
        format!("Both searches find every outcome, and the ratio of their nodes {finding}.");
    Ruling::new(id(CLAIM), verdict, format!("{first}, {last}"), reason).show(table)
}

#[cfg(test)]
#[test]
fn a_split_that_saves_only_a_constant_factor_is_refuted() {
    let verdict = |split: fn(f64) -> f64| {
        rule(&Vec::from_iter(SIZES.map(|n| n as f64).map(|n| [n, 9f64.powf(n), split(n)]))).verdict
    };
    assert_eq!(verdict(|n| 2.0 * 3f64.powf(n)), Verdict::Confirmed);
    assert_eq!(verdict(|n| 9f64.powf(n) / 3.0), Verdict::Refuted);
}
