//! Counts by parts, made ready for the method: one column of costs for each part.

use std::collections::BTreeMap;

use crate::data::SMALLEST_SIZE;

/// The name of the part that stands for all of the total that no listed part accounts for.
const REST: &str = "(the rest)";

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

/// Mean costs at each size.
#[derive(Clone, Debug)]
pub(super) struct Table {
    /// In rising order.
    pub(super) sizes: Vec<f64>,
    pub(super) totals: Vec<f64>,
    /// A part costs nothing at a size where it is not listed.
    pub(super) parts: BTreeMap<String, Vec<f64>>,
}

impl Table {
    pub(super) fn new(samples: &[(f64, PartCosts)]) -> Self {
        let is_usable = |(n, run): &&(f64, PartCosts)| *n >= SMALLEST_SIZE && run.total > 0.0;
        let mut samples = Vec::from_iter(samples.iter().filter(is_usable));
        samples.sort_by(|(n, _), (other, _)| n.total_cmp(other));
        let by_size = Vec::from_iter(samples.chunk_by(|(n, _), (other, _)| n == other));
        let zeros = vec![0.0; by_size.len()];
        let (mut sizes, mut totals, mut parts) = (Vec::new(), zeros.clone(), BTreeMap::new());
        for (index, repeats) in by_size.into_iter().enumerate() {
            sizes.push(repeats[0].0);
            let weight = (repeats.len() as f64).recip();
            for (_, run) in repeats {
                totals[index] += weight * run.total;
                for (name, cost) in run.parts.iter().filter(|(_, it)| it.is_finite() && *it > 0.0) {
                    parts.entry(name.clone()).or_insert_with(|| zeros.clone())[index] +=
                        weight * cost;
                }
            }
        }
        let listed = |index: usize| parts.values().map(|costs| costs[index]).sum::<f64>();
        let rest = totals.iter().enumerate().map(|(index, total)| (total - listed(index)).max(0.0));
        let rest = rest.collect();
        parts.insert(REST.into(), rest);
        Self { sizes, totals, parts }
    }
}
