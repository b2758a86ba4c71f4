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
    let mut uses = HashMap::<&str, usize>::new();
    data.iter().filter_map(label).for_each(|label| *uses.entry(label).or_default() += 1);
    // The rows since the last total, and all rows.
    let (mut group, mut all) = (Sums::default(), Sums::default());
    let (mut found, mut last_measured) = (Vec::new(), None::<&Line>);
    for (index, line) in data.iter().enumerate() {
        let is_last =
            data.get(index + 1).is_none_or(|next| next.after_gap || label(next).is_some());
        let is_total = last_measured.is_some_and(|above| match label(line) {
            Some(label) => {
                let first_number = above.filled().find(|&cell| is_quantity(cell));
                first_number.is_some_and(|cell| !line.has_quantity(cell.column()))
                    || is_last
                        && uses[label] == 1
                        && (names_total(label) || found.last() == Some(&true))
                    || [&group, &all]
                        .iter()
                        .any(|sums| sums.are_in(line, 1.0) || sums.are_in(line, sums.rows as f64))
            }
            None => {
                is_last
                    && [&group, &all]
                        .iter()
                        .any(|sums| sums.rows >= FEWEST_UNLABELLED && sums.are_in(line, 1.0))
            }
        });
        if !is_total {
            if line.after_gap || found.last() == Some(&true) {
                group = Sums::default();
            }
            let numbers = Vec::from_iter(line.cells.iter().map(|&cell| number(cell)));
            group.add(&numbers);
            all.add(&numbers);
            last_measured = Some(line);
        }
        found.push(is_total);
    }
    found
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

impl Sums {
    fn add(&mut self, numbers: &[Option<f64>]) {
        self.rows += 1;
        self.columns.resize(self.columns.len().max(numbers.len()), Sum::default());
        for (sum, &number) in self.columns.iter_mut().zip(numbers) {
            let Some(number) = number else { continue };
            sum.total += number;
            sum.varies |= *sum.first.get_or_insert(number) != number;
        }
    }

    /// Whether the line has these sums, divided by `divisor`, both as a size and as a value. Only
    /// a value is rounded: 1024 is not the total of 1, 2, 4 and so on.
    fn are_in(&self, line: &Line, divisor: f64) -> bool {
        let varying = self.columns.iter().zip(&line.cells).filter(|(sum, _)| sum.varies);
        let (mut exact, mut close) = (0, 0);
        for (sum, &cell) in varying {
            let Some(number) = number(cell) else { continue };
            let error = (number - sum.total / divisor).abs();
            exact += usize::from(error < 0.5 && number.fract() == 0.0 && error < ROUNDING * number);
            close += usize::from(error < ROUNDING * number);
        }
        exact > 0 && close > 1
    }
}

/// A size, or a value in seconds or bytes if it has a unit.
fn number(cell: Cell) -> Option<f64> {
    rough_size(cell).or_else(|| rough_value(cell))
}
