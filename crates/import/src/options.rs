//! What the caller says about a file, where its contents leave a choice.

use crate::Error;

/// What a column or a parameter of sizes is called, the likeliest first.
pub(crate) const SIZE_NAMES: &[&str] =
    &["n", "size", "input size", "problem size", "length", "len", "elements", "items", "rows"];

/// How to read a file. A column is given by its name, or by its number from 1. By default all of
/// them are inferred.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The letters of the claim: none, one or two. A letter names the column or the parameter of its
    /// size, and with two every sample has a [second size](crate::NamedSeries::second_sizes).
    pub letters: Vec<String>,
    /// The columns or parameters that are the sizes, in the order of the letters or as `V=nodes`.
    /// One may stand in a formula: `2^k`, `side^2` or `1000*k`.
    pub size: Vec<String>,
    /// A table's columns of values, or an export's metric.
    pub value: Vec<String>,
    /// The columns whose entries split a table's rows into series.
    pub by: Vec<String>,
    /// Whether a table's values are exact counts, not timings.
    pub counts: bool,
}

/// What the caller says about one size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wanted<'a> {
    pub letter: Option<&'a str>,
    /// The column or parameter that was chosen for it.
    pub chosen: Option<&'a str>,
}

impl Wanted<'_> {
    /// Whether a column called `n` or `size` will do. For `O(E)` it may be the other of two sizes.
    pub(crate) fn takes_usual_name(&self) -> bool {
        self.letter.is_none_or(|letter| letter.eq_ignore_ascii_case("n"))
    }
}

impl Options {
    /// The one or two sizes to look for.
    pub(crate) fn wanted(&self) -> Result<Vec<Wanted<'_>>, Error> {
        let letter = |index: usize| self.letters.get(index).map(String::as_str);
        let count = self.letters.len().clamp(1, 2);
        let mut wanted =
            Vec::from_iter((0..count).map(|index| Wanted { letter: letter(index), chosen: None }));
        let mut in_order = Vec::new();
        for size in &self.size {
            let (start, name) = size.split_once('=').unwrap_or_default();
            match wanted.iter_mut().find(|size| size.letter == Some(start)) {
                Some(size) => size.chosen = Some(name),
                None => in_order.push(size.as_str()),
            }
        }
        for name in in_order {
            let open = wanted.iter_mut().find(|size| size.chosen.is_none());
            open.ok_or(Error::TooManySizes { sizes: count })?.chosen = Some(name);
        }
        Ok(wanted)
    }
}

/// The place of `letter` among `names`. Case counts only where it tells two of them apart.
pub(crate) fn find_letter<'a>(
    letter: &str,
    names: impl Iterator<Item = (usize, &'a str)> + Clone,
) -> Option<usize> {
    let exact = names.clone().find(|(_, name)| *name == letter);
    Some(exact.or_else(|| names.clone().find(|(_, name)| name.eq_ignore_ascii_case(letter)))?.0)
}
