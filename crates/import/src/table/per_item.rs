//! Costs that were divided by the size, like `ns/item` or `time/n`. A claim is about the whole cost.

use thetalab_sheet::Cell;

use super::body::Body;
use super::iterations::counts_runs;
use super::profile::names_cost;
use crate::Error;
use crate::typed::rough_size;
use crate::units::{ITEMS, RUNS, Unit};
use crate::words::{is_among, is_per, words};

/// What a cost was divided by.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Divisor {
    Items(Items),
    /// A formula like `n log n`, which the author guessed the cost to follow.
    Formula,
}

/// A number of items.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Items {
    /// The column that counts them, if the header names one. Otherwise they are the size.
    pub column: Option<usize>,
    /// How many the cost is for: 1000 in `ms per 1000 rows`.
    pub batch: f64,
}

impl Divisor {
    /// What a header or a unit says that the values of `body` were divided by.
    pub(crate) fn parse(text: &str, body: &Body) -> Option<Self> {
        let words = words(text);
        (0..words.len()).filter(|&at| is_per(words[at])).find_map(|at| {
            // `insert/rows` is a name, but `ns/row` and `insert per row` are costs.
            let is_quotient = words[at] != "/" || at > 0 && names_cost(words[at - 1]);
            let bottom = &words[at + 1..];
            if is_formula(bottom) {
                return Some(Self::Formula);
            }
            let batch = rough_size(Cell::new(bottom.first()?));
            let mut nouns = bottom.iter().skip(usize::from(batch.is_some()));
            let noun = nouns.find(|word| !is_among(word, &["input", "array", "list"]))?;
            let column = column_of(noun, body).filter(|_| is_quotient || is_among(noun, &["n"]));
            let in_one = match Unit::parse(noun) {
                // `</b>` is what HTML leaves of bold type.
                Some(Unit::Bytes(bytes)) if is_quotient && *noun != "b" => bytes,
                None if column.is_some()
                    || is_among(noun, &["n"])
                    || is_quotient && is_among(noun, ITEMS) =>
                {
                    1.0
                }
                _ => return None,
            };
            Some(Self::Items(Items { column, batch: in_one * batch.unwrap_or(1.0) }))
        })
    }
}

impl Items {
    pub(crate) const SIZE: Self = Self { column: None, batch: 1.0 };
}

/// Whether a title is like `Time per element`. `Time per n` only says what the rows are.
pub(crate) fn says_per_item(title: &str) -> bool {
    words(title).windows(3).any(|it| names_cost(it[0]) && is_per(it[1]) && is_among(it[2], ITEMS))
}

/// Without the columns that were worked out from the others, like `time/n` or `time/(n log n)`.
pub(crate) fn whole_costs(body: &Body, values: Vec<usize>) -> Result<Vec<usize>, Error> {
    let divisors = Vec::from_iter(values.iter().map(|&it| Divisor::parse(&body.names[it], body)));
    let whole = divisors.iter().filter(|divisor| divisor.is_none()).count();
    let per_item = divisors.iter().filter(|it| matches!(it, Some(Divisor::Items(_)))).count();
    let kept = values.iter().zip(&divisors).filter(|(_, divisor)| match divisor {
        None => true,
        Some(Divisor::Items(_)) => per_item > whole,
        Some(Divisor::Formula) => false,
    });
    match Vec::from_iter(kept.map(|(&column, _)| column)) {
        kept if kept.is_empty() => Err(Error::UnclearDivisor { value: body.describe(values[0]) }),
        kept => Ok(kept),
    }
}

/// Whether the words start like `n log n`, `n^2`, `n²` or `sqrt(n)`.
fn is_formula(words: &[&str]) -> bool {
    const FUNCTIONS: &[&str] =
        &["log", "log2", "logn", "lg", "lgn", "ln", "nlog", "nlogn", "nlgn", "sqrt"];
    let is_function = |word: &str| is_among(word, FUNCTIONS);
    match words {
        [first, ..] if is_function(first) => true,
        [first, next, ..] if is_among(first, &["n"]) => {
            is_function(next) || next.starts_with(char::is_numeric) || is_among(next, &["n"])
        }
        ["2", next, ..] => is_among(next, &["n"]),
        [first, ..] => {
            first.strip_prefix(['n', 'N']).is_some_and(|it| it.starts_with(char::is_numeric))
        }
        [] => false,
    }
}

/// The column `users` for the noun `user`. A cost per operation or iteration is that of one run.
fn column_of(noun: &str, body: &Body) -> Option<usize> {
    let is_it = |name: &String| {
        let name = Cell::new(name);
        name.is(noun) || name.is(&format!("{noun}s"))
    };
    let is_run = is_among(noun, RUNS) || counts_runs(noun);
    body.names
        .iter()
        .position(is_it)
        .filter(|&column| !is_run && body.filled(column).next().and_then(rough_size).is_some())
}
