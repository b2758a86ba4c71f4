//! Recursive descent from tokens to an expression.
//!
//! ```text
//! sum     = product { ("+" | "-") product }
//! product = power { ["*" | "/"] power }
//! power   = atom { "!" } [ "^" ["-"] power ]
//! atom    = number | size | "(" sum ")" | function [ "^" number ] argument
//!         | ("min" | "max") "(" sum "," sum { "," sum } ")"
//! ```

use super::expression::{Expression, Function, Operator};
use super::fault::Fault;
use super::token::COMMA;
use super::token::Token::{self, Exp, Log, Max, Min, Number, Root, Size, Symbol};

pub(super) fn parse(tokens: &[Token]) -> Result<Expression, Fault> {
    let mut parser = Parser { rest: tokens };
    let sum = parser.sum()?;
    if parser.rest.is_empty() { Ok(sum) } else { Err(parser.unexpected()) }
}

struct Parser<'a> {
    rest: &'a [Token],
}

impl Parser<'_> {
    fn eat(&mut self, symbol: char) -> bool {
        let found = self.rest.first() == Some(&Symbol(symbol));
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    fn expect(&mut self, symbol: char) -> Result<(), Fault> {
        if self.eat(symbol) { Ok(()) } else { Err(self.unexpected()) }
    }

    fn unexpected(&self) -> Fault {
        self.rest.first().map_or(Fault::EndsEarly, |token| Fault::Unexpected(token.to_string()))
    }

    fn signed(
        &mut self,
        read: fn(&mut Self) -> Result<Expression, Fault>,
    ) -> Result<Expression, Fault> {
        if self.eat('-') { Ok(read(self)?.apply(Function::Negate)) } else { read(self) }
    }

    fn sum(&mut self) -> Result<Expression, Fault> {
        let mut sum = self.signed(Self::product)?;
        loop {
            if self.eat('+') {
                sum = sum.join(Operator::Plus, self.product()?);
            } else if self.eat('-') {
                sum = sum.join(Operator::Minus, self.product()?);
            } else {
                return Ok(sum);
            }
        }
    }

    fn product(&mut self) -> Result<Expression, Fault> {
        let mut product = self.power()?;
        loop {
            let rest = self.rest;
            let operator = match rest {
                _ if self.eat('*') => Operator::Times,
                _ if self.eat('/') => Operator::Over,
                // A number is only a factor here as the base of a power: `n2` is a mistyped `n^2`.
                [Number(_), Symbol('^'), ..]
                | [Size(_) | Log { .. } | Root { .. } | Exp | Min | Max | Symbol('('), ..] => {
                    Operator::Times
                }
                _ => return Ok(product),
            };
            product = product.join(operator, self.power()?);
        }
    }

    fn power(&mut self) -> Result<Expression, Fault> {
        let base = self.factorial()?;
        if !self.eat('^') {
            return Ok(base);
        }
        match *self.rest {
            [Number(_), Size(_), ..] if base.is_constant() => {
                return Err(Fault::Ambiguous("2^(2n)"));
            }
            [Size(_), Symbol('/'), Number(_), ..] => return Err(Fault::Ambiguous("2^(n/2)")),
            [Number(above), Symbol('/'), Number(below), ..] if coprime(above, below) => {
                return Err(Fault::Ambiguous("n^(3/2) or (n^3)/2"));
            }
            _ => {}
        }
        Ok(base.join(Operator::Power, self.signed(Self::power)?))
    }

    fn factorial(&mut self) -> Result<Expression, Fault> {
        let mut value = self.atom()?;
        while self.eat('!') {
            value = value.apply(Function::Factorial);
        }
        Ok(value)
    }

    fn atom(&mut self) -> Result<Expression, Fault> {
        let (&token, rest) = self.rest.split_first().ok_or(Fault::EndsEarly)?;
        self.rest = rest;
        match token {
            Number(number) => Ok(Expression::Number(number)),
            Size(index) => Ok(Expression::Size(index)),
            Symbol('(') => {
                let inner = self.sum()?;
                self.expect(')').map(|()| inner)
            }
            Symbol(_) => Err(Fault::Unexpected(token.to_string())),
            Log { base } => {
                let exponent = self.eat('^').then(|| self.atom()).transpose()?;
                let log = self.argument()?.apply(Function::Log { base });
                Ok(exponent.into_iter().fold(log, |log, it| log.join(Operator::Power, it)))
            }
            Root { degree } => {
                Ok(self.argument()?.join(Operator::Power, Expression::Number(degree.recip())))
            }
            Exp => Ok(self.argument()?.apply(Function::Exp)),
            Min => self.arguments(Operator::Min),
            Max => self.arguments(Operator::Max),
        }
    }

    fn argument(&mut self) -> Result<Expression, Fault> {
        match self.rest {
            [Symbol('('), ..] => self.atom(),
            [Size(_), Symbol('^'), ..] => Err(Fault::Ambiguous("(log n)^2 or log(n^2)")),
            [Size(one), Size(other), ..] if one != other => {
                Err(Fault::Ambiguous("log(nm) or m log n"))
            }
            [Number(_), Size(_), ..] => Ok(self.atom()?.join(Operator::Times, self.atom()?)),
            _ => self.factorial(),
        }
    }

    fn arguments(&mut self, operator: Operator) -> Result<Expression, Fault> {
        self.expect('(')?;
        let mut all = self.sum()?;
        loop {
            self.expect(COMMA)?;
            all = all.join(operator, self.sum()?);
            if self.eat(')') {
                return Ok(all);
            }
        }
    }
}

/// Whether `above / below` is in lowest terms, and so might be meant as a fraction.
fn coprime(above: f64, below: f64) -> bool {
    if below >= 1.0 && above.is_finite() { coprime(below, above % below) } else { above == 1.0 }
}
