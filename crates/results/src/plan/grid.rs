//! An experiment's second size, and which pairs of sizes its claims need.

use serde::{Deserialize, Serialize};

/// The second size of an experiment in two.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SecondSize {
    /// Its name in claims, commands and rows.
    pub letter: char,
    /// What it is, for axes.
    pub label: String,
    /// Its values, in rising order.
    pub sizes: Vec<u64>,
    /// Those at which operations and space are counted, if not the same.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub counted: Vec<u64>,
}

/// Every pair of a first and a second size, in the order of their use to a verdict.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grid {
    /// The edges at which one size is least, and the diagonals.
    pub needed: Vec<[u64; 2]>,
    /// The rest, a line at a time: the far edges, then each value of the second size.
    pub further: Vec<Vec<[u64; 2]>>,
}

pub(super) fn pairs(first: &[u64], second: &[u64]) -> Vec<[u64; 2]> {
    first.iter().flat_map(|&n| second.iter().map(move |&m| [n, m])).collect()
}

impl SecondSize {
    pub(super) fn grid(&self, first: &[u64], diagonals: &[[f64; 2]]) -> Grid {
        let mut rest = pairs(first, &self.sizes);
        let (Some(&least), Some(&most)) = (rest.first(), rest.last()) else {
            return Grid::default();
        };
        let mut take =
            |is_on: &dyn Fn([u64; 2]) -> bool| Vec::from_iter(rest.extract_if(.., |it| is_on(*it)));
        // A size of 1 plays no part in a verdict.
        let edge = least.map(|size| size.max(2));
        let edge = [(first, edge[0]), (&self.sizes[..], edge[1])]
            .map(|(sizes, edge)| sizes.iter().copied().find(|&size| size >= edge).unwrap_or(1));
        let needed = take(&|[n, m]| {
            n == edge[0] || m == edge[1] || diagonals.contains(&[n as f64, m as f64])
        });
        let mut further = vec![take(&|[n, m]| n == most[0] || m == most[1])];
        further.extend(self.sizes.iter().map(|&size| take(&|[_, m]| m == size)));
        Grid { needed, further }
    }
}
