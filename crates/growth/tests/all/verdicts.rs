//! Calibration on series made here: each must confirm its class and refute no truth.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use thetalab_growth::Verdict::{Confirmed, Inconclusive, Refuted};
use thetalab_growth::internal::{Prediction, exponent};
use thetalab_growth::{Kind, Model, Scale, Series, Verdict, assert_growth, judge, survey};
use thetalab_meter::{Counter, Meter};

type Cost = fn(f64) -> f64;

fn powers(base: f64, exponents: std::ops::RangeInclusive<i32>) -> Vec<f64> {
    exponents.map(|exponent| base.powi(exponent)).collect()
}

fn steps(first: u32, last: u32, step: usize) -> Vec<f64> {
    (first..=last).step_by(step).map(f64::from).collect()
}

fn exact(kind: Kind, sizes: &[f64], cost: impl Fn(f64) -> f64) -> Series {
    Series::new(kind, sizes.iter().map(|&n| (n, cost(n))))
}

/// Five repeats a size, each up to 10% slow and one in ten twice as slow.
fn jittery(kind: Kind, sizes: &[f64], seed: u64, cost: impl Fn(f64) -> f64) -> Series {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut delay = || if rng.u8(..10) == 0 { 2.0 } else { 1.0 + 0.1 * rng.f64() };
    Series::new(kind, sizes.repeat(5).into_iter().map(|n| (n, cost(n) * delay())))
}

fn verdict(series: &Series, claim: &str) -> Verdict {
    judge(series, &claim.parse().unwrap()).verdict
}

fn padded(n: f64) -> f64 {
    n.log2().ceil().exp2()
}

fn delannoy(n: f64) -> f64 {
    let next = |(before, last): (f64, f64), k: f64| {
        (last, (3.0 * (2.0 * k - 1.0) * last - (k - 1.0) * before) / k)
    };
    steps(2, n as u32, 1).into_iter().fold((1.0, 3.0), next).1
}

#[test]
fn counts_settle_their_class_against_both_neighbours() {
    let ragged = Vec::from_iter(powers(2.154, 6..=16).into_iter().map(f64::round));
    let cases: [([&str; 3], Vec<f64>, Cost); 13] = [
        (["n^2 / log n", "n^2", "n^2 log n"], steps(2, 16, 2), |n| (n + 1.0).powi(2)),
        (["n^2 log n", "n^2.5", "n^3"], powers(4.0, 2..=6), |n| n.powf(2.5) / 2.0 + 3.0 * n * n),
        (["n^2.81", "n^3", "n^3 log n"], powers(2.0, 3..=8), |n| n.powi(3) / 2.0 + 7.0 * n * n),
        (["5.828^n / n^2", "5.828^n n^-0.5", "n 5.828^n"], steps(3, 11, 1), delannoy),
        (["2^(n/5)", "2^(n/4)", "n 2^(n/4)"], steps(12, 40, 4), |n| 96.0 * (n / 4.0).exp2() + 3e3),
        (["n^2 log n", "n^log2(5)", "n^2.5"], powers(2.0, 1..=8), |n| {
            7.0 * 5_f64.powf(n.log2()) - 6.0 * n * n
        }),
        (["n^2", "n^2 log n", "n^2 log^2 n"], powers(2.0, 4..=10), |n| n * n * (n.log2() + 20.0)),
        (["n", "n^2", "n^3"], powers(2.0, 4..=12), |n| n * n + 3000.0 * n),
        (["n / log n", "n", "n log n"], ragged.clone(), |n| n + padded(n) - 1.0),
        (["n", "n log n", "n log^2 n"], ragged, |n| padded(n) * padded(n).log2()),
        (["n log^2 n", "n^1.46", "n^1.585"], powers(3.0, 2..=9), |n| {
            11.0 * 5_f64.powf(n.log(3.0)) - 10.0 * n
        }),
        (["4^n", "n!", "n n!"], steps(3, 13, 1), |n| {
            steps(1, n as u32, 1).iter().fold(1.0, |calls, k| k * calls + 1.0)
        }),
        (["1 / log n", "1", "log n"], powers(10.0, 1..=6), |_| 7.0),
    ];
    for ([below, truth, above], sizes, cost) in cases {
        let series = exact(Kind::Counts, &sizes, cost);
        let verdicts =
            |class| ["O", "Θ", "Ω"].map(|bound| verdict(&series, &format!("{bound}({class})")));
        assert_eq!(verdicts(truth), [Confirmed; 3], "{truth}");
        assert_eq!(verdicts(below), [Refuted, Refuted, Confirmed], "{below} for {truth}");
        assert_eq!(verdicts(above), [Confirmed, Refuted, Refuted], "{above} for {truth}");
    }
}

#[test]
fn a_class_that_only_resembles_the_truth_is_not_confirmed() {
    assert_ne!(verdict(&exact(Kind::Counts, &steps(3, 11, 1), delannoy), "5.828^n"), Confirmed);
    let late =
        exact(Kind::Counts, &steps(3, 28, 1), |n| n.exp2() / 8.0 + 7e4 * (n / 18.0).min(1.0));
    assert_ne!(verdict(&late, "2^n"), Refuted);
    assert_ne!(verdict(&late, "n 2^n"), Confirmed);
    assert_ne!(verdict(&late, "O(1.9^n)"), Confirmed);
    let sorting = jittery(Kind::Timings, &powers(2.0, 10..=20), 1, |n| 1e-9 * n * n.log2());
    assert_ne!(verdict(&sorting, "n^1.1"), Confirmed);
}

#[test]
fn random_counts_are_mostly_settled_and_never_wrongly() {
    fn quicksort(n: u64, rng: &mut fastrand::Rng) -> u64 {
        if n < 2 {
            return 0;
        }
        let pivot = rng.u64(..n);
        n - 1 + quicksort(pivot, rng) + quicksort(n - 1 - pivot, rng)
    }
    let mut settled = 0;
    for seed in 0..20 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let sizes = powers(2.0, 5..=14).repeat(5).into_iter();
        let series =
            Series::new(Kind::Counts, sizes.map(|n| (n, quicksort(n as u64, &mut rng) as f64)));
        for (claim, right) in [("n", Refuted), ("n log n", Confirmed), ("n log^2 n", Refuted)] {
            let found = verdict(&series, claim);
            assert!(found == right || found == Inconclusive, "{claim}, seed {seed}");
            settled += usize::from(found == right);
        }
    }
    assert!(settled >= 48, "{settled} of 60");
}

#[test]
fn steady_timings_show_a_logarithm_that_a_machine_could_have_added() {
    for seed in 0..20 {
        let series = jittery(Kind::Timings, &powers(2.0, 6..=20), seed, |n| 1e-9 * n * n.log2());
        let verdicts = ["n", "n log n", "n log^2 n", "n^2"].map(|claim| verdict(&series, claim));
        assert_eq!(verdicts, [Inconclusive, Confirmed, Refuted, Refuted], "seed {seed}");
    }
}

#[test]
fn a_machines_quirks_neither_refute_the_truth_nor_confirm_a_log() {
    let slowdowns: [Cost; 5] = [
        |n| if n > 1e5 { 8.0 } else { 1.0 },
        |n| 1.0 + 2.0 * n / (n + 1e4) + 12.0 * n / (n + 5e5),
        |n| 1.0 + 3e3 / n,
        |n| 1.0 + 60.0 / n.sqrt(),
        |n| 1.0 + 300.0 / n + n / (n + 2e5),
    ];
    for (index, slowdown) in slowdowns.into_iter().enumerate() {
        for seed in 0..10 {
            let series =
                jittery(Kind::Timings, &powers(2.0, 6..=21), seed, |n| 1e-9 * n * slowdown(n));
            assert_ne!(verdict(&series, "n"), Refuted, "quirk {index}, seed {seed}");
            assert_ne!(verdict(&series, "n log n"), Confirmed, "quirk {index}, seed {seed}");
            assert_eq!(verdict(&series, "O(n^2)"), Confirmed, "quirk {index}, seed {seed}");
        }
    }
}

#[test]
fn a_process_is_judged_without_its_start_up() {
    let sizes = [8.0, 32.0, 128.0, 512.0, 724.0, 1024.0, 1448.0, 2048.0, 2896.0, 4096.0, 5792.0];
    for seed in 0..20 {
        for linear in [0.0, 1e-5, 2e-5] {
            let time =
                jittery(Kind::ProcessTime, &sizes, seed, |n| 0.015 + linear * n + 2e-8 * n * n);
            let verdicts = ["O(n)", "O(n^3)"].map(|claim| verdict(&time, claim));
            assert_eq!(verdicts, [Refuted, Confirmed], "{linear}, seed {seed}");
            assert_ne!(verdict(&time, "n^2"), Refuted, "{linear}, seed {seed}");
        }
        let mut rng = fastrand::Rng::with_seed(seed);
        let peaks = sizes.repeat(5).into_iter().map(|n| (n, 9e6 + 4e4 * n + 3e5 * rng.f64()));
        let memory = Series::new(Kind::ProcessMemory, peaks);
        assert_eq!(["n", "O(1)"].map(|claim| verdict(&memory, claim)), [Confirmed, Refuted]);
        assert!((memory.start_up() / 9.15e6 - 1.0).abs() < 0.05);
    }
}

#[test]
fn a_fading_constant_is_not_taken_for_half_a_step() {
    let bytes = [2828, 3696, 5332, 8504, 14748, 27136, 51812, 101_112, 199_580, 396_288];
    let series = Series::new(Kind::Counts, steps(12, 48, 4).into_iter().zip(bytes.map(f64::from)));
    assert_eq!(verdict(&series, "2^(n/4)"), Confirmed);
}

#[test]
fn work_that_never_shows_settles_nothing() {
    let sizes = powers(2.0, 3..=20);
    for (kind, level) in
        [(Kind::Counts, 0.0), (Kind::ProcessTime, 0.02), (Kind::ProcessMemory, 9e6)]
    {
        for series in [exact(kind, &sizes, |_| level), jittery(kind, &sizes, 1, |_| level)] {
            assert_eq!(["1", "O(n)", "n"].map(|claim| verdict(&series, claim)), [Inconclusive; 3]);
            assert!(series.shows_no_work());
        }
    }
    let call = exact(Kind::Timings, &sizes, |_| 2e-9);
    assert_eq!(["1", "n"].map(|claim| verdict(&call, claim)), [Confirmed, Refuted]);
}

#[test]
fn advice_asks_for_sizes_that_suit_the_class() {
    let advice = |claim: &str| {
        let buried = exact(Kind::ProcessTime, &steps(10, 20, 2), |_| 0.02);
        judge(&buried, &claim.parse().unwrap()).reason
    };
    for (claim, size) in [("n", 600), ("n^2", 110), ("2^n", 25), ("n!", 22)] {
        assert!(advice(claim).contains(&format!("up to {size} ")), "{}", advice(claim));
    }
}

#[test]
fn an_unfit_series_is_inconclusive_and_says_why() {
    let spoiled =
        |value| exact(Kind::Counts, &powers(2.0, 3..=9), |n| if n == 16.0 { value } else { n });
    let cases = [
        (spoiled(0.0), "size 16 is zero"),
        (spoiled(-1.0), "size 16 is negative"),
        (spoiled(f64::NAN), "size 16 is not a finite number"),
        (exact(Kind::Counts, &steps(0, 64, 8), |n| n + 1.0), "size 0 is not a positive"),
        (exact(Kind::Counts, &[], |n| n), "Too few sizes"),
        (exact(Kind::Counts, &[8.0, 64.0, 64.0, 512.0], |n| n), "Too few sizes: 3"),
        (exact(Kind::Timings, &steps(1000, 2000, 100), |n| n), "too narrow"),
        (
            exact(Kind::ProcessTime, &powers(2.0, 1..=8), |n| 0.02 + 4e-8 * n * n),
            "clear of start-up",
        ),
    ];
    for (series, cause) in cases {
        let judgement = judge(&series, &"n".parse().unwrap());
        assert!(
            judgement.verdict == Inconclusive && judgement.reason.contains(cause),
            "{judgement:?}"
        );
        assert_eq!(series.flaw(), Some(judgement.reason));
    }
}

#[test]
fn a_survey_names_the_class_even_off_the_list() {
    let cases: [(&str, Vec<f64>, Cost); 4] = [
        ("n log n", powers(2.0, 4..=14), |n| n * n.log2() - n + 1.0),
        ("n^3.5", powers(2.0, 4..=14), |n| n.powf(3.5)),
        ("2^n", steps(4, 20, 2), |n| n.exp2() - 1.0),
        ("n²", steps(2, 50_000, 1), |n| n * (n - 1.0)),
    ];
    for (class, sizes, cost) in cases {
        let found = survey(&exact(Kind::Counts, &sizes, cost));
        assert_eq!(Vec::from_iter(found.not_ruled_out.iter().map(ToString::to_string)), [class]);
        assert_eq!(found.best_fit, class.parse().ok());
        assert_eq!(found.measured.unwrap().scale == Scale::Base, class == "2^n");
    }
    let cubes = exact(Kind::Counts, &powers(2.0, 2..=9), |n| n.powi(3));
    assert_eq!(exponent(&cubes).unwrap().to_string(), "n^3.00 (3.00 to 3.00)");
}

fn sort_comparisons(n: usize) -> u64 {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut keys = Vec::from_iter((0..n).map(|_| rng.u64(..)));
    let mut counter = Counter::default();
    keys.sort_by(|a, b| {
        counter.tick();
        a.cmp(b)
    });
    counter.ticks()
}

#[test]
fn a_true_claim_passes_the_assertion() {
    assert_growth("n log n", (6..16).map(|k| 1 << k), sort_comparisons);
}

#[test]
#[should_panic(expected = "O(n) is refuted")]
fn a_false_claim_fails_the_assertion() {
    assert_growth("O(n)", (6..16).map(|k| 1 << k), sort_comparisons);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_positive_numbers_make_it_panic(
        kind in prop::sample::select(&[Kind::Counts, Kind::Timings, Kind::ProcessTime, Kind::ProcessMemory][..]),
        reach in prop::sample::select(&[3.0, 20.0, 700.0][..]),
        logs in prop::collection::vec((0.0..1.0, -1.0..1.0), 0..14),
        claim in prop::sample::select(&["1", "n log n", "O(n^2)", "2^n", "n!"][..]),
    ) {
        let pairs = logs.iter().map(|&(n, cost): &(f64, f64)| ((reach * n).exp(), (reach * cost).exp()));
        let series = Series::new(kind, pairs);
        let judgement = judge(&series, &claim.parse().unwrap());
        prop_assert!(judgement.reason.ends_with('.') && !judgement.reason.contains("NaN"));
        prop_assert_eq!(survey(&series).best_fit.is_some(), series.flaw().is_none());
    }
}

#[test]
fn the_figure_is_the_one_that_decided() {
    let figure =
        |series: &Series, claim: &str| judge(series, &claim.parse().unwrap()).figure().unwrap();
    assert_eq!(figure(&exact(Kind::Counts, &powers(2.0, 4..=11), |n| n + 300.0), "V"), "exactly V");
    let sorting = exact(Kind::Timings, &powers(2.0, 6..=20), |n| n * n.log2());
    assert!(figure(&sorting, "n log n").starts_with("n^1.00 log n ("));
    assert!(figure(&sorting, "n^2").starts_with("n^1.1"));
}

#[test]
fn three_sizes_give_a_slope_but_no_verdict() {
    let series = Series::new(Kind::Timings, [(1000.0, 1.0), (2000.0, 4.1), (4000.0, 15.8)]);
    let judgement = judge(&series, &"O(n)".parse().unwrap());
    assert_eq!(judgement.verdict, Inconclusive);
    assert!((judgement.measured.unwrap().estimate - 2.0).abs() < 0.05);
}

#[test]
fn a_table_is_seen_behind_a_large_and_uneven_overhead() {
    let bytes = |n: u32| 2f64.powi(n as i32) / 8.0 + 55_000.0 + f64::from(n * 137 % 900);
    let sizes = [3, 6, 9, 10, 12, 15, 18].into_iter().chain(20..=28);
    let series = Series::new(Kind::Counts, sizes.map(|n| (f64::from(n), bytes(n))));
    assert_eq!(verdict(&series, "2^n"), Confirmed);
}

#[test]
fn exact_counts_get_their_formula_and_an_exact_prediction() {
    let ragged = Vec::from_iter(powers(2.154, 6..=16).into_iter().map(f64::round));
    let cases: [(&str, Cost); 3] = [
        ("0.5 · n² − 0.5 · n", |n| n * (n - 1.0) / 2.0),
        ("7 · n + 250000", |n| 7.0 * n + 250_000.0),
        ("P log P, where P is n rounded up to a power of two", |n| padded(n) * padded(n).log2()),
    ];
    for (formula, cost) in cases {
        let model = Model::of(&exact(Kind::Counts, &ragged, cost)).unwrap();
        assert_eq!(model.formula(|constant| ((constant * 1e3).round() / 1e3).to_string()), formula);
        let Prediction { value, interval, .. } = model.predict(1e6);
        assert!((value / cost(1e6) - 1.0).abs() < 1e-9 && interval == (value, value));
    }
}

#[test]
fn timings_get_their_constants_and_predictions_that_hold() {
    let sizes = powers(2_f64.sqrt(), 16..=32);
    let seconds = |n: f64| 0.21 + 3.1e-9 * n * n;
    for seed in 0..20 {
        let model = Model::of(&jittery(Kind::ProcessTime, &sizes, seed, seconds)).unwrap();
        let [lead, start_up] = model.terms[..] else { panic!("{model:?}") };
        assert_eq!(lead.class.to_string(), "n²");
        for ratio in [lead.coefficient / 3.1e-9, start_up.coefficient / 0.21] {
            assert!((0.95..1.1).contains(&ratio), "{model:?}");
        }
        let (low, high) = model.predict(3e5).interval;
        assert!(low < seconds(3e5) && seconds(3e5) < high && high < 10.0 * low, "{low} to {high}");
    }
}

#[test]
fn a_square_is_not_taken_for_the_lower_term_of_a_higher_power() {
    let sizes = [2, 8, 16, 24, 32, 64, 91, 128, 256, 512, 1024, 2048, 4096, 5793, 8192];
    let micros = [
        0.76, 0.97, 3.85, 6.61, 6.12, 21.6, 69.0, 121.0, 496.0, 1904.0, 7694.0, 30217.0, 116522.0,
        234687.0, 471942.0,
    ];
    let series = Series::new(Kind::Timings, sizes.map(f64::from).into_iter().zip(micros));
    let (low, high) = exponent(&series).unwrap().interval;
    assert!(low < 2.0 && 2.0 < high, "{low} to {high}");
    assert_eq!(Model::of(&series).unwrap().terms[0].class.to_string(), "n²");
}

#[test]
fn a_drifting_start_up_refutes_no_tight_claim() {
    let drifting = exact(Kind::ProcessTime, &powers(2.0, 4..=10), |n| 0.083 + 0.0093 * n.log2());
    assert_eq!(verdict(&drifting, "n log n"), Inconclusive);
}

#[test]
fn an_exponential_count_under_a_large_start_up_has_a_wide_enough_range() {
    let counts = (8..=16).map(|n| (f64::from(n), 4e5 + 16.0 * 2_f64.powi(n) + f64::from(n % 3)));
    let series = Series::new(Kind::ProcessCounts, counts);
    assert_eq!([verdict(&series, "2^n"), verdict(&series, "3^n")], [Confirmed, Refuted]);
}
