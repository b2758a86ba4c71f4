//! The little statistics that the rule needs. A library for it would take longer to compile than
//! this whole crate, and every user of `thetalab-test` would wait for it.

/// Each halving of an interval gives one more bit of an `f64`.
const HALVINGS: u32 = f64::MANTISSA_DIGITS;

/// A running mean, which cannot overflow as a sum can.
pub(crate) fn mean(values: impl Iterator<Item = f64>) -> f64 {
    values.zip(1..).fold(0.0, |mean, (value, count)| mean + (value - mean) / f64::from(count))
}

/// The standard deviation of these very values, not an estimate of a population's.
pub(crate) fn standard_deviation(values: impl Iterator<Item = f64> + Clone) -> f64 {
    let centre = mean(values.clone());
    mean(values.map(|value| (value - centre).powi(2))).sqrt()
}

/// The value that Student's t exceeds with probability `tail`, which is under a half. The degrees
/// of freedom need not be whole.
pub(crate) fn students_t(freedom: f64, tail: f64) -> f64 {
    // The share t² / (freedom + t²) follows a beta distribution with these parameters.
    let (a, b) = (0.5, freedom / 2.0);
    let whole = incomplete_beta(0.5, a, b) + incomplete_beta(0.5, b, a);
    let (mut low, mut high) = (0.0_f64, 1.0);
    for _ in 0..HALVINGS {
        let share = low.midpoint(high);
        if incomplete_beta(share, a, b) < (1.0 - 2.0 * tail) * whole {
            low = share;
        } else {
            high = share;
        }
    }
    (freedom * low / (1.0 - low)).sqrt()
}

/// The integral of `u^(a-1) (1-u)^(b-1)` from 0 to `x`, by its hypergeometric series.
fn incomplete_beta(x: f64, a: f64, b: f64) -> f64 {
    let (mut sum, mut term, mut index) = (0.0, 1.0, 0.0);
    while term > f64::EPSILON * sum {
        sum += term;
        term *= x * (a + b + index) / (a + 1.0 + index);
        index += 1.0;
    }
    x.powf(a) * (1.0 - x).powf(b) / a * sum
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{ContinuousCDF, StudentsT};

    use super::*;

    #[test]
    fn students_t_agrees_with_a_library_at_whole_and_broken_freedoms() {
        for freedom in (4..240).map(|quarters| f64::from(quarters) / 4.0) {
            let expected = StudentsT::new(0.0, 1.0, freedom).unwrap().inverse_cdf(0.95);
            assert!((students_t(freedom, 0.05) / expected - 1.0).abs() < 1e-11, "{freedom}");
        }
    }

    #[test]
    fn a_mean_survives_huge_values_and_a_deviation_divides_by_the_count() {
        assert_eq!(mean([f64::MAX; 3].into_iter()), f64::MAX);
        assert_eq!(standard_deviation([1.0, 5.0].into_iter()), 2.0);
    }
}
