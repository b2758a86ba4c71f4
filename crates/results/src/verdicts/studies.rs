//! From rows and findings to a result for each claim.

use std::collections::BTreeSet;
use std::sync::Arc;

use thetalab_growth::{Class, Line, Verdict};

use super::blame::Blame;
use super::clock_check::outgrows;
use super::decide::decide;
use super::result::{ClaimResult, StudyResult, TestResult};
use crate::findings::evidence::jointly;
use crate::findings::introduction::Introduction;
use crate::findings::ruling::{Findings, Ruling};
use crate::metric::{Metric, Quantity};
use crate::plan::claim::{Claim, Test};
use crate::plan::experiment::Experiment;
use crate::plan::probe::Role;
use crate::plan::study::{ILLUSTRATION, Study};
use crate::plan::subject::Subject;
use crate::plan::variant::Variant;
use crate::profile::Profile;
use crate::results::Results;
use crate::series::Series;

type Conclusion = Box<dyn Fn(&Results) -> Findings + Send + Sync>;
type Introduce = Box<dyn Fn(&StudyResult) -> Introduction + Send + Sync>;

impl Study {
    /// Adds what the chapter opens with. It is worked out from the verdicts, like a conclusion.
    pub fn introduction(
        mut self,
        introduce: impl Fn(&StudyResult) -> Introduction + Send + Sync + 'static,
    ) -> Self {
        self.conclusions.push(Arc::new(Box::new(introduce) as Introduce));
        self
    }

    /// Adds findings that are worked out from the rows, each time that a report is drawn. Rows may
    /// be missing, as in one shard of a run.
    pub fn conclusion(
        mut self,
        conclude: impl Fn(&Results) -> Findings + Send + Sync + 'static,
    ) -> Self {
        self.conclusions.push(Arc::new(Box::new(conclude) as Conclusion));
        self
    }
}

impl Results {
    /// Each study with its verdicts. They are worked out at the first call, and kept.
    pub fn studies(&self) -> &[StudyResult] {
        self.judged.get_or_init(|| self.manifest.studies.iter().map(|it| self.study(it)).collect())
    }

    /// Gives studies that were read from a folder their conclusions back, from the code that
    /// planned them. A study with other claims, as after narrowing, gets none; claims that were
    /// only reworded are the same.
    #[doc(hidden)]
    pub fn adopt_conclusions(&mut self, catalogue: &[Study]) {
        self.judged.take();
        let ids = |study: &Study| BTreeSet::from_iter(study.claims.iter().map(|it| it.id.clone()));
        for study in &mut self.manifest.studies {
            let is_same = |known: &&Study| known.name == study.name && ids(known) == ids(study);
            if let Some(known) = catalogue.iter().find(is_same) {
                study.conclusions.clone_from(&known.conclusions);
            }
        }
    }

    fn study(&self, study: &Study) -> StudyResult {
        let mut result = StudyResult {
            study: study.clone(),
            claims: Vec::new(),
            series: self.series(study),
            blame: Vec::new(),
            introduction: None,
            illustration: Vec::new(),
            exhibits: Vec::new(),
            failed_inquiries: Vec::new(),
        };
        let conclusions = study.conclusions.iter().filter_map(|it| it.downcast_ref::<Conclusion>());
        let mut findings: Vec<_> = conclusions.map(|conclude| conclude(self)).collect();
        let planned = study.inquiry_ids().filter_map(|id| self.inquiry(&study.name, id));
        // Format 2 has a record of this kind for each profile that failed.
        let unplanned = self.inquiries.iter().filter(|record| {
            record.study == study.name && study.inquiry_ids().all(|id| id != record.inquiry)
        });
        for record in planned.chain(unplanned) {
            match record.findings.clone() {
                Ok(found) if record.inquiry == ILLUSTRATION => result.illustration = found.exhibits,
                Ok(found) => findings.push(found),
                Err(cause) => result.failed_inquiries.push((record.inquiry.clone(), cause)),
            }
        }
        let rulings: Vec<_> = findings.iter().flat_map(|found| &found.rulings).collect();
        result.claims = study.claims.iter().map(|it| claim(&result, it, &rulings)).collect();
        for experiment in &study.experiments {
            let blame = experiment.variants.iter().map(|it| self.blame(&result, experiment, it));
            result.blame.extend(Vec::from_iter(blame.flatten()));
        }
        result.exhibits = findings.into_iter().flat_map(|found| found.exhibits).collect();
        let introduce = study.conclusions.iter().find_map(|it| it.downcast_ref::<Introduce>());
        result.introduction = introduce.map(|introduce| introduce(&result));
        result
    }

    fn series(&self, study: &Study) -> Vec<Arc<Series>> {
        let mut all = Vec::new();
        for experiment in &study.experiments {
            let rows =
                |variant: &Variant| self.measurements(&study.name, &experiment.id, &variant.name);
            let variants = Vec::from_iter(experiment.variants.iter().map(rows));
            for metric in study.metrics(experiment) {
                let pairs = || Vec::from_iter(variants.iter().flat_map(|it| it.pairs(&metric)));
                let line =
                    experiment.letters().and_then(|letters| Line::principal(&pairs(), letters));
                all.extend(
                    variants.iter().map(|it| Series::new(it, &metric, line.as_ref()).into()),
                );
            }
        }
        all
    }

    /// Holds a variant's functions against its claimed time, or else against a linear one. Unless
    /// blame was asked for, it is only given where it explains a refutation.
    fn blame(
        &self,
        result: &StudyResult,
        experiment: &Experiment,
        variant: &Variant,
    ) -> Option<Blame> {
        let test =
            result.test_of(result.find(&experiment.id, &variant.name, &variant.time_metric())?);
        let is_outgrown = test.is_some_and(TestResult::is_outgrown);
        if !variant.blame && !is_outgrown {
            return None;
        }
        let all = self.measurements(&result.study.name, &experiment.id, &variant.name);
        let class = test.map_or(Class::N, |it| it.claim.class);
        // Valgrind would only name the functions of an interpreter.
        let is_function = matches!(variant.subject, Subject::Function(_));
        let is_native = |role| matches!(role, Role::Counting | Role::OptionalCounting);
        let probes = variant.probes.iter().filter(|it| !(is_function && is_native(it.role)));
        let blames = Vec::from_iter(probes.filter_map(|probe| {
            let quantity = probe.quantities.first().filter(|_| probe.role != Role::Profiling);
            let metric = quantity.map_or(variant.time_metric(), |it| it.metric.clone());
            let series = result.find(&experiment.id, &variant.name, &metric)?;
            // Where the interpreter's steps keep to the class, the growth is in work that they miss.
            let shows_growth = || test.is_some_and(|it| outgrows(series, &it.test.class));
            if probe.role == Role::PartialCounting && !shows_growth() {
                return None;
            }
            let own = all.profiles.iter().copied().filter(|profile| {
                (&profile.probe, profile.seed) == (&probe.name, self.manifest.seed)
                    && is_on_line(profile, experiment, series).unwrap_or(true)
            });
            let quantity = quantity.cloned().unwrap_or(Quantity::usual(&Metric::Seconds));
            Blame::new(own.collect(), class, quantity, is_outgrown)
        }));
        let named = blames.iter().find(|blame| !blame.suspects.is_empty());
        let mut blame = named.or(blames.last().filter(|_| variant.blame))?.clone();
        if test.is_some_and(|it| it.judgement.verdict != Verdict::Inconclusive) && !is_outgrown {
            blame.suspects.clear();
        }
        Some(blame)
    }
}

/// Nothing, if the experiment has one size.
fn is_on_line(profile: &Profile, experiment: &Experiment, series: &Series) -> Option<bool> {
    let second = profile.parameters.get(&experiment.second_size.as_ref()?.letter.to_string());
    Some(series.line.as_ref()?.points().contains(&[profile.size, second?.parse().ok()?]))
}

fn claim(study: &StudyResult, claim: &Claim, rulings: &[&Ruling]) -> ClaimResult {
    let tests: Option<Vec<_>> = claim.tests.iter().map(|it| test(study, it)).collect();
    let tests = tests.unwrap_or_default();
    let ruling = rulings.iter().find(|it| claim.tests.is_empty() && it.claim == claim.id);
    let verdicts = tests.iter().map(|test| test.judgement.verdict);
    let clocks: Option<Vec<_>> =
        tests.iter().map(|test| Some(test.clock.as_ref()?.verdict)).collect();
    ClaimResult {
        id: claim.id.clone(),
        statement: claim.statement.clone(),
        verdict: jointly(verdicts.chain(ruling.map(|ruling| ruling.verdict))),
        clock: clocks.filter(|clocks| !clocks.is_empty()).map(jointly),
        ruling: ruling.copied().cloned(),
        tests,
    }
}

/// Nothing, if the test's class or its variant is not in the plan.
fn test(study: &StudyResult, test: &Test) -> Option<TestResult> {
    let variant = study.study.find(&test.experiment)?.find(&test.variant)?;
    decide(test, variant, &|metric| study.find(&test.experiment, &test.variant, metric).cloned())
}
