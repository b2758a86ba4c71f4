//! A formula in two sizes with its constants, and what it predicts.

use serde::Serialize;

use super::claim::{TwoSizeClaim, bounds};
use super::line::Line;
use super::series::TwoSizeSeries;
use crate::claim::{Bound, Verdict};
use crate::class::Class;
use crate::grammar::expression::{Expression, Operator};
use crate::grammar::two_size_claim;
use crate::least_squares::{solve, subsets};
use crate::model::Prediction;
use crate::notation::{Notation, Summand};
use crate::rule::constants::{ALLOWANCE, DRIFT, MIN_SIZES, SCATTER, TERM_PRICE};
use crate::survey::survey;

/// The terms that are tried beside the claim's own and those that the axes show.
const USUAL_TERMS: [&str; 9] =
    ["1", "n", "m", "nm", "m log n", "n log m", "min(n, m)", "n log n", "m log m"];
const MAX_CANDIDATES: usize = 14;
const MAX_TERMS: usize = 4;

/// Of more points than this, an evenly spread selection is fitted.
const MAX_POINTS: usize = 200;

/// A relative error this small is the rounding of floating-point numbers.
const ROUNDING: f64 = 1e-10;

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
    /// The largest cost measured.
    top: f64,
    is_timed: bool,
    letters: [char; 2],
}

/// A product of the sizes, times a constant. Logarithms are to base 2.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TwoSizeTerm {
    /// How the term grows, such as `E log V`.
    pub class: String,
    /// The constant, in the unit of the values.
    pub coefficient: f64,
    #[serde(skip)]
    expression: Expression,
}

impl TwoSizeModel {
    /// The sum of a few terms that fits a series best, if any fits.
    pub fn of(series: &TwoSizeSeries) -> Option<Self> {
        Self::fit(series, None)
    }

    /// The same with the claim's terms among those tried, and with none above a confirmed bound.
    pub(super) fn fit(
        series: &TwoSizeSeries,
        judged: Option<(&TwoSizeClaim, Verdict)>,
    ) -> Option<Self> {
        // Points on one line fit many formulas that differ off it.
        let points = series.points();
        let axes =
            [0, 1].map(|along| Line::axes(&points, series.letters(), along).into_iter().next());
        let mut candidates = judged.map(|(claim, _)| claim.expression.terms()).unwrap_or_default();
        let [Some(one), Some(other)] = axes else { return None };
        Line::diagonal(&points, series.letters(), None)?;
        let ceiling = judged.filter(|it| it.1 == Verdict::Confirmed && it.0.bound != Bound::Lower);
        for term in usual_terms(series, [one, other]) {
            let is_same = |known: &Expression| {
                [[3.0, 50.0], [70.0, 5.0]].iter().all(|&it| known.at(it) == term.at(it))
            };
            if !candidates.iter().any(is_same)
                && ceiling.is_none_or(|it| bounds(&it.0.expression, &term))
            {
                candidates.push(term);
            }
        }
        candidates.truncate(MAX_CANDIDATES);

        let mut costs = series.costs();
        costs.retain(|(sizes, cost)| {
            sizes.iter().all(|&size| size >= 2.0) && cost.is_normal() && *cost > 0.0
        });
        let costs =
            Vec::from_iter(costs.iter().rev().step_by(costs.len().div_ceil(MAX_POINTS).max(1)));
        let &(end, top) = *costs.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
        let column = |term: &Expression| {
            Vec::from_iter(costs.iter().map(|(sizes, cost)| term.at(*sizes) / cost))
        };
        let (columns, count) = (Vec::from_iter(candidates.iter().map(column)), costs.len() as f64);
        let fit = |chosen: Vec<usize>| {
            let found = solve(
                &Vec::from_iter(chosen.iter().map(|&it| &columns[it])),
                &vec![1.0; costs.len()],
            )?;
            let error = (found.squares / (count - chosen.len() as f64)).sqrt().max(ROUNDING);
            let is_exact = error == ROUNDING && series.kind.is_count();
            // Many subsets are tried, so a term must earn its place against the luckiest.
            let score = 2.0 * count * error.ln() + TERM_PRICE * count.ln() * chosen.len() as f64;
            let is_sound = is_exact || found.weights.iter().all(|&weight| weight > 0.0);
            (is_sound && error <= WORST_ERROR).then_some((
                score,
                error,
                is_exact,
                chosen,
                found.weights,
            ))
        };
        let fits = subsets(&Vec::from_iter(0..candidates.len()), MAX_TERMS).skip(1).filter_map(fit);
        let (_, error, exact, chosen, weights) = fits.min_by(|a, b| a.0.total_cmp(&b.0))?;

        let term = |(index, coefficient): (usize, f64)| {
            let expression = candidates[index].clone();
            TwoSizeTerm {
                class: expression.write(series.letters(), Notation::Text),
                coefficient,
                expression,
            }
        };
        let mut terms = Vec::from_iter(chosen.into_iter().zip(weights).map(term));
        let worth = |term: &TwoSizeTerm| {
            if term.expression.is_constant() { f64::MIN } else { term.at(end) }
        };
        terms.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        let rounding = (costs.iter().map(|it| (0.5 / it.1).powi(2)).sum::<f64>() / count).sqrt();
        let is_within_rounding = series.kind.is_count()
            && costs.len() >= MIN_SIZES * terms.len()
            && error <= rounding.min(COARSEST_ROUNDING);
        Some(Self {
            terms,
            exact,
            error,
            is_within_rounding,
            top,
            is_timed: series.kind.is_timed(),
            letters: series.letters(),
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
    pub fn predict(&self, sizes: [f64; 2]) -> Prediction {
        let (size, value) = (sizes[0], self.terms.iter().map(|term| term.at(sizes)).sum::<f64>());
        if self.exact || !value.is_finite() {
            return Prediction { size, value, interval: (value, value) };
        }
        let further = (value / self.top).ln().max(0.0);
        let (scatter, drift, allowance) =
            if self.is_timed { (SCATTER, DRIFT, ALLOWANCE) } else { (0.0, 0.0, 0.0) };
        let noise = (WIDTH
            * (self.error.max(scatter) * (1.0 + further)).hypot(drift * further.sqrt()))
        .exp();
        Prediction {
            size,
            value,
            interval: (value / noise, value * noise * (allowance * further).exp()),
        }
    }

    /// The terms that the others do not bound, such as `nm` for `nm + 7n`.
    pub fn class(&self) -> String {
        self.class_in(Notation::Text)
    }

    /// The same in a notation.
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
    pub fn constant(&self) -> f64 {
        self.terms
            .iter()
            .find(|term| term.expression.is_constant())
            .map_or(0.0, |term| term.coefficient)
    }

    /// The formula as text, such as `3.1 ns · nm + 0.2 s`. `write` gives a constant its unit.
    pub fn formula(&self, write: impl Fn(f64) -> String) -> String {
        self.formula_in(Notation::Text, write)
    }

    /// The same in a notation, which `write` must use too.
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
