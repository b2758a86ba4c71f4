//! Counts that are split into parts, and the sizes that are chosen for them.

use thetalab_growth::Verdict::{Confirmed, Inconclusive, Refuted};
use thetalab_growth::internal::{ENOUGH_INSTRUCTIONS, PartCosts, Stopping, next_size};
use thetalab_growth::{
    AnyClaim, Class, Judgement, Kind, Model, Series, TwoSizeSeries, judge, survey,
};

type Part<'a> = (&'a str, &'a dyn Fn(f64) -> f64);

/// A run with these parts. One more jitters a little, so that no exact formula fits the totals.
fn run(n: f64, parts: &[Part]) -> PartCosts {
    let mut parts = Vec::from_iter(parts.iter().map(|(name, cost)| (name.to_string(), cost(n))));
    let sum: f64 = parts.iter().map(|(_, cost)| cost).sum();
    parts.push(("jitter".into(), 1e-4 * sum * fastrand::Rng::with_seed(n as u64).f64()));
    PartCosts { total: parts.iter().map(|(_, cost)| cost).sum(), parts }
}

/// The series of a call at sizes that double from 4 to `2^last`.
fn doubling(last: i32, parts: &[Part]) -> Series {
    Series::of_parts(Kind::Counts, (2..=last).map(|k| 2_f64.powi(k)).map(|n| (n, run(n, parts))))
}

/// The samples that the size policy asks for.
fn climb(kind: Kind, parts: &[Part]) -> Vec<(f64, PartCosts)> {
    let mut samples = Vec::new();
    let stopping = Stopping { enough: ENOUGH_INSTRUCTIONS, input_cost: 0.0, claim: None };
    while let Some(n) = next_size(kind, &samples, stopping) {
        samples.push((n, run(n, parts)));
    }
    samples
}

fn judged(series: &Series, claim: &str) -> Judgement {
    judge(series, &claim.parse().unwrap())
}

fn class(text: &str) -> Class {
    text.parse().unwrap()
}

#[test]
fn a_square_of_one_percent_is_found_and_named() {
    let series = doubling(10, &[("scan", &|n| 1e5 * n), ("shift", &|n| n * n)]);
    let judgement = judged(&series, "O(n log n)");
    assert_eq!(judgement.verdict, Refuted);
    assert_eq!(
        judgement.reason,
        "The work in shift grows as n², which is faster than n log n. It is 1.0% of the count \
         at n = 1024, and would be half of it near n = 100000."
    );
    let [part] = &judgement.parts[..] else { panic!("{:?}", judgement.parts) };
    assert_eq!((part.name.as_str(), part.class), ("shift", class("n^2")));
    assert!((part.power - 2.0).abs() < 0.01 && (part.dominates_at / 1e5 - 1.0).abs() < 0.03);
    assert!((Model::of(&series).unwrap().at(1e6) / 1.1e12 - 1.0).abs() < 0.01);
    assert!(judged(&series, "n^2").parts.is_empty());
}

#[test]
fn a_square_is_found_inside_a_linear_part() {
    let series = doubling(10, &[("loop", &|n| 5e4 + 1e5 * n + n * n)]);
    assert_eq!(survey(&series).best_fit, Some(class("n^2")));
}

#[test]
fn late_starts_jumps_and_sawteeth_never_refute() {
    let traps: [&dyn Fn(f64) -> f64; 4] = [
        &|n| 300.0 * (n - 256.0).max(0.0),
        &|n| if n > 1000.0 { 700.0 * n } else { 0.0 },
        &|n| 50.0 * n.log(4.0).ceil().exp2().powi(2),
        &|n| 50.0 * 1.5_f64.powf(n.log(1.5).ceil()),
    ];
    for (index, trap) in traps.into_iter().enumerate() {
        let parts: [Part; 2] = [("loop", &|n| 1000.0 * n), ("trap", trap)];
        for last in 8..=13 {
            let verdict = judged(&doubling(last, &parts), "n").verdict;
            assert_ne!(verdict, Refuted, "trap {index} at 2^{last}");
        }
        let series = Series::of_parts(Kind::Counts, climb(Kind::Counts, &parts));
        assert_eq!(judged(&series, "n").verdict, Confirmed, "trap {index}");
    }
}

#[test]
fn scatter_and_a_late_start_do_not_add_up_to_a_refutation() {
    let scattered = |n: f64| n * n * if n < 200.0 { 150.0 } else { 160.0 };
    let late = |n: f64| 120.0 * (n - 256.0).max(0.0).powi(2) * if n < 600.0 { 0.6 } else { 0.8 };
    let series = doubling(10, &[("shift", &scattered), ("allocate", &late)]);
    assert_ne!(judged(&series, "n^2").verdict, Refuted);
}

#[test]
fn a_jump_at_the_last_size_confirms_nothing() {
    let series = doubling(12, &[("sort", &|n| if n < 4000.0 { 100.0 * n } else { n * n })]);
    assert_eq!(judged(&series, "O(n log n)").verdict, Inconclusive);
}

#[test]
fn each_class_is_confirmed_and_named_at_the_chosen_sizes() {
    let common = ["1", "log n", "sqrt n", "n", "n log n", "n^2", "n^2 log n", "n^3", "2^n"];
    for name in common.into_iter().chain(["n log^2 n", "n^1.5", "phi^n", "n 2^n"]) {
        let work = |n: f64| 300.0 * class(name).ln_at(n).exp();
        let samples = climb(Kind::Counts, &[("call", &|_| 2000.0), ("work", &work)]);
        let spent: f64 = samples.iter().map(|(_, run)| run.total).sum();
        assert!(samples.len() <= 18 && spent < 20.0 * ENOUGH_INSTRUCTIONS, "{name}: {spent}");
        let series = Series::of_parts(Kind::Counts, samples);
        assert_eq!(survey(&series).best_fit, Some(class(name)));
        assert_eq!(judged(&series, name).verdict, Confirmed, "{name}");
        for other in common.into_iter().filter(|&other| other != name) {
            assert_eq!(judged(&series, other).verdict, Refuted, "{name} as {other}");
        }
    }
}

#[test]
fn a_process_is_counted_until_its_work_shows() {
    let parts: [Part; 2] = [("import", &|_| 2e9), ("loop", &|n| 500.0 * n)];
    let samples = climb(Kind::ProcessCounts, &parts);
    let verdict = |samples: &[(f64, PartCosts)]| {
        judged(&Series::of_parts(Kind::ProcessCounts, samples.to_vec()), "O(n)").verdict
    };
    assert_eq!(verdict(&samples), Confirmed);
    assert_eq!(verdict(&samples[..samples.len() - 4]), Inconclusive);
}

#[test]
fn seeds_are_averaged_and_bad_values_are_inconclusive() {
    let seeds = |n: f64| [0.5, 1.5].map(|scale| (n, run(n, &[("pairs", &|n| scale * n * n)])));
    let samples = Vec::from_iter((2..10).flat_map(|k| seeds(2_f64.powi(k))));
    let series = Series::of_parts(Kind::Counts, samples.clone());
    assert!((Model::of(&series).unwrap().at(512.0) / 512_f64.powi(2) - 1.0).abs() < 0.01);
    for total in [f64::NAN, -1.0, f64::INFINITY] {
        let bad = (100.0, PartCosts { total, parts: Vec::new() });
        let series = Series::of_parts(Kind::Counts, samples.iter().cloned().chain([bad]));
        assert_eq!(judged(&series, "n^2").verdict, Inconclusive);
    }
    assert_eq!(judged(&Series::of_parts(Kind::Counts, []), "n").verdict, Inconclusive);
}

#[test]
fn each_line_of_two_sizes_is_judged_by_parts() {
    let sizes = || (4..=10).map(|k| 2_f64.powi(k));
    let verdict = |square: f64| {
        let sample = |n: f64, m: f64| {
            ([n, m], run(n, &[("scan", &|n| 1e5 * (n + m)), ("shift", &|n| square * n * n)]))
        };
        let grid = sizes().flat_map(|n| sizes().map(move |m| sample(n, m)));
        let series = TwoSizeSeries::of_parts(Kind::Counts, ['n', 'm'], grid);
        let Ok(AnyClaim::TwoSizes(claim)) = "O(n + m)".parse() else { panic!("it has two sizes") };
        claim.judge(&series).verdict
    };
    assert_eq!([verdict(0.0), verdict(1.0)], [Confirmed, Refuted]);
}
