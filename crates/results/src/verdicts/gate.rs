//! The exit code of every command and program that judges claims.

use thetalab_growth::{GrowthChange, Verdict};

use super::result::ComparisonResult;
use crate::findings::evidence::jointly;
use crate::plan::experiment::Source;
use crate::results::Results;
use crate::row::{Row, Status};

/// Decides whether results pass.
#[derive(Clone, Debug)]
pub struct Gate {
    strict: bool,
    exempt: Vec<String>,
    max_slowdown: Option<f64>,
}

/// Why results do not pass.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its variant is")]
pub enum Rejection {
    #[error(
        "'{variant}' failed at size {size}, so it is not fitted; fix it, or keep --sizes clear of {size}"
    )]
    CommandFailed { variant: String, size: f64 },
    #[error(
        "'{variant}' failed at size {size}, and --strict asks for no failure; keep --sizes under it"
    )]
    FailedUnderStrict { variant: String, size: f64 },
    #[error("'{variant}' {status} at size {size} on {shape}, where ordinary input works")]
    BrokenByShape { variant: String, status: Status, size: f64, shape: String },
    #[error("at size {size}, {variant} gave a wrong answer: {detail}")]
    WrongAnswer { variant: String, size: f64, detail: String },
    #[error(
        "'{variant}' never finished; choose smaller --sizes, or raise --timeout or --memory-limit"
    )]
    NeverFinished { variant: String },
    #[error("the run is incomplete, and --strict asks for all of it")]
    Incomplete,
    #[error("a claim is refuted")]
    Refuted,
    #[error("a claim is inconclusive, and --strict asks for a confirmation")]
    Inconclusive,
    #[error("a benchmark failed, and --strict asks for all; choose others with --series")]
    BenchmarkFailed,
    #[error("'{name}' grows faster than its baseline")]
    WorseGrowth { name: String },
    #[error(
        "'{name}' costs over {limit} times as much as its baseline, the most that --max-slowdown allows"
    )]
    Slowdown { name: String, limit: f64 },
    #[error(
        "the comparison of '{name}' is inconclusive, and --strict asks for an answer; add repeats or sizes"
    )]
    ComparisonInconclusive { name: String },
}

impl Rejection {
    /// 1 for a claim or an answer that did not hold, 2 for a command that failed, 3 for a limit.
    pub fn exit_code(&self) -> u8 {
        match self {
            Self::CommandFailed { .. } | Self::FailedUnderStrict { .. } => 2,
            Self::NeverFinished { .. } => 3,
            _ => 1,
        }
    }
}

impl Gate {
    /// A refuted claim never passes. If `strict`, nor does an inconclusive one or part of a run.
    pub fn new(strict: bool) -> Self {
        Self { strict, exempt: Vec::new(), max_slowdown: None }
    }

    /// Sets how many times its baseline's cost a variant may take, if there is a limit.
    #[doc(hidden)]
    pub fn max_slowdown(self, max_slowdown: Option<f64>) -> Self {
        Self { max_slowdown, ..self }
    }

    /// Checks comparisons with a baseline. Worse growth never passes, nor does a ratio whose whole
    /// interval is over the limit. If strict, nor does one whose interval holds the limit.
    #[doc(hidden)]
    pub fn check_comparisons(&self, results: &Results) -> Result<(), Rejection> {
        results.comparisons.iter().try_for_each(
            |ComparisonResult { name, comparison, overrun, .. }| {
                let (name, limit) = (name.clone(), self.max_slowdown.unwrap_or(f64::INFINITY));
                let (low, high) =
                    comparison.ratio.and_then(|it| it.interval).unwrap_or((0.0, f64::INFINITY));
                // A run that was stopped only gives the least that the ratio can be.
                let (low, high) =
                    overrun.map_or((low, high), |it| (low.max(it.ratio), f64::INFINITY));
                match comparison.growth {
                    GrowthChange::Worse => Err(Rejection::WorseGrowth { name }),
                    _ if low > limit => Err(Rejection::Slowdown { name, limit }),
                    _ if self.strict && high > limit => {
                        Err(Rejection::ComparisonInconclusive { name })
                    }
                    _ => Ok(()),
                }
            },
        )
    }

    /// Names studies whose refuted claims are findings. Only their answers must be right.
    #[doc(hidden)]
    pub fn exempt(self, studies: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { exempt: studies.into_iter().map(Into::into).collect(), ..self }
    }

    /// Checks what was just measured. One shard has too few sizes to fail a claim.
    #[doc(hidden)]
    pub fn check_run(&self, results: &Results) -> Result<(), Rejection> {
        if results.manifest.shards.is_empty() { self.check(results) } else { check_rows(results) }
    }

    /// Checks results that stand for a whole run.
    pub fn check(&self, results: &Results) -> Result<(), Rejection> {
        check_rows(results)?;
        for row in results.failures().into_iter().filter(|row| !self.exempt.contains(&row.study)) {
            let rows = results.measurements(&row.study, &row.experiment, &row.variant);
            if rows.rows().all(|row| row.reading.status != Status::Ok) {
                return Err(Rejection::NeverFinished { variant: row.variant.clone() });
            }
        }
        let failures =
            results.failures().into_iter().filter(|row| !self.exempt.contains(&row.study));
        if let Some(row) = failures.filter(|_| self.strict).find(|row| {
            row.reading.status == Status::Failed
                && results.experiment(&row.study, &row.experiment).source == Source::Program
        }) {
            return Err(Rejection::FailedUnderStrict {
                variant: row.variant.clone(),
                size: row.size,
            });
        }
        if self.strict && !results.manifest.is_complete() {
            return Err(Rejection::Incomplete);
        }
        let gated = results.studies().iter().filter(|it| !self.exempt.contains(&it.study.name));
        self.check_verdicts(gated.flat_map(|it| &it.claims).map(|claim| claim.verdict), false)?;
        self.check_comparisons(results)
    }

    /// Checks the verdicts on another tool's benchmarks, of which some may have failed.
    #[doc(hidden)]
    pub fn check_verdicts(
        &self,
        verdicts: impl IntoIterator<Item = Verdict>,
        some_failed: bool,
    ) -> Result<(), Rejection> {
        // Where nothing is claimed, nothing fails.
        match jointly(verdicts.into_iter().chain([Verdict::Confirmed])) {
            Verdict::Refuted => Err(Rejection::Refuted),
            Verdict::Inconclusive if self.strict => Err(Rejection::Inconclusive),
            _ if self.strict && some_failed => Err(Rejection::BenchmarkFailed),
            _ => Ok(()),
        }
    }
}

fn check_rows(results: &Results) -> Result<(), Rejection> {
    let (findings, others): (Vec<_>, Vec<_>) =
        results.failures().into_iter().partition(|row| results.is_broken_by_shape(row));
    // A search for sizes may go on to larger ones that ordinary input never got to.
    let is_explained =
        |row: &Row| findings.iter().any(|it| it.is_of(&row.study, &row.experiment, &row.variant));
    for row in others.into_iter().filter(|row| !is_explained(row)) {
        let rows = results.measurements(&row.study, &row.experiment, &row.variant);
        if let Some(row) = rows.disqualified_by().filter(|it| it.reading.status == Status::Failed) {
            return Err(Rejection::CommandFailed { variant: row.variant.clone(), size: row.size });
        }
    }
    if let Some(row) = findings.into_iter().min_by(|a, b| a.size.total_cmp(&b.size)) {
        let shape = results.experiment(&row.study, &row.experiment).family_name();
        let (variant, status) = (row.variant.clone(), row.reading.status);
        return Err(Rejection::BrokenByShape { variant, status, size: row.size, shape });
    }
    let Some(row) = results.wrong_answer() else { return Ok(()) };
    let (variant, detail) = (row.variant.clone(), row.reading.detail.clone());
    Err(Rejection::WrongAnswer { variant, size: row.size, detail })
}
