//! A user's variants side by side: by family of inputs, and value by value.

use thetalab_growth::{Ratio, TwoSizeModel};
use thetalab_results::internal::Source;
use thetalab_results::{Experiment, Unit};

use super::writer::Writer;
use crate::blocks::{Block, Table};
use crate::results_table::measured::{costs, distinct_sizes, value_at};
use crate::text::Text;
use crate::units::human;
use crate::verdicts::comparisons::speed;

/// A table of values has no more columns and rows than these. All values are in results.csv.
const MOST_VARIANTS: usize = 12;
const MOST_POINTS: usize = 60;

impl<'a> Writer<'a, '_> {
    /// One row a variant and one column a family, with class, verdict and speed.
    pub(super) fn families(&self) -> Option<Block<'a>> {
        let families = Vec::from_iter(
            self.result
                .study
                .experiments
                .iter()
                .filter(|it| !it.family.is_empty() && !it.is_answer_check()),
        );
        let first = self.variants.first().filter(|_| !families.is_empty())?;
        let row = |name: &&str| {
            let cells = families
                .iter()
                .map(|family| self.standing(family, name, first).unwrap_or_default());
            std::iter::once(Text::plain(name)).chain(cells.map(Text::math)).collect()
        };
        let header =
            std::iter::once("variant".to_owned()).chain(families.iter().map(|it| it.family_name()));
        let caption = format!(
            "Each variant's class on each family of inputs, and its cost beside that of {first}."
        );
        Table::block(&caption, header, self.variants.iter().map(row).collect())
    }

    fn standing(&self, family: &Experiment, variant: &str, first: &str) -> Option<String> {
        let series = self.result.main_series(&family.id, variant)?;
        let best_fit = || match &series.two_sizes {
            Some(grid) => TwoSizeModel::of(grid).map(|model| model.class()),
            None => series.survey().best_fit.map(|class| class.to_string()),
        };
        let class = match self.result.test_of(series) {
            Some(test) => format!("{} {}", test.stated(), test.judgement.verdict),
            None => best_fit().map_or("no class shows".to_owned(), |it| format!("best fit {it}")),
        };
        let (unit, last) = (series.quantity.unit, series.points.last()?);
        let cost = match self.result.find(&family.id, first, &series.quantity.metric) {
            Some(baseline) if variant != first => speed(
                Ratio::at_largest(series.quantity.kind, &baseline.samples, &series.samples),
                unit,
            ),
            _ => format!("{}, at size {}", human(last.y, unit), human(last.x, Unit::Count)),
        };
        Some(format!("{class}; {cost}"))
    }

    /// What a user's commands or table gave at each size.
    pub(super) fn values(&self, experiment: &Experiment) -> Option<Block<'a>> {
        let all = experiment
            .variants
            .iter()
            .filter_map(|it| self.result.main_series(&experiment.id, &it.name));
        let all = Vec::from_iter(all.map(|series| (series, costs(series))));
        let points = distinct_sizes(all.iter().flat_map(|(_, costs)| costs));
        if experiment.source == Source::Code
            || all.len() > MOST_VARIANTS
            || points.len() > MOST_POINTS
        {
            return None;
        }
        let second = experiment.second_size.as_ref().map(|it| it.label.clone());
        let sizes = Vec::from_iter(std::iter::once(experiment.size_label.clone()).chain(second));
        let row = |point: &[f64; 2]| {
            let values = all.iter().map(|(series, costs)| {
                value_at(costs, *point)
                    .map(|it| human(it, series.quantity.unit))
                    .unwrap_or_default()
            });
            let sizes = point[..sizes.len()].iter().map(|&size| human(size, Unit::Count));
            sizes.chain(values).map(Text::math).collect()
        };
        let names =
            all.iter().map(|(series, _)| format!("{}: {}", series.variant, series.quantity.label));
        let caption = match experiment.second_size {
            Some(_) => "The measured values, as they are judged.",
            None => "The measured values: the median at each size.",
        };
        Table::block(caption, sizes.iter().cloned().chain(names), points.iter().map(row).collect())
    }
}
