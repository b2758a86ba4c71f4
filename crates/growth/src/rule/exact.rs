//! Finds the short formula that counts follow exactly: a leading term and up to three lower ones.
//!
//! `n² log n + 20 n²` grows more like `n²` than like `n² log n` at any size that can be run. Only
//! the formula tells which term leads.

use std::f64::consts::LN_2;

use super::constants::ROUNDING;
use crate::class::Class;
use crate::data::Point;
use crate::least_squares::{solve, subsets};
use crate::term::Term;
use crate::textbook::TEXTBOOK;

const MAX_LOWER_TERMS: usize = 3;

/// The formula must hold at this many of the largest sizes. Small ones often have cases of their own.
const SIZES: usize = 8;

/// A formula in a padded size, or led by a free power, has at most this many lower terms.
const MAX_LOWER_TERMS_WITH_FREE_NUMBER: usize = 2;

/// The leading term must be at least this share of the largest count, or it is only rounding.
const LEAST_LEADING_SHARE: f64 = 1e-6;

/// A class is not tried as the leading term if the counts part from it by more than this power of
/// `n`, times e to this constant. Lower terms could not make up the difference.
const MAX_POWER_OFF: f64 = 1.2;
const MAX_LN_FACTOR_OFF: f64 = 2.0;

/// A free power is refined by this many Gauss-Newton steps.
const TUNING_ROUNDS: usize = 8;

/// A free exponential must grow by more than this many e-folds over the sizes. With a base nearer to
/// 1, it could fit a straight line.
const MIN_E_FOLDS: f64 = 2.0;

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

/// The largest sizes: at least [`SIZES`] of them, and at least half of all.
fn largest(points: &[Point]) -> &[Point] {
    &points[points.len().saturating_sub(SIZES).min(points.len() / 2)..]
}

/// A formula whose coefficients are still to be found.
struct Candidate {
    terms: Vec<Term>,
    /// How many other numbers were chosen to suit the counts, such as a load factor or a power.
    free_numbers: usize,
}

fn shortest(points: &[Point], candidates: impl Iterator<Item = Candidate>) -> Option<Vec<Term>> {
    let exact = |Candidate { mut terms, free_numbers }| {
        let unknowns =
            Some(terms.len() + free_numbers).filter(|&unknowns| unknowns < points.len())?;
        let columns = Vec::from_iter(terms.iter().map(|term| column(points, term)));
        let found = solve(&columns, &vec![1.0; points.len()])?;
        let last = points[points.len() - 1];
        for (term, share) in terms.iter_mut().zip(&found.weights) {
            term.coefficient = share * last.cost / term.at(last.n);
        }
        (found.squares.sqrt() < ROUNDING && found.weights[0] > LEAST_LEADING_SHARE)
            .then_some((unknowns, terms))
    };
    let (_, mut terms) = candidates.filter_map(exact).min_by_key(|&(unknowns, _)| unknowns)?;
    terms[1..].sort_by(|a, b| b.class.compare(a.class));
    Some(terms)
}

/// A term over the count at each size, scaled to 1 at the largest, so that errors are relative.
fn column(points: &[Point], term: &Term) -> Vec<f64> {
    let ln = |point: &Point| term.ln_shape(point.n) - point.cost.ln();
    points.iter().map(|point| (ln(point) - ln(&points[points.len() - 1])).exp()).collect()
}

fn candidates(points: &[Point], lead: Class) -> Vec<Candidate> {
    let ratios = column(points, &Term::of(lead));
    let ln_span = (points[points.len() - 1].n / points[0].n).ln();
    if ratios[0].ln().abs() > MAX_POWER_OFF * ln_span + MAX_LN_FACTOR_OFF {
        return Vec::new();
    }
    let with = |leading: &[Term], lower: &[Term], most: usize, free_numbers: usize| {
        Vec::from_iter(
            subsets(lower, most)
                .map(|lower| Candidate { terms: [leading, &lower].concat(), free_numbers }),
        )
    };
    let mut candidates = with(&[Term::of(lead)], &lower_terms(lead), MAX_LOWER_TERMS, 0);
    // The size may be rounded up to a power of two, as in a growing array or a padded FFT.
    for load in LOAD_FACTORS.into_iter().filter(|_| !lead.is_exponential() && lead > Class::ONE) {
        let padded = |class| Term { load_factor: Some(load), ..Term::of(class) };
        let plain = [Class::ONE, Class::N].into_iter().filter(|&term| term < lead).map(Term::of);
        let lower = Vec::from_iter(plain.chain(lead.simpler().map(padded)));
        candidates.extend(with(&[padded(lead)], &lower, MAX_LOWER_TERMS_WITH_FREE_NUMBER, 1));
        candidates.extend(with(
            &[padded(lead), Term::of(lead)],
            &lower,
            MAX_LOWER_TERMS_WITH_FREE_NUMBER,
            1,
        ));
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
        // Divide and conquer with four or more subproblems of half the size often leaves a term
        // like that of three.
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
        subsets(&lower, MAX_LOWER_TERMS_WITH_FREE_NUMBER).filter_map(move |lower| {
            let lead = tune(points, unit, &lower)?;
            let leads = lower.iter().all(|term| term.class.compare(lead).is_lt());
            leads.then(|| Candidate {
                terms: [vec![Term::of(lead)], lower].concat(),
                free_numbers: 1,
            })
        })
    })
}

/// The power of `unit` that fits best beside `others`, by Gauss-Newton steps.
fn tune(points: &[Point], unit: Class, others: &[Term]) -> Option<Class> {
    let [.., before, last] = points[..] else { return None };
    let ln_unit = |point: &Point| unit.ln_at(point.n) - unit.ln_at(last.n);
    let mut exponent = (before.cost / last.cost).ln() / ln_unit(&before);
    for _ in 0..TUNING_ROUNDS {
        let lead = column(points, &Term::of(unit.pow(exponent)));
        let slope = lead.iter().zip(points).map(|(value, point)| value * ln_unit(point)).collect();
        let columns =
            [lead, slope].into_iter().chain(others.iter().map(|term| column(points, term)));
        let weights = solve(&Vec::from_iter(columns), &vec![1.0; points.len()])?.weights;
        exponent += weights[1] / weights[0];
    }
    let grows = unit == Class::N || exponent * -ln_unit(&points[0]) > MIN_E_FOLDS;
    (exponent.is_finite() && grows).then(|| unit.pow(exponent))
}
