//! An experiment's second size, and which pairs of sizes its claims need.

use std::collections::BTreeSet;

/// The second size of an experiment in two.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SecondSize {
    /// Its name in claims, commands and rows.
    pub letter: char,
    /// What it is, for axes.
    pub label: String,
    /// Its values, in rising order.
    pub sizes: Vec<u64>,
    /// Those at which operations and space are counted, if not the same.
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

/// The sizes among which diagonals are looked for: all, or of a long ladder as many as a verdict uses,
/// evenly spread on a logarithmic axis.
pub(super) fn thinned(sizes: &[u64]) -> Vec<u64> {
    const MOST: usize = 40;
    let mut sizes = sizes.to_vec();
    if let [first, .., last] = sizes[..]
        && sizes.len() > MOST
    {
        let place = |size: u64| (size as f64 / first as f64).log(last as f64 / first as f64);
        sizes.dedup_by_key(|size| (place(*size) * (MOST - 1) as f64).floor());
    }
    sizes
}

impl SecondSize {
    pub(super) fn grid(&self, first: &[u64], diagonals: &BTreeSet<[u64; 2]>) -> Grid {
        let (Some(&last), Some(&last_second)) = (first.last(), self.sizes.last()) else {
            return Grid::default();
        };
        // A size of 1 plays no part in a verdict.
        let least = |sizes: &[u64]| sizes.iter().copied().find(|&size| size >= 2).unwrap_or(1);
        let (edge, second_edge) = (least(first), least(&self.sizes));
        let (mut needed, mut far_edges, mut lines) = (Vec::new(), Vec::new(), Vec::new());
        for &m in &self.sizes {
            let mut line = Vec::new();
            for &n in first {
                if n == edge || m == second_edge || diagonals.contains(&[n, m]) {
                    needed.push([n, m]);
                } else if n == last || m == last_second {
                    far_edges.push([n, m]);
                } else {
                    line.push([n, m]);
                }
            }
            lines.push(line);
        }
        lines.insert(0, far_edges);
        Grid { needed, further: lines }
    }
}
