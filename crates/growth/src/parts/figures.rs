//! The growth and the formula that the parts give.

use super::breakdown::Breakdown;
use super::part::Part;
use super::rises::Excess;
use crate::class::Class;
use crate::least_squares::solve_non_negative;
use crate::measured::{Growth, Scale};
use crate::model::{Model, Uncertainty};
use crate::term::Term;

/// A formula is fitted to this many of the largest sizes.
const SIZES_FOR_A_FORMULA: usize = 5;

/// A lower term is left out of a formula if it is never this share of a total.
const LEAST_TERM: f64 = 0.001;

impl Breakdown {
    /// The power of `n` that a class resembles over the last step.
    pub(super) fn slope(&self, class: Class) -> f64 {
        let [.., before, last] = self.table.sizes[..] else { return 0.0 };
        (class.ln_at(last) - class.ln_at(before)) / (last / before).ln()
    }

    /// The growth of the part that decides, once it is divided by `factor`.
    pub(crate) fn growth(&self, factor: Class) -> Growth {
        let best = self.classes().best;
        let Excess { low, mean, high, .. } =
            self.parts.first().map(Part::excess).unwrap_or_default();
        let scale = if best.is_exponential() { Scale::Base } else { Scale::Exponent };
        let figure = |excess: f64| {
            let slope = self.slope(best) + excess - self.slope(factor);
            match scale {
                Scale::Exponent => slope,
                Scale::Base => (slope / self.slope(Class::EXP)).exp(),
            }
        };
        Growth { scale, estimate: figure(mean), interval: (figure(low), figure(high)) }
    }

    /// The formula of the totals, led by the best class, in the letter `variable`.
    pub(crate) fn model(&self, variable: char) -> Model {
        let (classes, largest_size) = (self.classes(), self.table.largest_size());
        let mut terms = self.terms(classes.best);
        terms.iter_mut().for_each(|term| term.class.variable = variable);
        let led_by = |class| {
            let lead = Term::through(class, largest_size, terms[0].at(largest_size));
            [&[lead], &terms[1..]].concat()
        };
        let error = |(n, total): (f64, f64)| {
            (terms.iter().map(|term| term.at(n)).sum::<f64>() / total).ln().abs()
        };
        let uncertainty = Uncertainty {
            extremes: vec![led_by(classes.low), led_by(classes.high)],
            largest_size,
            scatter: self.largest_totals().map(error).fold(0.0, f64::max),
            ..Uncertainty::default()
        };
        Model { terms, exact: false, uncertainty }
    }

    fn largest_totals(&self) -> impl Iterator<Item = (f64, f64)> {
        let sizes = self.table.sizes.iter().copied();
        sizes.zip(self.table.totals.iter().copied()).rev().take(SIZES_FOR_A_FORMULA)
    }

    /// The parts of the leading class give its term, since it may be too small for the totals to
    /// show. What they leave is fitted with that class, the slower parts' class and a constant.
    fn terms(&self, best: Class) -> Vec<Term> {
        let largest = self.table.largest_size();
        let named = || self.parts.iter().filter(|part| part.name.is_some());
        let lead: f64 = named().filter(|part| part.classes.best == best).map(Part::lead).sum();
        let lead = if lead < self.table.work() / 2.0 { lead } else { 0.0 };
        let slower = named().map(|part| part.classes.best).find(|&class| class < best);
        let slower = slower.filter(|_| lead > 0.0);
        let power = self.parts.first().map(|part| Class::N.pow(part.rises.power));
        let mut classes = Vec::from_iter([Some(best), slower, power].into_iter().flatten());
        classes.push(Class::ONE);
        classes.dedup();

        let shape = |class: Class, n: f64| class.growth(largest, n);
        let column = |&class: &Class| {
            Vec::from_iter(self.largest_totals().map(|(n, total)| shape(class, n) / total))
        };
        let columns = Vec::from_iter(classes.iter().map(column));
        let left = Vec::from_iter(columns[0].iter().map(|share| 1.0 - lead * share));
        let mut values = solve_non_negative(&columns, &left).unwrap_or(vec![0.0; classes.len()]);
        values[0] = (values[0] + lead).max(LEAST_TERM * self.table.work());
        let is_kept = |&index: &usize| {
            index == 0 || columns[index].iter().any(|share| share * values[index] > LEAST_TERM)
        };
        // Predictions start from the largest size, so the formula passes through its total.
        let scale = self.table.total() / values.iter().sum::<f64>();
        let kept = (0..classes.len()).filter(is_kept);
        kept.map(|index| Term::through(classes[index], largest, scale * values[index])).collect()
    }
}
