//! Recursive descent that evaluates as it goes.
//!
//! ```text
//! sum     = product { ("+" | "-") product }
//! product = power { ["*" | "/"] power }
//! power   = atom { "!" } [ "^" ["-"] power ]
//! atom    = number | size | "(" sum ")" | function [ "^" number ] argument
//! ```

use super::fault::Fault;
use super::sum::Sum;
use super::token::Token::{self, Exp, Log, Number, Root, Size, Symbol};
use crate::Class;

pub(super) fn parse(tokens: &[Token]) -> Result<Sum, Fault> {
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

    fn unexpected(&self) -> Fault {
        self.rest.first().map_or(Fault::EndsEarly, |token| Fault::Unexpected(token.to_string()))
    }

    fn sum(&mut self) -> Result<Sum, Fault> {
        let mut sum = if self.eat('-') { self.product()?.scaled(-1.0) } else { self.product()? };
        loop {
            if self.eat('+') {
                sum = sum.plus(&self.product()?);
            } else if self.eat('-') {
                sum = sum.plus(&self.product()?.scaled(-1.0));
            } else {
                return Ok(sum);
            }
        }
    }

    fn product(&mut self) -> Result<Sum, Fault> {
        let mut product = self.power()?;
        loop {
            let factor = match self.rest {
                [Symbol('*'), ..] => {
                    self.eat('*');
                    self.power()?
                }
                [Symbol('/'), ..] => {
                    self.eat('/');
                    self.power()?.pow(&Sum::number(-1.0))?
                }
                // A number is only a factor here as the base of a power: `n2` is a mistyped `n^2`.
                [Number(_), Symbol('^'), ..]
                | [Size | Log { .. } | Root { .. } | Exp | Symbol('('), ..] => self.power()?,
                _ => return Ok(product),
            };
            product = product.times(&factor);
        }
    }

    fn power(&mut self) -> Result<Sum, Fault> {
        let base = self.factorial()?;
        if !self.eat('^') {
            return Ok(base);
        }
        let constant = base.as_number().is_some();
        match *self.rest {
            [Number(_), Size, ..] if constant => return Err(Fault::Ambiguous("2^(2n)")),
            [Size, Symbol('/'), Number(_), ..] => return Err(Fault::Ambiguous("2^(n/2)")),
            [Number(above), Symbol('/'), Number(below), ..] if coprime(above, below) => {
                return Err(Fault::Ambiguous("n^(3/2) or (n^3)/2"));
            }
            _ => {}
        }
        let sign = if self.eat('-') { -1.0 } else { 1.0 };
        base.pow(&self.power()?.scaled(sign))
    }

    fn factorial(&mut self) -> Result<Sum, Fault> {
        let mut value = self.atom()?;
        while self.eat('!') {
            value = value.factorial()?;
        }
        Ok(value)
    }

    fn atom(&mut self) -> Result<Sum, Fault> {
        let (&token, rest) = self.rest.split_first().ok_or(Fault::EndsEarly)?;
        self.rest = rest;
        match token {
            Number(number) => Ok(Sum::number(number)),
            Size => Ok(Sum::of(1.0, Class::N)),
            Symbol('(') => {
                let inner = self.sum()?;
                if self.eat(')') { Ok(inner) } else { Err(self.unexpected()) }
            }
            Symbol(symbol) => Err(Fault::Unexpected(symbol.to_string())),
            Log { base } => {
                let exponent = if self.eat('^') { self.atom()? } else { Sum::number(1.0) };
                let log = self.argument()?.ln()?.scaled(base.ln().recip());
                log.pow(&exponent)
            }
            Root { degree } => self.argument()?.pow(&Sum::number(degree.recip())),
            Exp => self.argument()?.exp(),
        }
    }

    fn argument(&mut self) -> Result<Sum, Fault> {
        match self.rest {
            [Symbol('('), ..] => self.atom(),
            [Size, Symbol('^'), ..] => Err(Fault::Ambiguous("(log n)^2 or log(n^2)")),
            [Number(_), Size, ..] => Ok(self.atom()?.times(&self.atom()?)),
            _ => self.factorial(),
        }
    }
}

/// Whether `above / below` is in lowest terms, and so might be meant as a fraction.
fn coprime(above: f64, below: f64) -> bool {
    if below >= 1.0 && above.is_finite() { coprime(below, above % below) } else { above == 1.0 }
}
