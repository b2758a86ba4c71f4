//! What a user's own measurements allow, whatever was claimed of them.

use thetalab_growth::{Model, TwoSizeModel};
use thetalab_results::internal::Source;
use thetalab_results::{Experiment, Metric, Series};

use super::writer::Writer;
use crate::blocks::{Block, Table};
use crate::text::Text;
use crate::verdicts::words;

impl<'a> Writer<'a, '_> {
    pub(super) fn survey(&self, experiment: &Experiment) -> Option<Block<'a>> {
        if experiment.source == Source::Code {
            return None;
        }
        let is_shown = |it: &&Series| {
            !it.points.is_empty()
                && (it.quantity.metric != Metric::Space
                    || self.result.test_of(it).is_some_and(|_| !it.fit.shows_no_work())
                    || it.certain_growth().is_some()
                    || experiment.source == Source::Table)
        };
        let rows: Vec<_> = self.series(experiment).filter(is_shown).map(row).collect();
        let caption = "The growth that the measurements allow. A best fit is no verdict.";
        Table::block(caption, ["name", "quantity", "measured", "best fit", "not ruled out"], rows)
    }
}

fn row(series: &Series) -> Vec<Text> {
    let found = series.survey();
    let allowed = series.fit.flaw().unwrap_or_else(|| words::classes(&found.not_ruled_out));
    let unit = series.quantity.unit;
    let formula = match &series.two_sizes {
        Some(grid) => TwoSizeModel::of(grid).map(|it| words::formula_in_two_sizes(&it, unit)),
        None => Model::of(&series.fit).map(|it| words::formula(&it, unit)),
    };
    let along = series.line.as_ref().map(|line| format!(", where {line}")).unwrap_or_default();
    vec![
        Text::plain(&series.variant),
        Text::plain(&series.quantity.label),
        Text::math(found.measured.map(|growth| format!("{growth}{along}")).unwrap_or_default()),
        Text::math(formula.unwrap_or_default()),
        Text::math(allowed + &along),
    ]
}
