//! The types and methods of release 0.1 that [`Results::studies`] and others have replaced.

#![allow(missing_docs, reason = "these are hidden from the docs")]

use std::panic::{RefUnwindSafe, UnwindSafe};

use thetalab_growth::{Judgement, Verdict};

use crate::findings::exhibit::Exhibit;
use crate::measurements::Measurements;
use crate::plan::study::Study;
use crate::results::Results;
use crate::row::Row;
use crate::verdicts::result::{ClaimResult, StudyResult, TestResult};

#[derive(Clone)]
#[non_exhaustive]
pub struct Chapter<'a> {
    pub study: &'a Study,
    pub illustration: Vec<Exhibit>,
    pub decisions: Vec<Decision>,
    pub exhibits: Vec<Exhibit>,
    pub failures: Vec<String>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decision {
    pub id: String,
    pub statement: String,
    pub verdict: Verdict,
    pub measured: String,
    pub reason: String,
    pub clock: Option<Verdict>,
    pub outcomes: Vec<TestResult>,
    pub exhibits: Vec<Exhibit>,
}

// It never calls the code that its experiment holds.
impl UnwindSafe for Measurements<'_> {}
impl RefUnwindSafe for Measurements<'_> {}

#[doc(hidden)]
impl Results {
    pub fn chapters(&self) -> Vec<Chapter<'_>> {
        self.studies().iter().map(chapter).collect()
    }

    pub fn mishaps(&self) -> Vec<&Row> {
        self.failures()
    }

    pub fn track(&self, study: &str, experiment: &str, variant: &str) -> Measurements<'_> {
        self.measurements(study, experiment, variant)
    }

    pub fn timing_rig(&self, study: &str, experiment: &str) -> Option<&str> {
        self.timings(study, experiment).first().map(|used| used.0)
    }
}

fn chapter(result: &StudyResult) -> Chapter<'_> {
    let study = &result.study;
    let failure =
        |(id, cause): &(String, String)| format!("{}: inquiry '{id}' {cause}", study.name);
    Chapter {
        study,
        illustration: result.illustration.clone(),
        decisions: result.claims.iter().map(|claim| decision(study, claim.clone())).collect(),
        exhibits: result.exhibits.clone(),
        failures: result.failed_inquiries.iter().map(failure).collect(),
    }
}

fn decision(study: &Study, claim: ClaimResult) -> Decision {
    let ClaimResult { id, statement, verdict, clock, tests, ruling } = claim;
    let join = |part: fn(&Judgement) -> Option<String>, separator| {
        let labelled = |it: &TestResult| match study.find(&it.test.experiment) {
            Some(along) if tests.len() > 1 => {
                Some(format!("{}: {}", along.size_label, part(&it.judgement)?))
            }
            _ => part(&it.judgement),
        };
        tests.iter().filter_map(labelled).collect::<Vec<_>>().join(separator)
    };
    let missing = "The work that decides this claim is not among these results.";
    let (measured, reason, exhibits) = match ruling {
        Some(ruling) => (ruling.measured, ruling.reason, ruling.exhibits),
        None if tests.is_empty() => (String::new(), missing.into(), Vec::new()),
        None => {
            (join(Judgement::figure, "; "), join(|it| Some(it.reason.clone()), " "), Vec::new())
        }
    };
    Decision { id, statement, verdict, measured, reason, clock, outcomes: tests, exhibits }
}
