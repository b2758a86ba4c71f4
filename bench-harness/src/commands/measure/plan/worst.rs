//! The experiments that `--worst` adds.

use thetalab_inputs::{Named, Shape, catalogue};
use thetalab_results::Experiment;
use thetalab_results::internal::{AnswerCheck, Input, Maker, WorstCase};

use super::Plan;
use crate::commands::measure::built_in::NamedInput;

/// The name of the family that a search finds.
const WORST: &str = "worst";

impl Plan<'_> {
    /// Beside each family of the first built-in input, a search for each variant and the checks of
    /// their answers.
    pub(super) fn worst_cases(&self) -> Vec<Experiment> {
        let start = self.given.iter().find(|it| it.is_built_in() && self.flags.input.worst);
        let Some(start) = start else { return Vec::new() };
        let is_start =
            |(name, value): &(String, String)| name == Input::PARAMETER && *value == start.name;
        let mut all = Vec::new();
        for family in self.inputs.families.iter().filter(|it| it.iter().any(is_start)) {
            let ordinary = self.experiment(family).id;
            let beside = |word: String, maker| {
                let mut own = Vec::from_iter(family.iter().filter(|it| !is_start(it)).cloned());
                own.push((Input::PARAMETER.into(), word));
                let mut experiment = self.experiment(&own);
                experiment.input = Some(Input { maker, ..start.input.clone() });
                experiment
            };
            for name in self.names() {
                let word = if self.variants.len() > 1 {
                    format!("{WORST} for {name}")
                } else {
                    WORST.into()
                };
                let search = WorstCase { variant: name.into(), ordinary: ordinary.clone() };
                let mut experiment = beside(word, Maker::Worst(search));
                experiment.variants.retain(|it| it.name == name || it.compare_output);
                all.push(experiment);
            }
            all.extend(self.checked_shapes(start).into_iter().map(|Named { name, shape }| {
                beside(name.into(), Maker::Check(AnswerCheck { shape, ordinary: ordinary.clone() }))
            }));
        }
        all
    }

    /// The named shapes of integers that were not asked for, if answers are compared. Those of text
    /// are left out, since most are no valid input, and so have no right answer.
    fn checked_shapes(&self, start: &NamedInput) -> Vec<Named> {
        let is_compared = self.variants.len() > 1 && self.variants[0].variant.compare_output;
        let is_of_ints = matches!(start.input.maker, Maker::Shape(Shape::Ints(_)));
        let is_new = |named: &Named| self.given.iter().all(|given| given.name != named.name);
        let mut shapes = if is_compared && is_of_ints { catalogue(None) } else { Vec::new() };
        shapes.retain(|named| matches!(named.shape, Shape::Ints(_)) && is_new(named));
        shapes
    }
}
