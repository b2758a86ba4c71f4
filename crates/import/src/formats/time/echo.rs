//! Finds the line that gives each run's size, among whatever the loop and the program printed.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use thetalab_sheet::Cell;

use super::report::{Line, Log};
use crate::error::listed;
use crate::exports::{Benchmark, read_names};
use crate::ladder::is_ladder;
use crate::words::{REPEAT_WORDS, is_among, offset};
use crate::{Error, Options};

/// Only the first few shapes are weighed, since a program may print any number of them.
const MOST_SHAPES: usize = 32;
const SIZE_WORDS: [&str; 2] = ["n", "size"];

/// What lines that one `echo` printed have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    /// A number that is called `n`, `size` or by the claim's letter.
    Named,
    /// Any other line with a number: `#` for each run of numbers, and `a` for each run of words.
    Pattern(String),
    /// A command that a report shows.
    Command,
}

/// A line with a number in it.
pub(super) struct Candidate<'a> {
    pub line: Line<'a>,
    pub shape: Shape,
    label: String,
}

pub(super) struct Echoes<'a> {
    /// For each run, the line that gives its size. It is empty for a run before the first such line.
    pub labels: Vec<String>,
    /// A size that was echoed after the last report.
    pub unfinished: Option<String>,
    /// For each run, the lines with numbers that come before it.
    pub candidates: Vec<Vec<Candidate<'a>>>,
    /// The numbers of the lines that gave sizes.
    pub lines: HashSet<usize>,
    example: Line<'a>,
}

impl<'a> Echoes<'a> {
    /// `None` if no kind of line changes from run to run.
    pub(super) fn find(log: &Log<'a>, options: &Options) -> Result<Option<Self>, Error> {
        let wanted = options.wanted()?;
        let mut names =
            Vec::from_iter(wanted.iter().filter_map(|size| size.chosen.or(size.letter)));
        names.extend(SIZE_WORDS);
        let blocks = log.runs.iter().map(|run| candidates(&run.lines, run.command, &names));
        let mut blocks = Vec::from_iter(blocks.chain([candidates(&log.last_lines, None, &names)]));
        drop_constant_lines(&mut blocks, log.runs.len());
        drop_preamble(&mut blocks);
        let Some(shape) = likeliest_shape(&blocks) else { return Ok(None) };
        let sizes = size_lines(&blocks, &shape)?;
        let Some(example) = sizes.iter().flatten().next().map(|it| it.line) else {
            return Ok(None);
        };

        let count = |block: &[Candidate]| of_shape(block, &shape).count();
        let last = sizes.len() - 1;
        // An echo after `time` leaves a line at the end, and one too few before the first report.
        let lacks_one = sizes[0].is_none()
            || last > 1
                && count(&blocks[0]) < count(&blocks[1])
                && count(&blocks[1]) == count(&blocks[last - 1]);
        let echoes_after = sizes[last].is_some() && lacks_one;
        // A run without a line of its own is one more at the same size.
        let carried = |known: &mut String, size: &Option<&Candidate>| {
            size.inspect(|size| known.clone_from(&size.label));
            Some(known.clone())
        };
        let (labels, unfinished) = if echoes_after {
            let mut labels = Vec::from_iter(sizes[1..].iter().rev().scan(String::new(), carried));
            labels.reverse();
            (labels, None)
        } else {
            let labels = sizes[..last].iter().scan(String::new(), carried).collect();
            (labels, sizes[last].map(|size| size.label.clone()))
        };
        let lines = sizes.iter().flatten().map(|size| size.line.number).collect();
        blocks.pop();
        Ok(Some(Self { labels, unfinished, candidates: blocks, lines, example }))
    }

    /// What was assumed. Each run has its title in `titles`.
    pub(super) fn notices(&self, titles: &[String], log: &Log) -> Vec<String> {
        let Line { number, text } = self.example;
        let mut notices = vec![format!(
            "The sizes are taken from lines like {} (line {number}).",
            listed([text])
        )];
        let mut seen = HashSet::new();
        let mut runs = log.runs.iter().zip(&self.labels).zip(titles);
        if runs.any(|((run, label), title)| {
            !seen.insert((run.command.map(|it| it.text), label, title))
        }) {
            notices.push(
                "Runs under the same words and size are repeats if their times agree.".into(),
            );
        }
        notices
    }
}

fn candidates<'a>(
    lines: &[Line<'a>],
    command: Option<Line<'a>>,
    names: &[&str],
) -> Vec<Candidate<'a>> {
    let printed = lines.iter().map(|&line| {
        let label = label(line.text);
        Candidate { line, shape: shape(&label, names), label }
    });
    let command =
        command.map(|line| Candidate { line, shape: Shape::Command, label: label(line.text) });
    printed.chain(command).filter(|it| has_digit(&it.label)).collect()
}

/// A line without a time stamp, the signs around it or the number of a repeat like `run 2` or `trial 1/3`.
pub(super) fn label(line: &str) -> String {
    let line = after_progress(after_time_of_day(line));
    let words = Vec::from_iter(words(line));
    let is_repeat = |pair: &&[&str]| {
        is_among(pair[0], REPEAT_WORDS)
            && pair[1].chars().all(|c| c.is_ascii_digit() || c == '/')
            // `Run 1000` gives a size.
            && pair[1].split('/').next().is_some_and(|number| number.len() <= 2)
    };
    let text = match words.windows(2).find(is_repeat) {
        Some(pair) => {
            let end = offset(line, pair[1]) + pair[1].len();
            format!("{}{}", &line[..offset(line, pair[0])], &line[end..]).replace("()", "")
        }
        None => line.to_owned(),
    };
    let text = text.trim_matches(|c: char| c.is_whitespace() || "-=*#>+$%:,".contains(c));
    text.trim_end_matches('.').to_owned()
}

/// What follows an opening `[2/6]`.
fn after_progress(line: &str) -> &str {
    let rest = || {
        let (progress, rest) =
            line.trim_start().strip_prefix(['[', '('])?.split_once([']', ')'])?;
        let (step, steps) = progress.split_once('/')?;
        (step.trim().parse::<u32>().ok()? <= steps.parse().ok()?).then_some(rest)
    };
    rest().unwrap_or(line)
}

/// What follows a word like `12:00:03`, which `date` or a prompt has printed.
fn after_time_of_day(line: &str) -> &str {
    let is_stamp = |word: &&str| {
        let parts = Vec::from_iter(word.split(':'));
        parts.len() > 2
            && parts[1].len() == 2
            && parts[..3].iter().all(|part| has_digit(part))
            && !word.contains('=')
    };
    line.split_whitespace().find(is_stamp).map_or(line, |it| &line[offset(line, it) + it.len()..])
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || "=:,#()[]".contains(c);
    line.split(is_gap).filter(|word| word.contains(char::is_alphanumeric))
}

fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

fn shape(label: &str, names: &[&str]) -> Shape {
    let words = Vec::from_iter(words(label));
    let is_named = |pair: &[&str]| {
        is_among(pair[0], names) && pair[1].starts_with(|c: char| c.is_ascii_digit())
    };
    if words.windows(2).any(is_named) {
        return Shape::Named;
    }
    let mut pattern =
        Vec::from_iter(words.iter().map(|word| if has_digit(word) { '#' } else { 'a' }));
    pattern.dedup();
    Shape::Pattern(String::from_iter(pattern))
}

fn of_shape<'b, 'a>(
    block: &'b [Candidate<'a>],
    shape: &Shape,
) -> impl Iterator<Item = &'b Candidate<'a>> {
    block.iter().filter(move |candidate| candidate.shape == *shape)
}

/// A line that is printed before every run, as the loop itself is under `set -x`, gives no size.
fn drop_constant_lines(blocks: &mut [Vec<Candidate>], runs: usize) {
    let is_constant = |text: &&str| {
        blocks[..runs].iter().all(|block| block.iter().any(|it| it.line.text == *text))
    };
    let constant = Vec::from_iter(blocks[0].iter().map(|it| it.line.text).filter(is_constant));
    blocks.iter_mut().for_each(|block| block.retain(|it| !constant.contains(&it.line.text)));
}

/// If the first block has more lines of a shape than any other has, it starts with some that were
/// printed before the loop, like `Python 3.11` above `Input 1000`.
fn drop_preamble(blocks: &mut [Vec<Candidate>]) {
    let [first, others @ ..] = blocks else { return };
    for index in (0..first.len()).rev() {
        let shape = &first[index].shape;
        let most = others.iter().map(|block| of_shape(block, shape).count()).max().unwrap_or(0);
        if most > 0 && of_shape(&first[index..], shape).count() > most {
            first.remove(index);
        }
    }
}

/// Of the shapes whose numbers change: one that names the size, or else the one with the most
/// numbers that look chosen, or else the first, since the echo comes before the program's output.
fn likeliest_shape(blocks: &[Vec<Candidate>]) -> Option<Shape> {
    let mut shapes = Vec::new();
    for candidate in blocks.iter().flatten() {
        let has_room = shapes.len() < MOST_SHAPES || candidate.shape == Shape::Named;
        if has_room && !shapes.contains(&&candidate.shape) {
            shapes.push(&candidate.shape);
        }
    }
    let ranked = shapes.into_iter().enumerate().filter_map(|(place, shape)| {
        let lines = blocks.iter().filter_map(|block| of_shape(block, shape).next());
        let numbers = numbers_by_place(lines);
        let chosen = numbers.iter().filter(|it| is_ladder(it)).map(Vec::len).max();
        let varies = numbers.iter().any(|values| values.len() > 1);
        varies.then_some(((*shape == Shape::Named, chosen, Reverse(place)), shape))
    });
    ranked.max_by_key(|&(rank, _)| rank).map(|(_, shape)| shape.clone())
}

/// The different values of the lines' first number, then those of their second, each in rising order.
fn numbers_by_place<'b, 'a: 'b>(lines: impl Iterator<Item = &'b Candidate<'a>>) -> Vec<Vec<f64>> {
    let mut names =
        Vec::from_iter(lines.map(|it| Benchmark::named_in_words(&it.label, Vec::new())));
    read_names(&mut names);
    let mut places = HashMap::<usize, Vec<f64>>::new();
    for (place, number) in names.iter().flat_map(|name| name.parameters.iter().enumerate()) {
        places.entry(place).or_default().push(number.value);
    }
    let distinct = |mut values: Vec<f64>| {
        values.sort_by(f64::total_cmp);
        values.dedup();
        values
    };
    places.into_values().map(distinct).collect()
}

/// The line of this shape in each block, unless the block is a repeat of the one before.
///
/// The program may print lines of the same shape, such as a bare result below a bare size. A block
/// with fewer of them than the first then has no size, and must only repeat what was printed before.
fn size_lines<'b, 'a>(
    blocks: &'b [Vec<Candidate<'a>>],
    shape: &Shape,
) -> Result<Vec<Option<&'b Candidate<'a>>>, Error> {
    let counts = blocks.iter().map(|block| of_shape(block, shape).count());
    let usual = counts.clone().find(|&count| count > 0).unwrap_or(1);
    let mut sizes = Vec::new();
    let mut with_size: Option<&[Candidate]> = None;
    for (index, (block, count)) in blocks.iter().zip(counts).enumerate() {
        let is_sure = !matches!(shape, Shape::Pattern(_));
        let size = of_shape(block, shape).next().filter(|_| is_sure || count >= usual);
        sizes.push(size);
        if size.is_some() {
            with_size = Some(block);
        } else if let Some(earlier) = with_size.filter(|_| !is_sure && index + 1 < blocks.len()) {
            let is_known = |line: &&Candidate| {
                let mut alike = of_shape(earlier, &line.shape);
                alike.any(|known| line.shape != *shape || known.label == line.label)
            };
            if let Some(Candidate { line, .. }) = block.iter().find(|line| !is_known(line)) {
                let complaint =
                    "may be a size or the program's output; echo each size like 'n=1000'";
                return Err(Cell::at(line.text, line.number, 0).error(complaint).into());
            }
        }
    }
    Ok(sizes)
}
