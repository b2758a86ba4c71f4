//! From rows and findings to a result for each claim.

use std::collections::BTreeSet;
use std::sync::Arc;

use thetalab_growth::{
    AnyClaim, Bound, Claim as GrowthClaim, Judgement, Line, TwoSizeClaim, TwoSizeJudgement,
    TwoSizeSeries, Verdict, judge,
};

use super::blame::Blame;
use super::result::{ClaimResult, Doubt, StudyResult, TestResult, TwoSizeResult};
use crate::findings::evidence::jointly;
use crate::findings::introduction::Introduction;
use crate::findings::ruling::{Findings, Ruling};
use crate::measurements::{Measurements, Series};
use crate::metric::Metric;
use crate::plan::claim::{Claim, Test};
use crate::plan::experiment::Variant;
use crate::plan::study::{ILLUSTRATION, Study};
use crate::results::Results;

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
        let profiles = self.inquiries.iter().filter(|record| {
            record.study == study.name && study.inquiry_ids().all(|id| id != record.inquiry)
        });
        for record in planned.chain(profiles) {
            match record.findings.clone() {
                Ok(found) if record.inquiry == ILLUSTRATION => result.illustration = found.exhibits,
                Ok(found) => findings.push(found),
                Err(cause) => result.failed_inquiries.push((record.inquiry.clone(), cause)),
            }
        }
        let rulings: Vec<_> = findings.iter().flat_map(|found| &found.rulings).collect();
        result.claims = study.claims.iter().map(|it| self.claim(&result, it, &rulings)).collect();
        result.blame = blame(&result, &findings);
        result.exhibits = findings.into_iter().flat_map(|found| found.exhibits).collect();
        let introduce = study.conclusions.iter().find_map(|it| it.downcast_ref::<Introduce>());
        result.introduction = introduce.map(|introduce| introduce(&result));
        result
    }

    fn series(&self, study: &Study) -> Vec<Arc<Series>> {
        let mut all = Vec::new();
        for experiment in &study.experiments {
            let names = experiment.variants.iter().map(|variant| &variant.name);
            let variants: Vec<_> = names
                .map(|name| (name, self.measurements(&study.name, &experiment.id, name)))
                .collect();
            for metric in study.metrics(experiment) {
                let pairs = || Vec::from_iter(variants.iter().flat_map(|it| it.1.pairs(&metric)));
                let line =
                    experiment.letters().and_then(|letters| Line::principal(&pairs(), letters));
                all.extend(
                    variants.iter().map(|(name, rows)| {
                        Arc::new(Series::new(rows, name, &metric, line.as_ref()))
                    }),
                );
            }
        }
        all
    }

    fn claim(&self, study: &StudyResult, claim: &Claim, rulings: &[&Ruling]) -> ClaimResult {
        let tests: Option<Vec<_>> = claim.tests.iter().map(|test| self.test(study, test)).collect();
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

    /// Nothing, if the test's class cannot be read or its variant is not in the plan.
    fn test(&self, study: &StudyResult, test: &Test) -> Option<TestResult> {
        let experiment = study.study.find(&test.experiment)?;
        let variant = experiment.find(&test.variant)?;
        let find = |metric| study.find(&experiment.id, &variant.name, metric);
        let (timings, mut series) = (find(&Metric::Seconds)?, find(&test.metric)?);
        let mut test = test.clone();
        if test.clocked && !variant.counts() && series.points.is_empty() {
            (test.metric, test.clocked, series) = (Metric::Seconds, false, timings);
        }
        let rows = self.measurements(&study.study.name, &experiment.id, &variant.name);
        let Judged { claim, judgement, doubt, two_sizes } =
            rows.judge(series, &test.class, variant)?;
        let is_timed = test.clocked && !timings.points.is_empty();
        let timed = is_timed.then(|| rows.judge(timings, &test.class, variant)).flatten();
        let (clock, whole_clock) = timed.map(|it| (it.judgement, it.two_sizes)).unzip();
        let two_sizes = two_sizes.map(|(claim, judgement)| TwoSizeResult {
            claim,
            judgement,
            clock: whole_clock.flatten().map(|it| it.1),
        });
        Some(TestResult { test, claim, series: series.clone(), judgement, doubt, clock, two_sizes })
    }
}

/// Holds each profiled variant's functions against its claimed time, or else against a linear one.
fn blame(result: &StudyResult, findings: &[Findings]) -> Vec<Blame> {
    let mut all = Vec::new();
    for experiment in &result.study.experiments {
        all.extend(experiment.variants.iter().filter_map(|variant| {
            let (names, metric) = ((&experiment.id, &variant.name), variant.time_metric());
            let profiles = findings.iter().flat_map(|found| &found.profiles);
            let own = profiles.filter(|it| (&it.experiment, &it.variant) == names);
            let mut tests = result.tests().filter(|it| it.test.metric == metric);
            let claimed = tests.find(|it| (&it.test.experiment, &it.test.variant) == names);
            let class = claimed.map_or("n".parse().ok(), |it| Some(it.claim.class))?;
            Blame::new(own.collect(), class, metric == Metric::Seconds)
        }));
    }
    all
}

/// The judgement of one series, what withholds its verdict, and its grounds if it has two sizes.
struct Judged {
    claim: GrowthClaim,
    judgement: Judgement,
    doubt: Option<Doubt>,
    two_sizes: Option<(TwoSizeClaim, TwoSizeJudgement)>,
}

impl Measurements<'_> {
    /// Judges the rows that finished, and withholds the verdict if the others cast doubt on it.
    /// Nothing, if the class is not one in the experiment's sizes.
    fn judge(&self, series: &Series, class: &str, variant: &Variant) -> Option<Judged> {
        let mut judged = match &series.two_sizes {
            Some(grid) => in_two_sizes(series, grid, class)?,
            None => {
                let mut claim: GrowthClaim = class.parse().ok()?;
                claim.class =
                    self.experiment.letter().map_or(claim.class, |it| claim.class.in_variable(it));
                Judged {
                    claim,
                    judgement: judge(&series.fit, &claim),
                    doubt: None,
                    two_sizes: None,
                }
            }
        };
        let Judged { claim, judgement, doubt, two_sizes } = &mut judged;
        let ceiling = |sizes: [f64; 2]| {
            two_sizes.as_ref().map_or(claim.class.ln_at(sizes[0]), |it| it.0.at(sizes).ln())
        };
        let is_bounded = judgement.verdict == Verdict::Confirmed && claim.bound != Bound::Lower;
        *doubt = self.doubt(series, variant, is_bounded.then_some(&ceiling));
        if let Some(doubt) = doubt {
            (judgement.verdict, judgement.reason) = (Verdict::Inconclusive, doubt.to_string());
        }
        Some(judged)
    }
}

fn in_two_sizes(series: &Series, grid: &TwoSizeSeries, class: &str) -> Option<Judged> {
    let whole = class.parse::<AnyClaim>().ok()?.in_sizes(grid.letters()).ok()?;
    let found = whole.judge(grid);
    let constant = GrowthClaim { bound: whole.bound(), class: "1".parse().ok()? };
    let claim = series.line.as_ref().and_then(|line| whole.along(line)).unwrap_or(constant);
    let mut judgement = judge(&series.fit, &claim);
    (judgement.verdict, judgement.reason) = (found.verdict, found.reason.clone());
    judgement.needs_a_count = found.deciding().any(|it| it.judgement.needs_a_count);
    Some(Judged { claim, judgement, doubt: None, two_sizes: Some((whole, found)) })
}
