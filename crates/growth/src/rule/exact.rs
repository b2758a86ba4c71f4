//! Finds the short formula that counts follow exactly: a leading term and up to three lower ones.
//!
//! `n² log n + 20 n²` grows more like `n²` than like `n² log n` at any size that can be run. Only
//! the formula tells which term leads.

use std::f64::consts::LN_2;

use crate::class::Class;
use crate::data::Point;
use crate::least_squares::{solve, subsets};
use crate::term::Term;
use crate::textbook::TEXTBOOK;

const MAX_LOWER_TERMS: usize = 3;

/// The formula must hold at this many of the largest sizes. Small ones often have cases of their own.
const SIZES: usize = 8;

/// A relative error this small is the rounding of floating-point numbers.
const ROUNDING: f64 = 1e-10;

/// How full a table that doubles is when it does so.
const LOAD_FACTORS: [f64; 4] = [1.0, 0.875, 0.75, 2.0 / 3.0];

/// The shortest exact formula led by a textbook class or by any plain power or exponential.
pub(crate) fn find(points: &[Point]) -> Option<Vec<Term>> {
    let points = largest(points);
    let listed = TEXTBOOK.iter().flat_map(|&lead| candidates(points, lead));
    shortest(points, listed.chain(free(points)))
}

/// The shortest exact formula led by a claimed class, or by one a step from it.
pub(crate) fn find_near(points: &[Point], class: Class) -> Option<Vec<Term>> {
    let points = largest(points);
    let leads = [0.0, -1.0, 1.0].map(|steps| class.times(class.step().pow(steps)));
    shortest(points, leads.into_iter().flat_map(|lead| candidates(points, lead)))
}

/// Sizes evenly spread over the upper part of the list.
fn largest(points: &[Point]) -> &[Point] {
    &points[points.len().saturating_sub(SIZES).min(points.len() / 2)..]
}

/// Terms whose coefficients are still to be found, and how many numbers went into choosing them.
type Candidate = (Vec<Term>, usize);

fn shortest(points: &[Point], candidates: impl Iterator<Item = Candidate>) -> Option<Vec<Term>> {
    let exact = |(mut terms, chosen): Candidate| {
        let unknowns = Some(terms.len() + chosen).filter(|&unknowns| unknowns < points.len())?;
        let columns = Vec::from_iter(terms.iter().map(|term| column(points, term)));
        let found = solve(&columns, &vec![1.0; points.len()])?;
        let last = points[points.len() - 1];
        for (term, share) in terms.iter_mut().zip(&found.weights) {
            term.coefficient = share * last.cost / term.at(last.n);
        }
        (found.squares.sqrt() < ROUNDING && found.weights[0] > 1e-6).then_some((unknowns, terms))
    };
    let (_, mut terms) = candidates.filter_map(exact).min_by_key(|found| found.0)?;
    terms[1..].sort_by(|a, b| b.class.compare(a.class));
    Some(terms)
}

/// A term over the count at each size, scaled to 1 at the largest, so that errors are relative.
fn column(points: &[Point], term: &Term) -> Vec<f64> {
    let ln = |point: &Point| term.ln_shape(point.n) - point.cost.ln();
    points.iter().map(|point| (ln(point) - ln(&points[points.len() - 1])).exp()).collect()
}

fn candidates(points: &[Point], lead: Class) -> Vec<Candidate> {
    // A class that is more than a power of n off cannot lead.
    let ratios = column(points, &Term::of(lead));
    if ratios[0].ln().abs() > 1.2 * (points[points.len() - 1].n / points[0].n).ln() + 2.0 {
        return Vec::new();
    }
    let with = |leading: &[Term], lower: &[Term], most: usize, chosen: usize| {
        Vec::from_iter(subsets(lower, most).map(|lower| ([leading, &lower].concat(), chosen)))
    };
    let mut candidates = with(&[Term::of(lead)], &lower_terms(lead), MAX_LOWER_TERMS, 0);
    // The size may be rounded up to a power of two, as in a growing array or a padded FFT.
    for load in LOAD_FACTORS.into_iter().filter(|_| !lead.is_exponential() && lead > Class::ONE) {
        let padded = |class| Term { load_factor: Some(load), ..Term::of(class) };
        let plain = [Class::ONE, Class::N].into_iter().filter(|&term| term < lead).map(Term::of);
        let lower = Vec::from_iter(plain.chain(lead.simpler().map(padded)));
        candidates.extend(with(&[padded(lead)], &lower, 2, 1));
        candidates.extend(with(&[padded(lead), Term::of(lead)], &lower, 2, 1));
    }
    candidates
}

/// The terms that recurrences and sums tend to leave behind a leading one.
fn lower_terms(lead: Class) -> Vec<Term> {
    let mut terms = vec![Class::ONE, Class::N];
    if lead.is_exponential() {
        terms.extend([1.0, 2.0, 3.0].map(|power| lead.times(Class::N.pow(-power))));
    } else {
        let whole = lead.power.ceil() - 1.0;
        let powers = [lead.power, lead.power - 0.5, lead.power - 1.0, whole, whole - 1.0];
        terms.extend(powers.map(|power| Class::N.pow(power)));
        terms.extend([Class::LOG, Class::polynomial(1.0, 1.0)].into_iter().chain(lead.simpler()));
        // Divide and conquer with k subproblems of half the size leaves terms in fewer.
        terms.extend((lead.power >= 2.0).then(|| Class::N.pow(3_f64.log2())));
    }
    terms.retain(|&term| term >= Class::ONE && term.compare(lead).is_lt());
    terms.sort_by(|a, b| a.compare(*b));
    terms.dedup();
    terms.into_iter().map(Term::of).collect()
}

/// Formulas led by whatever power or exponential fits best, so that a class from no list is found.
fn free(points: &[Point]) -> impl Iterator<Item = Candidate> {
    let lower = [0.0, 1.0, 2.0].map(|power| Term::of(Class::N.pow(power)));
    let units = [Class::N, Class { rate: LN_2, ..Class::ONE }];
    units.into_iter().flat_map(move |unit| {
        subsets(&lower, 2).filter_map(move |lower| {
            let lead = tune(points, unit, &lower)?;
            let leads = lower.iter().all(|term| term.class.compare(lead).is_lt());
            leads.then(|| ([vec![Term::of(lead)], lower].concat(), 1))
        })
    })
}

/// The power of `unit` that fits best beside `others`, by Gauss-Newton steps.
fn tune(points: &[Point], unit: Class, others: &[Term]) -> Option<Class> {
    let [.., before, last] = points[..] else { return None };
    let ln_unit = |point: &Point| unit.ln_at(point.n) - unit.ln_at(last.n);
    let mut exponent = (before.cost / last.cost).ln() / ln_unit(&before);
    for _ in 0..8 {
        let lead = column(points, &Term::of(unit.pow(exponent)));
        let slope = lead.iter().zip(points).map(|(value, point)| value * ln_unit(point)).collect();
        let columns =
            [lead, slope].into_iter().chain(others.iter().map(|term| column(points, term)));
        let weights = solve(&Vec::from_iter(columns), &vec![1.0; points.len()])?.weights;
        exponent += weights[1] / weights[0];
    }
    // A base this close to 1 is a straight line in disguise.
    let grows = unit == Class::N || exponent * -ln_unit(&points[0]) > 2.0;
    (exponent.is_finite() && grows).then(|| unit.pow(exponent))
}
