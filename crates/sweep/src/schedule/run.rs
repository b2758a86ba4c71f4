//! A whole run: open the folder, then count, inquire and time, study by study.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use thetalab_meter::internal::heap;
use thetalab_results::internal::Source;
use thetalab_results::{Error, Results, Row, Status, Store, Study};

use super::recorder::{Benchmark, Recorder};
use super::reuse::Programs;
use super::settings::Sweep;
use super::{counting, optional_counts, profiling, timing, worst_case};
use crate::probe;
use crate::process::message::{CHILD_MARK, Input, Reply, Task};
use crate::process::parent::Caps;
use crate::sample::Sampler;
use crate::secrets::Secrets;
use crate::worst::acceptance::{self, Acceptance};

/// However long the counting took, this share of a study's budget is left for timing.
const LEAST_TIMING_SHARE: f64 = 0.3;

impl Sweep {
    /// Checks the studies and opens their folder, so that a mistake costs no measuring time.
    ///
    /// A folder that holds the same run is picked up where it stopped. Without one, the run goes to
    /// a fresh or resumable folder under `thetalab-results`.
    pub fn open(self, mut studies: Vec<Study>, folder: Option<&Path>) -> Result<Run, Error> {
        check(&studies)?;
        let secrets = Secrets::of(&studies);
        studies.iter_mut().for_each(|study| secrets.mask_study(study));
        let programs = Programs::of(&studies, &self, &secrets);
        let name = match (&self.name, studies.as_slice()) {
            (Some(name), _) => file_stem(name),
            (None, [only]) => file_stem(&only.name),
            (None, _) => "run".into(),
        };
        let (manifest, is_named) = (self.manifest(studies), self.name.is_some());
        let mut store = match folder {
            Some(folder) => Store::open(folder, manifest)?,
            None => Store::open_latest(&name, manifest, is_named, |it| programs.are_as_in(it))?,
        };
        let mut notes = programs.set_stale_rows_aside(&mut store)?;
        let (sampler, stored) = (Sampler::new(self.depth, secrets), store.results().manifest());
        let Acceptance { refusals, notes: about_texts } = match stored.finished {
            true => Acceptance::default(),
            false => acceptance::check(&stored.studies, &sampler, self.caps())?,
        };
        notes.extend(about_texts);
        Ok(Run {
            notes,
            refusals,
            may_be_reused: is_named || folder.is_some(),
            sampler,
            sweep: self,
            store,
            programs,
        })
    }
}

fn check(studies: &[Study]) -> Result<(), Error> {
    if std::env::var_os(CHILD_MARK).is_some() {
        return Err(Error::NotServing);
    }
    studies.iter().try_for_each(Study::validate)?;
    let experiments = studies.iter().flat_map(|study| &study.experiments);
    if experiments.clone().any(|it| it.source == Source::Code) && !heap::is_installed() {
        return Err(Error::NoAllocator);
    }
    let probes = experiments.flat_map(|it| &it.variants).flat_map(|variant| &variant.probes);
    let needed = probes.filter(|probe| !probe.role.is_optional());
    let names = BTreeSet::from_iter(needed.map(|probe| probe.name.as_str()));
    names.into_iter().try_for_each(probe::check)
}

/// A sweep with its folder open and locked.
pub struct Run {
    sweep: Sweep,
    store: Store,
    sampler: Sampler,
    programs: Programs,
    notes: Vec<String>,
    /// By name, the programs that accept no text, each with the reason.
    refusals: HashMap<String, String>,
    /// Whether a later run may come to this folder once this one has finished.
    may_be_reused: bool,
}

impl Run {
    /// Where the rows go.
    pub fn folder(&self) -> &Path {
        self.store.folder()
    }

    /// What the folder holds so far.
    pub fn results(&self) -> &Results {
        self.store.results()
    }

    /// Which of the folder's programs are measured again, and why.
    #[doc(hidden)]
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The secrets that are masked in its results.
    #[doc(hidden)]
    pub fn secrets(&self) -> &Secrets {
        self.sampler.secrets()
    }

    /// Measures whatever the folder lacks, with a progress bar if standard error is a terminal.
    /// The input of each wrong answer is saved under `failures` in the folder.
    pub fn measure(self) -> Result<Results, Error> {
        let Self { mut sweep, store, sampler, programs, refusals, may_be_reused, .. } = self;
        let manifest = store.results().manifest().clone();
        if manifest.finished {
            return store.finish();
        }
        let benchmarks = manifest.studies.iter().flat_map(Benchmark::all_in);
        let pending =
            benchmarks.filter(|it| !store.is_complete(&it.experiment.id, &it.variant.name));
        sweep.budget = sweep.budget.max(sweep.least_share * pending.count() as u32);
        let mut recorder = Recorder::new(&sweep, &sampler, store, programs);
        recorder.refusals = refusals;
        let mut first_experiment = 0;
        for study in &manifest.studies {
            recorder.progress.begin_study(&study.name);
            let (study, searched) =
                &worst_case::find(&recorder, study, sweep.budget.as_secs_f64())?;
            let warmed_up = recorder.warm_up(study)?;
            let budget = (sweep.budget.as_secs_f64() - searched).max(0.0);
            let counted = counting::count(&recorder, study)?
                + counting::inquire(&recorder, study)?
                + optional_counts::count(&recorder, study, budget)?;
            let left = (budget - warmed_up - counted).max(budget * LEAST_TIMING_SHARE);
            timing::time(&recorder, study, first_experiment, left)?;
            worst_case::follow_up(&recorder, study)?;
            profiling::profile(&recorder, study)?;
            if may_be_reused && sweep.warm_ups > 0 {
                recorder.trace_largest(study)?;
            }
            recorder.explain_idle_programs(study)?;
            first_experiment += study.experiments.len();
        }
        let store = recorder.close();
        let failures = store.folder().join("failures");
        let results = store.finish()?;
        for row in results.failures().into_iter().filter(|row| is_worth_saving(&results, row)) {
            let second = results.experiment(&row.study, &row.experiment).second_of(row);
            save_input(&sampler, sweep.caps(), row, second.map(|it| it as u64), &failures)?;
        }
        Ok(results)
    }
}

/// Whether this is the smallest input that Rust code got wrong. A program makes its own input.
fn is_worth_saving(results: &Results, row: &Row) -> bool {
    let is_wrong = |row: &&Row| row.reading.status == Status::WrongAnswer;
    let own = results.measurements(&row.study, &row.experiment, &row.variant);
    results.experiment(&row.study, &row.experiment).source == Source::Code
        && is_wrong(&row)
        && own.rows().filter(is_wrong).all(|other| other.size >= row.size)
}

fn save_input(
    sampler: &Sampler,
    caps: Caps,
    row: &Row,
    second: Option<u64>,
    folder: &Path,
) -> Result<(), Error> {
    std::fs::create_dir_all(folder).map_err(Error::io("create", folder))?;
    let Row { study, experiment, variant, size, seed, .. } = row.clone();
    let by = second.map(|second| format!("x{second}")).unwrap_or_default();
    let path =
        folder.join(format!("{}-{}-{size}{by}.txt", file_stem(&study), file_stem(&experiment)));
    let input = Input { size: size as u64, second: second.unwrap_or(0), seed, ..Input::default() };
    let task = Task::SaveInput { experiment, variant, input, path: path.clone() };
    let (Reply { reading, .. }, _) = sampler.perform(&study, task, caps)?;
    match reading.status {
        Status::Ok => Ok(()),
        _ => Err(Error::io("write", &path)(std::io::Error::other(reading.detail))),
    }
}

/// A name that is safe in a path.
pub(super) fn file_stem(name: &str) -> String {
    name.chars()
        .take(60)
        .map(|c| if c.is_ascii_alphanumeric() || c == '.' { c } else { '-' })
        .collect()
}
