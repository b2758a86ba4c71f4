//! Whether a plan only adds to a stored one, so that both can share a folder.

use super::stored::plan as stored;
use crate::plan::claim::Test;
use crate::plan::experiment::{Experiment, Source};
use crate::plan::study::Study;
use crate::plan::variant::Variant;

/// Whether two lists of studies plan the same measurements and make the same claims.
pub(super) fn is_same_plan(one: &[Study], other: &[Study]) -> bool {
    one.iter().map(stored::Study::from).eq(other.iter().map(stored::Study::from))
}

/// Whether the rows of `stored` are all as `planned` would have measured them. It may have more
/// commands, families and sizes, and other claims.
pub(super) fn extends(planned: &[Study], stored: &[Study]) -> bool {
    let ([planned], [stored]) = (planned, stored) else { return false };
    let is_kept = |old: &Experiment| planned.find(&old.id).is_some_and(|new| keeps(new, old));
    let has_same_parameters = |new: &Experiment| {
        stored.experiments.iter().any(|old| old.parameter_names().eq(new.parameter_names()))
    };
    planned.name == stored.name
        && planned.inquiry_ids().eq(stored.inquiry_ids())
        && stored.experiments.iter().all(is_kept)
        && planned.experiments.iter().all(has_same_parameters)
}

/// Gives each planned program the further probes that it has in the folder, so that their rows keep
/// their meaning when the claims that called for them change.
pub(super) fn keep_probes(planned: &mut [Study], stored: &[Study]) {
    let ([planned], [stored]) = (planned, stored) else { return };
    for experiment in planned.experiments.iter_mut().filter(|it| it.source == Source::Program) {
        for variant in &mut experiment.variants {
            let old = stored.find(&experiment.id).and_then(|it| it.find(&variant.name));
            for probe in old.iter().flat_map(|old| old.probes.iter().skip(1)) {
                if variant.probes.iter().all(|new| new.name != probe.name) {
                    variant.probes.push(probe.clone());
                }
            }
        }
    }
}

/// The experiment and name of each variant whose sizes and claims are as they were.
pub(super) fn unchanged(planned: &Study, stored: &Study) -> Vec<(String, String)> {
    let mut names = Vec::new();
    for old in &stored.experiments {
        let Some(new) = planned.find(&old.id).filter(|new| new.second_size == old.second_size)
        else {
            continue;
        };
        let is_same = |variant: &&Variant| {
            let tests =
                |study| Vec::<&Test>::from_iter(Study::tests(study, &old.id, &variant.name));
            new.find(&variant.name).map(stored::Variant::from) == Some((*variant).into())
                && tests(planned) == tests(stored)
        };
        names.extend(
            old.variants.iter().filter(is_same).map(|it| (old.id.clone(), it.name.clone())),
        );
    }
    names
}

fn keeps(new: &Experiment, old: &Experiment) -> bool {
    let is_kept = |old: &Variant| {
        new.find(&old.name).is_some_and(|new| runs_alike(new, old) && spans(&new.timed, &old.timed))
    };
    let second = new.second_size.iter().zip(&old.second_size);
    (new.source, old.source) == (Source::Program, Source::Program)
        && (new.pace, &new.family, new.letters()) == (old.pace, &old.family, old.letters())
        && new.input == old.input
        && second.into_iter().all(|(new, old)| spans(&new.sizes, &old.sizes))
        && old.variants.iter().all(is_kept)
}

/// Whether both run the same thing under the same deciding probe. Other probes may be added, and
/// another reference named.
fn runs_alike(new: &Variant, old: &Variant) -> bool {
    let outline = |variant: &Variant| {
        let mut variant = variant.clone().counted([]).timed([]);
        variant.probes.truncate(1);
        variant.is_reference = false;
        stored::Variant::from(&variant)
    };
    outline(new) == outline(old) && old.probes.iter().all(|probe| new.probes.contains(probe))
}

/// A wider range need not have the same steps.
fn spans(new: &[u64], old: &[u64]) -> bool {
    new.first() <= old.first() && new.last() >= old.last()
}
