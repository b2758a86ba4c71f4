//! Rises that have begun, but have not lasted long enough to name a class.

use super::constants::{FADING, LARGE, NEAR, SLIGHT, SLIGHT_FOR_A_LOGARITHM};
use super::rises::{Rises, Steps};
use super::table::Table;
use crate::class::Class;

/// Below this size, an exponential can pass for a polynomial of this power or more.
const SMALL_SIZES: f64 = 32.0;
const LEAST_POWER_LIKE_AN_EXPONENTIAL: f64 = 2.0;

/// A faster class that larger sizes may yet show.
#[derive(Clone, Debug)]
pub(super) struct Doubt {
    /// The part that raises it. Nothing, for the total.
    pub(super) name: Option<String>,
    pub(super) class: Class,
}

/// The doubts about a series whose parts have shown no more than `class`.
pub(super) fn doubts(table: &Table, class: Class, work: f64) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    let mut raise = |name: Option<&str>, class| {
        doubts.push(Doubt { name: name.map(String::from), class });
    };
    if let Some(faster) = jump(table, class) {
        raise(None, faster);
    }
    if class.is_exponential() {
        return doubts;
    }
    if class.power >= LEAST_POWER_LIKE_AN_EXPONENTIAL && table.largest_size() < SMALL_SIZES {
        raise(None, Class::FACTORIAL);
    }
    let (below, above) = (class.power.floor(), class.power.ceil());
    if total_creeps(table, below, work) {
        raise(None, Class::polynomial(below, 1.0));
    }
    for (name, costs) in table.parts() {
        // These are one step fewer than a slight rise needs, or as many as there are.
        let steps = Steps { stride: 1, count: (table.sizes.len() - 2).min(3) };
        let rises = Rises::new(&table.sizes, costs, below, steps);
        let least = SLIGHT_FOR_A_LOGARITHM * work;
        if rises.is_some_and(|rises| rises.are_sustained(least) && rises.steady_sum() >= least) {
            raise(Some(name), Class::polynomial(below, 1.0));
        }
        let powers = [1.0, 2.0].map(|more| Class::N.pow(above + more));
        let has_begun = |&power: &Class| begins(&table.sizes, costs, above, power, SLIGHT * work);
        if let Some(faster) = powers.into_iter().find(has_begun) {
            raise(Some(name), faster);
        }
    }
    doubts
}

/// Whether the last two rises over a power of `n` grow as those of `class` do, and come to `least`.
pub(super) fn begins(sizes: &[f64], costs: &[f64], power: f64, class: Class, least: f64) -> bool {
    Rises::new(sizes, costs, power, Steps { stride: 1, count: 2 })
        .is_some_and(|rises| rises.are_sustained(least) && rises.excess(class).furthest() < NEAR)
}

/// The class that would explain a large jump of the total at the last size, if there is one.
fn jump(table: &Table, class: Class) -> Option<Class> {
    let last = table.sizes.len() - 1;
    let work = |at: usize| table.totals[at] - table.start_up;
    let ln_ratio = |at: usize| work(at).ln() - class.ln_at(table.sizes[at]);
    // A sawtooth falls back, so the jump must clear both of the sizes before it.
    let rise = ln_ratio(last) - ln_ratio(last - 1).max(ln_ratio(last - 2));
    let power = rise / (table.sizes[last] / table.sizes[last - 1]).ln();
    (rise > LARGE.ln_1p()).then(|| class.times(Class::N.pow(power.ceil().min(table.sizes[last]))))
}

/// Whether the total has risen by much over a power, as a logarithm with wide scatter would.
fn total_creeps(table: &Table, power: f64, work: f64) -> bool {
    [1, 2, 3].into_iter().any(|stride| {
        let rises = Rises::new(&table.sizes, &table.totals, power, Steps { stride, count: 2 });
        rises.is_some_and(|rises| {
            rises.sum() > LARGE * work
                && rises.amounts.iter().all(|&amount| amount > 0.0)
                && rises.excess(rises.logarithm()).mean > FADING / 2.0
        })
    })
}
