//! `results.tex` and `results.md`: the measured values by variant and size, with speed-ups.

pub(crate) mod latex;
pub(crate) mod markdown;
pub(crate) mod measured;

use thetalab_results::internal::Quantity;
use thetalab_results::{Experiment, Metric, Results, StudyResult, Unit};

use self::measured::{Measured, distinct_sizes};
use crate::chapter::title::title;
use crate::figures::Figures;
use crate::text::Text;
use crate::units::human;

/// A longer table would not leave room for its caption on a page.
const MOST_ROWS: usize = 36;

/// Stands where a variant was not measured.
const MISSING: &str = "–";

/// One quantity of one experiment.
pub(crate) struct ResultsTable {
    title: Text,
    /// How to read the cells, for the author's caption.
    note: String,
    /// One column, or two for an experiment in two sizes.
    sizes: Vec<Column>,
    values: Group,
    /// It has no columns if no variant shares a size with the baseline.
    ratios: Group,
}

/// Columns under one heading.
struct Group {
    heading: Text,
    columns: Vec<Column>,
}

struct Column {
    name: Text,
    cells: Vec<String>,
}

/// A table for each experiment's time, and for each other quantity that is its main one or is claimed.
pub(crate) fn tables(results: &Results, figures: &Figures) -> Vec<ResultsTable> {
    let mut tables = Vec::new();
    for study in results.studies() {
        for experiment in study.study.experiments.iter().filter(|it| !it.is_answer_check()) {
            // A baseline under another name is one of the variants.
            let compared = results.comparisons().iter().find(|it| {
                it.study == study.study.name
                    && it.experiment == experiment.id
                    && it.baseline != it.name
            });
            for (index, metric) in metrics(study, experiment).into_iter().enumerate() {
                let all = experiment
                    .variants
                    .iter()
                    .filter_map(|it| study.find(&experiment.id, &it.name, metric));
                let all = Vec::from_iter(
                    all.map(|series| Measured::new(series, figures)).filter(Measured::has_values),
                );
                let label = figures.y_label.as_deref().filter(|_| index == 0);
                let baseline = compared.map(|it| it.baseline.as_str());
                tables.extend(ResultsTable::new(experiment, &all, baseline, label, figures));
            }
        }
    }
    tables
}

/// The main one first.
fn metrics<'a>(study: &'a StudyResult, experiment: &Experiment) -> Vec<&'a Metric> {
    let claimed =
        study.tests().filter(|it| it.test.experiment == experiment.id).map(|it| it.shown());
    let main =
        experiment.variants.iter().filter_map(|it| study.main_series(&experiment.id, &it.name));
    let mut metrics = Vec::new();
    for metric in claimed.chain(main).map(|it| &it.quantity.metric).chain([&Metric::Seconds]) {
        if !metrics.contains(&metric) {
            metrics.push(metric);
        }
    }
    metrics
}

impl ResultsTable {
    /// The first variant is the baseline, unless another is named. Nothing, if there is none.
    fn new(
        experiment: &Experiment,
        all: &[Measured],
        baseline: Option<&str>,
        label: Option<&str>,
        figures: &Figures,
    ) -> Option<Self> {
        let baseline =
            all.iter().find(|it| Some(&*it.series.variant) == baseline).or(all.first())?;
        let quantity = &baseline.series.quantity;
        let measured = distinct_sizes(all.iter().flat_map(Measured::all));
        let rows = evenly_picked(&measured);

        let size_label = figures.x_label.as_ref().unwrap_or(&experiment.size_label);
        let size_labels =
            std::iter::once(size_label).chain(experiment.second_size.as_ref().map(|it| &it.label));
        let sizes = size_labels.enumerate().map(|(index, label)| Column {
            name: Text::math(label),
            cells: rows.iter().map(|sizes| human(sizes[index], Unit::Count)).collect(),
        });
        let column = |of: &Measured, cell: &dyn Fn([f64; 2]) -> Option<String>| Column {
            name: Text::plain(figures.name(&of.series.variant)),
            cells: rows.iter().map(|&sizes| cell(sizes).unwrap_or(MISSING.into())).collect(),
        };
        let values = all.iter().map(|it| column(it, &|sizes| it.cell(sizes)));
        let others = all.iter().filter(|it| it.series.variant != baseline.series.variant);
        let ratios = others.map(|it| column(it, &|sizes| it.ratio_cell(baseline, sizes)));
        let ratios = ratios.filter(|column| column.cells.iter().any(|cell| cell != MISSING));

        let (label, over) =
            (label.unwrap_or(&quantity.label), figures.name(&baseline.series.variant));
        let ratio_heading = match quantity.unit {
            Unit::Seconds => format!("speed-up over {over}"),
            _ => format!("times less than {over}"),
        };
        let shown = Vec::from_iter(all.iter().map(|it| it.series.variant.as_str()));
        Some(Self {
            title: title(experiment, &shown, figures, label),
            note: note(quantity, all, rows.len(), measured.len()),
            sizes: sizes.collect(),
            values: Group { heading: Text::math(label), columns: values.collect() },
            ratios: Group { heading: Text::plain(ratio_heading), columns: ratios.collect() },
        })
    }
}

/// At most [`MOST_ROWS`] of the sizes, with the first and the last among them.
fn evenly_picked(sizes: &[[f64; 2]]) -> Vec<[f64; 2]> {
    let count = sizes.len().min(MOST_ROWS);
    (0..count).map(|row| sizes[row * (sizes.len() - 1) / (count - 1).max(1)]).collect()
}

fn note(quantity: &Quantity, all: &[Measured], shown: usize, measured: usize) -> String {
    let is_repeated = all.iter().any(|it| it.series.samples.len() > it.series.points.len());
    let is_stopped = all.iter().any(|it| !it.stopped.is_empty());
    let sentences = [
        Some(quantity.method.clone()).filter(|method| !method.is_empty()),
        is_repeated.then(|| "A value is the median of its repeats.".to_owned()),
        is_stopped.then(|| "A run that was stopped gives a lower bound.".to_owned()),
        (shown < measured)
            .then(|| format!("These are {shown} of {measured} sizes; results.csv has them all.")),
    ];
    Vec::from_iter(sentences.into_iter().flatten()).join(" ")
}
