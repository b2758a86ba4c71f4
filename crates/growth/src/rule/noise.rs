//! How far, and in what way, the logarithms of costs stray from a curve.

use super::constants::{DRIFT, SCATTER};
use crate::data::{Data, Point};
use crate::least_squares::solve;

/// Each kind of noise is tried at this many levels.
const LEVELS: i32 = 6;

/// Each level is this many times the next.
const LEVEL_RATIO: f64 = 4.0;

/// The highest level is this many times the largest error.
const HIGHEST_LEVEL: f64 = 2.0;

/// The noise that the first curve is found with. It is generous, so that no size is trusted much.
const FIRST_SCATTER: f64 = 0.05;
const FIRST_DRIFT: f64 = 0.1;

/// The least scatter of values that are not times. It keeps the variance of a perfect fit above zero.
const LEAST_UNTIMED_SCATTER: f64 = 1e-7;

/// Three kinds of noise, each as a standard deviation of the cost's logarithm.
#[derive(Clone, Debug)]
pub(crate) struct Noise {
    /// The noise that is independent from size to size.
    pub(crate) scatter: f64,
    /// A fixed amount of noise, here as a share of the smallest cost. It fades as costs grow.
    pub(crate) jitter: f64,
    /// The cost of a unit of work wanders, by this much each time that the work grows e-fold.
    /// Neighbouring sizes share it, so that one jump at the end of a cache is not taken for growth.
    pub(crate) drift: f64,
    /// How the drift acts at each size.
    pub(crate) path: Vec<Stretch>,
}

/// One size, and the way from it to the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stretch {
    /// The share of the cost that is work. Start-up does not drift.
    pub(crate) work_share: f64,
    /// How many times the work grows e-fold up to the next size.
    pub(crate) e_folds: f64,
}

/// Errors made independent and of variance 1.
pub(crate) struct Whitened {
    /// From the largest size down.
    pub(crate) errors: Vec<f64>,
    /// The logarithm of the product of the standard deviations that they were divided by.
    pub(crate) ln_spread: f64,
}

impl Noise {
    pub(crate) fn first_guess(data: &Data) -> Self {
        let path = vec![Stretch { work_share: 1.0, e_folds: 1.0 }; data.points.len()];
        Self { scatter: FIRST_SCATTER, jitter: 0.0, drift: FIRST_DRIFT, path }
    }

    /// The same noise, for `data` without its point at `index`.
    pub(crate) fn without(&self, data: &Data, index: usize) -> Self {
        let mut noise = self.clone();
        let skipped = noise.path.remove(index);
        match index {
            0 => noise.jitter *= data.points[0].cost / data.points[1].cost,
            _ if index == noise.path.len() => noise.path[index - 1].e_folds = 0.0,
            _ => noise.path[index - 1].e_folds += skipped.e_folds,
        }
        noise
    }

    /// Whitens errors by a Kalman filter that tracks the drift from the largest size down.
    pub(crate) fn whiten(&self, points: &[Point], errors: &[f64]) -> Whitened {
        let (mut level, mut level_variance, mut ln_variances) = (0.0, 0.0, 0.0);
        let steps = points.iter().zip(errors).zip(&self.path).rev();
        let whitened = steps.map(|((point, error), &Stretch { work_share, e_folds })| {
            level_variance += self.drift.powi(2) * e_folds;
            let jitter = self.jitter * points[0].cost / point.cost;
            let own_variance = self.scatter.powi(2) + jitter.powi(2) + point.error.powi(2);
            let residual = error - work_share * level;
            let variance = own_variance + work_share * work_share * level_variance;
            level += residual * work_share * level_variance / variance;
            level_variance *= own_variance / variance;
            ln_variances += variance.ln();
            residual / variance.sqrt()
        });
        Whitened { errors: whitened.collect(), ln_spread: ln_variances / 2.0 }
    }

    /// The noise that a curve's `errors` show, where `design` spans what the curve could absorb.
    /// It averages a grid of levels by their restricted likelihood, because a few sizes are too
    /// little to pick one level.
    pub(crate) fn estimate(
        data: &Data,
        path: Vec<Stretch>,
        design: &[Vec<f64>],
        errors: &[f64],
    ) -> Self {
        let (scatter, drift) =
            if data.is_timed() { (SCATTER, DRIFT) } else { (LEAST_UNTIMED_SCATTER, 0.0) };
        let least = Self { scatter, jitter: 0.0, drift, path };
        let largest = errors.iter().fold(0.0, |largest, error| error.abs().max(largest));
        let level = |step: i32| HIGHEST_LEVEL * largest / LEVEL_RATIO.powi(step % LEVELS);
        let likelihood = |noise: Self| {
            let whiten = |column: &Vec<f64>| noise.whiten(&data.points, column).errors;
            let Whitened { errors: target, ln_spread } = noise.whiten(&data.points, errors);
            let found = solve(&Vec::from_iter(design.iter().map(whiten)), &target)?;
            Some((-found.squares / 2.0 - found.ln_volume - ln_spread, noise))
        };
        let grid = (0..LEVELS.pow(3)).map(|step| Self {
            scatter: level(step).max(least.scatter),
            jitter: level(step / LEVELS),
            drift: level(step / LEVELS / LEVELS).max(least.drift),
            ..least.clone()
        });
        let grid = Vec::from_iter(grid.filter_map(likelihood).filter(|(ln, _)| ln.is_finite()));
        let Some(best) = grid.iter().map(|&(ln, _)| ln).reduce(f64::max) else { return least };
        // The mean of square roots lies between the plain mean, which the highest levels would
        // dominate, and the geometric mean, which the lowest would.
        let weights = || grid.iter().map(|(ln, _)| (ln - best).exp());
        let mean = |part: fn(&Self) -> f64| {
            let roots =
                weights().zip(&grid).map(|(weight, (_, noise))| weight * part(noise).sqrt());
            (roots.sum::<f64>() / weights().sum::<f64>()).powi(2)
        };
        let [scatter, jitter, drift] =
            [mean(|noise| noise.scatter), mean(|noise| noise.jitter), mean(|noise| noise.drift)];
        Self { scatter, jitter, drift, ..least }
    }
}
