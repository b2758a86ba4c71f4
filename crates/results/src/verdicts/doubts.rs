//! How the rows that did not finish, or are not there, withhold a verdict.

use super::result::Doubt;
use crate::measurements::{Measurements, Series};
use crate::metric::Metric;
use crate::plan::experiment::{Source, Variant};
use crate::row::{Mode, Row, Status};

/// A run that was stopped at this many times the claimed cost contradicts the claim. The margin
/// leaves room for a cache cliff or a busy machine.
const CONTRADICTION: f64 = 8.0;

/// The logarithm of a claimed upper bound, at a first and a second size.
pub(super) type Ceiling<'a> = &'a dyn Fn([f64; 2]) -> f64;

impl Measurements<'_> {
    /// `ceiling` is the upper bound that the finished rows confirm, if they do.
    pub(super) fn doubt(
        &self,
        series: &Series,
        variant: &Variant,
        ceiling: Option<Ceiling>,
    ) -> Option<Doubt> {
        let metric = &series.quantity.metric;
        let stopped = self.rows().find(|row| row.reading.status != Status::Ok);
        let unfitted = self.disqualified_by().or(stopped.filter(|_| series.points.is_empty()));
        let doubt = unfitted.map(|row| Doubt::NotFitted {
            variant: row.variant.clone(),
            status: row.reading.status,
            size: row.size,
        });
        doubt
            .or_else(|| self.gap_in(metric, variant))
            .or_else(|| self.contradiction(metric, ceiling?))
    }

    /// A counted verdict is the same on every machine only if the whole ladder was counted.
    fn gap_in(&self, metric: &Metric, variant: &Variant) -> Option<Doubt> {
        if self.experiment.source != Source::Code || *metric == Metric::Seconds {
            return None;
        }
        self.experiment.points(variant, Mode::Count).into_iter().find_map(|(size, second)| {
            let point = [size as f64, second.unwrap_or(0) as f64];
            let counted =
                self.rows().find(|row| row.mode == Mode::Count && self.sizes(row) == point);
            let Some(row) = counted else { return Some(Doubt::NotCounted { size }) };
            let (variant, status) = (row.variant.clone(), row.reading.status);
            (status != Status::Ok).then_some(Doubt::LadderBroken { variant, status, size })
        })
    }

    fn contradiction(&self, metric: &Metric, ceiling: Ceiling) -> Option<Doubt> {
        // A command that is stopped reports no count, so its time must speak for it.
        let metric = match (metric, self.experiment.source) {
            (Metric::Operations | Metric::Tally(_), Source::Command) => &Metric::Seconds,
            _ => metric,
        };
        let finished = self.values(metric, Status::Ok);
        let is_far_above = |&(row, least): &(&Row, f64)| {
            let stopped = self.sizes(row);
            let sizes = finished.iter().map(|(row, _)| self.sizes(row));
            let below = sizes.filter(|sizes| sizes[1] <= stopped[1]);
            let Some(last) =
                below.max_by(|a, b| (a[0] * a[1].max(1.0)).total_cmp(&(b[0] * b[1].max(1.0))))
            else {
                return false;
            };
            let mut values = Vec::from_iter(
                finished.iter().filter(|it| self.sizes(it.0) == last).map(|it| it.1),
            );
            values.sort_by(f64::total_cmp);
            least
                > CONTRADICTION
                    * values[values.len() / 2]
                    * (ceiling(stopped) - ceiling(last)).exp()
        };
        let (row, _) = self.stopped(metric).into_iter().find(is_far_above)?;
        Some(Doubt::StoppedFarAbove { size: row.size })
    }
}
