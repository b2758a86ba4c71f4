//! Writes classes and expressions so that they read back the same.

use std::f64::consts::E;
use std::fmt;

use super::expression::{Expression, Function, Operator};
use super::factor::{Base, Factor, Factors, Multiple};
use super::token::is_word;
use crate::class::{Class, same};

impl fmt::Display for Class {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Factors { above, below } = Factors::of(*self);
        let write = |&it: &Factor| factor(it, self.variable);
        let product = Vec::from_iter(above.iter().map(write)).join(" ");
        let mut parts = vec![if above.is_empty() { "1".to_owned() } else { product }];
        parts.extend(below.iter().map(write));
        formatter.pad(&parts.join(" / "))
    }
}

fn factor(factor: Factor, n: char) -> String {
    let multiple = |multiple| match multiple {
        Multiple::Once => n.to_string(),
        Multiple::Over(divisor) => format!("({n}/{})", decimal(divisor)),
        Multiple::Times(factor) => format!("({}{n})", decimal(factor)),
    };
    match factor {
        Factor::Power(power) => format!("{n}{}", raised(power)),
        Factor::Root => format!("√{n}"),
        Factor::Thirds(thirds) => format!("{n}^({}/3)", decimal(thirds)),
        Factor::LogPower(parts) => format!("{n}^log₂{}", decimal(parts)),
        Factor::Log(power) => format!("log{} {n}", raised(power)),
        Factor::LogLog(power) if same(power, 1.0) => format!("log log {n}"),
        Factor::LogLog(power) => format!("(log log {n}){}", raised(power)),
        Factor::Exponential(base, exponent) => {
            let base = match base {
                Base::E => "e".to_owned(),
                Base::Phi => "φ".to_owned(),
                Base::Number(base) => decimal(base),
            };
            format!("{base}^{}", multiple(exponent))
        }
        Factor::Factorial(power) => format!("{n}!{}", raised(power)),
        Factor::Tower { base, exponent } => format!("{}^{}", multiple(base), multiple(exponent)),
    }
}

pub(crate) fn decimal(number: f64) -> String {
    format!("{number:.6}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

fn raised(exponent: f64) -> String {
    const SUPERSCRIPTS: [&str; 9] = ["", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"];
    match (1..).zip(SUPERSCRIPTS).find(|&(whole, _)| same(exponent, f64::from(whole))) {
        Some((_, superscript)) => superscript.to_owned(),
        None => format!("^{}", decimal(exponent)),
    }
}

/// How tightly a piece of text holds together, the loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Product,
    Power,
    Atom,
}

impl Expression {
    /// The formula, with these letters for its sizes.
    pub fn write(&self, letters: [char; 2]) -> String {
        self.within(Binding::Sum, letters)
    }

    /// The formula, in brackets if it holds together less than its place asks.
    fn within(&self, place: Binding, letters: [char; 2]) -> String {
        let (binding, text) = match self {
            Self::Number(number) => (Binding::Atom, decimal(*number)),
            Self::Size(index) => (Binding::Atom, letters[*index].to_string()),
            Self::Unary(function, inner) => unary(*function, inner, letters),
            Self::Binary(operator, left, right) => binary(*operator, left, right, letters),
        };
        if binding < place { format!("({text})") } else { text }
    }
}

fn unary(function: Function, inner: &Expression, letters: [char; 2]) -> (Binding, String) {
    let bracketed = || format!("({})", inner.write(letters));
    match function {
        Function::Negate => (Binding::Sum, format!("-{}", inner.within(Binding::Product, letters))),
        Function::Factorial => (Binding::Power, inner.within(Binding::Atom, letters) + "!"),
        Function::Exp => (Binding::Power, format!("exp{}", bracketed())),
        Function::Log { base } => {
            let name = match base {
                2.0 => "log".to_owned(),
                E => "ln".to_owned(),
                _ => format!("log_{}", decimal(base)),
            };
            let argument = match inner {
                Expression::Size(_) | Expression::Unary(Function::Log { .. }, _) => {
                    format!(" {}", inner.write(letters))
                }
                _ => bracketed(),
            };
            (Binding::Power, name + &argument)
        }
    }
}

fn binary(
    operator: Operator,
    left: &Expression,
    right: &Expression,
    letters: [char; 2],
) -> (Binding, String) {
    use Binding::{Atom, Power, Product, Sum};

    let sides = |one, other| (left.within(one, letters), right.within(other, letters));
    let joined = |(one, other): (String, String), joint: &str| format!("{one}{joint}{other}");
    match (operator, right) {
        (Operator::Plus, _) => (Sum, joined(sides(Sum, Product), " + ")),
        (Operator::Minus, _) => (Sum, joined(sides(Sum, Product), " - ")),
        (Operator::Over, _) => (Product, joined(sides(Product, Power), " / ")),
        (Operator::Min, _) => (Atom, format!("min({})", joined(sides(Sum, Sum), ", "))),
        (Operator::Max, _) => (Atom, format!("max({})", joined(sides(Sum, Sum), ", "))),
        (Operator::Power, Expression::Number(0.5)) => (Power, format!("√{}", sides(Atom, Atom).0)),
        (Operator::Power, &Expression::Number(power)) => {
            (Power, sides(Atom, Atom).0 + &raised(power))
        }
        (Operator::Power, _) => (Power, joined(sides(Atom, Atom), "^")),
        (Operator::Times, _) => {
            let (one, other) = sides(Product, Power);
            let ends_in_argument =
                one.contains(['√', '/', '^']) || one.contains("log") || one.contains("ln");
            let joint = match (left, right) {
                _ if other.starts_with(|first: char| first.is_ascii_digit()) => " · ",
                (_, Expression::Size(_) | Expression::Binary(..)) if ends_in_argument => " · ",
                (Expression::Size(_) | Expression::Number(_), Expression::Size(_))
                    if !is_word(&format!("{one}{other}")) =>
                {
                    ""
                }
                _ => " ",
            };
            (Product, joined((one, other), joint))
        }
    }
}
