//! How to measure: the seed, the budget and the caps.

use std::time::Duration;

use thetalab_results::internal::{Manifest, Shard};
use thetalab_results::{Depth, Study};

use crate::memory::default_memory_limit;
use crate::process::parent::Caps;

/// How to measure: the seed, the budget and the caps.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sweep {
    /// The seed of all inputs.
    pub seed: u64,
    /// How many seeds there are, counting up from that one. The repeats go through them in turn,
    /// and each counted size is counted with all.
    pub seeds: u32,
    /// What the studies were built for.
    pub depth: Depth,
    /// The time that each study may take. Counting always finishes; timing gets the rest.
    pub budget: Duration,
    /// The budget is raised until each variant has this much on each family of inputs.
    #[doc(hidden)]
    pub least_share: Duration,
    /// How often each timing is taken.
    pub repeats: u32,
    /// Unrecorded runs of each command before its first measurement.
    #[doc(hidden)]
    pub warm_ups: u32,
    /// Whether to see which files a program uses, without which its rows are never used again.
    #[doc(hidden)]
    pub may_resume: bool,
    /// The time that one point may take. A command's setup may take as long again.
    pub time_cap: Duration,
    /// The bytes that the points in progress may take together.
    pub memory_cap: u64,
    /// How many points are counted side by side. By default a few, but one if commands may share a file.
    #[doc(hidden)]
    pub jobs: Option<usize>,
    /// The part of the work to do, if not all.
    #[doc(hidden)]
    pub shard: Option<Shard>,
    /// The commit of the measured code, for the record.
    #[doc(hidden)]
    pub commit: Option<String>,
    /// A name for the default folders. A run that has one goes on in the latest that it can be added to.
    #[doc(hidden)]
    pub name: Option<String>,
}

impl Default for Sweep {
    fn default() -> Self {
        Self::new()
    }
}

impl Sweep {
    /// The settings of a usual run.
    pub fn new() -> Self {
        Self::at(Depth::Default)
    }

    /// The settings for a depth. The budgets leave room for the report within 10 s, 50 s and
    /// 2 minutes a study.
    pub fn at(depth: Depth) -> Self {
        let (budget, repeats, time_cap) = match depth {
            Depth::Quick => (6, 3, 60),
            Depth::Default => (24, 5, 60),
            Depth::Full => (90, 5, 300),
        };
        Self {
            seed: 1,
            seeds: 1,
            depth,
            budget: Duration::from_secs(budget),
            least_share: Duration::ZERO,
            repeats,
            warm_ups: 1,
            may_resume: true,
            time_cap: Duration::from_secs(time_cap),
            memory_cap: default_memory_limit(),
            jobs: None,
            shard: None,
            commit: None,
            name: None,
        }
    }

    pub(super) fn manifest(&self, studies: Vec<Study>) -> Manifest {
        let mut manifest = Manifest::new(studies);
        manifest.environment.commit.clone_from(&self.commit);
        (manifest.seed, manifest.depth, manifest.repeats) = (self.seed, self.depth, self.repeats);
        manifest.budget_seconds = self.budget.as_millis() as f64 / 1000.0;
        manifest.shards.extend(self.shard);
        manifest.seeds = self.seeds.max(1);
        manifest
    }

    /// What one point may take.
    #[doc(hidden)]
    pub fn caps(&self) -> Caps {
        Caps { time: self.time_cap, memory: self.memory_cap }
    }

    pub(super) fn seed_of(&self, repeat: u32) -> u64 {
        self.seed.wrapping_add(u64::from(repeat % self.seeds.max(1)))
    }

    /// Whether this shard does the piece of work with this index.
    pub(super) fn owns(&self, index: usize) -> bool {
        self.shard.is_none_or(|shard| shard.owns(index))
    }
}
