//! A whole run: open the folder, then count, inquire and time, study by study.

use std::path::Path;

use thetalab_meter::heap;
use thetalab_results::{Error, Experiment, Results, Row, Source, Status, Store, Study};

use super::sampler::{Sampler, counts_instructions};
use super::settings::Sweep;
use super::{counting, profiling, timing};
use crate::point::message::{CHILD_MARK, Task};
use crate::point::parent::ask;
use crate::point::valgrind;

/// However long the counting took, this share of a study's budget is left for timing.
const LEAST_TIMING_SHARE: f64 = 0.3;

impl Sweep {
    /// Checks the studies and opens their folder, so that a mistake costs no measuring time.
    ///
    /// A folder that holds the same run is picked up where it stopped. Without one, the run goes to
    /// a fresh or resumable folder under `thetalab-results`.
    pub fn open(self, studies: Vec<Study>, folder: Option<&Path>) -> Result<Run, Error> {
        if std::env::var_os(CHILD_MARK).is_some() {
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
        let mut variants =
            studies.iter().flat_map(|it| &it.experiments).flat_map(|it| &it.variants);
        if variants.any(counts_instructions) && !valgrind::is_installed() {
            return Err(Error::NoValgrind);
        }
        let name = match studies.as_slice() {
            [only] => file_stem(&only.name),
            _ => "run".into(),
        };
        let manifest = self.manifest(studies);
        let store = match (folder, &self.name) {
            (Some(folder), _) => Store::open(folder, manifest)?,
            (None, Some(name)) => Store::open_continued(&file_stem(name), manifest)?,
            (None, None) => Store::open_default(&name, manifest)?,
        };
        Ok(Run { sweep: self, store })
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
        self.store.folder()
    }

    /// What the folder holds so far.
    pub fn results(&self) -> &Results {
        self.store.results()
    }

    /// Measures whatever the folder lacks, with a progress bar if standard error is a terminal.
    /// The input of each wrong answer is saved under `failures` in the folder.
    pub fn measure(self) -> Result<Results, Error> {
        let manifest = self.results().manifest().clone();
        if manifest.finished {
            return self.store.finish();
        }
        let sampler = Sampler::new(&self.sweep, self.store, &manifest.studies);
        let mut first_experiment = 0;
        for study in &manifest.studies {
            sampler.begin(study);
            sampler.warm_up(study)?;
            let counted = counting::count(&sampler, study)? + counting::inquire(&sampler, study)?;
            let budget = self.sweep.budget.as_secs_f64();
            timing::time(
                &sampler,
                study,
                first_experiment,
                (budget - counted).max(budget * LEAST_TIMING_SHARE),
            )?;
            profiling::profile(&sampler, study)?;
            first_experiment += study.experiments.len();
        }
        let store = sampler.close();
        let failures = store.folder().join("failures");
        let results = store.finish()?;
        for row in results.failures().into_iter().filter(|row| is_worth_saving(&results, row)) {
            save_input(
                &self.sweep,
                results.experiment(&row.study, &row.experiment),
                row,
                &failures,
            )?;
        }
        Ok(results)
    }
}

/// Whether this is the smallest input that a function got wrong. A command makes its own input.
fn is_worth_saving(results: &Results, row: &Row) -> bool {
    let is_wrong = |row: &&Row| row.reading.status == Status::WrongAnswer;
    let own = results.measurements(&row.study, &row.experiment, &row.variant);
    results.experiment(&row.study, &row.experiment).source == Source::Code
        && is_wrong(&row)
        && own.rows().filter(is_wrong).all(|other| other.size >= row.size)
}

fn save_input(sweep: &Sweep, plan: &Experiment, row: &Row, folder: &Path) -> Result<(), Error> {
    std::fs::create_dir_all(folder).map_err(Error::io("create", folder))?;
    let (experiment, variant, size) =
        (row.experiment.clone(), row.variant.clone(), row.size as u64);
    let second = plan.second_of(row).map(|second| second as u64);
    let by = second.map(|second| format!("x{second}")).unwrap_or_default();
    let path =
        folder.join(format!("{}-{}-{size}{by}.txt", file_stem(&row.study), file_stem(&experiment)));
    let task = Task::SaveInput {
        experiment,
        variant,
        sizes: [size, second.unwrap_or(0)],
        path: path.clone(),
    };
    let reading = ask(None, &sweep.request(&row.study, task, row.seed), sweep.caps())?.0.reading;
    match reading.status {
        Status::Ok => Ok(()),
        _ => Err(Error::io("write", &path)(std::io::Error::other(reading.detail))),
    }
}

/// A name that is safe in a path.
fn file_stem(name: &str) -> String {
    name.chars()
        .take(60)
        .map(|c| if c.is_ascii_alphanumeric() || c == '.' { c } else { '-' })
        .collect()
}
