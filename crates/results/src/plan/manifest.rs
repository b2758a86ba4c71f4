//! `run.json`: what was asked for, and where it ran.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::shard::Shard;
use super::study::{Depth, Study};
use crate::environment::Environment;

/// The version of the result folder's layout that this crate writes.
pub const FORMAT_VERSION: u32 = 2;

/// Everything about a run but its measurements.
#[derive(Clone, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Manifest {
    /// The version of the layout that the folder was written in.
    pub format_version: u32,
    /// The machine and build. After a merge, those of the first folder.
    #[serde(flatten)]
    pub rig: Environment,
    /// The other machines and builds whose rows were merged in.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub merged_rigs: Vec<Environment>,
    /// The seed of all inputs.
    pub seed: u64,
    /// How many seeds the repeats go through, counting up from that one. None is the same as one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seeds: Option<u32>,
    /// How far the run goes.
    pub depth: Depth,
    /// The seconds that each study may take.
    pub budget_seconds: f64,
    /// How often each timing is taken.
    pub repeats: u32,
    /// The shards whose rows are here, or none for a whole run.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shards: Vec<Shard>,
    /// Whether every planned point has been measured.
    pub finished: bool,
    /// How many rows and findings the run finished with. A folder that has fewer is unfinished.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) records: Option<usize>,
    /// A digest of each file that the commands name and do not write.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, String>,
    /// The outline of what is measured and claimed.
    pub studies: Vec<Study>,
}

/// Whether two studies plan the same measurements and make the same claims.
pub(crate) fn same_outline(one: &impl Serialize, other: &impl Serialize) -> bool {
    serde_json::to_value(one).ok() == serde_json::to_value(other).ok()
}

impl Manifest {
    /// A run of these studies in this environment, from seed 1, that has not begun.
    pub fn new(studies: Vec<Study>) -> Self {
        Self {
            format_version: FORMAT_VERSION,
            rig: Environment::current(),
            merged_rigs: Vec::new(),
            seed: 1,
            seeds: None,
            depth: Depth::Default,
            budget_seconds: 0.0,
            repeats: 1,
            shards: Vec::new(),
            finished: false,
            records: None,
            files: BTreeMap::new(),
            studies,
        }
    }

    /// Every environment that the rows come from.
    pub fn environments(&self) -> impl Iterator<Item = &Environment> {
        std::iter::once(&self.rig).chain(&self.merged_rigs)
    }

    /// Whether the run is finished and lacks no shard.
    pub fn is_complete(&self) -> bool {
        self.finished && self.missing_shards().is_empty()
    }

    /// What keeps a run planned as `other` from going on in this one's folder, apart from its studies.
    pub(crate) fn difference(&self, other: &Self) -> Option<&'static str> {
        let differences = [
            (self.format_version != other.format_version, "from an earlier release"),
            (self.rig.machine != other.rig.machine, "from another machine"),
            (self.rig.id != other.rig.id, "from another build"),
            ((self.seed, self.seeds) != (other.seed, other.seeds), "with another seed"),
            (self.shards != other.shards || !self.merged_rigs.is_empty(), "of another shard"),
            (
                self.depth != other.depth
                    || self.budget_seconds != other.budget_seconds
                    || self.repeats != other.repeats,
                "with another budget",
            ),
        ];
        differences.into_iter().find(|&(differs, _)| differs).map(|(_, how)| how)
    }

    /// The shards that a merged run still lacks.
    pub fn missing_shards(&self) -> Vec<Shard> {
        let all = self.shards.first().into_iter().flat_map(|shard| shard.siblings());
        all.filter(|shard| !self.shards.contains(shard)).collect()
    }
}
