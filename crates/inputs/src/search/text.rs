//! The patterns of text that a search tries.

use fastrand::Rng;

use super::pieces::{Pieces, SYMBOLS};
use crate::catalogue::catalogue;
use crate::shape::Shape;
use crate::text::Pattern;

const BRACKETS: [[char; 2]; 4] = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>']];
/// A match that is to backtrack must fail in the end, and one of these usually makes it.
const ENDINGS: [&str; 5] = ["!", "!", "", "a", "\n!"];
/// So many of the sample's lines are each repeated as they are.
const LISTED_LINES: usize = 12;
/// A program with no more marks than this has each of them repeated.
const FEW_MARKS: usize = 60;
/// The most tokens of the sample in a unit, and around it.
const UNIT_TOKENS: usize = 8;
const CONTEXT_TOKENS: usize = 100;
/// A part of a pattern is not varied to more bytes than this.
const LONGEST_PART: usize = 300;

pub(super) fn listed(pieces: &Pieces) -> Vec<Pattern> {
    let mut listed = Vec::from_iter(catalogue(None).into_iter().filter_map(|it| match it.shape {
        Shape::Pattern(pattern) => Some(pattern),
        _ => None,
    }));
    let symbols = || SYMBOLS.chars().map(|symbol| Pattern::repeating(&symbol.to_string()));
    listed.extend(symbols().map(|pattern| pattern.between("a", "a")));
    for [opener, closer] in BRACKETS.map(|pair| pair.map(String::from)) {
        listed.push(Pattern::repeating(&opener).closed("a", &closer));
    }
    for line in pieces.tokens.split_inclusive(|token| token == "\n").take(LISTED_LINES) {
        listed.push(Pattern::repeating(&line.concat()));
        listed.extend(line.iter().position(|it| is_word(it)).map(|word| numbered_at(line, word)));
    }
    listed.extend(symbols().map(|pattern| pattern.between("", "!")));
    if pieces.marks.len() <= FEW_MARKS {
        listed.extend(pieces.marks.iter().map(|mark| Pattern::repeating(mark)));
    }
    listed
}

pub(super) fn draw(pieces: &Pieces, rng: &mut Rng) -> Pattern {
    let pattern = match rng.u8(..3) {
        0 => from_a_regex(pieces, rng),
        1 => from_the_sample(&pieces.tokens, rng),
        _ => None,
    };
    pattern.unwrap_or_else(|| from_pieces(pieces, rng))
}

/// Keeps one of the program's loops going, or starts the same match again and again.
fn from_a_regex(pieces: &Pieces, rng: &mut Rng) -> Option<Pattern> {
    let pump = rng.choice(&pieces.regexes)?.pump(rng);
    // The expression may only be used inside something else.
    let context = match rng.u8(..4) {
        0 => line_before(&pieces.tokens, rng.usize(..=pieces.tokens.len())),
        1 => pieces.any(rng),
        _ => String::new(),
    };
    let ending = if rng.u8(..4) == 0 { &pieces.any(rng) } else { rng.choice(ENDINGS)? };
    Some(match rng.u8(..4) {
        0 => Pattern::repeating(&pump.lead).between(&context, ending),
        1 => Pattern::repeating(&(pump.lead + &pump.turn)).between(&context, ending),
        _ => Pattern::repeating(&pump.turn).between(&(context + &pump.lead), ending),
    })
}

/// Repeats a stretch of the sample where it stands, so that the text may well stay valid.
fn from_the_sample(tokens: &[String], rng: &mut Rng) -> Option<Pattern> {
    let (before, mut rest) = tokens.split_at(rng.choice(0..tokens.len())?);
    let mut take = |rng: &mut Rng| {
        let most = rng.usize(1..=UNIT_TOKENS).min(rest.len());
        rest.split_off(..rng.usize(most.min(1)..=most)).unwrap_or_default()
    };
    let unit = take(rng);
    let mut pattern = match (rng.u8(..6), unit.iter().position(|token| is_word(token))) {
        (0, Some(word)) => numbered_at(unit, word),
        (1, _) => {
            Pattern::repeating(&unit.concat()).closed(&take(rng).concat(), &take(rng).concat())
        }
        _ => Pattern::repeating(&unit.concat()),
    };
    pattern.prefix = match rng.u8(..3) {
        0 => String::new(),
        1 => line_before(tokens, before.len()),
        _ => before[before.len().saturating_sub(CONTEXT_TOKENS)..].concat(),
    };
    let rest = &rest[..rest.len().min(CONTEXT_TOKENS)];
    pattern.suffix = match rng.u8(..3) {
        0 => rng.choice(ENDINGS)?.into(),
        1 => rest.split_inclusive(|token| token == "\n").next().unwrap_or_default().concat(),
        _ => rest.concat(),
    };
    Some(pattern)
}

fn from_pieces(pieces: &Pieces, rng: &mut Rng) -> Pattern {
    let unit = pieces.some(1..=3, rng);
    let pattern = match rng.u8(..8) {
        0 => Pattern::repeating(&unit).closed(&pieces.some(0..=1, rng), &mirrored(&unit)),
        1 => Pattern::repeating(&unit).closed(&pieces.some(0..=1, rng), &pieces.some(1..=2, rng)),
        _ => Pattern::repeating(&unit),
    };
    pattern.between(&pieces.some(0..=1, rng), &pieces.some(0..=1, rng))
}

/// The same with one part replaced, lengthened or shortened.
pub(super) fn vary(parent: &Pattern, pieces: &Pieces, rng: &mut Rng) -> Pattern {
    let mut child = parent.clone();
    let part = match rng.u8(..8) {
        0..2 => &mut child.prefix,
        2..5 => &mut child.unit,
        5 => &mut child.suffix,
        6 if !parent.closer.is_empty() => &mut child.middle,
        _ => &mut child.closer,
    };
    let places = Vec::from_iter((0..=part.len()).filter(|&at| part.is_char_boundary(at)));
    let at = places[rng.usize(..places.len())];
    match rng.u8(..5) {
        0 => *part = pieces.some(0..=1, rng),
        1 if at < part.len() => _ = part.remove(at),
        2 => part.truncate(at),
        _ if part.len() < LONGEST_PART => part.insert_str(at, &pieces.any(rng)),
        _ => {}
    }
    child
}

fn is_word(token: &str) -> bool {
    token.starts_with(char::is_alphanumeric)
}

/// These tokens as a unit, with a number at the end of one word.
fn numbered_at(tokens: &[String], word: usize) -> Pattern {
    Pattern::repeating(&tokens[..=word].concat()).numbered(&tokens[word + 1..].concat())
}

/// The start of the line that a token is in.
fn line_before(tokens: &[String], at: usize) -> String {
    let near = &tokens[at.saturating_sub(CONTEXT_TOKENS)..at];
    near.rsplit(|token| token == "\n").next().unwrap_or_default().concat()
}

/// What would close a text: the same backwards, with each bracket turned round.
fn mirrored(text: &str) -> String {
    let turned = |c| BRACKETS.iter().find(|pair| pair[0] == c).map_or(c, |pair| pair[1]);
    text.chars().rev().filter(|c| !c.is_alphanumeric()).map(turned).collect()
}
