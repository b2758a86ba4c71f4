//! From rows and findings to a result for each claim.

use std::collections::BTreeSet;
use std::sync::Arc;

use thetalab_growth::{Bound, Judgement, Verdict, judge};

use super::blame::Blame;
use super::result::{ClaimResult, Doubt, StudyResult, TestResult};
use crate::findings::evidence::jointly;
use crate::findings::ruling::{Findings, Ruling};
use crate::measurements::{Measurements, Series};
use crate::metric::Metric;
use crate::plan::claim::{Claim, Test};
use crate::plan::experiment::Source;
use crate::plan::study::{ILLUSTRATION, Study};
use crate::results::Results;
use crate::row::{Mode, Status};

/// A run that was stopped at this many times the claimed cost contradicts the claim. The margin
/// leaves room for a cache cliff or a busy machine.
const CONTRADICTION: f64 = 8.0;

type Conclusion = Box<dyn Fn(&Results) -> Findings + Send + Sync>;

impl Study {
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
                all.extend(
                    variants.iter().map(|(name, rows)| Arc::new(Series::new(rows, name, &metric))),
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
        let mut claim: thetalab_growth::Claim = test.class.parse().ok()?;
        if let Some(letter) = experiment.letter() {
            claim.class = claim.class.in_variable(letter);
        }
        let find = |metric| study.find(&experiment.id, &variant.name, metric);
        let (timings, mut series) = (find(&Metric::Seconds)?, find(&test.metric)?);
        let mut test = test.clone();
        if test.clocked && !variant.counts() && series.points.is_empty() {
            (test.metric, test.clocked, series) = (Metric::Seconds, false, timings);
        }
        let rows = self.measurements(&study.study.name, &experiment.id, &variant.name);
        let (judgement, doubt) = rows.judge(series, &claim, &variant.counted);
        let is_timed = test.clocked && !timings.points.is_empty();
        let clock = is_timed.then(|| rows.judge(timings, &claim, &[]).0);
        Some(TestResult { test, claim, series: series.clone(), judgement, doubt, clock })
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

impl Measurements<'_> {
    /// Judges the rows that finished, and withholds the verdict if the others cast doubt on it.
    fn judge(
        &self,
        series: &Series,
        claim: &thetalab_growth::Claim,
        ladder: &[u64],
    ) -> (Judgement, Option<Doubt>) {
        let (mut judgement, metric) = (judge(&series.fit, claim), &series.quantity.metric);
        let stopped = self.rows().find(|row| row.reading.status != Status::Ok);
        let unfitted = self.disqualified_by().or(stopped.filter(|_| series.points.is_empty()));
        let doubt = unfitted.map(|row| Doubt::NotFitted {
            variant: row.variant.clone(),
            status: row.reading.status,
            size: row.size,
        });
        let doubt = doubt.or_else(|| self.gap_in(metric, ladder)).or_else(|| {
            self.contradiction(metric, claim).filter(|_| judgement.verdict == Verdict::Confirmed)
        });
        if let Some(doubt) = &doubt {
            (judgement.verdict, judgement.reason) = (Verdict::Inconclusive, doubt.to_string());
        }
        (judgement, doubt)
    }

    /// A counted verdict is the same on every machine only if the whole ladder was counted.
    fn gap_in(&self, metric: &Metric, ladder: &[u64]) -> Option<Doubt> {
        if self.experiment.source != Source::Code || *metric == Metric::Seconds {
            return None;
        }
        ladder.iter().find_map(|&size| {
            let counted =
                self.rows().find(|row| (row.mode, row.size) == (Mode::Count, size as f64));
            let Some(row) = counted else { return Some(Doubt::NotCounted { size }) };
            let (variant, status) = (row.variant.clone(), row.reading.status);
            (status != Status::Ok).then_some(Doubt::LadderBroken { variant, status, size })
        })
    }

    fn contradiction(&self, metric: &Metric, claim: &thetalab_growth::Claim) -> Option<Doubt> {
        // A command that is stopped reports no count, so its time must speak for it.
        let metric = match (metric, self.experiment.source) {
            (Metric::Operations, Source::Command) => &Metric::Seconds,
            _ => metric,
        };
        let last = self.points(metric).pop().filter(|_| claim.bound != Bound::Lower)?;
        let expected = |size| last.y * (claim.class.ln_at(size) - claim.class.ln_at(last.x)).exp();
        let mut bounds = self.lower_bounds(metric).into_iter();
        let (size, _) = bounds.find(|&(size, least)| least > CONTRADICTION * expected(size))?;
        Some(Doubt::StoppedFarAbove { size })
    }
}
