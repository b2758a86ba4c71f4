//! The four laws again, for counts that are split into parts.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use thetalab_growth::Verdict::{Confirmed, Refuted};
use thetalab_growth::internal::PartCosts;
use thetalab_growth::{Class, Kind, Series, Verdict, judge, survey};

const CLAIMS: [&str; 6] = ["O(n)", "n", "O(n log n)", "n log n", "n^2", "Ω(n^2)"];

/// A linear part and one other, at sizes that double.
#[derive(Debug)]
struct Design {
    sizes: i32,
    /// The other part over the linear one, at the largest size.
    weight: f64,
    noise: f64,
    seed: u64,
}

impl Design {
    /// `start_up` is a multiple of the linear part at the largest size.
    fn series(&self, kind: Kind, other: impl Fn(f64) -> f64, start_up: f64, unit: f64) -> Series {
        let mut rng = fastrand::Rng::with_seed(self.seed);
        let top = 16.0 * 2_f64.powi(self.sizes);
        let run = |n: f64| {
            let mut noisy = |cost: f64| unit * cost * (1.0 + self.noise * rng.f64());
            let mut parts = vec![
                ("start".into(), unit * start_up),
                ("line".into(), noisy(n / top)),
                ("other".into(), noisy(self.weight * other(n) / other(top))),
            ];
            let total: f64 = parts.iter().map(|(_, cost)| cost).sum();
            parts.retain(|(_, cost)| *cost >= 1e-4 * total);
            (n, PartCosts { total, parts })
        };
        Series::of_parts(kind, (1..=self.sizes).map(|k| 16.0 * 2_f64.powi(k)).map(run))
    }
}

fn design() -> impl Strategy<Value = Design> {
    (6..12, -2.0..1.0, 1e-4..0.02, any::<u64>()).prop_map(|(sizes, digits, noise, seed)| Design {
        sizes,
        weight: 10_f64.powf(digits),
        noise,
        seed,
    })
}

fn verdict(series: &Series, claim: &str) -> Verdict {
    judge(series, &claim.parse().unwrap()).verdict
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn confirming_takes_evidence_against_the_alternatives(design in design(), power in 0.0..2.2) {
        let series = design.series(Kind::Counts, |n| n.powf(power), 0.0, 1.0);
        let square = verdict(&series, "n^2");
        prop_assert!(verdict(&series, "O(n log n)") != Confirmed || square == Refuted);
        let listed = survey(&series).not_ruled_out.contains(&"n^2".parse::<Class>().unwrap());
        prop_assert_eq!(listed, square != Refuted);
    }

    #[test]
    fn faster_growth_never_weakens_a_refutation(design in design()) {
        let steeper = [(1.0, 0), (1.0, 1), (1.5, 0), (2.0, 0), (2.0, 1), (3.0, 0)];
        let all = steeper.map(|(power, logs)| {
            design.series(Kind::Counts, |n| n.powf(power) * n.log2().powi(logs), 0.0, 1.0)
        });
        for claim in ["O(n)", "O(n log n)"] {
            let refuted = all.each_ref().map(|series| verdict(series, claim) == Refuted);
            prop_assert!(refuted.is_sorted() && !refuted[0] && refuted[3], "{claim}: {refuted:?}");
        }
    }

    #[test]
    fn the_unit_does_not_matter(design in design(), power in 0.0..2.2, start_up in 0.0..0.5) {
        let [small, large] = [1e-6, 1e3].map(|unit| {
            let series = design.series(Kind::ProcessCounts, |n| n.powf(power), start_up, unit);
            CLAIMS.map(|claim| verdict(&series, claim))
        });
        prop_assert_eq!(small, large);
    }

    #[test]
    fn a_larger_start_up_never_turns_a_verdict_round(design in design(), power in 1..=2) {
        let all = [0.0, 0.1, 1.0, 3.0, 8.0, 30.0, 300.0]
            .map(|start_up| design.series(Kind::ProcessCounts, |n| n.powi(power), start_up, 1.0));
        for claim in CLAIMS {
            let verdicts = all.each_ref().map(|series| verdict(series, claim));
            let is_turned = verdicts.contains(&Confirmed) && verdicts.contains(&Refuted);
            prop_assert!(!is_turned, "{claim}: {verdicts:?}");
        }
    }
}
