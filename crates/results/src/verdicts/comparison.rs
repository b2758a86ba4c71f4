//! Series against a baseline: another variant, or the same one in earlier results.

use std::collections::BTreeSet;

use thetalab_growth::Comparison;

use super::result::ComparisonResult;
use crate::metric::Unit;
use crate::plan::experiment::{Experiment, Source};
use crate::results::Results;
use crate::series::Series;

/// All the series of one variant in one experiment.
struct Entry<'a> {
    study: &'a str,
    experiment: &'a Experiment,
    name: &'a str,
    series: Vec<&'a Series>,
}

#[doc(hidden)]
impl Results {
    /// How each variant compares with its baseline, once one is set.
    pub fn comparisons(&self) -> &[ComparisonResult] {
        &self.comparisons
    }

    /// The variants that earlier results have no counterpart of.
    pub fn uncompared(&self) -> &[String] {
        &self.uncompared
    }

    /// Compares every other variant with the one of this name, in each experiment that has it.
    pub fn set_baseline_variant(&mut self, baseline: &str) {
        let entries = self.entries();
        self.comparisons = self.compare(&entries, &entries, |new, old| {
            (old.study, &old.experiment.id, old.name) == (new.study, &new.experiment.id, baseline)
                && new.name != baseline
        });
    }

    /// Compares each variant with its namesake in `baseline`. Where each side has only one variant,
    /// or only one experiment, the names need not agree.
    pub fn set_baseline(&mut self, baseline: &Self) {
        let sides = [self.entries(), baseline.entries()];
        let is_single = |is_same: fn(&Entry, &Entry) -> bool| {
            sides.iter().all(|entries| entries.iter().all(|it| is_same(it, &entries[0])))
        };
        let is_same_name = |one: &Entry, other: &Entry| one.name == other.name;
        let is_same_place = |one: &Entry, other: &Entry| {
            (one.study, &one.experiment.id) == (other.study, &other.experiment.id)
        };
        let (has_one_name, has_one_place) = (is_single(is_same_name), is_single(is_same_place));
        let comparisons = self.compare(&sides[0], &sides[1], |new, old| {
            let families = [new, old].map(|it| &it.experiment.family);
            let may_be_same_family =
                families[0] == families[1] || families.iter().any(|it| it.is_empty());
            (has_one_name || is_same_name(new, old))
                && (has_one_place && may_be_same_family || is_same_place(new, old))
        });
        let is_left = |new: &&Entry| {
            !comparisons.iter().any(|it| {
                (&*it.study, &it.experiment, &*it.name) == (new.study, &new.experiment.id, new.name)
            })
        };
        let uncompared =
            sides[0].iter().filter(is_left).map(|it| it.experiment.label(it.name)).collect();
        (self.comparisons, self.uncompared) = (comparisons, uncompared);
        if self.is_from_another_machine(baseline) {
            self.comparisons
                .iter_mut()
                .for_each(|it| it.is_across_machines = it.quantity.unit == Unit::Seconds);
        }
    }

    /// Whether both say where they were measured, and that is not one machine.
    fn is_from_another_machine(&self, other: &Self) -> bool {
        let machines = |results: &Self| {
            let experiments = results.manifest.studies.iter().flat_map(|it| &it.experiments);
            let described = |it: &Experiment| match it.source {
                Source::Table => Vec::from_iter(it.machine.clone()),
                _ => {
                    results.manifest.environments().map(|it| format!("{:?}", it.machine)).collect()
                }
            };
            BTreeSet::from_iter(experiments.flat_map(described))
        };
        let (ours, theirs) = (machines(self), machines(other));
        !ours.is_empty() && !theirs.is_empty() && ours != theirs
    }

    fn compare(
        &self,
        new: &[Entry],
        old: &[Entry],
        is_match: impl Fn(&Entry, &Entry) -> bool,
    ) -> Vec<ComparisonResult> {
        let letters = |series: &Series| series.two_sizes.as_ref().map(|it| it.letters());
        let compare = |new: &Entry| {
            let old = old.iter().find(|old| is_match(new, old))?;
            let (before, after) = new.series.iter().find_map(|&after| {
                let is_alike = |before: &&&Series| {
                    (&before.quantity.metric, before.quantity.unit)
                        == (&after.quantity.metric, after.quantity.unit)
                        && letters(before) == letters(after)
                };
                Some((*old.series.iter().find(is_alike)?, after))
            })?;
            let comparison = match (&before.repeats, &after.repeats) {
                (Some(before), Some(after)) => Comparison::in_two_sizes(before, after),
                _ => {
                    let fit = |series: &Series| {
                        thetalab_growth::Series::new(after.quantity.kind, series.samples.clone())
                    };
                    Comparison::new(&fit(before), &fit(after))
                }
            };
            Some(ComparisonResult {
                name: new.name.to_owned(),
                baseline: old.name.to_owned(),
                study: new.study.to_owned(),
                experiment: new.experiment.id.clone(),
                family: new.experiment.family.clone(),
                label: new.experiment.label(new.name),
                quantity: after.quantity.clone(),
                comparison,
                overrun: after.stops.overrun(&before.stops),
                is_across_machines: false,
            })
        };
        new.iter().filter_map(compare).collect()
    }

    fn entries(&self) -> Vec<Entry<'_>> {
        let mut entries = Vec::new();
        for result in self.studies() {
            for experiment in &result.study.experiments {
                entries.extend(experiment.variants.iter().map(|variant| {
                    let series = result.measured(&experiment.id, &variant.name);
                    Entry { study: &result.study.name, experiment, name: &variant.name, series }
                }));
            }
        }
        entries
    }
}
