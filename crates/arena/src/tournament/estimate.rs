//! Means and shares with their 95% intervals.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// A 95% interval ends at this quantile.
const UPPER_QUANTILE: f64 = 0.975;

/// A measured mean or share.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean of the samples, or 0 if there were none.
    pub mean: f64,
    /// The ends of its 95% interval, unless there were too few samples for one.
    pub interval: Option<[f64; 2]>,
}

impl Estimate {
    /// A share of `trials`, with Wilson's interval, which stays honest at 0% and 100%.
    pub(super) fn share(successes: f64, trials: usize) -> Self {
        let n = trials as f64;
        let (mean, z) = (successes / n, Normal::standard().inverse_cdf(UPPER_QUANTILE));
        let shrink = 1.0 + z * z / n;
        let centre = (mean + z * z / (2.0 * n)) / shrink;
        let half = z * (mean * (1.0 - mean) / n + z * z / (4.0 * n * n)).sqrt() / shrink;
        let ends = [(centre - half).clamp(0.0, mean), (centre + half).clamp(mean, 1.0)];
        Self { mean, interval: Some(ends) }
    }

    /// The ratio of two sums, such as seconds over moves, from independent `(amount, count)`
    /// batches, with Student's interval. What lies within a batch need not be independent.
    pub(super) fn ratio(batches: &[(f64, f64)]) -> Self {
        let count: f64 = batches.iter().map(|batch| batch.1).sum();
        if count == 0.0 {
            return Self { mean: 0.0, interval: None };
        }
        let mean = batches.iter().map(|batch| batch.0).sum::<f64>() / count;
        let interval = (batches.len() > 1).then(|| {
            let n = batches.len() as f64;
            let squares: f64 = batches.iter().map(|(sum, size)| (sum - mean * size).powi(2)).sum();
            let student = StudentsT::new(0.0, 1.0, n - 1.0).expect("there are two batches or more");
            let half =
                student.inverse_cdf(UPPER_QUANTILE) * (squares * n / (n - 1.0)).sqrt() / count;
            [mean - half, mean + half]
        });
        Self { mean, interval }
    }

    /// The same estimate of a quantity that cannot be negative.
    pub(super) fn at_least_zero(self) -> Self {
        Self { interval: self.interval.map(|ends| ends.map(|end| end.max(0.0))), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_ends(estimate: Estimate, expected: [f64; 2]) {
        let ends = estimate.interval.unwrap();
        assert!((0..2).all(|i| (ends[i] - expected[i]).abs() < 2e-3), "{ends:?}");
    }

    #[test]
    fn shares_match_wilsons_intervals() {
        assert_ends(Estimate::share(8.0, 10), [0.490, 0.943]);
        assert_ends(Estimate::share(0.0, 20), [0.0, 0.161]);
    }

    #[test]
    fn equal_batches_give_students_interval() {
        let batches: Vec<_> = (1..=10).map(|value| (f64::from(value), 1.0)).collect();
        assert_ends(Estimate::ratio(&batches), [3.334, 7.666]);
        let many: Vec<_> = (0..500_000).map(|index| (f64::from(index % 2 * 2000), 1.0)).collect();
        assert_ends(Estimate::ratio(&many), [997.228, 1002.772]);
        assert_eq!(Estimate::ratio(&[(6.0, 2.0)]), Estimate { mean: 3.0, interval: None });
    }
}
