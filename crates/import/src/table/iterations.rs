//! Times beside a column of iterations, which may be for one of them or for all.
//!
//! A harness runs fewer iterations as the size grows, so their total hardly rises. An algorithm's own
//! iterations rise with the size, and its total time is then its cost.

use super::body::Body;
use crate::Error;
use crate::typed::rough_size;
use crate::units::Unit;
use crate::words::{is_among, is_per, words};

/// Names for how often a harness ran the program, in the singular.
const RUN_WORDS: &[&str] = &[
    "iteration",
    "iter",
    "loop",
    "rep",
    "repeat",
    "repetition",
    "run",
    "round",
    "trial",
    "sample",
    "invocation",
    "execution",
];
/// These may be that too, but are as often what the program counted.
const COUNT_WORDS: &[&str] = &["calls", "ops", "operations", "count", "queries"];
const FILLERS: &[&str] = &["number", "num", "no", "of", "n", "total", "count"];
const ONE_RUN_WORDS: &[&str] = &["mean", "median", "avg", "average", "min", "best", "each"];
/// Iterations that fall by this factor were chosen by a harness.
const CALIBRATED_FALL: f64 = 2.0;

/// Whether a word is like `iteration` or `loops`.
pub(crate) fn counts_runs(word: &str) -> bool {
    is_among(word.trim_end_matches(['s', 'S']), RUN_WORDS)
}

/// Whether a header is like `iterations`, `heap loops` or `repeat count`. `run` numbers the repeats.
pub(crate) fn heads_iterations(header: &str) -> bool {
    let words = words(header);
    let is_plural =
        |word: &str| word.ends_with(['s', 'S']) || words.iter().any(|it| is_among(it, &["count"]));
    let has_count = words.iter().any(|word| counts_runs(word) && is_plural(word));
    // Python's timeit calls them `number`.
    has_count && !words.iter().any(|word| is_per(word)) || is_among(header, &["number"])
}

/// Whether a header is like `total time`.
pub(crate) fn says_total(header: &str) -> bool {
    words(header).iter().any(|word| is_among(word, &["total", "cumulative"]))
}

/// A table's columns that may count a harness's iterations.
pub(crate) struct Iterations<'b, 'a> {
    body: &'b Body<'a>,
    counters: Vec<usize>,
    size: usize,
}

impl<'b, 'a> Iterations<'b, 'a> {
    pub(crate) fn among(body: &'b Body<'a>, columns: &[usize], size: usize) -> Self {
        let may_count = |&it: &usize| {
            heads_iterations(&body.names[it]) || is_among(&body.names[it], COUNT_WORDS)
        };
        Self { body, counters: columns.iter().copied().filter(may_count).collect(), size }
    }

    /// For each column of `values` that holds totals, the column by which it must be divided.
    /// `units` is the column of units, and `is_chosen` tells that a flag has vouched for the values.
    pub(crate) fn divisors(
        &self,
        values: &[usize],
        units: Option<usize>,
        is_chosen: bool,
    ) -> Result<Vec<Option<usize>>, Error> {
        let Self { body, size, .. } = *self;
        // Beside other times, a `total` may be their sum.
        let are_all_totals = values.iter().all(|&column| says_total(&body.names[column]));
        let divisor = |&column: &usize| {
            let unit = body.rows.first().map_or("", |row| row.written_unit(column, units));
            let header = &body.names[column];
            let counter = self.counter_of(header).filter(|_| !is_for_one_run(header, unit));
            let Some((counter, fall)) = counter.and_then(|it| Some((it, fall(body, it, size)?)))
            else {
                return Ok(None);
            };
            let (is_calibrated, is_sure) =
                (fall >= CALIBRATED_FALL, heads_iterations(&body.names[counter]));
            if says_total(header) {
                Ok((is_calibrated || is_sure && are_all_totals && fall >= 1.0).then_some(counter))
            } else if is_calibrated && is_sure && !is_chosen {
                Err(Error::UnclearTotal {
                    value: body.describe(column),
                    iterations: body.describe(counter),
                })
            } else {
                Ok(None)
            }
        };
        values.iter().map(divisor).collect()
    }

    /// The counter that goes with a column: `iterations` with any, `heap iterations` with `heap time`.
    fn counter_of(&self, header: &str) -> Option<usize> {
        let own = words(header);
        let is_ours = |word: &&str| {
            counts_runs(word)
                || [FILLERS, COUNT_WORDS, &own].iter().any(|list| is_among(word, list))
        };
        let names = &self.body.names;
        let ours =
            self.counters.iter().copied().filter(|&it| words(&names[it]).iter().all(is_ours));
        ours.min_by_key(|&it| !heads_iterations(&names[it]))
    }
}

/// Whether values are like `mean`, `ns/op` or a rate. `time/ms` only gives a unit.
fn is_for_one_run(header: &str, unit: &str) -> bool {
    let words = [words(header), words(unit)].concat();
    let is_rate = |unit| matches!(unit, Some(Unit::Rate(..)));
    words.iter().any(|word| is_among(word, ONE_RUN_WORDS))
        || words.windows(2).any(|it| is_per(it[0]) && Unit::parse(it[1]).is_none())
        || is_rate(Unit::in_header(header).1)
        || is_rate(Unit::parse(unit))
}

/// The iterations at the smallest size over those at the largest.
fn fall(body: &Body, counter: usize, size: usize) -> Option<f64> {
    struct Count {
        size: f64,
        iterations: f64,
    }
    let counts = Vec::from_iter(body.rows.iter().filter_map(|row| {
        Some(Count {
            size: rough_size(row.cell(size))?,
            iterations: rough_size(row.cell(counter))?,
        })
    }));
    let most_at = |size: f64| {
        counts
            .iter()
            .filter(|count| count.size == size)
            .map(|count| count.iterations)
            .reduce(f64::max)
    };
    let sizes = || counts.iter().map(|count| count.size);
    Some(most_at(sizes().reduce(f64::min)?)? / most_at(sizes().reduce(f64::max)?)?)
}
