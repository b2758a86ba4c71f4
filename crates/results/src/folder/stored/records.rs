//! The lines of `findings.jsonl` and of `profiles.jsonl`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use thetalab_growth::Verdict;
use thetalab_growth::internal::{FunctionCost, SourceLine};

use crate::findings::evidence::Evidence;
use crate::findings::exhibit::Exhibit;
use crate::findings::ruling::{self, InquiryRecord};
use crate::profile;

/// A line of `findings.jsonl`.
#[derive(Serialize, Deserialize)]
pub(in crate::folder) struct Inquiry {
    pub study: String,
    inquiry: String,
    wall_seconds: f64,
    pub findings: Result<Findings, String>,
}

#[derive(Serialize, Deserialize)]
pub(in crate::folder) struct Findings {
    rulings: Vec<Ruling>,
    exhibits: Vec<Exhibit>,
    /// Format 2 keeps its profiles here.
    #[serde(default, skip_serializing)]
    pub profiles: Vec<Profile>,
}

#[derive(Serialize, Deserialize)]
struct Ruling {
    claim: String,
    #[serde(flatten)]
    ground: Ground,
    measured: String,
    reason: String,
    exhibits: Vec<Exhibit>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Ground {
    Evidence(Evidence),
    /// A verdict is stored only where there is no evidence to derive it from.
    Verdict(Verdict),
}

/// A line of `profiles.jsonl`. Format 2 lacks the fields that have a default.
#[derive(Serialize, Deserialize)]
pub(in crate::folder) struct Profile {
    #[serde(default)]
    study: String,
    experiment: String,
    variant: String,
    size: f64,
    parameters: BTreeMap<String, String>,
    #[serde(default)]
    seed: u64,
    #[serde(default)]
    probe: String,
    total: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    samples: Option<u64>,
    functions: Vec<Function>,
}

#[derive(Serialize, Deserialize)]
struct Function {
    function: String,
    location: String,
    calls: u64,
    own: f64,
    inclusive: f64,
    system: bool,
    callees: Vec<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    line: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    builtin: Option<String>,
}

impl From<InquiryRecord> for Inquiry {
    fn from(InquiryRecord { study, inquiry, wall_seconds, findings }: InquiryRecord) -> Self {
        let findings = findings.map(|ruling::Findings { rulings, exhibits }| Findings {
            rulings: rulings.into_iter().map(Into::into).collect(),
            exhibits,
            profiles: Vec::new(),
        });
        Self { study, inquiry, wall_seconds, findings }
    }
}

impl From<Inquiry> for InquiryRecord {
    fn from(Inquiry { study, inquiry, wall_seconds, findings }: Inquiry) -> Self {
        let findings = findings.map(|Findings { rulings, exhibits, .. }| ruling::Findings {
            rulings: rulings.into_iter().map(Into::into).collect(),
            exhibits,
        });
        Self { study, inquiry, wall_seconds, findings }
    }
}

impl From<ruling::Ruling> for Ruling {
    fn from(ruling: ruling::Ruling) -> Self {
        let ruling::Ruling { claim, evidence, verdict, measured, reason, exhibits } = ruling;
        let ground = evidence.map_or(Ground::Verdict(verdict), Ground::Evidence);
        Self { claim, ground, measured, reason, exhibits }
    }
}

impl From<Ruling> for ruling::Ruling {
    fn from(Ruling { claim, ground, measured, reason, exhibits }: Ruling) -> Self {
        let ruling = match ground {
            Ground::Evidence(evidence) => Self::from_evidence(claim, evidence, measured, reason),
            Ground::Verdict(verdict) => Self::new(claim, verdict, measured, reason),
        };
        Self { exhibits, ..ruling }
    }
}

impl From<profile::Profile> for Profile {
    fn from(profile: profile::Profile) -> Self {
        let function = |cost: FunctionCost| Function {
            function: cost.function,
            location: cost.location,
            calls: cost.calls,
            own: cost.own,
            inclusive: cost.inclusive,
            system: cost.system,
            callees: cost.callees,
            line: cost.line.as_ref().map(|line| line.number),
            builtin: cost.line.and_then(|line| line.builtin),
        };
        Self {
            study: profile.study,
            experiment: profile.experiment,
            variant: profile.variant,
            size: profile.size,
            parameters: profile.parameters,
            seed: profile.seed,
            probe: profile.probe,
            total: profile.total,
            samples: profile.samples,
            functions: profile.functions.into_iter().map(function).collect(),
        }
    }
}

impl From<Profile> for profile::Profile {
    fn from(stored: Profile) -> Self {
        let cost = |stored: Function| FunctionCost {
            function: stored.function,
            location: stored.location,
            calls: stored.calls,
            own: stored.own,
            inclusive: stored.inclusive,
            system: stored.system,
            callees: stored.callees,
            line: stored.line.map(|number| SourceLine { number, builtin: stored.builtin }),
        };
        Self {
            study: stored.study,
            experiment: stored.experiment,
            variant: stored.variant,
            size: stored.size,
            parameters: stored.parameters,
            seed: stored.seed,
            probe: stored.probe,
            total: stored.total,
            samples: stored.samples,
            functions: stored.functions.into_iter().map(cost).collect(),
        }
    }
}
