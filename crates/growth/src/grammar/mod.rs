//! Reads classes and claims as people type them: text to tokens to an expression to a sum, whose
//! leading term is the class.

pub(crate) mod expression;
mod factor;
pub(crate) mod fault;
mod parser;
mod print;
pub(crate) mod sum;
mod token;

use std::fmt;
use std::str::FromStr;

use crate::claim::{Bound, Claim};
use crate::class::Class;
use expression::Expression;
use fault::{Fault, MAX_CHARS};
use sum::Sum;

/// Text that is not a growth class or a claim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    text: String,
    fault: Fault,
}

impl fmt::Display for ParseError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { text, fault } = self;
        write!(
            formatter,
            "'{text}' is not a growth class: {fault}; \
             classes look like 'n log n', 'O(n^2)' or 'Theta(2^(n/2))'"
        )
    }
}

impl std::error::Error for ParseError {}

impl ParseError {
    pub(crate) fn new(text: &str, fault: Fault) -> Self {
        Self { text: text.to_owned(), fault }
    }

    /// Whether all that is known to be wrong is a second letter.
    pub(crate) fn names_two_sizes(&self) -> bool {
        matches!(self.fault, Fault::TwoSizes(..))
    }
}

impl FromStr for Class {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        class(&plain(text)).map_err(|fault| ParseError::new(text, fault))
    }
}

impl FromStr for Claim {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        claim(&plain(text)).map_err(|fault| ParseError::new(text, fault))
    }
}

/// The text without LaTeX's decoration, and with one kind of bracket.
fn plain(text: &str) -> String {
    let decoration = ["\\mathcal{O}", "\\left", "\\right", "\\cdot", "\\times", "\\,", "\\", "$"];
    let meaning = ["O", "", "", "*", "*", " ", " ", ""];
    let bare = decoration
        .iter()
        .zip(meaning)
        .fold(text.to_owned(), |text, (from, to)| text.replace(from, to));
    bare.replace(['{', '['], "(").replace(['}', ']'], ")").trim().to_owned()
}

/// Reads a claim in up to two sizes, and adds those of its letters that are new to `letters`.
pub(crate) fn two_size_claim(
    text: &str,
    letters: &mut Vec<char>,
) -> Result<(Bound, Expression), ParseError> {
    let mut read = |text: &str| {
        let (bound, formula) = bound(text)?;
        let tokens = token::two_size_tokens(short(formula)?, letters)?;
        let expression = parser::parse(&tokens)?;
        expression.check_axes()?;
        Ok((bound, expression))
    };
    read(&plain(text)).map_err(|fault| ParseError::new(text, fault))
}

fn claim(text: &str) -> Result<Claim, Fault> {
    let (bound, formula) = bound(text)?;
    Ok(Claim { bound, class: class(formula)? })
}

/// The bound, and the formula that follows it.
fn bound(text: &str) -> Result<(Bound, &str), Fault> {
    let name = text.split('(').next().unwrap_or_default();
    let bound = match (name.trim(), name.trim().to_lowercase().as_str()) {
        ("o" | "ω", _) => return Err(Fault::Strict),
        (_, "θ" | "theta") => Bound::Tight,
        (_, "o" | "𝒪") => Bound::Upper,
        (_, "ω" | "omega") => Bound::Lower,
        _ => return Ok((Bound::Tight, text)),
    };
    Ok((bound, &text[name.len()..]))
}

fn short(text: &str) -> Result<&str, Fault> {
    if text.chars().count() > MAX_CHARS { Err(Fault::TooLong) } else { Ok(text) }
}

fn class(text: &str) -> Result<Class, Fault> {
    let formula = match short(text)?.to_lowercase().as_str() {
        "constant" => "1",
        "logarithmic" => "log n",
        "linear" => "n",
        "linearithmic" => "n log n",
        "quadratic" => "n^2",
        "cubic" => "n^3",
        "factorial" => "n!",
        _ => text,
    };
    let (tokens, variable) = token::tokens(formula)?;
    let sizes = [Sum::of(1.0, Class::N)];
    let class = parser::parse(&tokens)?.sum(&sizes, None, &mut Vec::new())?.leading()?.class;
    Ok(Class { variable, ..class })
}
