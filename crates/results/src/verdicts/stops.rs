//! Gathers the runs that were stopped at a cap.

use thetalab_growth::Kind;
use thetalab_growth::internal::{Cost, STALL, Stops};

use crate::measurements::Measurements;
use crate::metric::Metric;
use crate::plan::experiment::Source;
use crate::row::{Row, Status};

pub(crate) fn stops(all: &Measurements, metric: &Metric) -> Stops {
    let kind = all.experiment.quantity(metric).kind;
    let cost = |(row, value): (&Row, f64)| Cost { sizes: all.sizes(row), value };
    let finished = all.values(metric, Status::Ok).into_iter();
    if *metric == Metric::Space {
        let stopped = all.stopped(metric).into_iter().map(cost).collect();
        return Stops::new(
            stopped,
            finished.map(cost).collect(),
            false,
            kind == Kind::ProcessMemory,
        );
    }
    // A run that is stopped reports no count and no time of its own, so unless the clock is read
    // from outside, the time of the whole run must speak for it.
    let reports_itself = all.variant.probes.iter().any(|probe| probe.label.is_some());
    let has_other_work =
        !kind.is_timed() || reports_itself || all.experiment.source == Source::Code;
    let seconds = |(row, value): (&Row, f64)| Cost {
        sizes: all.sizes(row),
        value: if has_other_work { row.wall_seconds } else { value },
    };
    let probe = finished.clone().next().map(|(row, _)| &row.probe);
    let finished = Vec::from_iter(finished.map(seconds));
    let timed_out =
        all.rows().filter(|it| it.reading.status == Status::Timeout && Some(&it.probe) == probe);
    let stopped = timed_out.filter_map(|row| Some(cost((row, row.reading.seconds? - STALL))));
    // A point that has also finished was only held up.
    let is_unfinished = |stop: &Cost| finished.iter().all(|done| done.sizes != stop.sizes);
    let stopped = stopped.filter(is_unfinished).collect();
    Stops::new(stopped, finished, has_other_work, true)
}
