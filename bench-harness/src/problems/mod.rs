//! The catalogue: one adapter folder and one line a problem.

mod coin_games;
mod fractal_matrix;
mod laser;
mod polyomino;
mod rocks;
mod subset_sum;

use thetalab_results::{Depth, Study};

use crate::problem::Problem;

/// Every problem, in the order of the report.
pub fn all() -> Vec<Problem> {
    let adapters: &[fn() -> Problem] = &[
        subset_sum::problem,
        laser::problem,
        rocks::problem,
        coin_games::problem,
        polyomino::problem,
        fractal_matrix::problem,
    ];
    adapters.iter().map(|adapter| adapter()).collect()
}

/// One problem's study.
pub fn study(name: &str, depth: Depth) -> Option<Study> {
    all().into_iter().find(|problem| problem.name == name).map(|problem| (problem.study)(depth))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_study_is_sound_and_counts_the_same_sizes_at_every_depth() {
        let ladders = |study: Study| -> Vec<_> {
            let variants = study.experiments.into_iter().flat_map(|experiment| experiment.variants);
            variants
                .filter(|variant| !variant.counted.is_empty())
                .map(|variant| (variant.name, variant.counted))
                .collect()
        };
        for problem in all() {
            for depth in [Depth::Quick, Depth::Default, Depth::Full] {
                let study = (problem.study)(depth);
                study.validate().unwrap();
                assert_eq!(study.name, problem.name);
                assert_eq!(ladders(study), ladders((problem.study)(Depth::Default)));
            }
        }
    }
}
