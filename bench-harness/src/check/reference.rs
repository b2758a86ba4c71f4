//! What `check` needs to know of a problem.

use std::io::{self, Write};
use std::path::PathBuf;

use fastrand::Rng;
use thetalab_results::internal::Pace;

use crate::failure::Failure;

/// A problem's inputs and right answers. It is implemented by the problem's own flags of `check`.
pub trait Reference {
    type Input: Clone;

    /// The placeholder and the name of each file of an input.
    const FILES: &[(&str, &str)];

    /// What the last line of a solver's output must be.
    const ANSWER: &str;

    fn edge_cases(&self) -> Vec<Self::Input>;

    /// An input that even a naive solver in a slow language answers at once.
    fn random(&self, rng: &mut Rng) -> Self::Input;

    /// Inputs that are one step simpler, the boldest steps first. No chain of steps is endless.
    fn simpler(&self, input: &Self::Input) -> Vec<Self::Input>;

    /// Writes one of the [`Self::FILES`] as `generate` would.
    fn write(&self, input: &Self::Input, file: usize, out: &mut dyn Write) -> io::Result<()>;

    /// Reads what [`Timing::setup`] wrote.
    fn read(&self, files: &[PathBuf]) -> Result<Self::Input, Failure>;

    fn answer(&self, input: &Self::Input) -> Result<String, Failure>;

    fn timing(&self) -> Timing;
}

/// How a solver is timed beside ours. Arguments may use the placeholders of the files, and `{n}`.
pub struct Timing {
    pub size_label: &'static str,
    /// The command that writes an input. `{generate}` is the problem's own `generate`.
    pub setup: &'static str,
    /// [`Pace::Search`] for any size, or [`Pace::Climb`] for powers of two.
    pub pace: Pace,
    /// The arguments of `solve`.
    pub solve: String,
    /// Our variants, each with a size up to which it refuses no input.
    pub variants: &'static [(&'static str, u64)],
}

/// The list without its first item, without its second, and so on.
pub fn each_without<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    (0..items.len()).map(|index| [&items[..index], &items[index + 1..]].concat())
}

/// The list with one item replaced by one of its `simpler` forms, in every way.
pub fn each_replaced<T: Clone>(items: &[T], simpler: impl Fn(&T) -> Vec<T>) -> Vec<Vec<T>> {
    let replaced = |index: usize| {
        let with = move |item| [&items[..index], &[item], &items[index + 1..]].concat();
        simpler(&items[index]).into_iter().map(with)
    };
    (0..items.len()).flat_map(replaced).collect()
}

/// Numbers from `least` towards `number`, each of which halves the distance that is left.
pub fn smaller_numbers(number: i64, least: i64) -> impl Iterator<Item = i64> {
    let distances = std::iter::successors(Some(number - least), |distance| Some(distance / 2));
    distances.take_while(|&distance| distance != 0).map(move |distance| number - distance)
}
