//! Series against a baseline: another variant, or the same one in earlier results.

use std::collections::BTreeMap;

use thetalab_growth::Comparison;

use crate::measurements::Series;
use crate::metric::{Metric, Quantity};
use crate::plan::experiment::{Experiment, Source};
use crate::results::Results;

/// One variant on one family of inputs, against its baseline.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ComparisonResult {
    /// The variant's name.
    pub name: String,
    /// The baseline's name.
    pub baseline: String,
    /// The study's name.
    pub study: String,
    /// The experiment's id.
    pub experiment: String,
    /// The parameters that name the family.
    pub family: BTreeMap<String, String>,
    /// What was compared: a count if both have one, or else time, or else memory.
    pub quantity: Quantity,
    /// What was found.
    pub comparison: Comparison,
}

/// All the series of one variant in one experiment.
struct Entry<'a> {
    study: &'a str,
    experiment: &'a Experiment,
    name: &'a str,
    series: Vec<&'a Series>,
}

impl Results {
    /// How each variant compares with its baseline, once one is set.
    pub fn comparisons(&self) -> &[ComparisonResult] {
        &self.comparisons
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
        let is_same_place = |one: &Entry, other: &Entry| (one.study, &one.experiment.id) == (other.study, &other.experiment.id);
        let (has_one_name, has_one_place) = (is_single(is_same_name), is_single(is_same_place));
        self.comparisons = self.compare(&sides[0], &sides[1], |new, old| {
            let families = [new, old].map(|it| &it.experiment.family);
            let may_be_same_family = families[0] == families[1] || families.iter().any(|it| it.is_empty());
            (has_one_name || is_same_name(new, old))
                && (has_one_place && may_be_same_family || is_same_place(new, old))
        });
    }

    /// Whether both were measured by a run, and on different machines. A table does not say where it is from.
    pub fn is_from_another_machine(&self, other: &Self) -> bool {
        let is_run = |results: &Self| results.entries().iter().all(|it| it.experiment.source != Source::Table);
        let mut machines = self.manifest.environments().chain(other.manifest.environments());
        is_run(self) && is_run(other) && machines.any(|it| it.machine != self.manifest.rig.machine)
    }

    fn compare(&self, new: &[Entry], old: &[Entry], is_match: impl Fn(&Entry, &Entry) -> bool) -> Vec<ComparisonResult> {
        let letters = |series: &Series| series.two_sizes.as_ref().map(|it| it.letters());
        let compare = |new: &Entry| {
            let old = old.iter().find(|old| is_match(new, old))?;
            let (before, after) = new.series.iter().find_map(|&after| {
                let is_alike = |before: &&&Series| {
                    (&before.quantity.metric, before.quantity.unit) == (&after.quantity.metric, after.quantity.unit)
                        && letters(before) == letters(after)
                };
                Some((*old.series.iter().find(is_alike)?, after))
            })?;
            let comparison = match (&before.repeats, &after.repeats) {
                (Some(before), Some(after)) => Comparison::in_two_sizes(before, after),
                _ => {
                    let [old, new] = [before, after].map(|it| after.quantity.kind.series(it.samples.iter().copied()));
                    Comparison::new(&old, &new)
                }
            };
            Some(ComparisonResult {
                name: new.name.to_owned(),
                baseline: old.name.to_owned(),
                study: new.study.to_owned(),
 experiment: new.experiment.id.clone(),
                family: new.experiment.family.clone(),
                quantity: after.quantity.clone(),
                comparison,
            })
        };
        new.iter().filter_map(compare).collect()
    }

    fn entries(&self) -> Vec<Entry<'_>> {
        let mut entries = Vec::new();
        for result in self.studies() {
            for experiment in &result.study.experiments {
                entries.extend(experiment.variants.iter().map(|variant| {
                    let own = result.series.iter().filter(|it| it.experiment == experiment.id && it.variant == variant.name);
                    let mut series = Vec::from_iter(own.map(|it| &**it).filter(|it| !it.samples.is_empty()));
                    series.sort_by_key(|it| [Metric::Space, Metric::Seconds].map(|last| it.quantity.metric == last));
                    Entry { study: &result.study.name, experiment, name: &variant.name, series }
                }));
            }
        }
        entries
    }
}
