//! The one fit of a series: every curve that the noise leaves plausible, as an interval of slopes.

use std::f64::consts::LN_2;

use super::constants::{ERROR_RATE, PRIOR_SIZES};
use super::curve::{Curve, Parts};
use super::interval::{Family, Interval};
use super::noise::{Noise, Stretch};
use crate::class::Class;
use crate::data::Data;
use crate::least_squares::solve;
use crate::statistics::students_t;

/// A leading term is a power of one of these.
const POLYNOMIAL: [Class; 2] = [Class::LOG, Class::N];
const EXPONENTIAL: [Class; 2] = [Class { rate: LN_2, ..Class::ONE }, Class::FACTORIAL];

/// No exponential algorithm finishes a size past this.
const LARGEST_EXPONENTIAL: f64 = 1000.0;

/// A scan starts from a grid of this many steps.
const GRID_STEPS: usize = 16;

/// A step of the grid is halved this often, around the best curve and at each end of an interval.
const HALVINGS: usize = 12;

/// The noise is what the best curve leaves, and the best curve depends on the noise, so the two are
/// estimated in turn this many times.
const NOISE_ROUNDS: usize = 2;

/// The powers of `log n` that are scanned. They stand for all growth below [`FLATTEST_SLOPE`].
const LEAST_LOG_POWER: f64 = -1.0;
const GREATEST_LOG_POWER: f64 = 3.0;

/// Every other scan starts at this slope.
const FLATTEST_SLOPE: f64 = 0.2;

/// It ends at this many times the steepest slope between neighbouring sizes, because start-up and
/// lower-order terms make the costs look flatter than their leading term.
const SCAN_MARGIN: f64 = 2.0;

/// That steepest slope is taken to be within these limits, whatever the costs do.
const LEAST_STEEPEST_SLOPE: f64 = 2.0;
const GREATEST_STEEPEST_SLOPE: f64 = 1000.0;

/// A class's slope at one size is measured up to a size this many times as large.
const SMALL_STEP: f64 = 1.01;

/// The leading term counts for at least this share of a cost. Where no work shows at all, every
/// size then has the same weight in a slope.
const LEAST_SHARE: f64 = 1e-6;

#[derive(Clone, Debug)]
pub(crate) struct Fit {
    pub(crate) noise: Noise,
    /// Student's t for the error rate.
    pub(crate) t: f64,
    /// The interval of the polynomials and, if sizes are small, that of the exponentials.
    intervals: Vec<Interval<Curve>>,
    weights: Vec<SlopeWeight>,
}

/// How much a class's logarithm at one size counts in its slope.
#[derive(Clone, Copy, Debug)]
struct SlopeWeight {
    size: f64,
    weight: f64,
}

impl Fit {
    pub(crate) fn new(data: &Data) -> Option<Self> {
        let (mut noise, mut freedom) = (Noise::first_guess(data), 0.0);
        for _ in 0..NOISE_ROUNDS {
            (noise, freedom) =
                noise_about(data, &best(search(data, &noise).iter().flatten().flatten()));
        }
        let freedom = freedom + if data.is_timed() { PRIOR_SIZES } else { 0.0 };
        let t = students_t(freedom.max(1.0), ERROR_RATE);
        Self::with_noise(data, noise, t)
    }

    /// The fit under a noise that is known already.
    pub(crate) fn with_noise(data: &Data, noise: Noise, t: f64) -> Option<Self> {
        let scans = search(data, &noise);
        let weights = slope_weights(data, &noise, &best(scans.iter().flatten().flatten()));
        let mut fit = Self { noise, t, intervals: Vec::new(), weights };
        fit.intervals = scans.iter().map(|family| fit.interval(data, family)).collect();
        (fit.intervals[0].best.misfit.is_finite() && fit.slope(Class::N) > 0.0).then_some(fit)
    }

    /// The interval of the family that is asked for, unless the other fits significantly better.
    pub(crate) fn interval_of(&self, family: Family) -> &Interval<Curve> {
        let (first, last) = (&self.intervals[0], &self.intervals[self.intervals.len() - 1]);
        let (ours, other) = match family {
            Family::Polynomial => (first, last),
            Family::Exponential => (last, first),
        };
        if self.beats(&other.best, &ours.best) { other } else { ours }
    }

    /// Whether a curve fits significantly better than another.
    pub(crate) fn beats(&self, ours: &Curve, theirs: &Curve) -> bool {
        ours.misfit + self.t * self.t < theirs.misfit
    }

    /// The power of `n` that a class resembles at the sizes where its work shows: about 1.1 for
    /// `n log n`.
    pub(crate) fn slope(&self, class: Class) -> f64 {
        self.weights.iter().map(|&SlopeWeight { size, weight }| weight * class.ln_at(size)).sum()
    }

    fn interval(&self, data: &Data, scans: &[Vec<Curve>]) -> Interval<Curve> {
        let best = best(scans.iter().flatten());
        let plausible = |curve: &Curve| !self.beats(&best, curve);
        let mut curves = Vec::from_iter(scans.iter().flatten().copied().filter(plausible));
        let edges = scans.iter().flat_map(|scan| scan.array_windows());
        for &[a, b] in edges.filter(|[a, b]| plausible(a) != plausible(b)) {
            let (mut inside, mut outside) = if plausible(&a) { (a, b) } else { (b, a) };
            for _ in 0..HALVINGS {
                let middle = between(data, &self.noise, &inside, &outside);
                if plausible(&middle) {
                    inside = middle;
                } else {
                    outside = middle;
                }
            }
            curves.push(inside);
        }
        curves.sort_by(|a, b| self.slope(a.class).total_cmp(&self.slope(b.class)));
        Interval { low: curves[0], best, high: curves[curves.len() - 1] }
    }
}

/// The scans of each family that the sizes allow.
fn search(data: &Data, noise: &Noise) -> Vec<[Vec<Curve>; 2]> {
    let mut families = vec![POLYNOMIAL];
    if data.last().n <= LARGEST_EXPONENTIAL {
        families.push(EXPONENTIAL);
    }
    families.iter().map(|units| units.map(|unit| scan(data, noise, unit))).collect()
}

fn best<'a>(curves: impl IntoIterator<Item = &'a Curve>) -> Curve {
    *curves.into_iter().min_by(|a, b| a.misfit.total_cmp(&b.misfit)).expect("a scan has curves")
}

fn between(data: &Data, noise: &Noise, a: &Curve, b: &Curve) -> Curve {
    Curve::fit(data, noise, a.class.times(b.class).pow(0.5))
}

/// Curves led by rising powers of `unit`: a grid, made finer and finer around the best of them.
fn scan(data: &Data, noise: &Noise, unit: Class) -> Vec<Curve> {
    let slopes = data.points.array_windows().map(|[a, b]| (b.cost / a.cost).log(b.n / a.n));
    let steepest =
        SCAN_MARGIN * slopes.fold(LEAST_STEEPEST_SLOPE, f64::max).min(GREATEST_STEEPEST_SLOPE);
    let largest = data.last().n;
    let unit_slope = (unit.ln_at(SMALL_STEP * largest) - unit.ln_at(largest)) / SMALL_STEP.ln();
    let power = |share: f64| match unit == Class::LOG {
        true => (GREATEST_LOG_POWER - LEAST_LOG_POWER) * share + LEAST_LOG_POWER,
        false => FLATTEST_SLOPE * (steepest / FLATTEST_SLOPE).powf(share) / unit_slope,
    };
    let fit = |step| Curve::fit(data, noise, unit.pow(power(step as f64 / GRID_STEPS as f64)));
    let mut curves = Vec::from_iter((0..=GRID_STEPS).map(fit));
    let mut refine = |ceiling: Option<Class>| {
        let is_wanted = |curve: &&Curve| ceiling.is_none_or(|ceiling| curve.class < ceiling);
        for _ in 0..HALVINGS {
            let least = best(curves.iter().filter(is_wanted)).misfit;
            let at = curves.iter().position(|curve| curve.misfit == least).unwrap_or(0);
            let gaps = 1..curves.len();
            for gap in [at + 1, at].into_iter().filter(|gap| gaps.contains(gap)) {
                curves.insert(gap, between(data, noise, &curves[gap - 1], &curves[gap]));
            }
        }
        best(&curves)
    };
    // A lower-order term may have taken the place of a leading one that the grid stepped over.
    let found = refine(None);
    if found.parts.lower > 0.0 {
        refine(Some(found.class.times(Class::ROOT.pow(-1.0))));
    }
    curves
}

/// The noise that a curve leaves, and the degrees of freedom behind it.
fn noise_about(data: &Data, curve: &Curve) -> (Noise, f64) {
    let each = |value: &dyn Fn(f64, Parts) -> f64| {
        Vec::from_iter(data.points.iter().map(|point| value(point.n, curve.shares(point.n))))
    };
    let used = (0..3).filter(|&part| curve.parts.all()[part] > 0.0);
    let mut design = Vec::from_iter(used.map(|part| each(&|_, shares| shares.all()[part])));
    let unit = if curve.class.is_exponential() { curve.class } else { Class::N };
    design.push(each(&|n, shares| {
        (1.0 - shares.start_up) * (unit.ln_at(n) - unit.ln_at(curve.largest_size))
    }));
    let ln_work = each(&|n, _| curve.class.ln_at(n).max(n.ln()));
    let e_folds = ln_work.array_windows().map(|[a, b]| b - a).chain([0.0]);
    let work_shares = each(&|_, shares| 1.0 - shares.start_up).into_iter();
    let path =
        work_shares.zip(e_folds).map(|(work_share, e_folds)| Stretch { work_share, e_folds });
    let errors = data.points.iter().map(|point| (point.cost / curve.at(point.n)).ln());
    let noise = Noise::estimate(data, path.collect(), &design, &Vec::from_iter(errors));
    (noise, data.points.len().saturating_sub(design.len()) as f64)
}

/// The weights by which a regression under this noise turns a class's logarithms into its slope.
fn slope_weights(data: &Data, noise: &Noise, curve: &Curve) -> Vec<SlopeWeight> {
    let sizes = || data.points.iter().map(|point| point.n);
    let whiten = |value: &dyn Fn(f64) -> f64| {
        let seen = sizes().map(|n| curve.shares(n).lead.max(LEAST_SHARE) * value(n));
        noise.whiten(&data.points, &Vec::from_iter(seen)).errors
    };
    let design = [whiten(&|_| 1.0), whiten(&|n| (n / curve.largest_size).ln())];
    let weight = |size: f64| solve(&design, &whiten(&|n| f64::from(n == size)));
    sizes()
        .map(|size| SlopeWeight {
            size,
            weight: weight(size).map_or(0.0, |found| found.weights[1]),
        })
        .collect()
}
