//! What a time may refute, given one odd size or a cache, and which class it is named.

use thetalab_growth::Verdict::{Confirmed, Inconclusive, Refuted};
use thetalab_growth::{Judgement, Kind, Series, judge, survey};

const GATE: &str = "O(n log n)";

fn doublings(exponents: std::ops::RangeInclusive<i32>) -> Vec<f64> {
    exponents.map(|exponent| 2_f64.powi(exponent)).collect()
}

/// Three repeats a size, each up to 4% slow.
fn timed(kind: Kind, sizes: &[f64], cost: impl Fn(f64) -> f64) -> Series {
    let mut rng = fastrand::Rng::with_seed(1);
    Series::new(kind, sizes.repeat(3).into_iter().map(|n| (n, cost(n) * (1.0 + 0.04 * rng.f64()))))
}

fn with_memory(series: &Series, sizes: &[f64], bytes: impl Fn(f64) -> f64) -> Series {
    series.clone().with_memory(sizes.iter().map(|&n| (n, bytes(n))))
}

fn judged(series: &Series, claim: &str) -> Judgement {
    judge(series, &claim.parse().unwrap())
}

fn best_fit(series: &Series) -> String {
    survey(series).best_fit.unwrap().to_string()
}

/// Linear work whose items get 32 times dearer between the sizes 2^15 and 2^20.
fn chase(n: f64) -> f64 {
    n * (n / 32_768.0).clamp(1.0, 32.0)
}

#[test]
fn a_late_rise_is_named_a_square_only_once_it_passes_what_caches_usually_add() {
    let named = |rise: f64| {
        let sizes = doublings(8..=20);
        let series = timed(Kind::Timings, &sizes, |n| n * (1.0 + rise * n / 1_048_576.0));
        best_fit(&with_memory(&series, &sizes, |n| 100.0 * n))
    };
    assert_eq!([named(4.0), named(30.0)], ["n", "n²"]);
}

#[test]
fn a_logarithm_in_the_lower_order_work_does_not_raise_the_leading_power() {
    // Keeping a list sorted searches for each item, and then shifts half of the others.
    let series = timed(Kind::Timings, &doublings(1..=18), |n| n * (20.0 * n.log2() + 0.06 * n));
    let judgement = judged(&series, "n^2");
    assert_eq!(judgement.verdict, Confirmed, "{}", judgement.reason);
}

#[test]
fn a_square_is_no_rival_where_the_time_for_each_item_stays_level() {
    // A shared core runs at two speeds, and only short runs ever get the faster one alone.
    let series = |seed: u64, square: f64| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let sizes =
            [2.0, 64.0, 512.0].into_iter().chain((22..=35).map(|it| (it as f64 / 2.0).exp2()));
        let runs = Vec::from_iter(sizes).repeat(3).into_iter().map(|n| {
            let work = 1.7e-5 * n * (1.0 + square * n / 185_364.0);
            (n, (0.07 + work) * (1.0 + 0.5 * rng.f64()))
        });
        Series::new(Kind::ProcessTime, Vec::from_iter(runs))
    };
    let passed = |square| {
        (0..20).filter(|&seed| judged(&series(seed, square), GATE).verdict == Confirmed).count()
    };
    assert_eq!([passed(0.0), passed(3.0)], [20, 0]);
}

#[test]
fn no_single_size_refutes_a_true_claim() {
    for sizes in [doublings(10..=13), doublings(10..=15), doublings(10..=20)] {
        for &odd in &sizes {
            for factor in [0.1, 4.0, 30.0, 1000.0] {
                let series =
                    timed(Kind::Timings, &sizes, |n| if n == odd { factor * n } else { n });
                assert_ne!(judged(&series, "n").verdict, Refuted, "{factor} times at {odd}");
            }
        }
    }
}

#[test]
fn a_rise_is_excused_only_where_memory_passes_the_caches() {
    let sizes = doublings(12..=20);
    let series = timed(Kind::Timings, &sizes, chase);
    assert_eq!(judged(&series, GATE).verdict, Refuted);

    let large = judged(&with_memory(&series, &sizes, |n| 64.0 * n), GATE);
    assert_eq!((large.verdict, large.is_still_rising), (Inconclusive, true));
    for words in ["outgrows the caches", "Measure up to", "count instructions"] {
        assert!(large.reason.contains(words), "{}", large.reason);
    }

    let without_excuse: [fn(f64) -> f64; 3] = [|n| n / 8.0, |n| 5e7 + n / 8.0, |n| 1e6 * n];
    for bytes in without_excuse {
        assert_eq!(judged(&with_memory(&series, &sizes, bytes), GATE).verdict, Refuted);
    }
}

#[test]
fn a_square_is_refuted_once_it_has_risen_by_more_than_any_cache() {
    let verdicts = [doublings(14..=19), doublings(14..=24)].map(|sizes| {
        let series = timed(Kind::Timings, &sizes, |n| n * n);
        judged(&with_memory(&series, &sizes, |n| 200.0 * n), GATE).verdict
    });
    assert_eq!(verdicts, [Inconclusive, Refuted]);
}

#[test]
fn a_process_that_fills_a_square_of_memory_has_no_excuse() {
    let sizes = doublings(9..=14);
    let series = timed(Kind::ProcessTime, &sizes, |n| 1e-3 + 4e-9 * n * n);
    let series = with_memory(&series, &sizes, |n| 1.5e6 + 4.0 * n * n);
    assert_eq!(judged(&series, GATE).verdict, Refuted);
}

#[test]
fn a_time_that_levels_off_is_judged_where_it_has() {
    let sizes = doublings(13..=23);
    let series = with_memory(&timed(Kind::Timings, &sizes, chase), &sizes, |n| 64.0 * n);
    let found = judged(&series, GATE);
    assert_eq!((found.verdict, found.is_still_rising), (Confirmed, false));
    assert!(found.reason.contains("levels off from size 1048576"), "{}", found.reason);
    assert_eq!(judged(&series, "n^2").verdict, Refuted);
    assert_eq!(best_fit(&series), "n");

    let square = with_memory(&timed(Kind::Timings, &sizes, |n| n * chase(n)), &sizes, |n| 64.0 * n);
    assert_eq!(judged(&square, GATE).verdict, Refuted);
    assert_ne!(judged(&square, "n^2").verdict, Refuted);
}

#[test]
fn memory_changes_nothing_for_counts_or_if_it_is_no_number() {
    let sizes = doublings(12..=20);
    for (kind, bytes) in [(Kind::Counts, 64.0), (Kind::Timings, f64::NAN), (Kind::Timings, -1.0)] {
        let series = timed(kind, &sizes, chase);
        assert_eq!(
            judged(&with_memory(&series, &sizes, |n| bytes * n), GATE),
            judged(&series, GATE)
        );
    }
}

#[test]
fn a_cost_is_still_rising_against_a_slower_class_only() {
    let sizes = doublings(6..=14);
    let counts = Series::new(Kind::Counts, sizes.iter().map(|&n| (n, n * n)));
    for series in [counts, timed(Kind::ProcessTime, &sizes, |n| 0.02 + 1e-8 * n * n)] {
        let rising = ["O(n)", "n^2", "O(n^3)"].map(|claim| judged(&series, claim).is_still_rising);
        assert_eq!(rising, [true, false, false]);
    }
}

#[test]
fn the_best_fit_is_the_simplest_class_that_a_time_allows() {
    let named =
        |sizes: Vec<f64>, cost: fn(f64) -> f64| best_fit(&timed(Kind::Timings, &sizes, cost));
    assert_eq!(named(doublings(4..=9), |n| n.powf(3.2)), "n³");
    assert_eq!(named(doublings(8..=20), |n| n.log2() + 6.0), "log n");
    assert_eq!(named(doublings(7..=14), |n| n * n * (1.0 + n / 8000.0)), "n²");
    assert_eq!(named(doublings(8..=20), |n| n * n.log2()), "n log n");
    assert_eq!(named(doublings(8..=20), |_| 1.0), "1");
    assert_eq!(named(doublings(8..=20), f64::sqrt), "√n");
}

#[test]
fn the_fixed_cost_of_a_call_does_not_refute_its_logarithm() {
    let series = timed(Kind::Timings, &doublings(6..=22), |n| n.log2() + 10.0);
    assert_ne!(judged(&series, "log n").verdict, Refuted);
    assert_ne!(judged(&series, "O(1)").verdict, Confirmed);
}
