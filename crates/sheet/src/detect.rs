//! Tells the separator from the text.

use crate::Cell;
use crate::rows::{Rows, is_decoration};
use crate::separator::Separator;
use crate::text::trim;

/// The separator is judged from this many lines, or fewer once they pass [`SAMPLE_BYTES`].
const SAMPLE_LINES: usize = 200;
const SAMPLE_BYTES: usize = 1 << 18;
/// Fewer lines in a row than this may have a sign by chance.
const SHORTEST_TABLE: usize = 3;

impl Separator {
    /// The sign that occurs on the most lines in a row, or else spaces. A title or a note that has
    /// another sign in it makes only a short run. Titles may part several tables, and prose may
    /// surround one in Markdown.
    pub(crate) fn detect(text: &str) -> Self {
        if let Some(declared) = text.lines().next().and_then(Self::declared) {
            return declared;
        }
        let lines = sample(text);
        let mut best: Option<(usize, u8)> = None;
        // In a tie the earlier wins, since it is the less likely to be part of a value.
        for sign in *b"\t;|," {
            let run = longest_run(&lines, |line| has_unquoted(line, sign));
            let reaches_end = run.as_ptr_range().end == lines.as_ptr_range().end;
            let runs = lines.split(|line| !has_unquoted(line, sign)).map(<[_]>::len);
            let in_tables: usize = runs.filter(|&length| length >= SHORTEST_TABLE).sum();
            let is_most = 2 * run.len().max(in_tables) >= lines.len();
            let is_body =
                !run.is_empty() && (reaches_end || is_most || sign == b'|' && in_tables > 0);
            let in_numbers = sign == b',' && run.iter().all(|line| is_spaced_numbers(line));
            if is_body && !in_numbers && best.is_none_or(|(length, _)| run.len() > length) {
                best = Some((run.len(), sign));
            }
        }
        match best {
            Some((_, sign)) => Self::Sign(sign),
            None => match Self::Gaps.even_rows(&lines) {
                by_gaps @ 1.. if by_gaps > Self::Spaces.even_rows(&lines) => Self::Gaps,
                _ => Self::Spaces,
            },
        }
    }

    /// How many of the last lines have the same number of fields, two or more.
    fn even_rows(self, lines: &[&str]) -> usize {
        let width = |line: &&str| {
            Rows::new(line, self).map_while(Result::ok).map(|row| row.width()).sum::<usize>()
        };
        let last = lines.last().map_or(0, width);
        lines.iter().rev().take_while(|line| last >= 2 && width(line) == last).count()
    }
}

/// The first rows that hold data, trimmed, and cut short if they are very long.
pub(crate) fn sample(text: &str) -> Vec<&str> {
    let (mut bytes, mut lines) = (0, Vec::new());
    let mut rest = text;
    while !rest.is_empty() && lines.len() < SAMPLE_LINES && bytes < SAMPLE_BYTES {
        let (line, after) = rest.split_at(record_length(rest));
        rest = after;
        let line = trim(line);
        if !is_decoration(line) && !Separator::Sign(b',').is_comment(line) {
            lines.push(&line[..line.floor_char_boundary(SAMPLE_BYTES / 16)]);
            bytes += line.len().min(SAMPLE_BYTES / 16);
        }
    }
    lines
}

/// The length of the first line, or of the first few if a quoted field spans them.
fn record_length(text: &str) -> usize {
    const SPANNED_LINES: usize = 20;
    let mut lines = text.split_inclusive('\n');
    let first = lines.next().unwrap_or("");
    let has_odd_quotes = |line: &str| line.matches('"').count() % 2 == 1;
    let opens_field = |(before, _): (&str, _)| {
        before.is_empty() || before.trim_end_matches(' ').ends_with([',', ';', '\t', '|'])
    };
    let mut length = first.len();
    if has_odd_quotes(first)
        && first.match_indices('"').map(|(at, _)| first.split_at(at)).any(opens_field)
    {
        for line in lines.take(SPANNED_LINES) {
            length += line.len();
            if has_odd_quotes(line) {
                return length;
            }
        }
    }
    first.len()
}

fn longest_run<'s, 'a>(lines: &'s [&'a str], test: impl Fn(&str) -> bool) -> &'s [&'a str] {
    lines.split(|line| !test(line)).max_by_key(|run| run.len()).unwrap_or(&[])
}

fn has_unquoted(line: &str, sign: u8) -> bool {
    let has_sign = |text: &str| memchr::memchr(sign, text.as_bytes()).is_some();
    has_sign(line) && line.split('"').step_by(2).any(has_sign)
}

/// Whether a line is like `10 1,5`: spaces between its fields, and commas only inside numbers.
fn is_spaced_numbers(line: &str) -> bool {
    let is_plain = |word: &str| {
        !word.contains(',')
            || (!word.starts_with(',') && !word.ends_with(',') && Cell::new(word).is_number())
    };
    line.contains([' ', '\t']) && line.split([' ', '\t']).all(is_plain)
}
