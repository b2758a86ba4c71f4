//! The named tallies that no claim speaks of. One table holds them, where each plot would say little.

use thetalab_results::{Experiment, Metric, Mode, Unit, Variant};

use super::writer::Writer;
use crate::blocks::{Block, Table};
use crate::text::Text;
use crate::units::human;

impl<'a> Writer<'a, '_> {
    pub(super) fn tallies(&self, experiment: &Experiment) -> Option<Block<'a>> {
        let study = &self.result.study.name;
        let mut columns = vec![Metric::Operations];
        let rows = self.results.rows().iter();
        let rows = rows.filter(|row| row.experiment == experiment.id && row.study == *study);
        // A timed row's further values are the system's accounts, which are no counts.
        let rows = rows.filter(|row| row.mode == Mode::Count);
        for tally in rows.flat_map(|row| &row.reading.tallies).map(|it| Metric::tally(&it.0)) {
            if !columns.contains(&tally)
                && self.series(experiment).all(|it| it.quantity.metric != tally)
            {
                columns.push(tally);
            }
        }
        let columns: Vec<_> = columns.iter().map(|metric| experiment.quantity(metric)).collect();
        let row = |variant: &Variant| {
            let own = self.results.measurements(study, &experiment.id, &variant.name);
            let ends = columns[1..].iter().filter_map(|tally| own.points(&tally.metric).pop());
            let size = ends.map(|point| point.x).reduce(f64::max)?;
            let values = columns.iter().map(|column| {
                let value = own.at(&column.metric, size as u64);
                value.map(|value| human(value, column.unit)).unwrap_or_default()
            });
            let cells = [variant.name.clone(), human(size, Unit::Count)].into_iter().chain(values);
            Some(cells.map(Text::plain).collect())
        };
        Table::block(
            "Further counts, at each variant's largest size. Every size is in results.csv.",
            ["variant", "size"].into_iter().chain(columns.iter().map(|column| &*column.label)),
            experiment.variants.iter().filter_map(row).collect(),
        )
    }
}
