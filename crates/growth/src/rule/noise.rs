//! How far, and in what way, the logarithms of costs stray from a curve.

use super::constants::{DRIFT, SCATTER};
use crate::data::{Data, Point};
use crate::least_squares::solve;

/// Each kind of noise is tried at this many levels, a factor of 4 apart.
const LEVELS: i32 = 6;

/// Three kinds of noise, each as a standard deviation of the cost's logarithm.
#[derive(Clone, Debug)]
pub(crate) struct Noise {
    /// Each size's own luck.
    pub scatter: f64,
    /// A fixed amount of noise, here as a share of the smallest cost. It fades as costs grow.
    pub jitter: f64,
    /// The cost of a unit of work wanders, by this much each time that the work grows e-fold.
    /// Neighbouring sizes share it, which keeps a cache's cliff from passing for evidence.
    pub drift: f64,
    /// For each size, the share of its cost that is work, and how far the drift travels to the next.
    pub path: Vec<(f64, f64)>,
}

impl Noise {
    /// A generous noise to find a first curve with.
    pub fn first_guess(data: &Data) -> Self {
        Self { scatter: 0.05, jitter: 0.0, drift: 0.1, path: vec![(1.0, 1.0); data.points.len()] }
    }

    /// Turns errors into independent ones of variance 1, by a Kalman filter from the largest size
    /// down. Also returns the logarithm of their joint spread.
    pub fn whiten(&self, points: &[Point], errors: &[f64]) -> (Vec<f64>, f64) {
        let (mut level, mut doubt, mut variances) = (0.0, 0.0, 0.0);
        let steps = points.iter().zip(errors).zip(&self.path).rev();
        let whitened = steps.map(|((point, error), (share, travel))| {
            doubt += self.drift.powi(2) * travel;
            let jitter = self.jitter * points[0].cost / point.cost;
            let own = self.scatter.powi(2) + jitter.powi(2) + point.error.powi(2);
            let (surprise, variance) = (error - share * level, own + share * share * doubt);
            level += surprise * share * doubt / variance;
            doubt *= own / variance;
            variances += variance.ln();
            surprise / variance.sqrt()
        });
        (whitened.collect(), variances / 2.0)
    }

    /// The noise that a curve's `errors` show, where `design` spans what the curve could absorb.
    /// It averages a grid of levels by their restricted likelihood: few sizes cannot choose one.
    pub fn estimate(
        data: &Data,
        path: Vec<(f64, f64)>,
        design: &[Vec<f64>],
        errors: &[f64],
    ) -> Self {
        let (scatter, drift) = if data.is_timed() { (SCATTER, DRIFT) } else { (1e-7, 0.0) };
        let least = Self { scatter, jitter: 0.0, drift, path };
        let largest = errors.iter().fold(0.0, |largest, error| error.abs().max(largest));
        let level = |step: i32| 2.0 * largest / 4_f64.powi(step % LEVELS);
        let likelihood = |noise: Self| {
            let whiten = |column: &Vec<f64>| noise.whiten(&data.points, column).0;
            let (target, ln_spread) = noise.whiten(&data.points, errors);
            let found = solve(&Vec::from_iter(design.iter().map(whiten)), &target)?;
            Some((-found.squares / 2.0 - found.ln_volume - ln_spread, noise))
        };
        let grid = (0..LEVELS.pow(3)).map(|step| Self {
            scatter: level(step).max(least.scatter),
            jitter: level(step / LEVELS),
            drift: level(step / LEVELS / LEVELS).max(least.drift),
            ..least.clone()
        });
        let grid = Vec::from_iter(grid.filter_map(likelihood).filter(|entry| entry.0.is_finite()));
        let Some(best) = grid.iter().map(|entry| entry.0).reduce(f64::max) else { return least };
        // The mean of square roots lies between the plain mean, which the highest levels would
        // rule, and the geometric one, which the lowest would.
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
