//! Reads classes and claims as people type them: text to tokens to a sum, whose leading term is
//! the class.

mod fault;
mod parser;
mod sum;
mod token;

use std::str::FromStr;

use crate::{Bound, Claim, Class};
use fault::{Fault, MAX_CHARS};

/// Text that is not a growth class or a claim.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "'{text}' is not a growth class: {fault}; \
     classes look like 'n log n', 'O(n^2)' or 'Theta(2^(n/2))'"
)]
pub struct ParseError {
    text: String,
    fault: Fault,
}

impl FromStr for Class {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        class(&plain(text)).map_err(|fault| ParseError { text: text.to_owned(), fault })
    }
}

impl FromStr for Claim {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        claim(&plain(text)).map_err(|fault| ParseError { text: text.to_owned(), fault })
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

fn claim(text: &str) -> Result<Claim, Fault> {
    let name = text.split('(').next().unwrap_or_default();
    let bound = match (name.trim(), name.trim().to_lowercase().as_str()) {
        ("o" | "ω", _) => return Err(Fault::Strict),
        (_, "θ" | "theta") => Bound::Tight,
        (_, "o" | "𝒪") => Bound::Upper,
        (_, "ω" | "omega") => Bound::Lower,
        _ => return Ok(Claim { bound: Bound::Tight, class: class(text)? }),
    };
    Ok(Claim { bound, class: class(&text[name.len()..])? })
}

fn class(text: &str) -> Result<Class, Fault> {
    if text.chars().count() > MAX_CHARS {
        return Err(Fault::TooLong);
    }
    let formula = match text.to_lowercase().as_str() {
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
    let class = parser::parse(&tokens)?.leading()?.class;
    Ok(Class { variable, ..class })
}
