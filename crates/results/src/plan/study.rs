//! One problem's experiments, inquiries and claims.

use std::any::Any;
use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use thetalab_growth::Line;

use super::claim::{Claim, Test};
use super::experiment::{Experiment, Pace};
use super::grid::{Grid, pairs, thinned};
use super::input::Found;
use super::variant::Variant;
use crate::error::Error;
use crate::findings::picture::Picture;
use crate::findings::ruling::Findings;
use crate::metric::Metric;

/// The id of the inquiry that [`Study::illustration`] adds.
pub(crate) const ILLUSTRATION: &str = "illustration";

/// How far a run goes. Counted ladders are the same at every depth, so their verdicts are too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Depth {
    /// A first look.
    Quick,
    /// The usual run.
    #[default]
    Default,
    /// A run for publication.
    Full,
}

/// One problem's experiments and claims: a chapter of the report.
///
/// Every child process builds its study again, so building one must be cheap and repeatable.
/// A study read back from a result folder has the same outline but none of the code.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Study {
    /// The name in rows, file names and on the command line.
    pub name: String,
    /// A few sentences that state the problem.
    pub about: String,
    /// The sweeps over sizes.
    pub experiments: Vec<Experiment>,
    /// The claims, in the order of the verdict table.
    pub claims: Vec<Claim>,
    pub(crate) inquiries: Vec<Inquiry>,
    /// Functions of the results, which hold the study. Their type is left to the code that judges.
    pub(crate) conclusions: Vec<Arc<dyn Any + Send + Sync>>,
}

type Investigation = Arc<dyn Fn(u64) -> Result<Findings, String> + Send + Sync>;

/// Work that is no sweep, such as an exhaustive search or a tournament.
#[derive(Clone)]
pub(crate) struct Inquiry {
    pub id: String,
    pub work: Option<Investigation>,
}

impl Study {
    /// An empty study.
    pub fn new(name: impl Into<String>, about: impl Into<String>) -> Self {
        Self { name: name.into(), about: about.into(), ..Self::default() }
    }

    /// Adds a sweep over sizes.
    pub fn experiment(mut self, experiment: Experiment) -> Self {
        self.experiments.push(experiment);
        self
    }

    /// Adds a claim.
    pub fn claim(mut self, claim: Claim) -> Self {
        self.claims.push(claim);
        self
    }

    /// Adds work that is no sweep, such as an exhaustive search or a tournament. It gets the run's
    /// seed and runs once, alone, in a child process. Its findings are stored with the rows.
    pub fn inquiry<E: ToString>(
        mut self,
        id: impl Into<String>,
        work: impl Fn(u64) -> Result<Findings, E> + Send + Sync + 'static,
    ) -> Self {
        let work: Investigation =
            Arc::new(move |seed| work(seed).map_err(|error| error.to_string()));
        self.inquiries.push(Inquiry { id: id.into(), work: Some(work) });
        self
    }

    /// Adds the pictures that open the chapter. They are made like an [inquiry](Self::inquiry).
    pub fn illustration<E: ToString>(
        self,
        draw: impl Fn(u64) -> Result<Vec<Picture>, E> + Send + Sync + 'static,
    ) -> Self {
        self.inquiry(ILLUSTRATION, move |seed| {
            draw(seed)
                .map(|pictures| pictures.into_iter().fold(Findings::default(), Findings::show))
        })
    }

    /// The ids of the inquiries, in order.
    #[doc(hidden)]
    pub fn inquiry_ids(&self) -> impl Iterator<Item = &str> {
        self.inquiries.iter().map(|inquiry| inquiry.id.as_str())
    }

    /// Does an inquiry's work in this process, if the study has its code.
    #[doc(hidden)]
    pub fn inquire(&self, id: &str, seed: u64) -> Option<Result<Findings, String>> {
        Some(self.inquiries.iter().find(|inquiry| inquiry.id == id)?.work.as_ref()?(seed))
    }

    /// Time, operations, each metric that is declared or that a claim speaks of, and space.
    pub(crate) fn metrics(&self, experiment: &Experiment) -> Vec<Metric> {
        let tests = self.claims.iter().flat_map(|claim| &claim.tests);
        let claimed = tests.filter(|test| test.experiment == experiment.id).map(|it| &it.metric);
        let mut metrics = vec![Metric::Seconds, Metric::Operations, Metric::Space];
        for metric in experiment.declared().map(|it| &it.metric).chain(claimed) {
            if !metrics.contains(metric) {
                metrics.insert(metrics.len() - 1, metric.clone());
            }
        }
        metrics
    }

    /// The tests that speak of one variant in one experiment.
    #[doc(hidden)]
    pub fn tests(&self, experiment: &str, variant: &str) -> impl Iterator<Item = &Test> {
        let tests = self.claims.iter().flat_map(|claim| &claim.tests);
        tests.filter(move |test| test.experiment == experiment && test.variant == variant)
    }

    /// The pairs of sizes at which a variant may be timed. It is empty for an experiment in one size.
    #[doc(hidden)]
    pub fn grid(&self, experiment: &Experiment, variant: &Variant) -> Grid {
        let (Some(second), Some(letters)) = (&experiment.second_size, experiment.letters()) else {
            return Grid::default();
        };
        // A budget may end long before a ladder does, so under one the diagonals start at the least sizes.
        let length = match experiment.pace {
            Pace::Fixed => usize::MAX,
            _ => variant.timed.len().min(second.sizes.len()),
        };
        let [one, other] =
            [&variant.timed, &second.sizes].map(|all| thinned(&all[..length.min(all.len())]));
        let pairs =
            Vec::from_iter(pairs(&one, &other).into_iter().map(|it| it.map(|size| size as f64)));
        let tests = self.tests(&experiment.id, &variant.name);
        let claims = tests.filter_map(|test| test.class.in_sizes(letters).ok());
        let lines = claims
            .flat_map(|claim| claim.diagonals(&pairs))
            .chain(Line::principal(&pairs, letters));
        let points = lines.flat_map(|line| line.points().to_vec());
        second.grid(&variant.timed, &points.map(|point| point.map(|size| size as u64)).collect())
    }

    /// The experiment with this id.
    pub fn find(&self, experiment: &str) -> Option<&Experiment> {
        self.experiments.iter().find(|candidate| candidate.id == experiment)
    }

    /// Sets what the search for an experiment's input has found.
    #[doc(hidden)]
    pub fn set_found(&mut self, experiment: &str, found: Option<Found>) {
        if let Some(experiment) = self.experiments.iter_mut().find(|it| it.id == experiment) {
            experiment.found = found;
        }
    }

    /// The names of all variants, each once, in order of first appearance.
    #[doc(hidden)]
    pub fn variant_names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for variant in self.experiments.iter().flat_map(|experiment| &experiment.variants) {
            if !names.contains(&variant.name.as_str()) {
                names.push(variant.name.as_str());
            }
        }
        names
    }

    /// Narrows the study to some variants and to the claims that their rows alone can decide.
    #[doc(hidden)]
    pub fn retain_variants(&mut self, wanted: impl Fn(&str) -> bool) {
        for experiment in &mut self.experiments {
            experiment.variants.retain(|variant| wanted(&variant.name));
        }
        self.experiments.retain(|experiment| !experiment.variants.is_empty());
        self.claims.retain(|claim| {
            !claim.tests.is_empty() && claim.tests.iter().all(|test| wanted(&test.variant))
        });
        self.inquiries.retain(|inquiry| inquiry.id == ILLUSTRATION);
        self.conclusions.clear();
    }

    /// Takes away its claims, and the conclusions that rule on them.
    #[doc(hidden)]
    pub fn clear_claims(&mut self) {
        self.claims.clear();
        self.conclusions.clear();
    }

    /// Checks that names are unique and that each claim names a real variant and a real class.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<(), Error> {
        let checked = || {
            check_unique("experiments", self.experiments.iter().map(|it| &it.id))?;
            check_unique("claims", self.claims.iter().map(|it| &it.id))?;
            check_unique("inquiries", self.inquiries.iter().map(|it| &it.id))?;
            self.experiments.iter().try_for_each(check_experiment)?;
            self.claims.iter().try_for_each(|claim| self.check_claim(claim))
        };
        checked().map_err(|problem| Error::Study { study: self.name.clone(), problem })
    }

    fn check_claim(&self, claim: &Claim) -> Result<(), String> {
        if let Some(fault) = &claim.fault {
            return Err(fault.to_string());
        }
        for Test { experiment, variant, class, .. } in &claim.tests {
            let id = &claim.id;
            let found = self.find(experiment).filter(|found| found.find(variant).is_some());
            let found = found.ok_or_else(|| {
                format!("claim '{id}' needs variant '{variant}' in experiment '{experiment}'")
            })?;
            match found.letters() {
                Some(letters) => _ = class.in_sizes(letters).map_err(|error| error.to_string())?,
                None if class.one_size().is_some() => {}
                None => {
                    return Err(format!(
                        "claim '{id}' is in two sizes, and experiment '{experiment}' has one"
                    ));
                }
            }
        }
        Ok(())
    }
}

fn check_unique<'a>(what: &str, mut names: impl Iterator<Item = &'a String>) -> Result<(), String> {
    let mut seen = HashSet::new();
    let repeated = names.find(|&name| !seen.insert(name));
    repeated.map_or(Ok(()), |name| Err(format!("two {what} are named '{name}'")))
}

fn check_experiment(experiment: &Experiment) -> Result<(), String> {
    check_unique("variants", experiment.variants.iter().map(|variant| &variant.name))?;
    let id = &experiment.id;
    let mut runners = experiment.variants.iter().filter_map(|variant| variant.subject.runner());
    if runners.any(|runner| runner.has_two_sizes() != experiment.second_size.is_some()) {
        return Err(format!(
            "experiment '{id}' needs both `Workload::two_sizes` and `second_size`, or neither"
        ));
    }
    match experiment.letters() {
        Some([_, second]) if !second.is_ascii_alphabetic() => Err(format!(
            "the second size of experiment '{id}' must be one letter; `second_label` takes its name"
        )),
        Some([first, second]) if first.eq_ignore_ascii_case(&second) => {
            Err(format!("both sizes of experiment '{id}' are called {first}"))
        }
        _ => Ok(()),
    }
}
