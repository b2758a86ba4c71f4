//! The one fit of a series: every curve that the noise leaves plausible, as an interval of slopes.

use std::f64::consts::LN_2;

use statrs::distribution::{ContinuousCDF, StudentsT};

use super::constants::{ERROR_RATE, PRIOR_SIZES};
use super::curve::{Curve, Parts};
use super::noise::Noise;
use crate::class::Class;
use crate::data::Data;
use crate::least_squares::solve;

/// A leading term is a power of one of these.
const POLYNOMIAL: [Class; 2] = [Class::LOG, Class::N];
const EXPONENTIAL: [Class; 2] = [Class { rate: LN_2, ..Class::ONE }, Class::FACTORIAL];

/// No exponential algorithm finishes a size past this.
const EXPONENTIAL_SIZES: f64 = 1000.0;

const GRID_STEPS: usize = 16;
const HALVINGS: usize = 12;

/// Among plausible curves: the slowest-growing, the best and the fastest-growing.
pub(crate) type Interval = [Curve; 3];

#[derive(Clone, Debug)]
pub(crate) struct Fit {
    pub noise: Noise,
    /// Student's t for the error rate.
    pub t: f64,
    /// That of the polynomials and, if sizes are small, that of the exponentials.
    intervals: Vec<Interval>,
    /// Each size, and its weight in a slope.
    weights: Vec<(f64, f64)>,
}

impl Fit {
    pub fn new(data: &Data) -> Option<Self> {
        let families =
            &[POLYNOMIAL, EXPONENTIAL][..1 + usize::from(data.last().n <= EXPONENTIAL_SIZES)];
        let search = |noise: &Noise| {
            Vec::from_iter(families.iter().map(|units| units.map(|unit| scan(data, noise, unit))))
        };
        // The noise is what the best curve leaves, and the best curve depends on the noise.
        let (mut noise, mut freedom) = (Noise::first_guess(data), 0.0);
        for _ in 0..2 {
            (noise, freedom) = noise_about(data, &best(search(&noise).iter().flatten().flatten()));
        }
        let freedom = freedom + if data.is_timed() { PRIOR_SIZES } else { 0.0 };
        let t = StudentsT::new(0.0, 1.0, freedom.max(1.0)).ok()?.inverse_cdf(1.0 - ERROR_RATE);
        let scans = search(&noise);
        let weights = slope_weights(data, &noise, &best(scans.iter().flatten().flatten()));
        let mut fit = Self { noise, t, intervals: Vec::new(), weights };
        fit.intervals = scans.iter().map(|family| fit.interval(data, family)).collect();
        (fit.intervals[0][1].misfit.is_finite() && fit.slope(Class::N) > 0.0).then_some(fit)
    }

    /// The interval of the family that is asked for, unless the other fits significantly better.
    pub fn interval_of(&self, exponential: bool) -> &Interval {
        let (first, last) = (&self.intervals[0], &self.intervals[self.intervals.len() - 1]);
        let (ours, other) = if exponential { (last, first) } else { (first, last) };
        if self.beats(&other[1], &ours[1]) { other } else { ours }
    }

    /// Whether a curve fits significantly better than another.
    pub fn beats(&self, ours: &Curve, theirs: &Curve) -> bool {
        ours.misfit + self.t * self.t < theirs.misfit
    }

    /// The power of `n` that a class passes for, at the sizes that tell: about 1.1 for `n log n`.
    pub fn slope(&self, class: Class) -> f64 {
        self.weights.iter().map(|&(n, weight)| weight * class.ln_at(n)).sum()
    }

    fn interval(&self, data: &Data, scans: &[Vec<Curve>]) -> Interval {
        let best = best(scans.iter().flatten());
        let plausible = |curve: &Curve| !self.beats(&best, curve);
        let mut curves = Vec::from_iter(scans.iter().flatten().copied().filter(plausible));
        let edges = scans.iter().flat_map(|scan| scan.array_windows());
        for &[a, b] in edges.filter(|[a, b]| plausible(a) != plausible(b)) {
            let (mut inside, mut outside) = if plausible(&a) { (a, b) } else { (b, a) };
            for _ in 0..HALVINGS {
                let middle = between(data, &self.noise, &inside, &outside);
                *(if plausible(&middle) { &mut inside } else { &mut outside }) = middle;
            }
            curves.push(inside);
        }
        curves.sort_by(|a, b| self.slope(a.class).total_cmp(&self.slope(b.class)));
        [curves[0], best, curves[curves.len() - 1]]
    }
}

fn best<'a>(curves: impl IntoIterator<Item = &'a Curve>) -> Curve {
    *curves.into_iter().min_by(|a, b| a.misfit.total_cmp(&b.misfit)).expect("a scan has curves")
}

fn between(data: &Data, noise: &Noise, a: &Curve, b: &Curve) -> Curve {
    Curve::fit(data, noise, a.class.times(b.class).pow(0.5))
}

/// Curves led by rising powers of `unit`: a grid, made finer and finer around the best of them.
fn scan(data: &Data, noise: &Noise, unit: Class) -> Vec<Curve> {
    // From nearly flat to well past the steepest step that the costs take.
    let steps = data.points.array_windows().map(|[a, b]| (b.cost / a.cost).log(b.n / a.n));
    let (flattest, steepest) = (0.2, 2.0 * steps.fold(2.0, f64::max).min(EXPONENTIAL_SIZES));
    let top = data.last().n;
    let unit_slope = (unit.ln_at(1.01 * top) - unit.ln_at(top)) / 1.01_f64.ln();
    let power = |share: f64| match unit == Class::LOG {
        true => 4.0 * share - 1.0,
        false => flattest * (steepest / flattest).powf(share) / unit_slope,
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
        refine(Some(found.class.times(Class::N.pow(-0.5))));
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
    design
        .push(each(&|n, shares| (1.0 - shares.start_up) * (unit.ln_at(n) - unit.ln_at(curve.top))));
    let ln_work = each(&|n, _| curve.class.ln_at(n).max(n.ln()));
    let travels = ln_work.array_windows().map(|[a, b]| b - a).chain([0.0]);
    let path = each(&|_, shares| 1.0 - shares.start_up).into_iter().zip(travels).collect();
    let errors = data.points.iter().map(|point| (point.cost / curve.at(point.n)).ln());
    let noise = Noise::estimate(data, path, &design, &Vec::from_iter(errors));
    (noise, data.points.len().saturating_sub(design.len()) as f64)
}

/// The weights by which a regression under this noise turns a class's logarithms into its slope.
fn slope_weights(data: &Data, noise: &Noise, curve: &Curve) -> Vec<(f64, f64)> {
    let sizes = || data.points.iter().map(|point| point.n);
    let whiten = |value: &dyn Fn(f64) -> f64| {
        // Where no work shows, any slope is as good as another and all sizes count alike.
        let seen = sizes().map(|n| curve.shares(n).lead.max(1e-6) * value(n));
        noise.whiten(&data.points, &Vec::from_iter(seen)).0
    };
    let design = [whiten(&|_| 1.0), whiten(&|n| (n / curve.top).ln())];
    let weight = |size: f64| solve(&design, &whiten(&|n| f64::from(n == size)));
    sizes().map(|size| (size, weight(size).map_or(0.0, |found| found.weights[1]))).collect()
}
