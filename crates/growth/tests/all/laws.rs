//! The four laws that any sound rule obeys, on seeded random series.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use thetalab_growth::Verdict::{Confirmed, Refuted};
use thetalab_growth::{Class, Kind, Series, Verdict, judge, survey};

const CLAIMS: [&str; 6] = ["O(n)", "n", "O(n log n)", "n log n", "n^2", "Ω(n^2)"];

#[derive(Debug)]
struct Design {
    /// Sizes, and the noise on each of three repeats.
    runs: Vec<(f64, f64)>,
    /// Nothing, if the memory in use is unknown.
    bytes_per_item: Option<f64>,
}

impl Design {
    /// `start_up` is a share of the work at the largest size.
    fn series(&self, kind: Kind, work: impl Fn(f64) -> f64, start_up: f64, unit: f64) -> Series {
        let top = work(self.runs[self.runs.len() - 1].0);
        let cost = |n| unit * (start_up + work(n) / top);
        let memory = self.runs.iter().filter_map(|&(n, _)| Some((n, n * self.bytes_per_item?)));
        Series::new(kind, self.runs.iter().map(|&(n, noise)| (n, cost(n) * noise)))
            .with_memory(memory)
    }
}

fn design() -> impl Strategy<Value = Design> {
    let memory = prop::option::of(1.0..200.0);
    let choices = (6..14, 1.3..2.5_f64, 0.0..0.2, any::<u64>(), memory);
    choices.prop_map(|(count, ratio, noise, seed, bytes_per_item)| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let sizes = (0..3 * count).map(|index| (500.0 * ratio.powi(index / 3)).round());
        Design { runs: sizes.map(|n| (n, 1.0 + noise * rng.f64())).collect(), bytes_per_item }
    })
}

fn kind() -> impl Strategy<Value = Kind> {
    prop::sample::select(&[Kind::Counts, Kind::Timings, Kind::ProcessTime, Kind::ProcessMemory][..])
}

fn verdict(series: &Series, claim: &str) -> Verdict {
    judge(series, &claim.parse().unwrap()).verdict
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn confirming_takes_evidence_against_the_alternatives(
        design in design(), kind in kind(), power in 0.0..2.2, start_up in 0.0..2.0_f64,
    ) {
        let series = design.series(kind, |n| n.powf(power), start_up.powi(4), 1.0);
        let square = verdict(&series, "n^2");
        prop_assert!(verdict(&series, "O(n log n)") != Confirmed || square == Refuted);
        let listed = survey(&series).not_ruled_out.contains(&"n^2".parse::<Class>().unwrap());
        prop_assert_eq!(listed, square != Refuted && series.flaw().is_none());
    }

    #[test]
    fn faster_growth_never_weakens_a_refutation(design in design(), kind in kind()) {
        let steeper = [(1.0, 1), (1.0, 2), (1.5, 0), (1.75, 0), (2.0, 0), (2.0, 1), (3.0, 0)];
        let all = steeper.map(|(power, logs)| {
            design.series(kind, |n| n.powf(power) * n.log2().powi(logs), 0.0, 1.0)
        });
        for claim in ["O(n)", "O(n log n)"] {
            let refuted = all.each_ref().map(|series| verdict(series, claim) == Refuted);
            // Over a short range, caches can explain even a cube.
            let is_plain = all[0].flaw().is_none() && design.bytes_per_item.is_none();
            prop_assert!(refuted.is_sorted() && (refuted[6] || !is_plain), "{claim}: {refuted:?}");
        }
    }

    #[test]
    fn the_unit_does_not_matter(
        design in design(), kind in kind(), power in 0.0..2.2, start_up in 0.0..0.5,
    ) {
        let [small, large] = [1e-6, 1e3].map(|unit| {
            let series = design.series(kind, |n| n.powf(power), start_up, unit);
            CLAIMS.map(|claim| verdict(&series, claim))
        });
        prop_assert_eq!(small, large);
    }

    #[test]
    fn a_larger_start_up_never_turns_a_verdict_round(design in design(), power in 1..=2) {
        let all = [0.0, 0.01, 0.1, 1.0, 3.0, 30.0]
            .map(|start_up| design.series(Kind::ProcessTime, |n| n.powi(power), start_up, 1.0));
        for claim in CLAIMS {
            let verdicts = all.each_ref().map(|series| verdict(series, claim));
            let is_turned = verdicts.contains(&Confirmed) && verdicts.contains(&Refuted);
            prop_assert!(!is_turned, "{claim}: {verdicts:?}");
        }
    }
}
