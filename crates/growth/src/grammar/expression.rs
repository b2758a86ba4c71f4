//! A formula as it was typed: its value at given sizes, and its terms as the sizes grow.

use super::fault::Fault;
use super::sum::Sum;
use crate::class::Class;

/// A product is multiplied out only while it has at most this many terms.
const MAX_TERMS: usize = 6;

/// The value of a size that is held fixed, where any would do. Its `log log` is above 1.
const FIXED: f64 = 20.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expression {
    Number(f64),
    /// The first size or the second.
    Size(usize),
    Unary(Function, Box<Self>),
    Binary(Operator, Box<Self>, Box<Self>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Function {
    Negate,
    Factorial,
    Log { base: f64 },
    Exp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Plus,
    Minus,
    Times,
    Over,
    Power,
    Min,
    Max,
}

/// The two arguments of a `min` that grow differently: the one that was taken, then the other.
pub(crate) type Branches<'a> = [&'a Expression; 2];

impl Expression {
    pub(crate) fn apply(self, function: Function) -> Self {
        Self::Unary(function, Box::new(self))
    }

    pub(crate) fn join(self, operator: Operator, other: Self) -> Self {
        Self::Binary(operator, Box::new(self), Box::new(other))
    }

    pub(crate) fn is_constant(&self) -> bool {
        match self {
            Self::Number(_) => true,
            Self::Size(_) => false,
            Self::Unary(_, inner) => inner.is_constant(),
            Self::Binary(_, left, right) => left.is_constant() && right.is_constant(),
        }
    }

    pub(crate) fn has_subtraction(&self) -> bool {
        match self {
            Self::Number(_) | Self::Size(_) => false,
            Self::Unary(_, inner) => inner.has_subtraction(),
            Self::Binary(Operator::Minus, ..) => true,
            Self::Binary(_, left, right) => left.has_subtraction() || right.has_subtraction(),
        }
    }

    /// The value at these sizes. The logarithm of a size never counts for less than 1.
    pub(crate) fn at(&self, sizes: [f64; 2]) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Size(index) => sizes[*index],
            Self::Unary(function, inner) => match (function, inner.at(sizes)) {
                (Function::Negate, value) => -value,
                (Function::Factorial, value) => Class::FACTORIAL.ln_at(value).exp(),
                (Function::Log { base }, value) if inner.is_constant() => value.log(*base),
                (Function::Log { base }, value) => value.log(*base).max(1.0),
                (Function::Exp, value) => value.exp(),
            },
            Self::Binary(operator, left, right) => {
                let (left, right) = (left.at(sizes), right.at(sizes));
                match operator {
                    Operator::Plus => left + right,
                    Operator::Minus => left - right,
                    Operator::Times => left * right,
                    Operator::Over => left / right,
                    Operator::Power => left.powf(right),
                    Operator::Min => left.min(right),
                    Operator::Max => left.max(right),
                }
            }
        }
    }

    /// The terms in one variable, where each size is one of `sizes`. A `min` takes the argument that
    /// is less at `end`, or else in the limit, and notes its choice in `branches`.
    pub(crate) fn sum<'a>(
        &'a self,
        sizes: &[Sum],
        end: Option<[f64; 2]>,
        branches: &mut Vec<Branches<'a>>,
    ) -> Result<Sum, Fault> {
        match self {
            Self::Number(number) => Ok(Sum::number(*number)),
            Self::Size(index) => Ok(sizes[*index].clone()),
            Self::Unary(function, inner) => {
                let value = inner.sum(sizes, end, branches)?;
                match (function, value.as_number().filter(|_| sizes.len() > 1)) {
                    (Function::Negate, _) => Ok(value.scaled(-1.0)),
                    (Function::Factorial, Some(fixed)) => {
                        Ok(Sum::number(Class::FACTORIAL.ln_at(fixed).exp()))
                    }
                    (Function::Factorial, None) => value.factorial(),
                    (Function::Log { base }, _) => Ok(value.ln()?.scaled(base.ln().recip())),
                    (Function::Exp, _) => value.exp(),
                }
            }
            Self::Binary(operator, left, right) => {
                let (one, other) =
                    (left.sum(sizes, end, branches)?, right.sum(sizes, end, branches)?);
                match operator {
                    // The larger of two is within a factor of 2 of their sum.
                    Operator::Plus | Operator::Max => Ok(one.plus(&other)),
                    Operator::Minus => Ok(one.plus(&other.scaled(-1.0))),
                    Operator::Times => Ok(one.times(&other)),
                    Operator::Over => Ok(one.times(&other.pow(&Sum::number(-1.0))?)),
                    Operator::Power => one.pow(&other),
                    Operator::Min => {
                        let classes = (one.leading()?.class, other.leading()?.class);
                        let is_left =
                            end.map_or(classes.0 < classes.1, |end| left.at(end) < right.at(end));
                        if classes.0 != classes.1 {
                            branches.push(if is_left { [left, right] } else { [right, left] });
                        }
                        Ok(if is_left { one } else { other })
                    }
                }
            }
        }
    }

    /// The class in the limit, where the sizes are these powers of one variable.
    pub(crate) fn leading_along(&self, powers: [f64; 2]) -> Result<Class, Fault> {
        let size =
            |power: f64| Sum::of(if power == 0.0 { FIXED } else { 1.0 }, Class::N.pow(power));
        Ok(self.sum(&powers.map(size), None, &mut Vec::new())?.leading()?.class)
    }

    /// Refuses what is no cost, such as `n - m`, and what has no class along one of the axes.
    pub(crate) fn check_axes(&self) -> Result<(), Fault> {
        self.leading_along([1.0, 0.0])?;
        self.leading_along([0.0, 1.0])?;
        Ok(())
    }

    /// The same formula, with the index of each size replaced by what `new_index` gives for it.
    pub(crate) fn map_sizes(
        &self,
        new_index: &impl Fn(usize) -> Result<usize, Fault>,
    ) -> Result<Self, Fault> {
        Ok(match self {
            Self::Number(number) => Self::Number(*number),
            Self::Size(index) => Self::Size(new_index(*index)?),
            Self::Unary(function, inner) => inner.map_sizes(new_index)?.apply(*function),
            Self::Binary(operator, left, right) => {
                left.map_sizes(new_index)?.join(*operator, right.map_sizes(new_index)?)
            }
        })
    }

    /// The products that are added up once brackets are multiplied out, less their constant factors.
    pub(crate) fn terms(&self) -> Vec<Self> {
        const ONE: Expression = Expression::Number(1.0);
        let terms = match self {
            _ if self.is_constant() => vec![ONE],
            Self::Binary(Operator::Plus, left, right) => [left.terms(), right.terms()].concat(),
            Self::Binary(operator @ (Operator::Times | Operator::Over), left, right) => {
                let factors = match operator {
                    Operator::Over if !right.is_constant() => vec![(**right).clone()],
                    _ => right.terms(),
                };
                let product = |one: &Self, other: &Self| match (one, other) {
                    (_, &ONE) => one.clone(),
                    (&ONE, _) if *operator == Operator::Times => other.clone(),
                    _ => one.clone().join(*operator, other.clone()),
                };
                let terms = left.terms();
                terms.iter().flat_map(|one| factors.iter().map(|it| product(one, it))).collect()
            }
            _ => Vec::new(),
        };
        if (1..=MAX_TERMS).contains(&terms.len()) { terms } else { vec![self.clone()] }
    }
}
