//! Lines that a program printed, such as `5000: 0.55s` or `merge n=5000 took 12 ms`.

use std::collections::HashMap;

use thetalab_sheet::Cell;

use super::body::{Body, CellCount, MAX_TITLE_BYTES, Record, Tables};
use super::iterations::heads_iterations;
use super::totals::names_total;
use crate::Error;
use crate::error::{joined, printable};
use crate::exports::numbered_lines;
use crate::options::SIZE_NAMES;
use crate::typed::{is_quantity, plain};
use crate::units::{TIME_WORDS, Unit};
use crate::words::{is_among, offset};

/// Whether a file is of this kind is judged from this many lines.
const SAMPLE_LINES: usize = 200;
const MAX_WORDS: usize = 100;

/// A line's numbers, each with the word that labels it, and its other words.
#[derive(Default)]
struct Sentence<'a> {
    numbers: Vec<(&'a str, Cell<'a>)>,
    words: Vec<&'a str>,
    /// Whether `=`, `:` or an arrow stands beside its first number.
    is_labelled: bool,
}

impl<'a> Sentence<'a> {
    fn new(line: &'a str, number: usize) -> Self {
        let mut sentence = Self::default();
        let mut pieces = pieces(without_timestamp(line)).take(MAX_WORDS).peekable();
        let mut label = "";
        while let Some(piece) = pieces.next() {
            if !is_quantity(Cell::new(piece)) {
                sentence.words.push(piece);
                // `per item` and `total time` are one label.
                let is_one = is_among(label, &["per", "total"]);
                label = if is_one { span(line, label, piece) } else { piece };
                continue;
            }
            let start = offset(line, piece);
            let is_next = |it: &&str| line[start + piece.len()..offset(line, it)].trim().is_empty();
            let unit = pieces
                .next_if(|it| is_next(it) && Unit::parse(it).is_some() && !is_label(line, it));
            let end = unit.map_or(start + piece.len(), |unit| offset(line, unit) + unit.len());
            let is_after_sign = line[..start].trim_end().ends_with(['=', ':']);
            let noun = pieces.next_if(|it| {
                is_next(it)
                    && (is_among(it, SIZE_NAMES) || heads_iterations(it))
                    && !is_label(line, it)
            });
            let divided = unit.and_then(|unit| {
                pieces.next_if(|it| is_among(it, &["per"]))?;
                Some(span(line, unit, pieces.next()?))
            });
            if sentence.numbers.is_empty() {
                let after = line[noun.map_or(end, |it| offset(line, it) + it.len())..].trim_start();
                let is_before_sign = [":", "->", "=>", "→"].iter().any(|it| after.starts_with(it));
                sentence.is_labelled = is_after_sign || is_before_sign;
            }
            let names_it = is_after_sign
                || is_among(label, SIZE_NAMES)
                || is_among(label, TIME_WORDS)
                || label.contains(' ');
            let name = noun.or(divided).unwrap_or(if names_it { label } else { "" });
            let cell = Cell::at(&line[start..end], number, sentence.numbers.len());
            sentence.numbers.push((name, cell));
            label = "";
        }
        sentence
    }

    fn is_data(&self) -> bool {
        self.is_labelled && self.numbers.len() > 1
    }
}

/// What follows the time of day with which a log's line opens.
fn without_timestamp(line: &str) -> &str {
    let before_labels = line.split_once('=').map_or("", |(before, _)| before);
    let stamp = before_labels.split_whitespace().find(|word| {
        word.matches(':').count() > 1 && word.contains(char::is_numeric) && !word.contains("::")
    });
    stamp.map_or(line, |stamp| &line[offset(line, stamp) + stamp.len()..])
}

/// The line from one of its words to a later one.
fn span<'a>(line: &'a str, first: &str, last: &str) -> &'a str {
    &line[offset(line, first)..offset(line, last) + last.len()]
}

fn is_label(line: &str, word: &str) -> bool {
    line[offset(line, word) + word.len()..].trim_start().starts_with('=')
}

/// A line's words and numbers, without the signs between them. `0:12.5` and `1,000` stay whole.
fn pieces(line: &str) -> impl Iterator<Item = &str> {
    let is_clock = |word: &str| {
        word.find(':').is_some_and(|at| at <= 2)
            && is_quantity(Cell::new(word.trim_end_matches([',', ';', ':'])))
    };
    line.split(|c: char| c.is_whitespace() || "=()[];>→".contains(c))
        .flat_map(move |word| word.split_terminator(if is_clock(word) { '\n' } else { ':' }))
        .flat_map(|word| {
            let has_letter_after = |at: usize| word[at + 1..].starts_with(char::is_alphabetic);
            let comma = word.rfind(',').filter(|&at| has_letter_after(at));
            <[&str; 2]>::from(word.split_at(comma.unwrap_or(0)))
        })
        .map(|word| {
            plain(Cell::new(word.trim_matches([',', ':']).trim_end_matches(['.', '-']))).text()
        })
        .filter(|word| !word.is_empty())
}

fn is_comment(line: &str) -> bool {
    ["#", "//", "```"].iter().any(|start| line.trim_start().starts_with(start))
}

/// Whether most lines with numbers are labelled, and are no rows under a header.
pub(crate) fn is_labelled(text: &str) -> bool {
    let lines = text.lines().filter(|line| !line.trim().is_empty() && !is_comment(line));
    let (mut with_numbers, mut labelled, mut above) = (0, 0, "");
    for line in lines.take(SAMPLE_LINES) {
        let sentence = Sentence::new(line, 0);
        let has_columns =
            |sign| line.contains(sign) && line.matches(sign).count() == above.matches(sign).count();
        let is_row =
            [',', ';', '\t'].into_iter().any(has_columns) && !above.contains(char::is_numeric);
        if sentence.is_data()
            && labelled == 0
            && (is_row || line.contains('|') && above.contains('|'))
        {
            return false;
        }
        with_numbers += usize::from(sentence.numbers.len() > 1);
        labelled += usize::from(sentence.is_data());
        above = line;
    }
    labelled >= 2 && 2 * labelled > with_numbers
}

/// A line of data.
struct Entry<'a> {
    sentence: Sentence<'a>,
    title: &'a str,
    /// Whether the line above is no data.
    is_apart: bool,
}

pub(crate) fn tables(text: &str) -> Result<Tables<'_>, Error> {
    let (mut entries, mut skipped) = entries(text)?;
    let is_total = |entry: &Entry| entry.sentence.words.first().is_some_and(|it| names_total(it));
    if entries.iter().filter(|entry| is_total(entry)).count() == 1 {
        let total = entries.pop_if(|last| is_total(last));
        skipped.extend(total.map(|entry| entry.sentence.numbers[0].1.line()));
    }
    let mut widths = Vec::from_iter(entries.iter().map(|entry| entry.sentence.numbers.len()));
    widths.sort_unstable();
    let width = *widths.get(widths.len() / 2).ok_or(Error::NoRows)?;
    let odd = entries.extract_if(.., |entry| entry.sentence.numbers.len() != width);
    skipped.extend(odd.map(|entry| entry.sentence.numbers[0].1.line()));
    let mut tables = Tables::default();
    tables.notices.extend(notice(text, skipped, width));

    let label = |column: usize| {
        let first = entries[0].sentence.numbers[column].0;
        let is_shared = entries.iter().all(|entry| entry.sentence.numbers[column].0 == first);
        if is_shared && !first.is_empty() { printable(first) } else { (column + 1).to_string() }
    };
    let names = Vec::from_iter((0..width).map(label));
    let mut body = Body { has_header: names != Body::numbered(width), names, ..Body::default() };
    // The words that only some lines have name the series.
    let mut shared = entries[0].sentence.words.clone();
    for entry in &entries {
        shared.retain(|word| entry.sentence.words.contains(word));
    }
    let mut sections = HashMap::new();
    for Entry { mut sentence, title, is_apart } in entries {
        if is_apart {
            sections = HashMap::new();
        }
        sentence.words.retain(|word| !shared.contains(word));
        let section =
            *sections.entry(sentence.words.join(" ")).or_insert_with_key(|name: &String| {
                let title = &title[..title.floor_char_boundary(MAX_TITLE_BYTES / 2)];
                tables.start_section(&format!("{} {name}", title.trim_end_matches(':')), "")
            });
        body.rows.push(Record { cells: sentence.numbers.iter().map(|it| it.1).collect(), section });
    }
    tables.add(body)?;
    Ok(tables)
}

/// The lines of data, and the numbers of other lines that look like them.
fn entries(text: &str) -> Result<(Vec<Entry<'_>>, Vec<usize>), Error> {
    let (mut entries, mut skipped, mut count) = (Vec::new(), Vec::new(), CellCount::default());
    let (mut title, mut is_apart) = ("", true);
    for (number, line) in numbered_lines(text) {
        let words = line.trim_start_matches(['#', '/']);
        let sentence = Sentence::new(words, number);
        count.add_row(1 + sentence.numbers.len() + sentence.words.len())?;
        let was_apart = std::mem::replace(&mut is_apart, !sentence.is_data() || is_comment(line));
        if !is_apart {
            entries.push(Entry { sentence, title, is_apart: was_apart });
        } else if sentence.is_labelled || sentence.numbers.len() > 1 {
            skipped.push(number);
        } else if !sentence.words.is_empty() && !line.contains("```") {
            title = words;
        }
    }
    Ok((entries, skipped))
}

fn notice(text: &str, mut skipped: Vec<usize>, width: usize) -> Option<String> {
    skipped.sort_unstable();
    let (&first, others) = skipped.split_first()?;
    let mut complaint =
        format!("is skipped, as a comment, a total or a line without {width} labelled numbers.");
    if !others.is_empty() {
        complaint += &format!(" So is {}.", joined(others.iter().map(|it| format!("line {it}"))));
    }
    Some(Cell::at(text.lines().nth(first - 1)?, first, 0).error(complaint).to_string())
}
