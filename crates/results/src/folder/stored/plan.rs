//! The studies in `run.json`: what is measured, how, and what is claimed.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use thetalab_growth::AnyClaim;
use thetalab_inputs::{Format, Shape};

use crate::findings::exhibit::Scale;
use crate::metric::{self, Metric, Unit};
use crate::plan::{claim, experiment, grid, input, probe, study, subject, variant};

#[derive(PartialEq, Serialize, Deserialize)]
pub(in crate::folder) struct Study<E = Experiment> {
    pub name: String,
    pub about: String,
    pub experiments: Vec<E>,
    pub claims: Vec<Claim>,
    pub inquiries: Vec<Inquiry>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(in crate::folder) struct Inquiry {
    id: String,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(in crate::folder) struct Claim {
    id: String,
    statement: String,
    tests: Vec<Test>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Test {
    experiment: String,
    variant: String,
    metric: Metric,
    class: Class,
    clocked: bool,
}

/// A claimed class. It is stored as it is printed, so two that print alike are the same.
struct Class(AnyClaim);

#[derive(PartialEq, Serialize, Deserialize)]
pub(in crate::folder) struct Experiment {
    pub id: String,
    pub title: String,
    pub design: String,
    pub size_label: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub letter: Option<char>,
    pub size_scale: Scale,
    pub source: Source,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub machine: Option<String>,
    pub pace: Pace,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub family: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<Input>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub second_size: Option<SecondSize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub quantities: Vec<Quantity>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub tally_units: BTreeMap<String, Unit>,
    pub variants: Vec<Variant>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(in crate::folder) struct Input {
    maker: Maker,
    #[serde(skip_serializing_if = "Option::is_none")]
    format: Option<Format>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Maker {
    Shape(Shape),
    Function(String),
    Worst { variant: String, ordinary: String },
    Check { shape: Shape, ordinary: String },
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(in crate::folder) struct SecondSize {
    letter: char,
    label: String,
    sizes: Vec<u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    counted: Vec<u64>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(in crate::folder) struct Variant {
    pub name: String,
    pub subject: Subject,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub setup: Option<String>,
    pub probes: Vec<Probe>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub compare_output: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_reference: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub blame: bool,
    pub counted: Vec<u64>,
    pub timed: Vec<u64>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::folder) enum Subject {
    Imported,
    Code,
    Command(String),
    Function { language: String, target: String, input: Option<String> },
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(in crate::folder) struct Probe {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    pub role: Role,
    pub quantities: Vec<Quantity>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(in crate::folder) struct Quantity {
    pub metric: Metric,
    label: String,
    unit: Unit,
    kind: Kind,
    #[serde(default)]
    method: String,
}

/// Defines an enum of stored keywords, and its conversions to and from an enum of the model.
macro_rules! keywords {
    ($stored:ident for $model:ty { $($word:ident = $meaning:ident),* }) => {
        #[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub(in crate::folder) enum $stored { $($word),* }

        impl From<$model> for $stored {
            fn from(value: $model) -> Self {
                match value { $(<$model>::$meaning => Self::$word),* }
            }
        }

        impl From<$stored> for $model {
            fn from(word: $stored) -> Self {
                match word { $($stored::$word => Self::$meaning),* }
            }
        }
    };
}

keywords!(Source for experiment::Source { Code = Code, Command = Program, Table = Table });
keywords!(Pace for experiment::Pace { Climb = Climb, Search = Search, Fixed = Fixed });
keywords!(Role for probe::Role {
    Counting = Counting, OptionalCounting = OptionalCounting, PartialCounting = PartialCounting,
    Timing = Timing, Companion = Companion, Profiling = Profiling
});
keywords!(Kind for thetalab_growth::Kind {
    ExactCount = Counts, NearlyExactCount = ProcessCounts, CallTime = Timings,
    ProcessTime = ProcessTime, Memory = ProcessMemory
});

impl PartialEq for Class {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_string() == other.0.to_string()
    }
}

impl Serialize for Class {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Class {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(de::Error::custom)
    }
}

impl From<&study::Study> for Study {
    fn from(study: &study::Study) -> Self {
        Self {
            name: study.name.clone(),
            about: study.about.clone(),
            experiments: study.experiments.iter().map(Into::into).collect(),
            claims: study.claims.iter().cloned().map(Into::into).collect(),
            inquiries: study.inquiry_ids().map(|id| Inquiry { id: id.into() }).collect(),
        }
    }
}

impl From<Study> for study::Study {
    fn from(Study { name, about, experiments, claims, inquiries }: Study) -> Self {
        let without_work = |Inquiry { id }| study::Inquiry { id, work: None };
        Self {
            name,
            about,
            experiments: experiments.into_iter().map(Into::into).collect(),
            claims: claims.into_iter().map(Into::into).collect(),
            inquiries: inquiries.into_iter().map(without_work).collect(),
            conclusions: Vec::new(),
        }
    }
}

impl From<claim::Claim> for Claim {
    fn from(claim::Claim { id, statement, tests, .. }: claim::Claim) -> Self {
        let test = |claim::Test { experiment, variant, metric, class, clocked }| Test {
            experiment,
            variant,
            metric,
            class: Class(class),
            clocked,
        };
        Self { id, statement, tests: tests.into_iter().map(test).collect() }
    }
}

impl From<Claim> for claim::Claim {
    fn from(Claim { id, statement, tests }: Claim) -> Self {
        let test = |Test { experiment, variant, metric, class: Class(class), clocked }| {
            claim::Test { experiment, variant, metric, class, clocked }
        };
        Self { id, statement, tests: tests.into_iter().map(test).collect(), fault: None }
    }
}

impl From<&experiment::Experiment> for Experiment {
    fn from(experiment: &experiment::Experiment) -> Self {
        let second = |grid::SecondSize { letter, label, sizes, counted }| SecondSize {
            letter,
            label,
            sizes,
            counted,
        };
        Self {
            id: experiment.id.clone(),
            title: experiment.title.clone(),
            design: experiment.design.clone(),
            size_label: experiment.size_label.clone(),
            letter: experiment.letter,
            size_scale: experiment.size_scale,
            source: experiment.source.into(),
            machine: experiment.machine.clone(),
            pace: experiment.pace.into(),
            family: experiment.family.clone(),
            input: experiment.input.clone().map(Into::into),
            second_size: experiment.second_size.clone().map(second),
            quantities: experiment.quantities.iter().cloned().map(Into::into).collect(),
            tally_units: experiment.tally_units.clone(),
            variants: experiment.variants.iter().map(Into::into).collect(),
        }
    }
}

impl From<Experiment> for experiment::Experiment {
    fn from(stored: Experiment) -> Self {
        let second = |SecondSize { letter, label, sizes, counted }| grid::SecondSize {
            letter,
            label,
            sizes,
            counted,
        };
        Self {
            id: stored.id,
            title: stored.title,
            design: stored.design,
            size_label: stored.size_label,
            letter: stored.letter,
            size_scale: stored.size_scale,
            source: stored.source.into(),
            machine: stored.machine,
            pace: stored.pace.into(),
            family: stored.family,
            input: stored.input.map(Into::into),
            found: None,
            second_size: stored.second_size.map(second),
            quantities: stored.quantities.into_iter().map(Into::into).collect(),
            tally_units: stored.tally_units,
            variants: stored.variants.into_iter().map(Into::into).collect(),
        }
    }
}

impl From<input::Input> for Input {
    fn from(input::Input { maker, format }: input::Input) -> Self {
        let maker = match maker {
            input::Maker::Shape(shape) => Maker::Shape(shape),
            input::Maker::Function(target) => Maker::Function(target),
            input::Maker::Check(input::AnswerCheck { shape, ordinary }) => {
                Maker::Check { shape, ordinary }
            }
            input::Maker::Worst(input::WorstCase { variant, ordinary }) => {
                Maker::Worst { variant, ordinary }
            }
        };
        Self { maker, format }
    }
}

impl From<Input> for input::Input {
    fn from(Input { maker, format }: Input) -> Self {
        let maker = match maker {
            Maker::Shape(shape) => input::Maker::Shape(shape),
            Maker::Function(target) => input::Maker::Function(target),
            Maker::Check { shape, ordinary } => {
                input::Maker::Check(input::AnswerCheck { shape, ordinary })
            }
            Maker::Worst { variant, ordinary } => {
                input::Maker::Worst(input::WorstCase { variant, ordinary })
            }
        };
        Self { maker, format }
    }
}

impl From<&variant::Variant> for Variant {
    fn from(variant: &variant::Variant) -> Self {
        let variant::Variant {
            name,
            counted,
            timed,
            subject,
            probes,
            setup,
            compare_output,
            is_reference,
            blame,
        } = variant.clone();
        let subject = match subject {
            subject::Subject::Imported => Subject::Imported,
            subject::Subject::Code(_) => Subject::Code,
            subject::Subject::Command(line) => Subject::Command(line),
            subject::Subject::Function(subject::Function { language, target, input }) => {
                Subject::Function { language, target, input }
            }
        };
        let probes = probes.into_iter().map(Into::into).collect();
        Self { name, subject, setup, probes, compare_output, is_reference, blame, counted, timed }
    }
}

impl From<Variant> for variant::Variant {
    fn from(stored: Variant) -> Self {
        let Variant {
            name,
            subject,
            setup,
            probes,
            compare_output,
            is_reference,
            blame,
            counted,
            timed,
        } = stored;
        let subject = match subject {
            Subject::Imported => subject::Subject::Imported,
            Subject::Code => subject::Subject::Code(None),
            Subject::Command(line) => subject::Subject::Command(line),
            Subject::Function { language, target, input } => {
                subject::Subject::Function(subject::Function { language, target, input })
            }
        };
        let probes = probes.into_iter().map(Into::into).collect();
        Self { name, counted, timed, subject, probes, setup, compare_output, is_reference, blame }
    }
}

impl From<probe::PlannedProbe> for Probe {
    fn from(probe::PlannedProbe { name, label, role, quantities }: probe::PlannedProbe) -> Self {
        let quantities = quantities.into_iter().map(Into::into).collect();
        Self { name, label, role: role.into(), quantities }
    }
}

impl From<Probe> for probe::PlannedProbe {
    fn from(Probe { name, label, role, quantities }: Probe) -> Self {
        let quantities = quantities.into_iter().map(Into::into).collect();
        Self { name, label, role: role.into(), quantities }
    }
}

impl From<metric::Quantity> for Quantity {
    fn from(metric::Quantity { metric, label, unit, kind, method }: metric::Quantity) -> Self {
        Self { metric, label, unit, kind: kind.into(), method }
    }
}

impl From<Quantity> for metric::Quantity {
    fn from(Quantity { metric, label, unit, kind, method }: Quantity) -> Self {
        Self { metric, label, unit, kind: kind.into(), method }
    }
}
