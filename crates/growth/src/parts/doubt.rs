//! Rises that have begun, but have not lasted long enough to name a class.

use super::constants::{FADING, LARGE, NEAR, SLIGHT};
use super::rises::{Rises, View};
use super::table::Table;
use crate::class::Class;

/// A faster class that larger sizes may yet show.
#[derive(Clone, Debug)]
pub(super) struct Doubt {
    /// The part that raises it. Nothing, for the total.
    pub(super) name: Option<String>,
    pub(super) class: Class,
}

/// The doubts about a series whose parts have shown no more than `class`.
pub(super) fn doubts(table: &Table, class: Class, work: f64) -> Vec<Doubt> {
    let of_total = |class| Doubt { name: None, class };
    let mut doubts = Vec::from_iter(jump(table, class).map(of_total));
    if class.is_exponential() {
        return doubts;
    }
    let power = class.power.floor();
    doubts.extend(creeps(table, power, work).then(|| of_total(Class::polynomial(power, 1.0))));
    for (name, costs) in table.columns() {
        if starts_steeply(&table.sizes, costs, class.power.ceil(), SLIGHT * work) {
            let class = Class::N.pow(class.power.ceil() + 1.0);
            doubts.push(Doubt { name: name.map(String::from), class });
        }
    }
    doubts
}

/// Whether the last three rises over a power grow as those of the next power do, and come to `least`.
pub(super) fn starts_steeply(sizes: &[f64], costs: &[f64], power: f64, least: f64) -> bool {
    let view = View { stride: 1, steps: 2, least_share: 0.0 };
    Rises::new(sizes, costs, power, view).is_some_and(|rises| {
        let excess = rises.excess(Class::N.pow(power + 1.0));
        rises.are_sustained(least) && excess.mean > -NEAR
    })
}

/// The class that would explain a large jump of the total at the last size, if there is one.
fn jump(table: &Table, class: Class) -> Option<Class> {
    let last = table.sizes.len() - 1;
    let start_up = table.start_up;
    let ln_ratio = |at: usize| (table.totals[at] - start_up).ln() - class.ln_at(table.sizes[at]);
    // A sawtooth falls back, so the jump must clear both of the sizes before it.
    let rise = ln_ratio(last) - ln_ratio(last - 1).max(ln_ratio(last - 2));
    let power = rise / (table.sizes[last] / table.sizes[last - 1]).ln();
    (rise > LARGE.ln_1p()).then(|| class.times(Class::N.pow(power.ceil().min(table.sizes[last]))))
}

/// Whether the total has risen by much over a power, as a logarithm with wide scatter would.
fn creeps(table: &Table, power: f64, work: f64) -> bool {
    [1, 2, 3].into_iter().any(|stride| {
        let view = View { stride, steps: 2, least_share: LARGE };
        Rises::new(&table.sizes, &table.totals, power, view).is_some_and(|rises| {
            rises.sum() > LARGE * work
                && rises.amounts.iter().all(|&amount| amount > 0.0)
                && rises.excess(rises.logarithm()).mean > FADING
        })
    })
}
