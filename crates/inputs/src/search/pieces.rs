//! What texts are put together from: the sample's tokens, and the program's own literals.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::literals::SourceFile;
use super::regex::Regex;

/// A longer literal is a message, and no part of a language.
const LONGEST_LITERAL: usize = 12;
const LONGEST_REGEX: usize = 4000;
/// The start of a large sample shows enough of its language.
const MOST_TOKENS: usize = 5000;
/// Parsers look for these whether or not the sample has them.
pub(super) const SYMBOLS: &str = " \n[(<{*_\"'`\\a1-#&/.,:;=!>)]}\t|@$%+~?^\r";

pub(super) struct Pieces {
    /// The sample, as words and single other characters.
    pub tokens: Vec<String>,
    /// The program's short strings that have a symbol in them.
    pub marks: Vec<String>,
    /// Its other short strings.
    words: Vec<String>,
    pub regexes: Vec<Regex>,
}

impl Pieces {
    pub(super) fn new(sample: &str, sources: &[SourceFile]) -> Self {
        let characters = Vec::from_iter(sample.chars());
        let tokens = characters.chunk_by(|a, b| a.is_alphanumeric() && b.is_alphanumeric());
        let literals = BTreeSet::from_iter(sources.iter().flat_map(SourceFile::literals));
        let regexes =
            literals.iter().filter(|it| may_be_regex(it)).filter_map(|it| Regex::parse(it));
        let short = literals.iter().filter(|it| (1..=LONGEST_LITERAL).contains(&it.len())).cloned();
        let (words, marks) =
            short.partition(|it| it.chars().all(|c| c.is_alphanumeric() || c == '_'));
        Self {
            tokens: tokens.take(MOST_TOKENS).map(String::from_iter).collect(),
            marks,
            words,
            regexes: regexes.collect(),
        }
    }

    /// One piece from any of the sources.
    pub(super) fn any(&self, rng: &mut Rng) -> String {
        let piece = match rng.u8(..10) {
            0..3 => rng.choice(&self.tokens).cloned(),
            3..5 => rng.choice(&self.marks).cloned(),
            5 => rng.choice(&self.words).map(|word| format!("{word} ")),
            6 => rng.choice(&self.regexes).map(|regex| regex.example(rng)),
            _ => None,
        };
        let symbol = || char::from(SYMBOLS.as_bytes()[rng.usize(..SYMBOLS.len())]).into();
        piece.filter(|piece| !piece.is_empty()).unwrap_or_else(symbol)
    }

    /// Some pieces in a row.
    pub(super) fn some(&self, count: std::ops::RangeInclusive<usize>, rng: &mut Rng) -> String {
        (0..rng.usize(count)).map(|_| self.any(rng)).collect()
    }
}

/// In prose, a star or a plus seldom follows a class or a group.
fn may_be_regex(literal: &str) -> bool {
    let loops_over = |(at, _): (usize, &str)| {
        let mut before = literal[..at].chars().rev();
        matches!((before.next(), before.next()), (Some(']' | ')' | '.'), _) | (Some(_), Some('\\')))
    };
    literal.len() <= LONGEST_REGEX
        && (!literal.contains(' ')
            || literal.len() <= LONGEST_LITERAL
            || literal.match_indices(['*', '+', '{']).any(loops_over))
}
