//! Whether a plan only adds to a stored one, so that both can share a folder.

use super::claim::Test;
use super::experiment::{Experiment, Source, Variant};
use super::manifest::same_outline;
use super::study::Study;

/// Whether the rows of `stored` are all as `planned` would have measured them. It may have more
/// commands, families and sizes, and other claims.
pub(crate) fn extends(planned: &[Study], stored: &[Study]) -> bool {
    let ([planned], [stored]) = (planned, stored) else { return false };
    let is_kept = |old: &Experiment| planned.find(&old.id).is_some_and(|new| keeps(new, old));
    // The columns of the rows stay as they are.
    let has_columns = |new: &Experiment| {
        stored
            .experiments
            .iter()
            .any(|old| (&old.parameters, &old.quantities) == (&new.parameters, &new.quantities))
    };
    planned.name == stored.name
        && planned.inquiry_ids().eq(stored.inquiry_ids())
        && stored.experiments.iter().all(is_kept)
        && planned.experiments.iter().all(has_columns)
}

/// The experiment and name of each variant whose sizes and claims are as they were.
pub(crate) fn unchanged(planned: &Study, stored: &Study) -> Vec<(String, String)> {
    let mut names = Vec::new();
    for old in &stored.experiments {
        let Some(new) = planned.find(&old.id).filter(|new| new.second_size == old.second_size)
        else {
            continue;
        };
        let is_same = |variant: &&Variant| {
            let tests =
                |study| Vec::<&Test>::from_iter(Study::tests(study, &old.id, &variant.name));
            same_outline(&new.find(&variant.name), variant) && tests(planned) == tests(stored)
        };
        names.extend(
            old.variants.iter().filter(is_same).map(|it| (old.id.clone(), it.name.clone())),
        );
    }
    names
}

fn keeps(new: &Experiment, old: &Experiment) -> bool {
    let is_kept = |old: &Variant| {
        new.find(&old.name)
            .is_some_and(|new| new.command == old.command && spans(&new.timed, &old.timed))
    };
    let second = new.second_size.iter().zip(&old.second_size);
    (new.source, old.source) == (Source::Command, Source::Command)
        && (new.pace, &new.family, new.letters()) == (old.pace, &old.family, old.letters())
        && second.into_iter().all(|(new, old)| spans(&new.sizes, &old.sizes))
        && old.variants.iter().all(is_kept)
}

/// A wider range need not have the same steps.
fn spans(new: &[u64], old: &[u64]) -> bool {
    new.first() <= old.first() && new.last() >= old.last()
}
