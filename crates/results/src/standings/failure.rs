//! The runs that did not end well and count against a variant.

use crate::measurements::Measurements;
use crate::plan::experiment::Pace;
use crate::results::Results;
use crate::row::{Row, Status};
use crate::series::Series;

/// A search plans each run to take about twice the last, and may stop it when the budget ends. A run
/// that was stopped after this many times the longest finished one was not planned.
const UNPLANNED: f64 = 5.0;

/// How a run went wrong, from the mildest to the gravest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FailureKind {
    /// Its output differs from another, and nothing tells which is right.
    Disputed,
    /// It was stopped at the memory cap.
    OutOfMemory,
    /// It was stopped at the time cap.
    Timeout,
    /// It exited with an error, or was killed by a signal.
    Crash,
    /// Its output is not that of the reference, or of the majority.
    WrongAnswer,
}

/// The smallest run that went wrong in the gravest way.
#[derive(Clone, Copy, Debug)]
pub struct Failure<'a> {
    /// How it went wrong.
    pub kind: FailureKind,
    /// The run.
    pub row: &'a Row,
    /// Whether ordinary input of that size works.
    pub is_due_to_shape: bool,
}

impl<'a> Failure<'a> {
    /// A search is meant to end at a cap, so there a timeout only counts if it was not planned, and a
    /// lack of memory if it left `series` too short to judge.
    pub(super) fn of(
        results: &Results,
        all: &Measurements<'a>,
        series: Option<&Series>,
    ) -> Option<Self> {
        let finished = || all.deciding_rows().filter(|row| row.reading.status == Status::Ok);
        let longest = finished().map(|row| row.wall_seconds).fold(0.0, f64::max);
        let is_too_short = series.is_none_or(|series| series.fit.flaw().is_some());
        let is_asked_for = all.experiment.pace == Pace::Fixed;
        // A point that has also finished was only held up.
        let was_held_up =
            |row: &Row| finished().any(|it| it.probe == row.probe && it.point() == row.point());
        let kind = |row: &Row| match row.reading.status {
            Status::Ok => None,
            Status::WrongAnswer if row.is_disputed() => Some(FailureKind::Disputed),
            Status::WrongAnswer => Some(FailureKind::WrongAnswer),
            Status::Failed => Some(FailureKind::Crash),
            Status::OutOfMemory => {
                (is_asked_for || is_too_short).then_some(FailureKind::OutOfMemory)
            }
            Status::Timeout if was_held_up(row) => None,
            Status::Timeout => (is_asked_for || row.wall_seconds > UNPLANNED * longest)
                .then_some(FailureKind::Timeout),
        };
        let failures = all.deciding_rows().filter_map(|row| {
            Some(Self { kind: kind(row)?, row, is_due_to_shape: results.is_broken_by_shape(row) })
        });
        failures.min_by(|a, b| b.kind.cmp(&a.kind).then(a.row.size.total_cmp(&b.row.size)))
    }
}
