//! Reads a regular expression well enough to make texts that keep one of its loops going.
//!
//! Any text is read as something, and what only asserts, such as a lookahead, is read as nothing.

use std::iter::Peekable;
use std::ops::RangeInclusive;
use std::str::Chars;

use fastrand::Rng;

/// Deeper groups are read as plain characters, which bounds the recursion.
const DEEPEST: usize = 20;
/// A count such as `{1000}` is cut to this, and a text stops growing at this many bytes.
const MOST_COPIES: usize = 8;
const LONGEST_EXAMPLE: usize = 100;
/// These stand in for a class such as `.`, beside the expression's own characters.
const USUAL: [char; 6] = ['a', 'a', '1', ' ', ' ', '\n'];

type Source<'a> = Peekable<Chars<'a>>;

pub(super) struct Regex {
    root: Node,
    /// The characters that classes are filled from.
    alphabet: Vec<char>,
}

enum Node {
    Class { ranges: Vec<RangeInclusive<char>>, is_negated: bool },
    Sequence(Vec<Node>),
    Choice(Vec<Node>),
    Repeat { body: Box<Node>, least: usize, is_endless: bool },
}

/// A text that leads into a loop, and one turn of that loop.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Pump {
    pub lead: String,
    pub turn: String,
}

impl Regex {
    /// Nothing, unless it has a loop with no bound.
    pub(super) fn parse(source: &str) -> Option<Self> {
        // One that spans lines is in the verbose form, where spaces and comments mean nothing.
        let code = |line: &str| line.split(" #").next().unwrap_or_default().replace(' ', "");
        let is_verbose = source.contains("\n  ");
        let source =
            if is_verbose { source.lines().map(code).collect() } else { source.to_owned() };
        let root = choice(&mut source.chars().peekable(), 0);
        let mut alphabet = Vec::from(USUAL);
        root.add_characters(&mut alphabet);
        root.has_loop().then_some(Self { root, alphabet })
    }

    /// A short text that matches.
    pub(super) fn example(&self, rng: &mut Rng) -> String {
        let mut text = String::new();
        self.write(&self.root, &mut text, rng);
        text
    }

    /// The way into one of its loops.
    pub(super) fn pump(&self, rng: &mut Rng) -> Pump {
        let (mut pump, mut node) = (Pump::default(), &self.root);
        loop {
            node = match node {
                Node::Sequence(parts) | Node::Choice(parts) => {
                    let looping = (0..parts.len()).filter(|&index| parts[index].has_loop());
                    let Some(index) = rng.choice(Vec::from_iter(looping)) else { return pump };
                    if matches!(node, Node::Sequence(_)) {
                        parts[..index].iter().for_each(|it| self.write(it, &mut pump.lead, rng));
                    }
                    &parts[index]
                }
                Node::Repeat { body, is_endless, .. }
                    if body.has_loop() && (!is_endless || rng.bool()) =>
                {
                    body
                }
                Node::Repeat { body, .. } => {
                    self.write(body, &mut pump.turn, rng);
                    return pump;
                }
                Node::Class { .. } => return pump,
            }
        }
    }

    fn write(&self, node: &Node, text: &mut String, rng: &mut Rng) {
        match node {
            _ if text.len() >= LONGEST_EXAMPLE => {}
            Node::Class { ranges, is_negated } => {
                let is_member = |c: &char| ranges.iter().any(|it| it.contains(c)) != *is_negated;
                text.extend(
                    rng.choice(Vec::from_iter(self.alphabet.iter().copied().filter(is_member))),
                );
            }
            Node::Sequence(parts) => parts.iter().for_each(|part| self.write(part, text, rng)),
            Node::Choice(parts) => self.write(&parts[rng.usize(..parts.len())], text, rng),
            Node::Repeat { body, least, .. } => {
                for _ in 0..(*least).max(usize::from(rng.u8(..3) == 0)) {
                    let before = text.len();
                    self.write(body, text, rng);
                    if text.len() == before {
                        break;
                    }
                }
            }
        }
    }
}

impl Node {
    const NOTHING: Self = Self::Sequence(Vec::new());

    fn one(character: char) -> Self {
        Self::Class { ranges: vec![character..=character], is_negated: false }
    }

    fn has_loop(&self) -> bool {
        match self {
            Self::Class { .. } => false,
            Self::Sequence(parts) | Self::Choice(parts) => parts.iter().any(Self::has_loop),
            Self::Repeat { body, is_endless, .. } => *is_endless || body.has_loop(),
        }
    }

    fn add_characters(&self, alphabet: &mut Vec<char>) {
        match self {
            Self::Class { ranges, .. } => {
                for &first in ranges.iter().map(RangeInclusive::start) {
                    alphabet.extend(Some(first).filter(|first| !alphabet.contains(first)));
                }
            }
            Self::Sequence(parts) | Self::Choice(parts) => {
                parts.iter().for_each(|part| part.add_characters(alphabet));
            }
            Self::Repeat { body, .. } => body.add_characters(alphabet),
        }
    }
}

/// Reads up to the end of the group, and its bracket.
fn choice(source: &mut Source, depth: usize) -> Node {
    let (mut branches, mut parts) = (Vec::new(), Vec::new());
    while let Some(character) = source.next() {
        let atom = match character {
            ')' if depth > 0 => break,
            '|' => {
                branches.push(Node::Sequence(std::mem::take(&mut parts)));
                continue;
            }
            '(' if depth < DEEPEST => group(source, depth + 1),
            '[' => class(source),
            '\\' => escape(source),
            '.' => Node::Class { ranges: Vec::new(), is_negated: true },
            '^' | '$' => Node::NOTHING,
            plain => Node::one(plain),
        };
        parts.push(quantified(atom, source));
    }
    branches.push(Node::Sequence(parts));
    Node::Choice(branches)
}

fn group(source: &mut Source, depth: usize) -> Node {
    if source.next_if_eq(&'?').is_none() {
        return choice(source, depth);
    }
    // Flags, or the P of a named group.
    while source.next_if(|c| c.is_ascii_alphabetic() || *c == '-').is_some() {}
    let may_be_named = source.next_if_eq(&'<').is_some();
    if source.next_if(|c| "=!#".contains(*c)).is_some() {
        choice(source, depth);
        return Node::NOTHING;
    }
    match may_be_named {
        true => _ = source.find(|&c| c == '>'),
        false => _ = source.next_if(|c| ":>".contains(*c)),
    }
    choice(source, depth)
}

fn class(source: &mut Source) -> Node {
    let is_negated = source.next_if_eq(&'^').is_some();
    let mut ranges = Vec::<RangeInclusive<char>>::new();
    let mut is_range = false;
    while let Some(character) = source.next().filter(|&c| c != ']' || ranges.is_empty()) {
        if character == '-' && !is_range && !ranges.is_empty() && source.peek() != Some(&']') {
            is_range = true;
            continue;
        }
        let member = if character == '\\' { escape(source) } else { Node::one(character) };
        let Node::Class { ranges: more, is_negated: false } = member else {
            // Such as `\S`, which has at least this.
            ranges.push('a'..='a');
            continue;
        };
        match (std::mem::take(&mut is_range), ranges.last_mut(), &more[..]) {
            (true, Some(last), [end]) => *last = *last.start()..=*end.end(),
            _ => ranges.extend(more),
        }
    }
    Node::Class { ranges, is_negated }
}

fn escape(source: &mut Source) -> Node {
    let Some(character) = source.next() else { return Node::NOTHING };
    let mut coded = |digits| {
        let code = u32::from_str_radix(&String::from_iter(source.take(digits)), 16);
        code.ok().and_then(char::from_u32).map_or(Node::NOTHING, Node::one)
    };
    let ranges = match character {
        'd' | 'D' => vec!['1'..='9', '0'..='0'],
        'w' | 'W' => vec!['a'..='z', 'A'..='Z', '0'..='9', '_'..='_'],
        's' | 'S' => vec![' '..=' ', '\t'..='\r'],
        'n' => return Node::one('\n'),
        'r' => return Node::one('\r'),
        't' => return Node::one('\t'),
        'x' => return coded(2),
        'u' => return coded(4),
        _ if character.is_ascii_alphanumeric() => return Node::NOTHING,
        _ => return Node::one(character),
    };
    Node::Class { ranges, is_negated: character.is_ascii_uppercase() }
}

fn quantified(atom: Node, source: &mut Source) -> Node {
    let is_count =
        source.peek() == Some(&'{') && source.clone().nth(1).is_some_and(|c| c.is_ascii_digit());
    let (least, is_endless) = match source.next_if(|c| is_count || "*+?".contains(*c)) {
        None => return atom,
        Some('*') => (0, true),
        Some('+') => (1, true),
        Some('?') => (0, false),
        Some(_) => {
            let count = String::from_iter(source.take_while(|&c| c != '}'));
            let least = count.split(',').next().and_then(|least| least.parse().ok());
            (least.unwrap_or(1).min(MOST_COPIES), count.ends_with(','))
        }
    };
    // A lazy or possessive loop matches the same texts.
    source.next_if(|c| "?+".contains(*c));
    Node::Repeat { body: Box::new(atom), least, is_endless }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pump_leads_into_the_loop() {
        for (source, lead, turn) in [
            (r"^(?i:ab)(?=c)\.{2}(?P<x>\x41[k-k])+$", "ab..", "Ak"),
            (r"x|<(?<!y)[\]]{2,}?>", "<", "]"),
            ("\n  a b  # one\n  (?:cd)*", "ab", "cd"),
        ] {
            let pump = Regex::parse(source).unwrap().pump(&mut Rng::with_seed(1));
            assert_eq!(pump, Pump { lead: lead.into(), turn: turn.into() }, "{source}");
        }
        assert!(Regex::parse(r"a?b{1,3}\*").is_none());
    }

    #[test]
    fn any_text_can_be_read() {
        let mut rng = Rng::with_seed(1);
        let symbols = Vec::from_iter(r"()[]{}|\*+?^-,<9xé".chars());
        for _ in 0..5000 {
            let source = String::from_iter((0..12).filter_map(|_| rng.choice(&symbols)));
            let Some(regex) = Regex::parse(&source) else { continue };
            assert!(regex.pump(&mut rng).lead.len() <= LONGEST_EXAMPLE + 1, "{source}");
        }
        assert!(Regex::parse(&"(a*".repeat(100_000)).is_some());
    }
}
