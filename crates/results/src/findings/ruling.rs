//! What an inquiry or a conclusion hands to the report.

use serde::{Deserialize, Serialize};
use thetalab_growth::Verdict;

use super::evidence::Evidence;
use super::exhibit::Exhibit;

/// How one inquiry ended.
#[derive(Clone, Debug)]
pub struct InquiryRecord {
    /// The study's name.
    pub study: String,
    /// The inquiry's id.
    pub inquiry: String,
    /// What it cost the budget.
    pub wall_seconds: f64,
    /// What it found, or why it did not finish.
    pub findings: Result<Findings, String>,
}

/// Rulings on claims, and anything else worth showing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Findings {
    /// The claims that this work decides.
    pub rulings: Vec<Ruling>,
    /// What the chapter shows after its experiments, in order.
    pub exhibits: Vec<Exhibit>,
}

impl Findings {
    /// Adds a ruling.
    pub fn rule(mut self, ruling: Ruling) -> Self {
        self.rulings.push(ruling);
        self
    }

    /// Adds an exhibit.
    pub fn show(mut self, exhibit: impl Into<Exhibit>) -> Self {
        self.exhibits.push(exhibit.into());
        self
    }
}

/// The evidence on a claim that is not one of growth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ruling {
    /// The id of the study's claim.
    pub claim: String,
    /// What was found, unless only a verdict was given.
    pub evidence: Option<Evidence>,
    /// What the evidence says. It is stored only where there is none.
    pub verdict: Verdict,
    /// The figure for the verdict table, in a few words.
    pub measured: String,
    /// Why, in a sentence or two.
    pub reason: String,
    /// What to show, such as a counterexample and the commands that check it.
    pub exhibits: Vec<Exhibit>,
}

impl Ruling {
    /// A ruling whose verdict follows from `evidence` whenever it is read.
    pub fn from_evidence(
        claim: impl Into<String>,
        evidence: Evidence,
        measured: impl Into<String>,
        reason: impl Into<String>,
    ) -> Self {
        let ruling = Self::new(claim, evidence.verdict(), measured, reason);
        Self { evidence: Some(evidence), ..ruling }
    }

    /// A ruling with a given verdict, as for a conclusion, which is never stored.
    pub fn new(
        claim: impl Into<String>,
        verdict: Verdict,
        measured: impl Into<String>,
        reason: impl Into<String>,
    ) -> Self {
        Self {
            claim: claim.into(),
            evidence: None,
            verdict,
            measured: measured.into(),
            reason: reason.into(),
            exhibits: Vec::new(),
        }
    }

    /// Adds an exhibit.
    pub fn show(mut self, exhibit: impl Into<Exhibit>) -> Self {
        self.exhibits.push(exhibit.into());
        self
    }
}
