//! `start-up + b·g(n) + a·f(n)`, fitted for one leading class `f`. The lower-order term `g` is `f/n`,
//! or `f log n / n` for a time that ends steeply.

use super::constants::{MIN_SPAN, TERM_PRICE, VISIBLE};
use super::noise::Noise;
use crate::class::Class;
use crate::data::{Data, Point};
use crate::least_squares::solve_non_negative;
use crate::term::Term;

/// The fit takes at most this many Gauss-Newton steps.
const MAX_ROUNDS: usize = 12;

/// It stops once a step changes the misfit by less than this share.
const CONVERGED: f64 = 1e-3;

/// Below this power, `f(n)/n` grows too slowly to be told from start-up.
const LEAST_POWER_WITH_LOWER_TERM: f64 = 1.75;

/// A number for each of a curve's three terms.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Parts {
    pub(crate) lead: f64,
    pub(crate) lower: f64,
    pub(crate) start_up: f64,
}

impl Parts {
    pub(crate) fn all(self) -> [f64; 3] {
        [self.lead, self.lower, self.start_up]
    }

    fn times(self, factors: Self) -> Self {
        Self {
            lead: self.lead * factors.lead,
            lower: self.lower * factors.lower,
            start_up: self.start_up * factors.start_up,
        }
    }

    fn total(self) -> f64 {
        self.lead + self.lower + self.start_up
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Curve {
    pub(crate) class: Class,
    /// The class of the lower-order term, over that of the leading one.
    lower: Class,
    pub(crate) largest_size: f64,
    /// What each term is worth at the largest size.
    pub(crate) parts: Parts,
    /// The sum of the squared errors in units of the noise, plus [`TERM_PRICE`] if the curve has a
    /// lower-order term, and as much again if that has a logarithm.
    pub(crate) misfit: f64,
}

impl Curve {
    /// The best curve led by `class`.
    ///
    /// To lead, a term must outweigh the lower one at the largest size. It must also show beside
    /// start-up, except in a process, whose start-up may be any size. A mix is a fixed proportion of
    /// the terms that meets both conditions, so any sum of mixes with no negative weight does too.
    pub(crate) fn fit(data: &Data, noise: &Noise, class: Class) -> Self {
        let mix = |lead, lower, start_up| Parts { lead, lower, start_up };
        let mut mixes = vec![mix(1.0, 0.0, 0.0)];
        mixes.extend(match (data.kind.has_start_up(), class < Class::ROOT) {
            (true, _) => Some(mix(0.0, 0.0, 1.0)),
            (false, false) => Some(mix(VISIBLE, 0.0, 1.0)),
            // Growth this slow cannot be told from a constant cost, which is then no start-up.
            (false, true) => None,
        });
        let over_n = Class::N.pow(-1.0);
        let plain = Self::of_mixes(data, noise, class, over_n, &mixes);
        if class.power < LEAST_POWER_WITH_LOWER_TERM
            || plain.misfit < TERM_PRICE
            || stays_level_below(data, class)
        {
            return plain;
        }
        mixes.push(mix(1.0, 1.0, 0.0));
        let with_lower = |lower, price: f64| {
            let full = Self::of_mixes(data, noise, class, lower, &mixes);
            Self { misfit: full.misfit + price, ..full }
        };
        // A logarithm in the lower-order work would otherwise raise the leading power too.
        let with_logarithm = (data.is_timed() && ends_steeply(data))
            .then(|| with_lower(over_n.times(Class::LOG), 2.0 * TERM_PRICE));
        let others = [with_lower(over_n, TERM_PRICE)].into_iter().chain(with_logarithm);
        others.fold(plain, |best, next| if next.misfit < best.misfit { next } else { best })
    }

    /// Gauss-Newton steps on the logarithms of the costs.
    fn of_mixes(data: &Data, noise: &Noise, class: Class, lower: Class, mixes: &[Parts]) -> Self {
        let last = data.last();
        let mut curve = Self {
            class,
            lower,
            largest_size: last.n,
            parts: Parts::default(),
            misfit: f64::INFINITY,
        };
        let growths = Vec::from_iter(data.points.iter().map(|point| curve.growth_to(point.n)));
        let values = |&parts: &Parts| {
            Vec::from_iter(growths.iter().map(|&growth| parts.times(growth).total()))
        };
        let shapes = Vec::from_iter(mixes.iter().map(values));
        let costs = Vec::from_iter(data.points.iter().map(|point| point.cost / last.cost));
        let whitened = |values: &[f64], fitted: &[f64], of: fn(f64) -> f64| {
            let ratios = values.iter().zip(fitted).map(|(value, fit)| of(value / fit));
            noise.whiten(&data.points, &Vec::from_iter(ratios)).errors
        };
        let mut fitted = costs.clone();
        for _ in 0..MAX_ROUNDS {
            let columns =
                Vec::from_iter(shapes.iter().map(|shape| whitened(shape, &fitted, |x| x)));
            let target = whitened(&costs, &fitted, |ratio| 1.0 + ratio.ln());
            let Some(weights) = solve_non_negative(&columns, &target) else { break };
            let sum = |value: &dyn Fn(usize) -> f64| {
                weights.iter().enumerate().map(|(mix, weight)| weight * value(mix)).sum::<f64>()
            };
            for (size, fit) in fitted.iter_mut().enumerate() {
                *fit = sum(&|mix| shapes[mix][size]).max(f64::MIN_POSITIVE);
            }
            let misfit = whitened(&costs, &fitted, f64::ln).iter().map(|error| error * error).sum();
            let gain: f64 = curve.misfit - misfit;
            if gain > 0.0 {
                let [lead, lower, start_up] =
                    [0, 1, 2].map(|part| last.cost * sum(&|mix| mixes[mix].all()[part]));
                (curve.parts, curve.misfit) = (Parts { lead, lower, start_up }, misfit);
            }
            if gain.abs() < CONVERGED * misfit {
                break;
            }
        }
        curve
    }

    fn parts_at(&self, n: f64) -> Parts {
        self.parts.times(self.growth_to(n))
    }

    /// Each term at size `n`, over that term at the largest size.
    fn growth_to(&self, n: f64) -> Parts {
        let lead = self.class.growth(self.largest_size, n);
        Parts { lead, lower: lead * self.lower.growth(self.largest_size, n), start_up: 1.0 }
    }

    pub(crate) fn at(&self, n: f64) -> f64 {
        self.parts_at(n).total()
    }

    /// Each term's share of the cost at size `n`.
    pub(crate) fn shares(&self, n: f64) -> Parts {
        let parts = self.parts_at(n);
        let [lead, lower, start_up] = parts.all().map(|part| part / parts.total());
        Parts { lead, lower, start_up }
    }

    /// The terms that the curve has, the leading one first.
    pub(crate) fn terms(&self) -> Vec<Term> {
        let classes = [self.class, self.class.times(self.lower), Class::ONE];
        let terms = classes.into_iter().zip(self.parts.all()).enumerate();
        let used = terms.filter(|&(index, (_, value))| index == 0 || value > 0.0);
        used.map(|(_, (class, value))| Term::through(class, self.largest_size, value)).collect()
    }
}

/// Whether the times keep too close to the power of `n` below a class for that class to have taken
/// over from it. A term that has caught up with the lower one has doubled the time for each item.
///
/// The fit would put a missing rise down to noise. But interference only adds to a time, so it would
/// have had to spoil every smaller size.
fn stays_level_below(data: &Data, class: Class) -> bool {
    let (last, lower_power) = (data.last(), class.power.round() - 1.0);
    let start_up = last.cost / data.rise();
    let per_item = |point: &Point| (point.cost - start_up) / point.n.powf(lower_power);
    let has_doubled =
        |from: &Point| per_item(&last) >= 2.0 * per_item(from) / (1.0 + from.n / last.n);
    let tells = |point: &&Point| point.cost > 2.0 * start_up && point.n * MIN_SPAN <= last.n;
    let smaller = || data.points.iter().filter(tells);
    data.is_timed()
        && !class.is_exponential()
        && smaller().next().is_some()
        && !smaller().any(has_doubled)
}

/// Whether a term that may have a lower one has taken over at the largest sizes.
fn ends_steeply(data: &Data) -> bool {
    let last = data.last();
    let from = data.points.iter().rfind(|point| point.n * MIN_SPAN <= last.n);
    from.is_some_and(|from| {
        (last.cost / from.cost).log(last.n / from.n) >= LEAST_POWER_WITH_LOWER_TERM
    })
}
