//! Decides which point comes next, and has it measured.

mod bench;
mod climb;
mod counting;
mod timing;

use std::path::Path;
use std::time::Duration;

use thetalab_meter::heap;

use crate::results::Store;
use crate::{
    Depth, Error, FORMAT_VERSION, Manifest, Results, Rig, Shard, Source, Status, Study,
    default_memory_limit, named_files, point,
};
use bench::Bench;

/// However long the counting took, this share of a study's budget is left for timing.
const LEAST_TIMING_SHARE: f64 = 0.3;

/// How to measure: the seed, the budget and the caps.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sweep {
    /// The seed of all inputs.
    pub seed: u64,
    /// What the studies were built for.
    pub depth: Depth,
    /// The time that each study may take. Counting always finishes; timing gets the rest.
    pub budget: Duration,
    /// How often each timing is taken.
    pub repeats: u32,
    /// Unrecorded runs of each command before its first measurement.
    pub warm_ups: u32,
    /// The time that one point may take. A command's setup may take as long again.
    pub time_cap: Duration,
    /// The bytes that the points in progress may take together.
    pub memory_cap: u64,
    /// The part of the work to do, if not all.
    pub shard: Option<Shard>,
    /// The commit of the measured code, for the record.
    pub commit: Option<String>,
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
            depth,
            budget: Duration::from_secs(budget),
            repeats,
            warm_ups: 1,
            time_cap: Duration::from_secs(time_cap),
            memory_cap: default_memory_limit(),
            shard: None,
            commit: None,
        }
    }

    /// Checks the studies and opens their folder, so that a mistake costs no measuring time.
    ///
    /// A folder that holds the same run is picked up where it stopped. Without one, the run goes to
    /// a fresh or resumable folder under `thetalab-results`.
    pub fn open(self, studies: Vec<Study>, folder: Option<&Path>) -> Result<Run, Error> {
        if point::is_child() {
            return Err(Error::NotServing);
        }
        studies.iter().try_for_each(Study::validate)?;
        let runs_code = studies
            .iter()
            .flat_map(|study| &study.experiments)
            .any(|experiment| experiment.source == Source::Code);
        if runs_code && !heap::is_installed() {
            return Err(Error::NoAllocator);
        }
        let name = match studies.as_slice() {
            [only] => file_stem(&only.name),
            _ => "run".into(),
        };
        let manifest = self.manifest(studies);
        let store = match folder {
            Some(folder) => Store::open(folder, manifest)?,
            None => Store::open_default(&name, manifest)?,
        };
        Ok(Run { sweep: self, store })
    }

    pub(crate) fn manifest(&self, studies: Vec<Study>) -> Manifest {
        Manifest {
            format_version: FORMAT_VERSION,
            rig: Rig::current(self.commit.clone()),
            merged_rigs: Vec::new(),
            seed: self.seed,
            depth: self.depth,
            budget_seconds: self.budget.as_millis() as f64 / 1000.0,
            repeats: self.repeats,
            shards: self.shard.into_iter().collect(),
            finished: false,
            records: None,
            files: named_files::digests(&studies, self.seed),
            studies,
        }
    }
}

/// A sweep with its folder open and locked.
pub struct Run {
    sweep: Sweep,
    store: Store,
}

impl Run {
    /// Where the rows go.
    pub fn folder(&self) -> &Path {
        &self.store.folder
    }

    /// What the folder holds so far.
    pub fn results(&self) -> &Results {
        &self.store.results
    }

    /// Measures whatever the folder lacks, with a progress bar if standard error is a terminal.
    /// The input of each wrong answer is saved under `failures` in the folder.
    pub fn measure(self) -> Result<Results, Error> {
        let manifest = self.results().manifest().clone();
        if manifest.finished {
            return self.store.finish();
        }
        let bench = Bench::new(&self.sweep, self.store, &manifest.studies);
        let mut first_experiment = 0;
        for study in &manifest.studies {
            bench.begin(study);
            let counted = counting::count(&bench, study)? + counting::inquire(&bench, study)?;
            let budget = self.sweep.budget.as_secs_f64();
            timing::time(
                &bench,
                study,
                first_experiment,
                (budget - counted).max(budget * LEAST_TIMING_SHARE),
            )?;
            first_experiment += study.experiments.len();
        }
        let store = bench.close();
        let folder = store.folder.clone();
        let results = store.finish()?;
        for row in
            results.mishaps().into_iter().filter(|row| row.reading.status == Status::WrongAnswer)
        {
            bench::save_input(&self.sweep, &results, row, &folder)?;
        }
        Ok(results)
    }
}

/// A name that is safe in a path.
fn file_stem(name: &str) -> String {
    name.chars()
        .take(60)
        .map(|c| if c.is_ascii_alphanumeric() || c == '.' { c } else { '-' })
        .collect()
}
