//! From rows and findings to a result for each claim.

use std::collections::BTreeSet;
use std::sync::Arc;

use thetalab_growth::{Class, Kind, Line};

use super::blame::Blame;
use super::judge::{Judged, judge};
use super::result::{ClaimResult, StudyResult, TestResult, TwoSizeResult};
use crate::findings::evidence::jointly;
use crate::findings::introduction::Introduction;
use crate::findings::ruling::{Findings, Ruling};
use crate::metric::Metric;
use crate::plan::claim::{Claim, Test};
use crate::plan::experiment::Experiment;
use crate::plan::probe::Role;
use crate::plan::study::{ILLUSTRATION, Study};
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

    /// Holds a profiled variant's functions against its claimed time, or else against a linear one.
    fn blame(
        &self,
        result: &StudyResult,
        experiment: &Experiment,
        variant: &Variant,
    ) -> Option<Blame> {
        let series = result.find(&experiment.id, &variant.name, &variant.time_metric())?;
        let is_on_line = |profile: &Profile| {
            let second =
                profile.parameters.get(&experiment.second_size.as_ref()?.letter.to_string());
            Some(series.line.as_ref()?.points().contains(&[profile.size, second?.parse().ok()?]))
        };
        let own = Vec::from_iter(self.profiles.iter().filter(|profile| {
            (&profile.study, &profile.experiment) == (&result.study.name, &experiment.id)
                && (&profile.variant, profile.seed) == (&variant.name, self.manifest.seed)
                && is_on_line(profile).unwrap_or(true)
        }));
        let is_counted = variant.role_of(&own.first()?.probe) == Some(Role::Counting);
        let class = result.test_of(series).map_or(Class::N, |test| test.claim.class);
        Blame::new(series, own, class, if is_counted { Kind::Counts } else { Kind::Timings })
    }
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
    let find = |metric| study.find(&test.experiment, &test.variant, metric);
    let (timings, mut series) = (find(&Metric::Seconds)?, find(&test.metric)?);
    let mut test = test.clone();
    if test.clocked && variant.time_metric() == Metric::Seconds && series.points.is_empty() {
        (test.metric, test.clocked, series) = (Metric::Seconds, false, timings);
    }
    let Judged { claim, judgement, doubt, two_sizes } = judge(series, &test.class)?;
    let is_timed = test.clocked && !timings.points.is_empty();
    let timed = is_timed.then(|| judge(timings, &test.class)).flatten();
    let (clock, whole_clock) = timed.map(|it| (it.judgement, it.two_sizes)).unzip();
    let two_sizes = two_sizes.map(|(claim, judgement)| TwoSizeResult {
        claim,
        judgement,
        clock: whole_clock.flatten().map(|(_, judgement)| judgement),
    });
    Some(TestResult { test, claim, series: series.clone(), judgement, doubt, clock, two_sizes })
}
