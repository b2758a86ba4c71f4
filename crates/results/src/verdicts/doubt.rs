//! How rows that failed, or are not there, withhold a verdict or limit it.

use std::fmt;

use crate::measurements::Measurements;
use crate::metric::Metric;
use crate::plan::experiment::Source;
use crate::row::{Mode, Status};

/// Why a series' verdict is withheld.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each message shows what its variant is")]
pub enum Doubt {
    #[error("Not fitted: {variant} {status} at size {size}.")]
    NotFitted { variant: String, status: Status, size: f64 },
    #[error("Size {size} has not been counted. Finish the run, or merge all of its shards.")]
    NotCounted { size: u64 },
    #[error("{variant} {status} at size {size}, so its ladder of sizes is incomplete.")]
    LadderBroken { variant: String, status: Status, size: u64 },
    #[error(
        "The finished sizes fit the claim, but the run at size {size} was stopped far above it. Measure around that size with a higher limit."
    )]
    StoppedFarAbove { size: f64 },
}

impl Doubt {
    /// What keeps a metric of these rows from deciding any claim.
    pub(crate) fn about(all: &Measurements, metric: &Metric) -> Option<Self> {
        let has_no_value = all.values(metric, Status::Ok).is_empty();
        let stopped = all.rows().find(|row| has_no_value && row.reading.status != Status::Ok);
        let not_fitted = all.disqualified_by().or(stopped).map(|row| Self::NotFitted {
            variant: row.variant.clone(),
            status: row.reading.status,
            size: row.size,
        });
        not_fitted.or_else(|| Self::gap_in(all, metric))
    }

    /// A counted verdict is the same on every machine only if the whole ladder was counted.
    fn gap_in(all: &Measurements, metric: &Metric) -> Option<Self> {
        if all.experiment.source != Source::Code || *metric == Metric::Seconds {
            return None;
        }
        all.experiment.counted_points(all.variant).into_iter().find_map(|(size, second)| {
            let point = [size as f64, second.unwrap_or(0) as f64];
            let counted = all.rows().find(|row| row.mode == Mode::Count && all.sizes(row) == point);
            let Some(row) = counted else { return Some(Self::NotCounted { size }) };
            let (variant, status) = (row.variant.clone(), row.reading.status);
            (status != Status::Ok).then_some(Self::LadderBroken { variant, status, size })
        })
    }
}

/// A failure above the sizes that a search has finished. Their verdict stands, with this beside it.
#[derive(Clone, Debug)]
pub(crate) struct Crash {
    size: f64,
    /// The last line of what the program said, where most languages name the error.
    cause: String,
}

impl Crash {
    /// The one at the smallest size.
    pub(crate) fn of(all: &Measurements) -> Option<Self> {
        let is_kept = all.experiment.source == Source::Program && all.disqualified_by().is_none();
        let failed =
            all.deciding_rows().filter(|row| is_kept && row.reading.status == Status::Failed);
        let first = failed.min_by(|a, b| a.size.total_cmp(&b.size))?;
        let cause = first.reading.detail.lines().last().unwrap_or_default().trim();
        Some(Self { size: first.size, cause: cause.trim_end_matches('.').to_owned() })
    }
}

impl fmt::Display for Crash {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { size, cause } = self;
        write!(formatter, "This holds only below size {size}, where it failed: {cause}.")
    }
}
