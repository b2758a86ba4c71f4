//! Counts by parts, made ready for the method: one column of costs for each part.

use std::collections::BTreeMap;

use super::constants::{MAX_SIZES, MIN_STEP};
use crate::data::SMALLEST_SIZE;
use crate::kind::Kind;

/// One run's total, and each part's own cost.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PartCosts {
    /// The count of the whole run.
    pub total: f64,
    /// Each function's name and its cost without that of its callees. Small ones may be left out.
    pub parts: Vec<(String, f64)>,
}

impl PartCosts {
    pub(crate) fn times(&self, factor: f64) -> Self {
        let parts = self.parts.iter().map(|(name, cost)| (name.clone(), cost * factor));
        Self { total: self.total * factor, parts: parts.collect() }
    }
}

/// Mean costs at the sizes that are judged.
#[derive(Clone, Debug)]
pub(super) struct Table {
    /// In rising order.
    pub(super) sizes: Vec<f64>,
    pub(super) totals: Vec<f64>,
    /// The least total of a process, and zero for a call.
    pub(super) start_up: f64,
    /// A part costs nothing at a size where it is not listed.
    parts: BTreeMap<String, Vec<f64>>,
}

/// The runs at one size.
struct Repeats<'a> {
    size: f64,
    mean_total: f64,
    runs: &'a [&'a (f64, PartCosts)],
}

impl Table {
    pub(super) fn new(kind: Kind, samples: &[(f64, PartCosts)]) -> Self {
        let is_usable = |(n, run): &&(f64, PartCosts)| *n >= SMALLEST_SIZE && run.total > 0.0;
        let mut samples = Vec::from_iter(samples.iter().filter(is_usable));
        samples.sort_by(|(n, _), (other, _)| n.total_cmp(other));
        let all = Vec::from_iter(samples.chunk_by(|(n, _), (other, _)| n == other).map(|runs| {
            let sum: f64 = runs.iter().map(|(_, run)| run.total).sum();
            Repeats { size: runs[0].0, mean_total: sum / runs.len() as f64, runs }
        }));
        let least = all.iter().map(|repeats| repeats.mean_total).fold(f64::INFINITY, f64::min);
        let chosen = well_spaced(&all, least);
        let mut parts = BTreeMap::new();
        for (index, Repeats { runs, .. }) in chosen.iter().enumerate() {
            let listed = runs.iter().flat_map(|(_, run)| &run.parts);
            for (name, cost) in listed.filter(|(_, cost)| cost.is_finite() && *cost > 0.0) {
                let costs = parts.entry(name.clone()).or_insert_with(|| vec![0.0; chosen.len()]);
                costs[index] += cost / runs.len() as f64;
            }
        }
        Self {
            sizes: chosen.iter().map(|repeats| repeats.size).collect(),
            totals: chosen.iter().map(|repeats| repeats.mean_total).collect(),
            start_up: if kind.has_start_up() { least } else { 0.0 },
            parts,
        }
    }

    /// Each part's name and costs.
    pub(super) fn parts(&self) -> impl Iterator<Item = (&str, &[f64])> {
        self.parts.iter().map(|(name, costs)| (name.as_str(), &costs[..]))
    }

    /// The same, and then the total, which has no name.
    pub(super) fn columns(&self) -> impl Iterator<Item = (Option<&str>, &[f64])> {
        let parts = self.parts().map(|(name, costs)| (Some(name), costs));
        parts.chain([(None, &self.totals[..])])
    }

    pub(super) fn largest_size(&self) -> f64 {
        self.sizes[self.sizes.len() - 1]
    }

    /// The total at the largest size.
    pub(super) fn total(&self) -> f64 {
        self.totals[self.totals.len() - 1]
    }

    /// The same without the start-up of a process.
    pub(super) fn work(&self) -> f64 {
        self.total() - self.start_up
    }
}

/// The largest sizes that are far enough apart for a rise to show, in rising order.
fn well_spaced<'a>(all: &'a [Repeats<'a>], least_total: f64) -> Vec<&'a Repeats<'a>> {
    let work = |repeats: &Repeats| repeats.mean_total - least_total;
    let mut chosen: Vec<&Repeats> = Vec::new();
    for repeats in all.iter().rev() {
        let is_apart = |larger: &&Repeats| {
            larger.size >= MIN_STEP * repeats.size || work(larger) > MIN_STEP * work(repeats)
        };
        if chosen.len() < MAX_SIZES && chosen.last().is_none_or(is_apart) {
            chosen.push(repeats);
        }
    }
    chosen.reverse();
    chosen
}
