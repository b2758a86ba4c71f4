//! What a run was asked for, and where it ran.

use std::collections::BTreeMap;

use super::shard::Shard;
use super::study::{Depth, Study};
use crate::environment::Environment;

/// Everything about a run but its measurements.
#[derive(Clone)]
pub struct Manifest {
    /// The machine and build. After a merge, those of the first folder.
    pub environment: Environment,
    /// The other machines and builds whose rows were merged in.
    pub merged_environments: Vec<Environment>,
    /// The seed of all inputs.
    pub seed: u64,
    /// How many seeds the repeats go through, counting up from that one.
    pub seeds: u32,
    /// How far the run goes.
    pub depth: Depth,
    /// The seconds that each study may take.
    pub budget_seconds: f64,
    /// How often each timing is taken.
    pub repeats: u32,
    /// The shards whose rows are here, or none for a whole run.
    pub shards: Vec<Shard>,
    /// Whether every planned point has been measured.
    pub finished: bool,
    /// What each of the user's programs was made of, by the name of its variant.
    pub programs: BTreeMap<String, Fingerprint>,
    /// The values of the flags that the figures were drawn with, by the flag's name.
    pub figure_flags: BTreeMap<String, Vec<String>>,
    /// The outline of what is measured and claimed.
    pub studies: Vec<Study>,
}

/// The evidence by which a later run can tell that a program has not changed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fingerprint {
    /// A digest of each file that it names or was seen to read, and does not write.
    pub files: BTreeMap<String, String>,
    /// Whether all that it read was seen. If not, its rows are never used again.
    pub is_whole: bool,
    /// A digest of the environment variables that it ran with.
    pub variables: String,
    /// The time that each of its runs was allowed.
    pub limits: String,
}

impl Manifest {
    /// A run of these studies in this environment, from seed 1, that has not begun.
    pub fn new(studies: Vec<Study>) -> Self {
        Self {
            environment: Environment::current(),
            merged_environments: Vec::new(),
            seed: 1,
            seeds: 1,
            depth: Depth::Default,
            budget_seconds: 0.0,
            repeats: 1,
            shards: Vec::new(),
            finished: false,
            programs: BTreeMap::new(),
            figure_flags: BTreeMap::new(),
            studies,
        }
    }

    /// Every environment that the rows come from.
    pub fn environments(&self) -> impl Iterator<Item = &Environment> {
        std::iter::once(&self.environment).chain(&self.merged_environments)
    }

    /// Whether the run is finished and lacks no shard.
    pub fn is_complete(&self) -> bool {
        self.finished && self.missing_shards().is_empty()
    }

    /// What keeps a run planned as `other` from going on in this one's folder, apart from its studies.
    pub(crate) fn difference(&self, other: &Self) -> Option<&'static str> {
        let differences = [
            (self.environment.machine != other.environment.machine, "from another machine"),
            (self.environment.id != other.environment.id, "from another build"),
            ((self.seed, self.seeds) != (other.seed, other.seeds), "with another seed"),
            (
                self.shards != other.shards || !self.merged_environments.is_empty(),
                "of another shard",
            ),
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
