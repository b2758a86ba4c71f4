//! A class as the factors in which it is written. Its printed form and its expression are both
//! made from these.

use std::f64::consts::{E, LN_2};

use super::expression::{Expression, Function, Operator};
use crate::class::{Class, EPSILON, PHI, is_whole, same};

/// Past this power, a whole `2^power` is more likely chance than a count of subproblems.
const MAX_LOG_POWER: f64 = 8.0;

/// Past `e` to this power, a base has too many digits, and is written as a power of 2.
const MAX_RATE: f64 = 20.0;

/// The factors above a class's fraction bar, and those below it. Every exponent is positive.
#[derive(Default)]
pub(crate) struct Factors {
    pub(crate) above: Vec<Factor>,
    pub(crate) below: Vec<Factor>,
}

#[derive(Clone, Copy)]
pub(crate) enum Factor {
    /// `n^power`.
    Power(f64),
    /// `√n`.
    Root,
    /// `n^(thirds/3)`.
    Thirds(f64),
    /// `n^log₂k`, the cost of `k` subproblems of half the size.
    LogPower(f64),
    /// `log^power n`.
    Log(f64),
    /// `(log log n)^power`.
    LogLog(f64),
    /// `2^(n/2)` and the like.
    Exponential(Base, Multiple),
    /// `n!^power`.
    Factorial(f64),
    /// `n^n` or `(n/2)^(n/2)`.
    Tower { base: Multiple, exponent: Multiple },
}

/// The base of an exponential.
#[derive(Clone, Copy)]
pub(crate) enum Base {
    E,
    Phi,
    Number(f64),
}

/// The size times a constant.
#[derive(Clone, Copy)]
pub(crate) enum Multiple {
    Once,
    Over(f64),
    Times(f64),
}

impl Factors {
    pub(crate) fn of(class: Class) -> Self {
        // `(n/2)^(n/2)` is stored as `n^(n/2) / 2^(n/2)`, and is written as one factor again.
        let is_folded = !same(class.tower, 1.0)
            && class.tower > EPSILON
            && same(class.rate, class.tower * class.tower.ln());
        let mut factors = Self::default();
        factors.push(class.power, Factor::power);
        factors.push(class.logs, Factor::Log);
        factors.push(class.log_logs, Factor::LogLog);
        if !is_folded {
            factors.push(class.rate, Factor::exponential);
        }
        factors.push(class.factorial, Factor::Factorial);
        factors.push(class.tower, |tower| {
            let exponent = Multiple::of(tower);
            Factor::Tower { base: if is_folded { exponent } else { Multiple::Once }, exponent }
        });
        factors
    }

    fn push(&mut self, exponent: f64, factor: impl Fn(f64) -> Factor) {
        if exponent > EPSILON {
            self.above.push(factor(exponent));
        } else if exponent < -EPSILON {
            self.below.push(factor(-exponent));
        }
    }
}

impl Expression {
    /// A class in the size of this index.
    pub(crate) fn of_class(class: Class, size: usize) -> Self {
        let factors = Factors::of(class);
        let above = factors.above.iter().map(|factor| factor.expression(size));
        let below = factors.below.iter().map(|factor| factor.expression(size));
        let product = above.reduce(|product, next| product.join(Operator::Times, next));
        below.fold(product.unwrap_or(Expression::Number(1.0)), |quotient, next| {
            quotient.join(Operator::Over, next)
        })
    }
}

impl Factor {
    fn power(power: f64) -> Self {
        if same(power, 0.5) {
            Self::Root
        } else if !is_whole(power) && power < MAX_LOG_POWER && is_whole(power.exp2()) {
            Self::LogPower(power.exp2())
        } else if !is_whole(power) && is_whole(3.0 * power) {
            Self::Thirds(3.0 * power)
        } else {
            Self::Power(power)
        }
    }

    fn exponential(rate: f64) -> Self {
        let is_root_of = |base: &f64| rate < base.ln() && is_whole(base.ln() / rate);
        if same(rate, 1.0) {
            Self::Exponential(Base::E, Multiple::Once)
        } else if same(rate, PHI.ln()) {
            Self::Exponential(Base::Phi, Multiple::Once)
        } else if let Some(base) = [2.0, 3.0].into_iter().find(is_root_of) {
            Self::Exponential(Base::Number(base), Multiple::of(rate / base.ln()))
        } else if rate > MAX_RATE {
            Self::Exponential(Base::Number(2.0), Multiple::of(rate / LN_2))
        } else {
            Self::Exponential(Base::Number(rate.exp()), Multiple::Once)
        }
    }

    fn expression(self, size: usize) -> Expression {
        let n = Expression::Size(size);
        let log = |argument: Expression| argument.apply(Function::Log { base: 2.0 });
        let (base, exponent) = match self {
            Self::Power(power) => (n, number(power)),
            Self::Root => (n, number(0.5)),
            Self::Thirds(thirds) => (n, number(thirds).join(Operator::Over, number(3.0))),
            Self::LogPower(parts) => (n, log(number(parts))),
            Self::Log(power) => (log(n), number(power)),
            Self::LogLog(power) => (log(log(n)), number(power)),
            Self::Exponential(base, exponent) => (base.expression(), exponent.expression(size)),
            Self::Factorial(power) => (n.apply(Function::Factorial), number(power)),
            Self::Tower { base, exponent } => (base.expression(size), exponent.expression(size)),
        };
        if exponent == number(1.0) { base } else { base.join(Operator::Power, exponent) }
    }
}

impl Base {
    fn expression(self) -> Expression {
        match self {
            Self::E => Expression::Number(E),
            Self::Phi => Expression::Number(PHI),
            Self::Number(base) => number(base),
        }
    }
}

impl Multiple {
    fn of(factor: f64) -> Self {
        if same(factor, 1.0) {
            Self::Once
        } else if factor < 1.0 && is_whole(factor.recip()) {
            Self::Over(factor.recip())
        } else {
            Self::Times(factor)
        }
    }

    fn expression(self, size: usize) -> Expression {
        let n = Expression::Size(size);
        match self {
            Self::Once => n,
            Self::Over(divisor) => n.join(Operator::Over, number(divisor)),
            Self::Times(factor) => number(factor).join(Operator::Times, n),
        }
    }
}

/// A number to the six decimals that are printed, so that the base of `3^n` is 3 and not `exp(ln 3)`.
fn number(value: f64) -> Expression {
    Expression::Number((value * 1e6).round() / 1e6)
}
