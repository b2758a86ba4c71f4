//! A formula in two sizes with its constants, and what it predicts.

use super::claim::{TwoSizeClaim, bounds};
use super::line::Line;
use super::series::TwoSizeSeries;
use crate::claim::Bound;
use crate::class::Class;
use crate::data::SMALLEST_SIZE;
use crate::grammar::expression::{Expression, Operator};
use crate::grammar::two_size_claim;
use crate::kind::Kind;
use crate::least_squares::{solve, subsets};
use crate::model::Prediction;
use crate::notation::{Notation, Summand};
use crate::rule::constants::{ALLOWANCE, DRIFT, MIN_SIZES, ROUNDING, SCATTER, TERM_PRICE};
use crate::survey::survey;

/// The terms that are tried beside the claim's own and those that the axes show.
const USUAL_TERMS: [&str; 9] =
    ["1", "n", "m", "nm", "m log n", "n log m", "min(n, m)", "n log n", "m log m"];

/// Every choice of terms is fitted, so there can be only this many to choose from.
const MAX_CANDIDATES: usize = 14;

/// A formula has at most this many terms.
const MAX_TERMS: usize = 4;

/// Of more points than this, an evenly spread selection is fitted.
const MAX_POINTS: usize = 200;

/// Two terms that agree at both of these points are taken to be one. Each size is the larger in one,
/// so that `min(n, m)` differs from both `n` and `m`.
const TEST_POINTS: [[f64; 2]; 2] = [[3.0, 50.0], [70.0, 5.0]];

/// Rounding a count to a whole number changes it by at most this much.
const HALF_A_COUNT: f64 = 0.5;

/// Counts so small that rounding them to whole numbers errs by more than this prove no formula.
const COARSEST_ROUNDING: f64 = 1e-3;

/// A formula that is typically off by more than this share describes nothing.
const WORST_ERROR: f64 = 0.25;

/// The standard deviations on each side of a prediction.
const WIDTH: f64 = 2.0;

/// The formula that describes a cost in two sizes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TwoSizeModel {
    /// The one that is worth most at the largest sizes first.
    pub terms: Vec<TwoSizeTerm>,
    /// Whether the counts follow it without any error.
    pub exact: bool,
    /// The typical relative error.
    error: f64,
    /// Whether rounding the counts to whole numbers explains all of that error.
    is_within_rounding: bool,
    largest_cost: f64,
    is_timed: bool,
    letters: [char; 2],
}

/// A product of the sizes, times a constant. Logarithms are to base 2.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct TwoSizeTerm {
    /// How the term grows, such as `E log V`.
    pub class: String,
    /// The constant, in the unit of the values.
    pub coefficient: f64,
    #[cfg_attr(feature = "serde", serde(skip))]
    expression: Expression,
}

impl TwoSizeModel {
    /// The sum of a few terms that fits a series best, if any fits.
    #[doc(hidden)]
    pub fn of(series: &TwoSizeSeries) -> Option<Self> {
        Self::fit(series, None, None)
    }

    /// The same with the claim's terms among those tried, and with no other term that outgrows
    /// `ceiling`.
    pub(super) fn fit(
        series: &TwoSizeSeries,
        claim: Option<&TwoSizeClaim>,
        ceiling: Option<&Expression>,
    ) -> Option<Self> {
        // Points on one line fit many formulas that differ off it, so this takes both axes and a
        // diagonal.
        let (points, letters) = (series.points(), series.letters());
        let [Some(one), Some(other)] = Line::edges(&points, letters) else { return None };
        Line::diagonal(&points, letters, None)?;

        let mut candidates = claim.map(|claim| claim.expression.terms()).unwrap_or_default();
        for term in usual_terms(series, [one, other]) {
            let is_same = |known: &Expression| {
                TEST_POINTS.iter().all(|&point| known.at(point) == term.at(point))
            };
            let is_allowed = ceiling.is_none_or(|ceiling| bounds(ceiling, &term));
            if is_allowed && !candidates.iter().any(is_same) {
                candidates.push(term);
            }
        }
        candidates.truncate(MAX_CANDIDATES);

        let costs = fitted_costs(series);
        let &(costliest_point, largest_cost) =
            costs.iter().max_by(|(_, one), (_, other)| one.total_cmp(other))?;
        let Choice { chosen, coefficients, error, is_exact, .. } =
            Choice::best(&candidates, &costs, series.kind)?;

        let term = |(index, coefficient): (usize, f64)| {
            let expression = candidates[index].clone();
            TwoSizeTerm {
                class: expression.write(letters, Notation::Text),
                coefficient,
                expression,
            }
        };
        let mut terms = Vec::from_iter(chosen.into_iter().zip(coefficients).map(term));
        let worth = |term: &TwoSizeTerm| {
            if term.expression.is_constant() { f64::MIN } else { term.at(costliest_point) }
        };
        terms.sort_by(|a, b| worth(b).total_cmp(&worth(a)));

        let squares = costs.iter().map(|(_, cost)| (HALF_A_COUNT / cost).powi(2));
        let rounding = (squares.sum::<f64>() / costs.len() as f64).sqrt();
        let is_within_rounding = series.kind.is_count()
            && costs.len() >= MIN_SIZES * terms.len()
            && error <= rounding.min(COARSEST_ROUNDING);
        Some(Self {
            terms,
            exact: is_exact,
            error,
            is_within_rounding,
            largest_cost,
            is_timed: series.kind.is_timed(),
            letters,
        })
    }

    /// Whether it grows as claimed, if the counts are this formula, rounded.
    pub(super) fn bears_out(&self, claim: &TwoSizeClaim) -> Option<bool> {
        let terms = self.terms.iter().map(|term| term.expression.clone());
        let sum = terms.reduce(|sum, next| sum.join(Operator::Plus, next))?;
        let is_sure = self.is_within_rounding && self.terms.iter().all(|it| it.coefficient > 0.0);
        is_sure.then(|| {
            (claim.bound == Bound::Lower || bounds(&claim.expression, &sum))
                && (claim.bound == Bound::Upper || bounds(&sum, &claim.expression))
        })
    }

    /// The cost at these sizes. Its interval holds the fit's error, widens beyond the largest cost
    /// measured, and for times allows for what a machine may add. Its `size` is the first one.
    #[doc(hidden)]
    pub fn predict(&self, sizes: [f64; 2]) -> Prediction {
        let (size, value) = (sizes[0], self.terms.iter().map(|term| term.at(sizes)).sum::<f64>());
        if self.exact || !value.is_finite() {
            return Prediction { size, value, interval: (value, value) };
        }
        let e_folds_past = (value / self.largest_cost).ln().max(0.0);
        let (scatter, drift, allowance) =
            if self.is_timed { (SCATTER, DRIFT, ALLOWANCE) } else { (0.0, 0.0, 0.0) };
        let noise = (WIDTH
            * (self.error.max(scatter) * (1.0 + e_folds_past)).hypot(drift * e_folds_past.sqrt()))
        .exp();
        Prediction {
            size,
            value,
            interval: (value / noise, value * noise * (allowance * e_folds_past).exp()),
        }
    }

    /// The terms that the others do not bound, such as `nm` for `nm + 7n`.
    #[doc(hidden)]
    pub fn class(&self) -> String {
        self.class_in(Notation::Text)
    }

    /// The same in a notation.
    #[doc(hidden)]
    pub fn class_in(&self, notation: Notation) -> String {
        let mut leading = Vec::from_iter(self.terms.iter().filter(|it| it.coefficient > 0.0));
        for index in (0..leading.len()).rev() {
            let term = leading.remove(index);
            let others = leading.iter().map(|it| it.expression.clone());
            let sum = others.reduce(|sum, next| sum.join(Operator::Plus, next));
            if sum.is_none_or(|sum| !bounds(&sum, &term.expression)) {
                leading.insert(index, term);
            }
        }
        let written = leading.iter().map(|term| term.expression.write(self.letters, notation));
        Vec::from_iter(written).join(" + ")
    }

    /// The part of each value that grows with neither size.
    #[doc(hidden)]
    pub fn constant(&self) -> f64 {
        self.terms
            .iter()
            .find(|term| term.expression.is_constant())
            .map_or(0.0, |term| term.coefficient)
    }

    /// The formula as text, such as `3.1 ns · nm + 0.2 s`. `write` gives a constant its unit.
    #[doc(hidden)]
    pub fn formula(&self, write: impl Fn(f64) -> String) -> String {
        self.formula_in(Notation::Text, write)
    }

    /// The same in a notation, which `write` must use too.
    #[doc(hidden)]
    pub fn formula_in(&self, notation: Notation, write: impl Fn(f64) -> String) -> String {
        let summand = |TwoSizeTerm { coefficient, expression, .. }: &TwoSizeTerm| Summand {
            coefficient: *coefficient,
            class: (!expression.is_constant()).then(|| expression.write(self.letters, notation)),
            is_difference: expression.has_subtraction(),
        };
        notation.sum(self.terms.iter().map(summand), write)
    }
}

impl TwoSizeTerm {
    fn at(&self, sizes: [f64; 2]) -> f64 {
        self.coefficient * self.expression.at(sizes)
    }
}

/// Some of the candidate terms, fitted to the costs.
struct Choice {
    /// Their indices among the candidates.
    chosen: Vec<usize>,
    coefficients: Vec<f64>,
    /// The typical relative error.
    error: f64,
    is_exact: bool,
    /// The misfit, with a penalty for each term. The lowest wins.
    score: f64,
}

impl Choice {
    fn best(candidates: &[Expression], costs: &[([f64; 2], f64)], kind: Kind) -> Option<Self> {
        let count = costs.len() as f64;
        // Each term is divided by the cost, so that the errors are relative.
        let column = |term: &Expression| {
            Vec::from_iter(costs.iter().map(|(sizes, cost)| term.at(*sizes) / cost))
        };
        let columns = Vec::from_iter(candidates.iter().map(column));
        let target = vec![1.0; costs.len()];
        let fit = |chosen: Vec<usize>| {
            let found =
                solve(&Vec::from_iter(chosen.iter().map(|&index| &columns[index])), &target)?;
            let error = (found.squares / (count - chosen.len() as f64)).sqrt().max(ROUNDING);
            let is_exact = error == ROUNDING && kind.is_count();
            // Some of the many choices fit well by chance, so the penalty is several times that of
            // the Bayesian information criterion.
            let score = 2.0 * count * error.ln() + TERM_PRICE * count.ln() * chosen.len() as f64;
            let is_sound = is_exact || found.weights.iter().all(|&weight| weight > 0.0);
            let choice = Self { chosen, coefficients: found.weights, error, is_exact, score };
            (is_sound && error <= WORST_ERROR).then_some(choice)
        };
        let choices = subsets(&Vec::from_iter(0..candidates.len()), MAX_TERMS).skip(1);
        choices.filter_map(fit).min_by(|a, b| a.score.total_cmp(&b.score))
    }
}

/// The points that a formula is fitted to, each with its cost, from the largest sizes down.
fn fitted_costs(series: &TwoSizeSeries) -> Vec<([f64; 2], f64)> {
    let mut costs = series.costs();
    costs.retain(|(sizes, cost)| {
        sizes.iter().all(|&size| size >= SMALLEST_SIZE) && cost.is_normal() && *cost > 0.0
    });
    let step = costs.len().div_ceil(MAX_POINTS).max(1);
    costs.into_iter().rev().step_by(step).collect()
}

/// The class that each axis shows, their product, and the terms that many costs have.
fn usual_terms(series: &TwoSizeSeries, axes: [Line; 2]) -> Vec<Expression> {
    let [first, second] = axes.map(|line| {
        let best = survey(&series.along(&line)).best_fit;
        Expression::of_class(best.filter(Class::grows).unwrap_or(Class::N), line.along)
    });
    let shown = [first.clone().join(Operator::Times, second.clone()), first, second];
    let usual = USUAL_TERMS.map(|text| {
        let parsed = two_size_claim(text, &mut vec!['n', 'm']);
        let (_, term) = parsed.expect("the list is well formed");
        term
    });
    shown.into_iter().filter(|term| term.check_axes().is_ok()).chain(usual).collect()
}
