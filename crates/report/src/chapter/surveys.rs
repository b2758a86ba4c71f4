//! What a user's own measurements allow, whatever was claimed of them.

use thetalab_results::{Experiment, Series, Source};

use super::writer::Writer;
use crate::blocks::{Block, Table};
use crate::text::Text;

/// A longer list of classes is shortened to its two ends.
const LISTED: usize = 6;

impl<'a> Writer<'a, '_> {
    pub(super) fn survey(&self, experiment: &Experiment) -> Option<Block<'a>> {
        if experiment.source == Source::Code {
            return None;
        }
        let rows: Vec<_> =
            self.series(experiment).filter(|it| !it.points.is_empty()).map(row).collect();
        let caption = "The growth that the measurements allow. A best fit is no verdict.";
        Table::block(caption, ["name", "quantity", "measured", "best fit", "not ruled out"], rows)
    }
}

fn row(series: &Series) -> Vec<Text> {
    let found = series.survey();
    let classes: Vec<_> = found.not_ruled_out.iter().map(ToString::to_string).collect();
    let allowed = series.fit.flaw().unwrap_or_else(|| match &classes[..] {
        [] => "none of the common classes".to_owned(),
        [first, .., last] if classes.len() > LISTED => format!("from {first} to {last}"),
        _ => classes.join(", "),
    });
    vec![
        Text::plain(&series.variant),
        Text::plain(&series.quantity.label),
        Text::math(found.measured.map(|growth| growth.to_string()).unwrap_or_default()),
        Text::math(found.best_fit.map(|class| class.to_string()).unwrap_or_default()),
        Text::math(allowed),
    ]
}
