//! Tells sizes that someone chose from numbers that were measured.

/// Whether numbers were chosen as sizes are: in equal steps, by a constant factor, or round.
pub(crate) fn is_ladder(sizes: &[f64]) -> bool {
    let is_steady = |step: fn(&[f64]) -> f64| {
        sizes.windows(2).all(|pair| (step(pair) / step(sizes) - 1.0).abs() < 1e-9)
    };
    let is_round = |&size: &f64| {
        let digits = size / 10f64.powf(size.log10().floor() - 1.0);
        size.log2().fract() == 0.0 || size >= 10.0 && digits.rem_euclid(5.0) == 0.0
    };
    let is_whole = sizes.iter().all(|size| size.fract() == 0.0);
    let are_round = sizes.iter().all(is_round) && sizes.iter().any(|&size| size >= 1000.0);
    let are_steady =
        sizes.len() >= 4 && (is_steady(|it| it[1] - it[0]) || is_steady(|it| it[1] / it[0]));
    is_whole && (are_steady || sizes.len() >= 3 && are_round)
}
