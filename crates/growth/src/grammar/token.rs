//! Splits a formula into tokens. Words need no spaces between them: `nlogn` is three tokens.

use std::f64::consts::{E, PI};
use std::fmt;

use super::fault::Fault;
use crate::class::PHI;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token {
    Number(f64),
    /// The first size or the second.
    Size(usize),
    Log {
        base: f64,
    },
    Root {
        degree: f64,
    },
    Exp,
    Min,
    Max,
    Symbol(char),
}

impl fmt::Display for Token {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Size(_) => "n".fmt(formatter),
            Self::Min => "min".fmt(formatter),
            Self::Max => "max".fmt(formatter),
            Self::Symbol(COMMA) => ",".fmt(formatter),
            Self::Log { .. } => "log".fmt(formatter),
            Self::Root { .. } => "sqrt".fmt(formatter),
            Self::Exp => "exp".fmt(formatter),
            Self::Symbol(symbol) => symbol.fmt(formatter),
        }
    }
}

/// Stands for a comma between arguments, which a number must not take for its decimal mark.
pub(super) const COMMA: char = '\u{1f}';

const TWO_SIZE_WORDS: [(&str, Token); 2] = [("min", Token::Min), ("max", Token::Max)];

const WORDS: [(&str, Token); 17] = [
    ("log", Token::Log { base: 2.0 }),
    ("lg", Token::Log { base: 2.0 }),
    ("ln", Token::Log { base: E }),
    ("sqrt", Token::Root { degree: 2.0 }),
    ("√", Token::Root { degree: 2.0 }),
    ("cbrt", Token::Root { degree: 3.0 }),
    ("∛", Token::Root { degree: 3.0 }),
    ("exp", Token::Exp),
    ("phi", Token::Number(PHI)),
    ("φ", Token::Number(PHI)),
    ("ϕ", Token::Number(PHI)),
    ("pi", Token::Number(PI)),
    ("**", Token::Symbol('^')),
    ("·", Token::Symbol('*')),
    ("⋅", Token::Symbol('*')),
    ("×", Token::Symbol('*')),
    ("−", Token::Symbol('-')),
];

/// The tokens, and the letter that names the size.
pub(super) fn tokens(formula: &str) -> Result<(Vec<Token>, char), Fault> {
    let mut letters = Vec::new();
    let tokens = split(formula, &mut letters, false)?;
    Ok((tokens, letters.first().copied().filter(|&letter| letter != 'N').unwrap_or('n')))
}

/// The tokens of a formula in two sizes. Those of its letters that are new are added to `letters`.
pub(super) fn two_size_tokens(formula: &str, letters: &mut Vec<char>) -> Result<Vec<Token>, Fault> {
    // |V| is the size of V.
    let formula = formula.replace('|', " ");
    match TWO_SIZE_WORDS.iter().any(|(word, _)| formula.to_lowercase().contains(word)) {
        true => split(&formula.replace(',', &COMMA.to_string()), letters, true),
        false => split(&formula, letters, true),
    }
}

/// Whether these letters, side by side, would be read as a word.
pub(super) fn is_word(text: &str) -> bool {
    WORDS.iter().any(|(word, _)| word.eq_ignore_ascii_case(text))
}

fn split(formula: &str, letters: &mut Vec<char>, two_sizes: bool) -> Result<Vec<Token>, Fault> {
    let formula = on_the_line(formula);
    let mut rest = formula.as_str();
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        let starts_with = |word: &str| {
            rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        };
        let mut words = WORDS.iter().chain(TWO_SIZE_WORDS.iter().filter(|_| two_sizes));
        if let Some(&(word, mut token)) = words.find(|(word, _)| starts_with(word)) {
            rest = &rest[word.len()..];
            if let Token::Log { base } = &mut token {
                *base = take_base(&mut rest).unwrap_or(*base);
            }
            tokens.push(token);
        } else if let Some(number) = take_number(&mut rest) {
            tokens.push(Token::Number(number));
        } else {
            rest = &rest[first.len_utf8()..];
            let is_base = rest.trim_start().starts_with('^') || rest.starts_with("**");
            let known = letters.iter().position(|letter| letter.eq_ignore_ascii_case(&first));
            match first {
                'e' if !two_sizes || is_base && !letters.contains(&'e') => {
                    tokens.push(Token::Number(E));
                }
                'a'..='z' | 'A'..='Z' => {
                    match (known, &letters[..]) {
                        (Some(_), _) => {}
                        (None, &[one]) if !two_sizes => return Err(Fault::TwoSizes(one, first)),
                        (None, &[one, other]) => return Err(Fault::ThirdSize(one, other, first)),
                        (None, _) => letters.push(first),
                    }
                    tokens.push(Token::Size(known.unwrap_or(letters.len() - 1)));
                }
                COMMA if two_sizes => tokens.push(Token::Symbol(COMMA)),
                '+' | '-' | '*' | '/' | '^' | '!' | '(' | ')' => tokens.push(Token::Symbol(first)),
                _ if first.is_whitespace() => {}
                _ => return Err(Fault::Unexpected(first.escape_debug().to_string())),
            }
        }
    }
    Ok(tokens)
}

/// Rewrites `n²` as `n^(2)` and `log₂` as `log_(2)`.
fn on_the_line(formula: &str) -> String {
    const SCRIPTS: [(char, &str); 2] = [('^', "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿ"), ('_', "₀₁₂₃₄₅₆₇₈₉")];
    let mut line = String::new();
    let mut open = None;
    for character in formula.chars().chain([' ']) {
        let script = SCRIPTS.iter().find_map(|&(mark, script)| {
            let mut pairs = script.chars().zip("0123456789-n".chars());
            pairs.find(|&(small, _)| small == character).map(|(_, full)| (mark, full))
        });
        let mark = script.map(|(mark, _)| mark);
        if mark != open {
            line.extend(open.map(|_| ')'));
            line.extend(mark.into_iter().flat_map(|mark| [mark, '(']));
            open = mark;
        }
        line.push(script.map_or(character, |(_, full)| full));
    }
    line
}

/// A number with a decimal point or a decimal comma.
fn take_number(rest: &mut &str) -> Option<f64> {
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.' || c == ',');
    let number = rest[..rest.len() - after.len()].replace(',', ".").parse().ok()?;
    *rest = after;
    Some(number)
}

/// The base in `log2`, `log_2` or `log_(2)`. In `n^log7` the 7 is the argument, and is left.
fn take_base(rest: &mut &str) -> Option<f64> {
    let bracketed = rest.strip_prefix("_(");
    let mut after = bracketed.or(rest.strip_prefix('_')).unwrap_or(rest);
    let base = take_number(&mut after)?;
    if bracketed.is_some() {
        after = after.strip_prefix(')')?;
    }
    if after.trim_start().chars().next().is_none_or(|next| next == ')') {
        return None;
    }
    *rest = after;
    Some(base)
}
