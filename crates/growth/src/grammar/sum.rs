//! Arithmetic on sums of classes. Constant factors are kept, since `2^(3n)` is not `2^n`.

use std::cmp::Ordering;
use std::f64::consts::{LN_2, TAU};

use super::fault::Fault;
use crate::class::{Class, EPSILON};

/// Terms further down than this cannot reach the lead in any sensible formula.
const MAX_TERMS: usize = 8;

/// No measurement could tell exponents beyond this apart.
const MAX_EXPONENT: f64 = 1000.0;

const N_LOG_N: Class = Class::polynomial(1.0, 1.0);

/// A multiple of a class, in which `log` stands for the natural logarithm.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Term {
    factor: f64,
    pub(crate) class: Class,
}

impl Term {
    /// The logarithm of the term's magnitude at size `n`.
    pub(crate) fn ln_at(&self, n: f64) -> f64 {
        self.factor.abs().ln() + self.class.logs * LN_2.ln() + self.class.ln_at(n)
    }
}

/// Terms of distinct classes, the fastest-growing first.
#[derive(Clone, Debug)]
pub(crate) struct Sum(Vec<Term>);

impl Sum {
    pub(crate) fn of(factor: f64, class: Class) -> Self {
        Self::collect([Term { factor, class }])
    }

    pub(super) fn number(number: f64) -> Self {
        Self::of(number, Class::ONE)
    }

    fn collect(terms: impl IntoIterator<Item = Term>) -> Self {
        let mut sum: Vec<Term> = Vec::new();
        for term in terms {
            let place = sum.iter().take_while(|known| known.class > term.class).count();
            match sum.get_mut(place) {
                Some(known) if known.class == term.class => known.factor += term.factor,
                _ => sum.insert(place, term),
            }
        }
        sum.retain(|term| term.factor != 0.0);
        sum.truncate(MAX_TERMS);
        Self(sum)
    }

    pub(crate) fn terms(&self) -> &[Term] {
        &self.0
    }

    pub(crate) fn leading(&self) -> Result<Term, Fault> {
        let sound = |term: &Term| {
            term.factor.is_normal()
                && term.factor > 0.0
                && term.class.rank().iter().all(|exponent| exponent.abs() <= MAX_EXPONENT)
        };
        self.0.first().copied().filter(sound).ok_or(Fault::NotPositive)
    }

    pub(super) fn as_number(&self) -> Option<f64> {
        match self.0[..] {
            [] => Some(0.0),
            [term] if term.class == Class::ONE => Some(term.factor),
            _ => None,
        }
    }

    pub(super) fn plus(&self, other: &Self) -> Self {
        Self::collect(self.0.iter().chain(&other.0).copied())
    }

    pub(super) fn times(&self, other: &Self) -> Self {
        Self::collect(self.0.iter().flat_map(|ours| {
            other.0.iter().map(|theirs| Term {
                factor: ours.factor * theirs.factor,
                class: ours.class.times(theirs.class),
            })
        }))
    }

    pub(super) fn scaled(&self, factor: f64) -> Self {
        self.times(&Self::number(factor))
    }

    pub(super) fn pow(&self, exponent: &Self) -> Result<Self, Fault> {
        match exponent.as_number() {
            Some(whole @ (1.0 | 2.0 | 3.0 | 4.0)) => {
                Ok((1..whole as u8).fold(self.clone(), |product, _| product.times(self)))
            }
            Some(number) => {
                let Term { factor, class } = self.leading()?;
                Ok(Self::of(factor.powf(number), class.pow(number)))
            }
            None => self.ln()?.times(exponent).exp(),
        }
    }

    pub(super) fn ln(&self) -> Result<Self, Fault> {
        let Term { factor, class } = self.leading()?;
        let [tower, rate, power, logs, log_logs] = class.rank();
        if log_logs.abs() > EPSILON && class.rank()[..4].iter().all(|&other| other == 0.0) {
            return Err(Fault::Unsupported);
        }
        let factors = [tower, rate, power, logs, factor.ln()];
        let classes = [N_LOG_N, Class::N, Class::LOG, Class::LOG_LOG, Class::ONE];
        Ok(Self::collect(
            factors.into_iter().zip(classes).map(|(factor, class)| Term { factor, class }),
        ))
    }

    pub(super) fn exp(&self) -> Result<Self, Fault> {
        let mut result = Term { factor: 1.0, class: Class::ONE };
        for &Term { factor, class } in &self.0 {
            match class {
                _ if class == N_LOG_N => result.class.tower = factor,
                _ if class == Class::N => result.class.rate = factor,
                _ if class == Class::LOG => result.class.power = factor,
                _ if class == Class::LOG_LOG => result.class.logs = factor,
                _ => match class.partial_cmp(&Class::ONE) {
                    Some(Ordering::Equal) => result.factor = factor.exp(),
                    Some(Ordering::Less) => {}
                    _ => return Err(Fault::Unsupported),
                },
            }
        }
        Ok(Self::collect([result]))
    }

    /// The factorial of `a n + b`.
    pub(super) fn factorial(&self) -> Result<Self, Fault> {
        let Term { factor: slope, class } = self.leading()?;
        let rest = Self(self.0[1..].to_vec()).as_number();
        let shift = rest.filter(|_| class == Class::N).ok_or(Fault::Unsupported)?;
        if slope == 1.0 {
            return Ok(Self::of(1.0, Class { power: shift, ..Class::FACTORIAL }));
        }
        let rate = slope * (slope.ln() - 1.0);
        let stirling = Class { tower: slope, rate, power: shift + 0.5, ..Class::ONE };
        Ok(Self::of((TAU * slope).sqrt() * slope.powf(shift), stirling))
    }
}
