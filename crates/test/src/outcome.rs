//! A verdict with its grounds, and how it reads.

use std::fmt;
use std::time::Duration;

use thetalab_growth::{Claim, Class, Judgement, Series, Verdict, survey};

/// A failure shows the costs at this many of the largest sizes.
const SIZES_SHOWN: usize = 5;

/// What decided a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Metric {
    Instructions,
    Seconds,
    Bytes,
}

#[derive(Debug)]
pub(crate) struct Outcome {
    pub claim: Claim,
    pub verdict: Verdict,
    pub reason: String,
    pub metric: Metric,
    /// The class that fits the costs best.
    pub measured: Option<Class>,
    /// `(size, cost)` in rising order of size.
    pub costs: Vec<(f64, f64)>,
    /// The function in which the growth begins, and where it is.
    pub fault: Option<String>,
    /// Sentences on how it was measured, and on what would settle it.
    pub notes: Vec<String>,
}

impl Outcome {
    pub(crate) fn new(
        claim: Claim,
        judgement: &Judgement,
        metric: Metric,
        series: &Series,
        costs: Vec<(f64, f64)>,
    ) -> Self {
        Self {
            claim,
            verdict: judgement.verdict,
            reason: judgement.reason.clone(),
            metric,
            measured: survey(series).best_fit.map(|it| it.in_variable(claim.class.variable())),
            costs,
            fault: None,
            notes: Vec::new(),
        }
    }

    /// Takes the verdict back, for a reason that the costs do not show.
    pub(crate) fn withhold(&mut self, reason: String) {
        (self.verdict, self.reason, self.fault) = (Verdict::Inconclusive, reason, None);
    }

    /// All that a passing test needs to say.
    pub(crate) fn summary(&self) -> String {
        [&[self.headline()], &self.notes[..]].concat().join(" ")
    }

    fn headline(&self) -> String {
        let Self { claim, verdict, .. } = self;
        let (resource, evidence) = match self.metric {
            Metric::Instructions => ("time", "counting instructions"),
            Metric::Seconds => ("time", "the clock"),
            Metric::Bytes => ("space", "counting bytes"),
        };
        let mut text = format!("{claim} {resource} is {verdict} by {evidence}");
        if let Some(((least, _), (largest, _))) = self.costs.first().zip(self.costs.last()) {
            text += &format!(", at sizes {least} to {largest}");
        }
        match self.measured {
            Some(class) => format!("{text}. The best fit is {class}."),
            None => text + ".",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}\n{}", self.headline(), self.reason)?;
        if let Some(fault) = &self.fault {
            write!(formatter, "\nThe growth begins in {fault}.")?;
        }
        let heading = match self.metric {
            Metric::Instructions => "instructions",
            Metric::Seconds => "time",
            Metric::Bytes => "bytes",
        };
        write!(formatter, "\n{:>12} {heading:>14}", self.claim.class.variable())?;
        for &(size, cost) in &self.costs[self.costs.len().saturating_sub(SIZES_SHOWN)..] {
            let cost = match self.metric {
                Metric::Seconds => format!("{:.1?}", Duration::from_secs_f64(cost)),
                Metric::Instructions | Metric::Bytes => cost.to_string(),
            };
            write!(formatter, "\n{size:>12} {cost:>14}")?;
        }
        self.notes.iter().try_for_each(|note| write!(formatter, "\n{note}"))
    }
}
