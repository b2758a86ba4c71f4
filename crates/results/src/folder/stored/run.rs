//! `run.json`: the settings and environments of a run, around its plan.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::FORMAT_VERSION;
use super::plan::{Experiment, Study};
use crate::environment as model;
use crate::plan::input::Found;
use crate::plan::manifest::{self, Manifest};
use crate::plan::shard::Shard;
use crate::plan::study::{self, Depth};

/// The whole file. Earlier formats have experiments of another type.
#[derive(Serialize, Deserialize)]
pub(in crate::folder) struct Run<E = Experiment> {
    pub format_version: u32,
    #[serde(flatten)]
    pub settings: Settings,
    pub studies: Vec<Study<E>>,
}

#[derive(Serialize, Deserialize)]
pub(in crate::folder) struct Settings {
    #[serde(flatten)]
    environment: Environment,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    merged_rigs: Vec<Environment>,
    seed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    seeds: Option<u32>,
    depth: Depth,
    budget_seconds: f64,
    repeats: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    shards: Vec<Shard>,
    finished: bool,
    /// How many records the run finished with. A folder that has fewer is unfinished.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub records: Option<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    shapes: Vec<Shape>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    figure_flags: BTreeMap<String, Vec<String>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub programs: BTreeMap<String, Fingerprint>,
}

#[derive(Serialize, Deserialize)]
struct Environment {
    rig: String,
    machine: Machine,
    build: Option<String>,
    version: String,
    compiler: String,
    commit: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Machine {
    cpu: String,
    cores: usize,
    system: String,
    host: String,
}

#[derive(Default, Serialize, Deserialize)]
pub(in crate::folder) struct Fingerprint {
    pub whole: bool,
    pub variables: String,
    pub limits: String,
    pub files: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
struct Shape {
    study: String,
    experiment: String,
    /// Only for people who read the file.
    description: String,
    shape: thetalab_inputs::Shape,
    size: u64,
    is_lead: bool,
    file: Option<String>,
    generator: String,
    tried: u64,
    milliseconds: u64,
}

impl Run {
    /// `records` is how many rows, findings and profiles there are.
    pub(in crate::folder) fn new(manifest: &Manifest, records: usize) -> Self {
        let programs = manifest.programs.clone().into_iter();
        let settings = Settings {
            environment: manifest.environment.clone().into(),
            merged_rigs: manifest.merged_environments.iter().cloned().map(Into::into).collect(),
            seed: manifest.seed,
            seeds: Some(manifest.seeds).filter(|&seeds| seeds > 1),
            depth: manifest.depth,
            budget_seconds: manifest.budget_seconds,
            repeats: manifest.repeats,
            shards: manifest.shards.clone(),
            finished: manifest.finished,
            records: manifest.finished.then_some(records),
            shapes: manifest.studies.iter().flat_map(Shape::all_in).collect(),
            figure_flags: manifest.figure_flags.clone(),
            programs: programs.map(|(name, program)| (name, program.into())).collect(),
        };
        let studies = manifest.studies.iter().map(Study::from).collect();
        Self { format_version: FORMAT_VERSION, settings, studies }
    }
}

impl From<Run> for Manifest {
    fn from(Run { settings, studies, .. }: Run) -> Self {
        let programs = settings.programs.into_iter();
        let mut studies = Vec::from_iter(studies.into_iter().map(study::Study::from));
        for shape in settings.shapes {
            if let Some(study) = studies.iter_mut().find(|study| study.name == shape.study) {
                study.set_found(&shape.experiment.clone(), Some(shape.into()));
            }
        }
        Self {
            environment: settings.environment.into(),
            merged_environments: settings.merged_rigs.into_iter().map(Into::into).collect(),
            seed: settings.seed,
            seeds: settings.seeds.unwrap_or(1),
            depth: settings.depth,
            budget_seconds: settings.budget_seconds,
            repeats: settings.repeats,
            shards: settings.shards,
            finished: settings.finished,
            programs: programs.map(|(name, program)| (name, program.into())).collect(),
            figure_flags: settings.figure_flags,
            studies,
        }
    }
}

impl From<model::Environment> for Environment {
    fn from(environment: model::Environment) -> Self {
        let model::Environment { id, machine, build, version, compiler, commit } = environment;
        let model::Machine { cpu, cores, system, host } = machine;
        let machine = Machine { cpu, cores, system, host };
        Self { rig: id, machine, build, version, compiler, commit }
    }
}

impl From<Environment> for model::Environment {
    fn from(Environment { rig, machine, build, version, compiler, commit }: Environment) -> Self {
        let Machine { cpu, cores, system, host } = machine;
        let machine = model::Machine { cpu, cores, system, host };
        Self { id: rig, machine, build, version, compiler, commit }
    }
}

impl From<manifest::Fingerprint> for Fingerprint {
    fn from(program: manifest::Fingerprint) -> Self {
        let manifest::Fingerprint { files, is_whole, variables, limits } = program;
        Self { whole: is_whole, variables, limits, files }
    }
}

impl From<Fingerprint> for manifest::Fingerprint {
    fn from(Fingerprint { whole, variables, limits, files }: Fingerprint) -> Self {
        Self { files, is_whole: whole, variables, limits }
    }
}

impl Shape {
    fn all_in(study: &study::Study) -> impl Iterator<Item = Self> {
        study.experiments.iter().filter_map(|experiment| {
            let Found { shape, size, is_lead, file, generator, tried, time } =
                experiment.found.clone()?;
            Some(Self {
                study: study.name.clone(),
                experiment: experiment.id.clone(),
                description: shape.description(),
                shape,
                size,
                is_lead,
                file,
                generator,
                tried,
                milliseconds: time.as_millis() as u64,
            })
        })
    }
}

impl From<Shape> for Found {
    fn from(
        Shape { shape, size, is_lead, file, generator, tried, milliseconds, .. }: Shape,
    ) -> Self {
        Self {
            shape,
            size,
            is_lead,
            file,
            generator,
            tried,
            time: Duration::from_millis(milliseconds),
        }
    }
}
