//! What the rows say of the shapes that searches have found.

use crate::plan::experiment::Experiment;
use crate::results::Results;
use crate::row::{Row, Status};

impl Results {
    /// Whether a row shows a program crashing on a shape that `--worst` tried, or never finishing on it,
    /// at a size where ordinary input works. That is a finding, and no mistake in how it was run.
    #[doc(hidden)]
    pub fn is_broken_by_shape(&self, row: &Row) -> bool {
        let experiment = self.experiment(&row.study, &row.experiment);
        let Some((ordinary, shape)) = experiment.ordinary().zip(experiment.shape()) else {
            return false;
        };
        let finished = |experiment: &str, least: f64| {
            let all = self.measurements(&row.study, experiment, &row.variant);
            all.rows().any(|it| it.reading.status == Status::Ok && it.size >= least)
        };
        let is_broken = match row.reading.status {
            Status::Failed => true,
            // A function that was stopped while it was loading has no seconds.
            Status::Timeout if row.reading.seconds.is_none() => false,
            Status::Timeout | Status::OutOfMemory => !finished(&experiment.id, 0.0),
            Status::Ok | Status::WrongAnswer => false,
        };
        is_broken && !shape.is_wide(row.size as u64) && finished(ordinary, row.size)
    }

    /// The smallest such row of one variant in an experiment.
    #[doc(hidden)]
    pub fn broken_by_shape(
        &self,
        study: &str,
        experiment: &Experiment,
        variant: &str,
    ) -> Option<&Row> {
        let own = self.failures().into_iter().filter(|it| it.is_of(study, &experiment.id, variant));
        own.filter(|row| self.is_broken_by_shape(row)).min_by(|a, b| a.size.total_cmp(&b.size))
    }
}
