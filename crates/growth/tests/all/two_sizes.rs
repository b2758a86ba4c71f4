//! Claims in two sizes, on costs whose class is known.

use fastrand::Rng;
use thetalab_growth::Verdict::{Confirmed, Inconclusive, Refuted};
use thetalab_growth::{AnyClaim, Kind, Line, Series, TwoSizeJudgement, TwoSizeSeries};

type Cost = fn(f64, f64) -> f64;

const SIDES: [f64; 7] = [16.0, 48.0, 128.0, 400.0, 1024.0, 3000.0, 8192.0];
const DOUBLINGS: [f64; 9] = [8.0, 16.0, 32.0, 64.0, 128.0, 256.0, 512.0, 1024.0, 2048.0];

/// Each cost, claims that are true of it, and claims that are false.
const CASES: [(Cost, &[&str], &[&str]); 8] = [
    (
        |n, m| n * m + 7.0 * n + 3.0 * m,
        &["nm", "O(n^2 m)", "Ω(n + m)"],
        &["n + m", "O(n + m)", "n^2 m", "O(n^2)"],
    ),
    (
        |n, m| 2.0 * n + 9.0 * m + 7.0,
        &["n + m", "max(n, m)", "O(nm)"],
        &["nm", "nm + n + m", "O(min(n, m))", "n", "n + m log n"],
    ),
    (|n, m| ((2.0 * n + m) * n.log2()).round(), &["(n + m) log n"], &["O(n + m)", "nm"]),
    (|n, m| 5.0 * n.min(m) + 3.0, &["min(n, m)", "O(n + m)", "O(n)"], &["n + m", "nm"]),
    (|n, m| n * n.min(m), &["O(nm)", "n min(n, m)"], &["nm", "O(n + m)"]),
    (|n, m| n + 1000.0 * m, &["n + m"], &["O(n)"]),
    (|n, m| n * n + m, &["n^2 + m"], &["O(n + m)", "n^2 m"]),
    (|n, m| n * n + n * m, &["n (n + m)"], &["O(n^2 + m)", "O(nm)"]),
];

fn grid(first: &[f64], second: &[f64]) -> Vec<[f64; 2]> {
    first.iter().flat_map(|&n| second.iter().map(move |&m| [n, m])).collect()
}

fn counts(points: Vec<[f64; 2]>, cost: Cost) -> TwoSizeSeries {
    TwoSizeSeries::new(
        Kind::Counts,
        ['n', 'm'],
        points.into_iter().map(|[n, m]| ([n, m], cost(n, m))),
    )
}

fn times(cost: Cost, seed: u64) -> TwoSizeSeries {
    let mut rng = Rng::with_seed(seed);
    let time = |[n, m]: [f64; 2]| ([n, m], (2e-5 + 3e-7 * cost(n, m)) * (1.0 + 0.08 * rng.f64()));
    TwoSizeSeries::new(
        Kind::Timings,
        ['n', 'm'],
        grid(&SIDES, &SIDES).repeat(3).into_iter().map(time),
    )
}

fn judge(series: &TwoSizeSeries, claim: &str) -> TwoSizeJudgement {
    claim.parse::<AnyClaim>().unwrap().in_sizes(series.letters()).unwrap().judge(series)
}

#[test]
fn claims_read_back_as_they_are_written() {
    for (typed, written) in [
        ("n*m", "Θ(nm)"),
        ("O((|V|+|E|)logV)", "O((V + E) log V)"),
        ("O(v + e)", "O(v + e)"),
        ("min(n^2,m)", "Θ(min(n², m))"),
        ("Omega(E sqrt V)", "Ω(E √V)"),
        ("log(n) m + n^1.5", "Θ(log n · m + n^1.5)"),
        ("n 2^k", "Θ(n · 2^k)"),
        ("l*n", "Θ(l n)"),
        ("nT/64", "Θ(nT / 64)"),
        ("m log^2(n + m)", "Θ(m (log(n + m))²)"),
        ("n e^n", "Θ(n e^n)"),
        ("linear", "Θ(n)"),
    ] {
        let claim: AnyClaim = typed.parse().unwrap();
        assert_eq!(claim.to_string(), written);
        assert_eq!(written.parse(), Ok(claim));
    }
}

#[test]
fn what_is_no_claim_says_why() {
    for (typed, cause) in [
        ("nmk", "names k"),
        ("n - m", "not positive"),
        ("min(n m)", "out of place"),
        ("log nm", "two ways"),
    ] {
        let error = typed.parse::<AnyClaim>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_claim_is_put_in_the_measured_sizes_whatever_their_order_and_case() {
    let in_sizes = |text: &str| text.parse::<AnyClaim>().unwrap().in_sizes(['M', 'n']);
    for (typed, written, value) in [
        ("O(n^2 m)", "O(n² M)", 192.0),
        ("n log^2 n", "Θ(n (log n)²)", 72.0),
        ("Ω(3^m / m)", "Ω(3^M / M)", 9.0),
        ("1", "Θ(1)", 1.0),
    ] {
        let claim = in_sizes(typed).unwrap();
        assert_eq!((claim.to_string().as_str(), claim.at([3.0, 8.0])), (written, value));
    }
    for typed in ["k log k", "n + k"] {
        let error = in_sizes(typed).unwrap_err().to_string();
        assert!(error.contains("it names k, where the sizes are M and n"), "{error}");
    }
}

#[test]
fn a_line_lends_its_figures_to_the_verdict_on_the_grid() {
    // On the diagonal alone, nm passes for n².
    let points = grid(&DOUBLINGS, &DOUBLINGS);
    let line = Line::principal(&points, ['n', 'm']).unwrap();
    let on_diagonal = Series::new(Kind::Counts, line.points().iter().map(|&[n, m]| (n, n * m)));
    let claim = "n^2".parse::<AnyClaim>().unwrap().in_sizes(['n', 'm']).unwrap();
    let whole = claim.judge(&counts(points, |n, m| n * m));
    let found = whole.on_line(&on_diagonal, &claim.along(&line).unwrap());
    assert_eq!((found.verdict, &found.reason), (Refuted, &whole.reason));
    assert_eq!(found.figure().unwrap(), "exactly n²");
    assert_eq!(found.range, Some((8.0, 2048.0)));
}

#[test]
fn counts_on_a_grid_settle_every_claim() {
    for (cost, truths, falsehoods) in CASES {
        let series = counts(grid(&DOUBLINGS, &DOUBLINGS), cost);
        for (claims, verdict) in [(truths, Confirmed), (falsehoods, Refuted)] {
            for claim in claims {
                let found = judge(&series, claim);
                assert_eq!(found.verdict, verdict, "{claim} on {}: {}", truths[0], found.reason);
            }
        }
    }
}

#[test]
fn noise_and_uneven_grids_give_no_wrong_verdict() {
    let uneven =
        || grid(&[100.0, 200.0, 500.0, 1e3, 2e3, 5e3], &[10.0, 30.0, 100.0, 300.0, 1e3, 3e3]);
    for ((cost, truths, falsehoods), seed) in CASES.into_iter().zip(1..) {
        for series in [times(cost, seed), counts(uneven(), cost)] {
            for (claims, wrong) in [(truths, Refuted), (falsehoods, Confirmed)] {
                for claim in claims {
                    let found = judge(&series, claim);
                    assert_ne!(found.verdict, wrong, "{claim} on {}: {}", truths[0], found.reason);
                }
            }
        }
    }
}

#[test]
fn rounded_counts_are_settled_by_the_formula_of_the_whole_grid() {
    let series = counts(grid(&SIDES, &SIDES), CASES[2].0);
    assert_eq!(judge(&series, "(n + m) log n").verdict, Confirmed);
    for claim in ["n + m log n", "n log log n + m log n", "O(n + m log n)"] {
        assert_ne!(judge(&series, claim).verdict, Confirmed, "{claim}");
    }
}

#[test]
fn missing_directions_are_asked_for() {
    let diagonal = counts(SIDES.map(|n| [n, n]).into(), |n, m| n * m);
    let axes = counts([grid(&SIDES, &[16.0]), grid(&[16.0], &SIDES)].concat(), |n, m| n * m);
    for (series, advice) in
        [(diagonal, "values of m at one small value of n"), (axes, "m grows in step with n")]
    {
        let found = judge(&series, "nm");
        assert_eq!((found.verdict, found.model), (Inconclusive, None));
        assert!(found.reason.contains(advice), "{}", found.reason);
    }
}

#[test]
fn the_formula_is_that_of_the_data_whatever_is_claimed() {
    for claim in ["nm", "O(n + m)", "O(n^2 m)"] {
        let model = judge(&counts(grid(&SIDES, &SIDES), CASES[0].0), claim).model.unwrap();
        assert_eq!(model.formula(|it| format!("{it:.0}")), "nm + 7 · n + 3 · m");
        assert_eq!(model.class(), "nm");
    }
    let found = judge(&times(|n, m| n * m, 1), "O(nm)");
    let predicted = found.model.unwrap().predict([2e4, 3e4]);
    assert_eq!(found.verdict, Confirmed);
    assert!((175.0..190.0).contains(&predicted.value) && predicted.interval.0 < 180.0);
}
