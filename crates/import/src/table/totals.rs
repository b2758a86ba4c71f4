//! Rows that total or average the rows above them, and so are no measurements.

use std::collections::HashMap;

use thetalab_sheet::Cell;

use super::line::Line;
use crate::typed::{is_quantity, rough_size, rough_value};
use crate::words::{is_among, words};

/// These also name algorithms and phases, so a label alone does not make a row a total.
const TOTAL_WORDS: &[&str] =
    &["total", "totals", "subtotal", "sum", "overall", "average", "avg", "mean", "geomean", "Σ"];
const STATISTIC_WORDS: &[&str] =
    &["all", "median", "min", "minimum", "max", "maximum", "std", "stdev", "stddev", "sd"];
/// A label of more words than this is a sentence.
const MOST_WORDS: usize = 4;
/// A total of rounded figures may be off by this share.
const ROUNDING: f64 = 0.005;
/// A row without a label is only taken for a total of this many rows, since 1 + 2 is 3 by chance.
const FEWEST_UNLABELLED: usize = 4;

/// Whether a text is like `Total` or `Grand total:`.
pub(crate) fn names_total(text: &str) -> bool {
    has_word(text, TOTAL_WORDS)
}

fn has_word(text: &str, list: &[&str]) -> bool {
    let words = words(text);
    words.len() <= MOST_WORDS && words.iter().any(|word| is_among(word, list))
}

/// The first cell of a line, if it is like `Total` or `Median`.
pub(crate) fn label<'a>(line: &Line<'a>) -> Option<&'a str> {
    let text = line.filled().next().filter(|&cell| !is_quantity(cell))?.text();
    (names_total(text) || has_word(text, STATISTIC_WORDS)).then_some(text)
}

/// For each of a table's lines, whether it sums up others.
pub(crate) fn find(data: &[Line]) -> Vec<bool> {
    let (mut uses, mut unlabelled) = (HashMap::<&str, usize>::new(), Sums::default());
    for line in data {
        match label(line) {
            Some(label) => *uses.entry(label).or_default() += 1,
            None => unlabelled.add(line),
        }
    }
    // The rows since the last total or gap, and all rows so far.
    let (mut group, mut all) = (Sums::default(), Sums::default());
    let (mut found, mut last_measured) = (Vec::new(), None::<&Line>);
    for (index, line) in data.iter().enumerate() {
        let next = data.get(index + 1);
        let is_last = next.is_none_or(|next| next.after_gap || label(next).is_some());
        let follows_total = found.last() == Some(&true);
        let above = [&group, &all];
        let is_total = match label(line) {
            // The rows of a series that is called `sum`.
            Some(own) if last_measured.and_then(label) == Some(own) => false,
            Some(own) => {
                let is_summary = is_last && index > 0 && (names_total(own) || follows_total);
                last_measured.is_some_and(|above| lacks_first_number(line, above))
                    || follows_total && next.is_none() && names_total(own)
                    || uses[own] == 1 && (is_summary || unlabelled.totals_in(line).exact > 0)
                    || above
                        .iter()
                        .any(|sums| sums.totals_in(line).is_sure() || sums.means_in(line).is_sure())
            }
            None => {
                is_last
                    && above.iter().any(|sums| {
                        sums.rows >= FEWEST_UNLABELLED && sums.totals_in(line).is_sure()
                    })
            }
        };
        if !is_total {
            if line.after_gap || follows_total {
                group = Sums::default();
            }
            group.add(line);
            all.add(line);
            last_measured = Some(line);
        }
        found.push(is_total);
    }
    found
}

/// Whether a line has a label, or nothing, where the line above has its size or its run's number.
fn lacks_first_number(line: &Line, above: &Line) -> bool {
    let first = above.filled().find(|&cell| is_quantity(cell));
    first.is_some_and(|cell| !line.has_quantity(cell.column()))
}

#[derive(Default)]
struct Sums {
    columns: Vec<Sum>,
    rows: usize,
}

#[derive(Clone, Default)]
struct Sum {
    total: f64,
    first: Option<f64>,
    varies: bool,
}

/// How many of a line's numbers are those that the other rows give.
#[derive(Default)]
struct Matches {
    exact: usize,
    /// Within rounding. The exact ones are among them.
    close: usize,
}

impl Matches {
    /// Whether a size and a value match. Only the value may be rounded, since 1024 is not the
    /// total of 1, 2, 4 and so on.
    fn is_sure(&self) -> bool {
        self.exact > 0 && self.close > 1
    }
}

impl Sums {
    fn add(&mut self, line: &Line) {
        self.rows += 1;
        self.columns.resize(self.columns.len().max(line.width()), Sum::default());
        for (sum, &cell) in self.columns.iter_mut().zip(&line.cells) {
            let Some(number) = number(cell) else { continue };
            sum.total += number;
            sum.varies |= *sum.first.get_or_insert(number) != number;
        }
    }

    fn totals_in(&self, line: &Line) -> Matches {
        self.matches(line, 1.0)
    }

    fn means_in(&self, line: &Line) -> Matches {
        self.matches(line, self.rows as f64)
    }

    fn matches(&self, line: &Line, divisor: f64) -> Matches {
        let mut matches = Matches::default();
        for (sum, &cell) in self.columns.iter().zip(&line.cells).filter(|(sum, _)| sum.varies) {
            let expected = sum.total / divisor;
            let Some(number) = number(cell).filter(|it| (it - expected).abs() < ROUNDING * it)
            else {
                continue;
            };
            matches.close += 1;
            matches.exact += usize::from(number == expected.round());
        }
        matches
    }
}

/// A size, or a value in seconds or bytes if it has a unit.
fn number(cell: Cell) -> Option<f64> {
    rough_size(cell).or_else(|| rough_value(cell))
}
