//! One problem's experiments, inquiries and claims.

use std::any::Any;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use thetalab_growth::{AnyClaim, Line};

use super::claim::{Claim, Test};
use super::experiment::{Experiment, Pace, Variant};
use super::grid::{Grid, pairs};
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
#[derive(Clone, Default, Serialize, Deserialize)]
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
    inquiries: Vec<Inquiry>,
    /// Functions of the results, which hold the study. Their type is left to the code that judges.
    #[serde(skip)]
    pub(crate) conclusions: Vec<Arc<dyn Any + Send + Sync>>,
}

type Investigation = Arc<dyn Fn(u64) -> Result<Findings, String> + Send + Sync>;

/// Work that is no sweep, such as an exhaustive search or a tournament.
#[derive(Clone, Serialize, Deserialize)]
struct Inquiry {
    id: String,
    #[serde(skip)]
    work: Option<Investigation>,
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
    pub fn inquiry_ids(&self) -> impl Iterator<Item = &str> {
        self.inquiries.iter().map(|inquiry| inquiry.id.as_str())
    }

    /// Does an inquiry's work in this process, if the study has its code.
    pub fn inquire(&self, id: &str, seed: u64) -> Option<Result<Findings, String>> {
        Some(self.inquiries.iter().find(|inquiry| inquiry.id == id)?.work.as_ref()?(seed))
    }

    /// Time, operations, each metric that is declared or that a claim speaks of, and space.
    pub(crate) fn metrics(&self, experiment: &Experiment) -> Vec<Metric> {
        let tests = self.claims.iter().flat_map(|claim| &claim.tests);
        let claimed = tests.filter(|test| test.experiment == experiment.id).map(|it| &it.metric);
        let mut metrics = vec![Metric::Seconds, Metric::Operations, Metric::Space];
        for metric in experiment.quantities.iter().map(|it| &it.metric).chain(claimed) {
            if !metrics.contains(metric) {
                metrics.insert(metrics.len() - 1, metric.clone());
            }
        }
        metrics
    }

    pub(crate) fn tests(&self, experiment: &str, variant: &str) -> impl Iterator<Item = &Test> {
        let tests = self.claims.iter().flat_map(|claim| &claim.tests);
        tests.filter(move |test| test.experiment == experiment && test.variant == variant)
    }

    /// The pairs of sizes at which a variant may be timed. It is empty for an experiment in one size.
    pub fn grid(&self, experiment: &Experiment, variant: &Variant) -> Grid {
        let (Some(second), Some(letters)) = (&experiment.second_size, experiment.letters()) else {
            return Grid::default();
        };
        // A budget may end long before a ladder does, so under one the diagonals start at the least sizes.
        let length = match experiment.pace {
            Pace::Fixed => usize::MAX,
            _ => variant.timed.len().min(second.sizes.len()),
        };
        let [one, other] = [&variant.timed, &second.sizes].map(|all| &all[..length.min(all.len())]);
        let pairs =
            Vec::from_iter(pairs(one, other).into_iter().map(|it| it.map(|size| size as f64)));
        let tests = self.tests(&experiment.id, &variant.name);
        let claims =
            tests.filter_map(|test| test.class.parse::<AnyClaim>().ok()?.in_sizes(letters).ok());
        let lines = claims
            .flat_map(|claim| claim.diagonals(&pairs))
            .chain(Line::principal(&pairs, letters));
        second.grid(&variant.timed, &Vec::from_iter(lines.flat_map(|line| line.points().to_vec())))
    }

    /// The experiment with this id.
    pub fn find(&self, experiment: &str) -> Option<&Experiment> {
        self.experiments.iter().find(|candidate| candidate.id == experiment)
    }

    /// The names of all variants, each once, in order of first appearance.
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

    /// Checks that names are unique and that each claim names a real variant and a real class.
    pub fn validate(&self) -> Result<(), Error> {
        let fault = |problem: String| Error::Study { study: self.name.clone(), problem };
        let unique = |what: &str, names: Vec<&String>| {
            let repeated = names.iter().enumerate().find(|(i, name)| names[..*i].contains(name));
            repeated
                .map_or(Ok(()), |(_, name)| Err(fault(format!("two {what} are named '{name}'"))))
        };
        unique("experiments", self.experiments.iter().map(|experiment| &experiment.id).collect())?;
        unique("claims", self.claims.iter().map(|claim| &claim.id).collect())?;
        unique("inquiries", self.inquiries.iter().map(|inquiry| &inquiry.id).collect())?;
        for experiment in &self.experiments {
            unique("variants", experiment.variants.iter().map(|variant| &variant.name).collect())?;
            let mut runners =
                experiment.variants.iter().filter_map(|variant| variant.runner.as_ref());
            if runners.any(|runner| runner.has_two_sizes() != experiment.second_size.is_some()) {
                let id = &experiment.id;
                return Err(fault(format!(
                    "experiment '{id}' needs both `Workload::two_sizes` and `second_size`, or neither"
                )));
            }
            if let Some([first, _]) =
                experiment.letters().filter(|[one, other]| one.eq_ignore_ascii_case(other))
            {
                return Err(fault(format!(
                    "both sizes of experiment '{}' are called {first}",
                    experiment.id
                )));
            }
        }
        for claim in &self.claims {
            for Test { experiment, variant, class, .. } in &claim.tests {
                if self.find(experiment).and_then(|found| found.find(variant)).is_none() {
                    return Err(fault(format!(
                        "claim '{}' needs variant '{variant}' in experiment '{experiment}'",
                        claim.id
                    )));
                }
                let parsed = match self.find(experiment).and_then(Experiment::letters) {
                    Some(letters) => {
                        class.parse::<AnyClaim>().and_then(|it| it.in_sizes(letters)).map(drop)
                    }
                    None => class.parse::<thetalab_growth::Claim>().map(drop),
                };
                parsed.map_err(|error| fault(error.to_string()))?;
            }
        }
        Ok(())
    }
}
