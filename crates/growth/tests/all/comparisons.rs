//! Comparisons of simulated timings, whose true ratio is known.

use fastrand::Rng;
use thetalab_growth::{Change, Comparison, GrowthChange, Kind, Ratio, Series, TwoSizeSeries};

fn compare(kind: Kind, old: &[(f64, f64)], new: &[(f64, f64)]) -> Comparison {
    let [old, new] = [old, new].map(|samples| Series::new(kind, samples.iter().copied()));
    Comparison::new(&old, &new)
}

/// Five repeats at each size, with noise and, one time in ten, a stall.
fn times(rng: &mut Rng, first: f64, cost: impl Fn(f64) -> f64) -> Vec<(f64, f64)> {
    let sizes = (0..40).map(|index| first * f64::from(1 << (index % 8)));
    let mut noise = || 1.0 + 0.2 * rng.f64() + if rng.f64() < 0.1 { rng.f64() } else { 0.0 };
    sizes.map(|n| (n, cost(n) * noise())).collect()
}

#[test]
fn the_interval_misses_the_true_ratio_once_in_a_hundred() {
    let mut rng = Rng::with_seed(1);
    let misses = (0..2000).filter(|_| {
        let [old, new] = [1.0, 1.3].map(|factor| times(&mut rng, 1e3, |n| factor * n));
        let (low, high) = Ratio::at_largest(Kind::Timings, &old, &new).unwrap().interval.unwrap();
        !(low..=high).contains(&1.3)
    });
    assert!((5..=25).contains(&misses.count()));
}

#[test]
fn a_factor_is_told_from_a_class_even_between_different_ladders() {
    use {Change as C, GrowthChange as G};

    let mut rng = Rng::with_seed(2);
    let mut check = |cost: fn(f64) -> f64, change, growth| {
        let right = [1e3, 1.3e3].repeat(8).into_iter().filter(|&first| {
            let (old, new) = (times(&mut rng, 1e3, |n| n), times(&mut rng, first, cost));
            let found = compare(Kind::Timings, &old, &new);
            assert!([change, C::Inconclusive].contains(&found.change()), "{found:?}");
            assert!([growth, G::Inconclusive].contains(&found.growth), "{found:?}");
            (found.change(), found.growth) == (change, growth)
        });
        assert!(right.count() >= 12, "{change} {growth}");
    };
    check(|n| 1.5 * n, C::Slower, G::Same);
    check(|n| n * n / 1e6, C::Faster, G::Worse);
    check(|n| 1e4 * n.sqrt(), C::Slower, G::Better);
}

#[test]
fn too_little_data_is_inconclusive() {
    let found = compare(Kind::Timings, &[(8.0, 1.0)], &[(8.0, 3.0)]);
    assert_eq!((found.change(), found.growth), (Change::Inconclusive, GrowthChange::Inconclusive));
    assert_eq!(compare(Kind::Counts, &[(8.0, 1.0)], &[(9.0, 1.0)]).ratio, None);
}

#[test]
fn worse_growth_along_one_axis_is_found() {
    let series = |cost: fn(f64, f64) -> f64| {
        let points = (0..36).map(|index| [index / 6, index % 6].map(|power| f64::from(8 << power)));
        TwoSizeSeries::new(Kind::Counts, ['n', 'm'], points.map(|[n, m]| ([n, m], cost(n, m))))
    };
    let found = Comparison::in_two_sizes(&series(|n, m| n * m), &series(|n, m| n + m * m));
    assert_eq!(
        (found.growth, found.line.unwrap().to_string()),
        (GrowthChange::Worse, "n = 8".into())
    );
}

#[test]
fn a_bend_between_two_ladders_is_no_change() {
    let counts =
        |first: f64| [1.0, 4.0, 16.0, 64.0].map(|k| (first * k, 1e4 + (first * k).powi(2)));
    let (low, high) =
        compare(Kind::Counts, &counts(2.0), &counts(4.0)).ratio.unwrap().interval.unwrap();
    assert!(low < 1.0 && 1.0 < high, "{low} {high}");
}

#[test]
fn counts_that_differ_only_by_seed_are_the_same() {
    let counts = [(8.0, 10.0), (8.0, 20.0), (8.0, 40.0)];
    assert_eq!(compare(Kind::Counts, &counts, &counts).change(), Change::Same);
}
