//! The value at each place of a list, as a formula that can be both worked out and printed.

use std::ops;

use crate::source::Syntax;

/// Park and Miller's generator. Its products fit a JavaScript number, so all languages agree.
const MODULUS: u64 = (1 << 31) - 1;
const MULTIPLIER: u64 = 48271;
/// This is added to the seed, since a small state would give a small first number.
const OFFSET: u64 = 123_456_789;

#[derive(Clone, Debug)]
pub(super) enum Formula {
    /// The place in the list, from 0.
    Index,
    Size,
    Number(u64),
    /// A random number from 0 up to, but without, this bound.
    Random(Box<Formula>),
    Binary(Operator, Box<Formula>, Box<Formula>),
    IfLess(Box<Choice>),
}

#[derive(Clone, Debug)]
pub(super) struct Choice {
    left: Formula,
    right: Formula,
    then: Formula,
    otherwise: Formula,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operator {
    Plus,
    Minus,
    Times,
    Remainder,
    Min,
    Max,
}

/// How tightly a printed formula holds together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Choice,
    Sum,
    Product,
    Atom,
}

impl Formula {
    pub(super) fn random(bound: impl Into<Self>) -> Self {
        Self::Random(Box::new(bound.into()))
    }

    pub(super) fn apply(self, operator: Operator, right: impl Into<Self>) -> Self {
        Self::Binary(operator, Box::new(self), Box::new(right.into()))
    }

    pub(super) fn if_less(self, right: impl Into<Self>, then: Self, otherwise: Self) -> Self {
        Self::IfLess(Box::new(Choice { left: self, right: right.into(), then, otherwise }))
    }

    pub(super) fn values(&self, size: u64, seed: u64) -> Vec<u64> {
        let mut state = (seed % (MODULUS - 1) + OFFSET) % (MODULUS - 1) + 1;
        (0..size).map(|index| self.value(index, size, &mut state)).collect()
    }

    fn value(&self, index: u64, size: u64, state: &mut u64) -> u64 {
        let mut value = |formula: &Self| formula.value(index, size, state);
        match self {
            Self::Index => index,
            Self::Size => size,
            Self::Number(number) => *number,
            Self::Random(bound) => {
                let bound = value(bound);
                *state = *state * MULTIPLIER % MODULUS;
                (*state as f64 / MODULUS as f64 * bound as f64) as u64
            }
            Self::Binary(operator, left, right) => {
                let (left, right) = (value(left), value(right));
                match operator {
                    Operator::Plus => left.saturating_add(right),
                    Operator::Minus => left.saturating_sub(right),
                    Operator::Times => left.saturating_mul(right),
                    Operator::Remainder => left.checked_rem(right).unwrap_or(0),
                    Operator::Min => left.min(right),
                    Operator::Max => left.max(right),
                }
            }
            Self::IfLess(choice) => match value(&choice.left) < value(&choice.right) {
                true => value(&choice.then),
                false => value(&choice.otherwise),
            },
        }
    }

    pub(super) fn is_random(&self) -> bool {
        match self {
            Self::Index | Self::Size | Self::Number(_) => false,
            Self::Random(_) => true,
            Self::Binary(_, left, right) => left.is_random() || right.is_random(),
            Self::IfLess(it) => {
                [&it.left, &it.right, &it.then, &it.otherwise].into_iter().any(Self::is_random)
            }
        }
    }

    /// An expression in `i` and `n`, which may call the function that [`define_random`] gives.
    pub(super) fn source(&self, syntax: Syntax) -> String {
        let operand = |formula: &Self, least: Precedence| match formula.precedence() >= least {
            true => formula.source(syntax),
            false => format!("({})", formula.source(syntax)),
        };
        match self {
            Self::Index => "i".into(),
            Self::Size => "n".into(),
            Self::Number(number) => number.to_string(),
            Self::Random(bound) => format!("random({})", bound.source(syntax)),
            Self::Binary(operator, left, right) => {
                let infix = |sign: &str, right_needs: Precedence| {
                    let left = operand(left, self.precedence());
                    format!("{left} {sign} {}", operand(right, right_needs))
                };
                let call = |name: &str| {
                    let owner = if syntax == Syntax::JavaScript { "Math." } else { "" };
                    format!("{owner}{name}({}, {})", left.source(syntax), right.source(syntax))
                };
                match operator {
                    Operator::Plus => infix("+", Precedence::Product),
                    Operator::Minus => infix("-", Precedence::Product),
                    Operator::Times => infix("*", Precedence::Atom),
                    Operator::Remainder => infix("%", Precedence::Atom),
                    Operator::Min => call("min"),
                    Operator::Max => call("max"),
                }
            }
            Self::IfLess(it) => {
                let [left, right, then, otherwise] = [&it.left, &it.right, &it.then, &it.otherwise]
                    .map(|part| operand(part, Precedence::Sum));
                match syntax {
                    Syntax::Python => format!("{then} if {left} < {right} else {otherwise}"),
                    Syntax::JavaScript => format!("{left} < {right} ? {then} : {otherwise}"),
                }
            }
        }
    }

    fn precedence(&self) -> Precedence {
        match self {
            Self::IfLess(_) => Precedence::Choice,
            Self::Binary(Operator::Plus | Operator::Minus, ..) => Precedence::Sum,
            Self::Binary(Operator::Times | Operator::Remainder, ..) => Precedence::Product,
            _ => Precedence::Atom,
        }
    }
}

/// The lines that define `random(bound)` from `seed`.
pub(super) fn define_random(syntax: Syntax) -> Vec<String> {
    let start = format!("state = (seed + {OFFSET}) % {} + 1", MODULUS - 1);
    let step = format!("state = state * {MULTIPLIER} % {MODULUS}");
    let scaled = format!("state / {MODULUS} * bound");
    match syntax {
        Syntax::Python => vec![
            start,
            String::new(),
            "def random(bound: int) -> int:".into(),
            "    nonlocal state".into(),
            format!("    {step}"),
            format!("    return int({scaled})"),
            String::new(),
        ],
        Syntax::JavaScript => vec![
            format!("let {start};"),
            "const random = bound => {".into(),
            format!("  {step};"),
            format!("  return Math.floor({scaled});"),
            "};".into(),
        ],
    }
}

impl From<u64> for Formula {
    fn from(number: u64) -> Self {
        Self::Number(number)
    }
}

/// Lets a formula be written as it is printed.
macro_rules! operator {
    ($name:ident, $method:ident, $operator:ident) => {
        impl<Right: Into<Formula>> ops::$name<Right> for Formula {
            type Output = Self;

            fn $method(self, right: Right) -> Self {
                self.apply(Operator::$operator, right)
            }
        }
    };
}

operator!(Add, add, Plus);
operator!(Sub, sub, Minus);
operator!(Mul, mul, Times);
operator!(Rem, rem, Remainder);
