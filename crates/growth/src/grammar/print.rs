//! Writes classes, claims and expressions in either notation. The text reads back the same.

use std::f64::consts::E;
use std::fmt;

use super::expression::{Expression, Function, Operator};
use super::factor::{Base, Factor, Factors, Multiple};
use super::token::is_word;
use crate::claim::{Bound, Claim};
use crate::class::{Class, same};
use crate::notation::{Notation, Symbol, decimal, superscript};

impl Class {
    /// The class in a notation. `Display` gives the text.
    #[doc(hidden)]
    pub fn written_in(&self, notation: Notation) -> String {
        self.around(None, notation)
    }

    /// The class times a measured exponential, which stands where the class's own would: last above
    /// the fraction bar, as in `n · 1.410^n` and `5.977^n / √n`.
    pub(crate) fn around(&self, exponential: Option<&str>, notation: Notation) -> String {
        let Factors { above, below } = Factors::of(*self);
        let write = |factor: &Factor| factor.write(self.variable, notation);
        let product = Vec::from_iter(above.iter().map(write)).join(" ");
        let mut parts = vec![match (above.is_empty(), exponential) {
            (true, only) => only.unwrap_or("1").to_owned(),
            (false, None) => product,
            (false, Some(last)) => format!("{product} {} {last}", notation.symbol(Symbol::Times)),
        }];
        parts.extend(below.iter().map(write));
        parts.join(" / ")
    }
}

impl fmt::Display for Class {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.written_in(Notation::Text))
    }
}

impl Claim {
    /// The claim in a notation. `Display` gives the text.
    #[doc(hidden)]
    pub fn written_in(&self, notation: Notation) -> String {
        self.bound.around(&self.class.written_in(notation), notation)
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.written_in(Notation::Text))
    }
}

impl Bound {
    /// The bound's symbol, and `formula` in brackets after it.
    pub(crate) fn around(self, formula: &str, notation: Notation) -> String {
        let symbol = match self {
            Self::Tight => notation.symbol(Symbol::Theta),
            Self::Upper => "O",
            Self::Lower => notation.symbol(Symbol::Omega),
        };
        format!("{symbol}({formula})")
    }
}

impl Factor {
    fn write(self, variable: char, notation: Notation) -> String {
        let n = variable.to_string();
        let log = notation.function("log");
        let multiple = |multiple| match multiple {
            Multiple::Once => n.clone(),
            Multiple::Over(divisor) => format!("{n}/{}", decimal(divisor)),
            Multiple::Times(factor) => format!("{}{n}", decimal(factor)),
        };
        let to_multiple = |base: &str, exponent| match exponent {
            Multiple::Once => notation.power(base, &n),
            _ => notation.power(base, &notation.group(&multiple(exponent))),
        };
        match self {
            Self::Power(power) => notation.raised(&n, power),
            Self::Root => notation.root(&n),
            Self::Thirds(thirds) => {
                notation.power(&n, &notation.group(&format!("{}/3", decimal(thirds))))
            }
            Self::LogPower(parts) => notation.power(&n, &(notation.log_to(2.0) + &decimal(parts))),
            Self::Log(power) => format!("{} {n}", notation.raised(&log, power)),
            Self::LogLog(power) if same(power, 1.0) => format!("{log} {log} {n}"),
            Self::LogLog(power) => notation.raised(&format!("({log} {log} {n})"), power),
            Self::Exponential(Base::E, exponent) => to_multiple("e", exponent),
            Self::Exponential(Base::Phi, exponent) => {
                to_multiple(notation.symbol(Symbol::Phi), exponent)
            }
            Self::Exponential(Base::Number(base), exponent) => {
                to_multiple(&decimal(base), exponent)
            }
            Self::Factorial(power) => notation.raised(&format!("{n}!"), power),
            Self::Tower { base: Multiple::Once, exponent } => to_multiple(&n, exponent),
            Self::Tower { base, exponent } => {
                to_multiple(&format!("({})", multiple(base)), exponent)
            }
        }
    }
}

impl Expression {
    /// The formula, with these letters for its sizes.
    pub(crate) fn write(&self, letters: [char; 2], notation: Notation) -> String {
        Printer { letters, notation }.write(self)
    }
}

/// How tightly a piece of a formula holds together, the loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Product,
    Power,
    Atom,
}

impl Binding {
    fn of(expression: &Expression) -> Self {
        match expression {
            Expression::Number(_) | Expression::Size(_) => Self::Atom,
            Expression::Unary(Function::Negate, _) => Self::Sum,
            Expression::Unary(..) => Self::Power,
            Expression::Binary(operator, ..) => match operator {
                Operator::Plus | Operator::Minus => Self::Sum,
                Operator::Times | Operator::Over => Self::Product,
                Operator::Power => Self::Power,
                Operator::Min | Operator::Max => Self::Atom,
            },
        }
    }
}

struct Printer {
    letters: [char; 2],
    notation: Notation,
}

impl Printer {
    fn write(&self, expression: &Expression) -> String {
        match expression {
            Expression::Number(number) => decimal(*number),
            Expression::Size(index) => self.letters[*index].to_string(),
            Expression::Unary(function, inner) => self.unary(*function, inner),
            Expression::Binary(operator, left, right) => self.binary(*operator, left, right),
        }
    }

    /// The expression, in brackets if it holds together less than its place asks.
    fn within(&self, place: Binding, expression: &Expression) -> String {
        let text = self.write(expression);
        if Binding::of(expression) < place { format!("({text})") } else { text }
    }

    /// The expression as an exponent, or under a root.
    fn grouped(&self, expression: &Expression) -> String {
        let text = self.write(expression);
        if Binding::of(expression) < Binding::Atom { self.notation.group(&text) } else { text }
    }

    fn unary(&self, function: Function, inner: &Expression) -> String {
        match function {
            Function::Negate => format!("-{}", self.within(Binding::Product, inner)),
            Function::Factorial => format!("{}!", self.within(Binding::Atom, inner)),
            Function::Exp => format!("{}({})", self.notation.function("exp"), self.write(inner)),
            Function::Log { base } => {
                let name = match base {
                    2.0 => self.notation.function("log"),
                    E => self.notation.function("ln"),
                    _ => self.notation.log_to(base),
                };
                match inner {
                    Expression::Size(_) | Expression::Unary(Function::Log { .. }, _) => {
                        format!("{name} {}", self.write(inner))
                    }
                    _ => format!("{name}({})", self.write(inner)),
                }
            }
        }
    }

    fn binary(&self, operator: Operator, left: &Expression, right: &Expression) -> String {
        use Binding::{Atom, Power, Product, Sum};

        let infix = |left_place, sign: &str, right_place| {
            format!("{} {sign} {}", self.within(left_place, left), self.within(right_place, right))
        };
        let call = |name| {
            format!("{}({}, {})", self.notation.function(name), self.write(left), self.write(right))
        };
        match (operator, right) {
            (Operator::Plus, _) => infix(Sum, "+", Product),
            (Operator::Minus, _) => infix(Sum, "-", Product),
            (Operator::Times, _) => self.product(left, right),
            (Operator::Over, _) => infix(Product, "/", Power),
            (Operator::Min, _) => call("min"),
            (Operator::Max, _) => call("max"),
            (Operator::Power, Expression::Number(0.5)) => self.notation.root(&self.grouped(left)),
            (Operator::Power, &Expression::Number(power)) => {
                self.notation.raised(&self.within(Atom, left), power)
            }
            (Operator::Power, _) => {
                self.notation.power(&self.within(Atom, left), &self.grouped(right))
            }
        }
    }

    /// Two factors side by side, with a dot between them only where they could be misread.
    fn product(&self, left: &Expression, right: &Expression) -> String {
        let first = self.within(Binding::Product, left);
        let second = self.within(Binding::Power, right);
        let needs_dot = second.starts_with(|start: char| start.is_ascii_digit())
            || matches!(right, Expression::Size(_) | Expression::Binary(..))
                && has_open_argument(left);
        let are_symbols = matches!(left, Expression::Size(_) | Expression::Number(_))
            && matches!(right, Expression::Size(_));
        let joined = format!("{first}{second}");
        if needs_dot {
            format!("{first} {} {second}", self.notation.symbol(Symbol::Times))
        } else if are_symbols && !is_word(&joined) {
            joined
        } else {
            format!("{first} {second}")
        }
    }
}

/// Whether the expression has a logarithm, a divisor, a root or an exponent that a following factor
/// could seem to be part of.
fn has_open_argument(expression: &Expression) -> bool {
    match expression {
        Expression::Number(_) | Expression::Size(_) => false,
        Expression::Unary(Function::Log { .. }, _) | Expression::Binary(Operator::Over, ..) => true,
        Expression::Unary(_, inner) => has_open_argument(inner),
        Expression::Binary(Operator::Power, base, exponent) => match **exponent {
            Expression::Number(power) if superscript(power).is_some() => has_open_argument(base),
            _ => true,
        },
        Expression::Binary(_, left, right) => has_open_argument(left) || has_open_argument(right),
    }
}
