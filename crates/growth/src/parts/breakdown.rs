//! A series broken down into parts, and the classes that their sum may have.

use super::SteepPart;
use super::constants::{LEAST_WORK, MIN_SIZES, TOTAL_ALONE};
use super::doubt::{Doubt, doubts};
use super::part::{Part, is_common};
use super::table::{PartCosts, Table};
use crate::claim::{Bound, Verdict};
use crate::class::Class;
use crate::kind::Kind;
use crate::rule::interval::Interval;
use crate::rule::sides::Sides;
use crate::textbook::TEXTBOOK;

/// The search for the size at which a part dominates goes up by this factor, and gives up here.
const SEARCH_STEP: f64 = 1.02;
const MAX_SIZE: f64 = 1e18;

#[derive(Clone, Debug)]
pub(crate) struct Breakdown {
    pub(super) table: Table,
    /// The parts that grow, and the total if it does. The one that decides comes first.
    pub(super) parts: Vec<Part>,
    /// The worst doubt, if it is about a class above the one that the parts have shown.
    pub(super) doubt: Option<Doubt>,
    /// Whether a process has done too little beside its start-up for any upper bound.
    pub(super) lacks_work: bool,
}

impl Breakdown {
    /// Nothing, if there are too few well-spaced sizes.
    pub(crate) fn new(kind: Kind, samples: &[(f64, PartCosts)]) -> Option<Self> {
        let table = Table::new(kind, samples);
        if table.sizes.len() < MIN_SIZES {
            return None;
        }
        let least_work = LEAST_WORK * table.total();
        let work = table.work().max(least_work);
        let part = |(name, costs)| Part::new(name, &table.sizes, costs, work);
        let mut parts = Vec::from_iter(table.columns().filter_map(part));
        let unsupported = parts.pop_if(|last| last.name.is_none()).and_then(|total| {
            // Scatter in one part and a late start in another can add up to a steady rise.
            let is_shared = parts.iter().any(|part| part.rises.power >= total.rises.power);
            if is_shared || total.rises.sum() >= TOTAL_ALONE * work {
                parts.push(total);
                return None;
            }
            Some(Doubt { name: None, class: total.classes.high })
        });
        parts.sort_by(|a, b| {
            let is_sure = |part: &Part| part.classes.low == part.classes.high;
            (b.classes.low.compare(a.classes.low))
                .then(is_sure(b).cmp(&is_sure(a)))
                .then(b.name.is_some().cmp(&a.name.is_some()))
                .then(b.lead().total_cmp(&a.lead()))
        });
        let shown = parts.first().map_or(Class::ONE, |part| part.classes.best);
        let unsure = parts.iter().map(|it| Doubt { name: it.name.clone(), class: it.classes.high });
        let doubt = (doubts(&table, shown, work).into_iter().chain(unsure).chain(unsupported))
            .filter(|doubt| doubt.class > shown)
            .max_by(|a, b| a.class.compare(b.class));
        Some(Self { lacks_work: table.work() < least_work, table, parts, doubt })
    }

    /// The classes that the sum may have, of which the best is the simplest.
    pub(crate) fn classes(&self) -> Interval<Class> {
        let shown = self.parts.first().map_or(Interval::exactly(Class::ONE), |part| part.classes);
        Interval { high: self.doubt.as_ref().map_or(shown.best, |doubt| doubt.class), ..shown }
    }

    /// Whether the counts leave one class only.
    pub(super) fn is_settled(&self) -> bool {
        let Interval { low, high, .. } = self.classes();
        low == high && !self.lacks_work
    }

    pub(crate) fn sides(&self, class: Class) -> Sides {
        let Interval { low, high, .. } = self.classes();
        let slower = low.compare(class).is_lt();
        let faster = high.compare(class).is_gt() || self.lacks_work;
        let is_inside = low.compare(class).is_le() && (high.compare(class).is_ge() || faster);
        // A common class is named in place of a rare one that fits as well, and does not refute it.
        let fits = !is_common(class) && self.parts.first().is_some_and(|part| part.allows(class));
        Sides { slower, same: is_inside || fits, faster }
    }

    /// The textbook classes that are not refuted.
    pub(crate) fn not_refuted(&self) -> Vec<Class> {
        let is_open = |&class: &Class| self.sides(class).verdict(Bound::Tight) != Verdict::Refuted;
        TEXTBOOK.iter().copied().filter(is_open).collect()
    }

    /// The named parts that outgrow a class, worst first.
    pub(crate) fn steep_parts(&self, class: Class) -> Vec<SteepPart> {
        let is_steep = |part: &&Part| part.classes.low.compare(class).is_gt();
        let others = self.parts.iter().find(|part| !is_steep(part) && part.name.is_some());
        let others = others.map_or(class, |part| part.classes.best);
        let describe = |part: &Part| {
            let (_, costs) =
                self.table.parts().find(|(name, _)| Some(*name) == part.name.as_deref())?;
            Some(SteepPart {
                costs: self.table.sizes.iter().copied().zip(costs.iter().copied()).collect(),
                name: part.name.clone()?,
                class: part.classes.best.in_variable(class.variable),
                power: self.slope(part.classes.best) + part.excess().mean,
                share: part.cost / self.table.total(),
                dominates_at: self.dominates_at(part, others),
            })
        };
        self.parts.iter().filter(is_steep).filter_map(describe).collect()
    }

    /// Where a part would be half of the total, if all else but start-up grew as `others`.
    fn dominates_at(&self, part: &Part, others: Class) -> f64 {
        let (largest, lead) = (self.table.largest_size(), part.lead());
        let rest = self.table.total() - part.cost;
        let start_up = self.table.start_up.min(rest);
        let dominates = |&n: &f64| {
            let growth = |class: Class| class.growth(largest, n);
            lead * growth(part.classes.best) + (part.cost - lead) * growth(others)
                >= start_up + (rest - start_up) * growth(others)
        };
        let sizes = std::iter::successors(Some(largest), |n| Some((n * SEARCH_STEP).ceil()));
        sizes.take_while(|&n| n < MAX_SIZE).find(dominates).unwrap_or(f64::INFINITY)
    }
}
