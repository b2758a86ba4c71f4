//! What the evidence says of each claim, as data.

use std::collections::BTreeMap;
use std::sync::Arc;

use thetalab_growth::internal::Overrun;
use thetalab_growth::{Change, Comparison, Judgement, TwoSizeClaim, TwoSizeJudgement, Verdict};

use super::blame::Blame;
use super::doubt::Doubt;
use crate::findings::exhibit::Exhibit;
use crate::findings::introduction::Introduction;
use crate::findings::ruling::Ruling;
use crate::metric::{Metric, Quantity};
use crate::plan::claim::Test;
use crate::plan::study::Study;
use crate::series::Series;

/// One study with its series and verdicts.
#[derive(Clone)]
#[non_exhaustive]
pub struct StudyResult {
    /// The plan.
    pub study: Study,
    /// A result for each claim, in the study's order.
    pub claims: Vec<ClaimResult>,
    /// By experiment, then by metric, then by variant. One that was not measured is empty.
    pub series: Vec<Arc<Series>>,
    /// Where the growth comes from, for each variant that was profiled.
    pub blame: Vec<Blame>,
    /// The question, its answer and the lesson, if the study has them.
    pub introduction: Option<Introduction>,
    /// The pictures that open the chapter.
    pub illustration: Vec<Exhibit>,
    /// What the conclusions, and then the inquiries, show.
    pub exhibits: Vec<Exhibit>,
    /// The id and the last words of each inquiry that did not finish.
    pub failed_inquiries: Vec<(String, String)>,
}

/// The verdict on one claim. With neither tests nor a ruling, nothing here bears on it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ClaimResult {
    /// The claim's id.
    pub id: String,
    /// The claim in words.
    pub statement: String,
    /// The verdict, over the measured range.
    pub verdict: Verdict,
    /// What the clock says of a claim that counts have decided.
    pub clock: Option<Verdict>,
    /// How each test of a claim of growth came out.
    pub tests: Vec<TestResult>,
    /// The evidence on any other claim.
    pub ruling: Option<Ruling>,
}

/// How one test came out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestResult {
    /// The test, with the metric that decided it.
    pub test: Test,
    /// The claimed growth, in the letter of the experiment's size. For a claim in two sizes, this
    /// and the judgements' figures are those of the series' [line](Series::line).
    pub claim: thetalab_growth::Claim,
    /// What was judged.
    pub series: Arc<Series>,
    /// The judgement that decides. If there is a doubt, it is inconclusive for that reason.
    pub judgement: Judgement,
    /// What keeps the series from deciding.
    pub doubt: Option<Doubt>,
    /// The same claim against the clock.
    pub clock: Option<Judgement>,
    /// Why the times do not look like the counts, if they do not.
    pub clock_remark: Option<String>,
    /// The times, if counts that were only taken for the verdict have decided. Formulas, predictions
    /// and plots are of these.
    pub times: Option<Arc<Series>>,
    /// Whether timing larger sizes might still overturn the verdict.
    pub wants_larger_sizes: bool,
    /// Whether counting larger sizes would tell why the time rises.
    pub wants_more_counts: bool,
    /// The whole claim and its grounds, if the experiment has two sizes.
    pub two_sizes: Option<TwoSizeResult>,
}

/// How a test in two sizes came out, before any doubt.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TwoSizeResult {
    /// The claimed growth.
    pub claim: TwoSizeClaim,
    /// The judgement that decides.
    pub judgement: TwoSizeJudgement,
    /// The same claim against the clock.
    pub clock: Option<TwoSizeJudgement>,
}

impl TestResult {
    /// The series that is shown for it.
    pub fn shown(&self) -> &Series {
        self.times.as_ref().unwrap_or(&self.series)
    }

    /// The claim in as many sizes as it has, like `Θ(nm)`.
    pub fn stated(&self) -> String {
        self.two_sizes.as_ref().map_or_else(|| self.claim.to_string(), |it| it.claim.to_string())
    }
}

/// One variant on one family of inputs, against its baseline.
#[derive(Clone, Debug)]
pub struct ComparisonResult {
    /// The variant's name.
    pub name: String,
    /// The baseline's name.
    pub baseline: String,
    /// The study's name.
    pub study: String,
    /// The experiment's id.
    pub experiment: String,
    /// The parameters that name the family.
    pub family: BTreeMap<String, String>,
    /// The variant's name with its family.
    pub label: String,
    /// What was compared: a count if both were asked for one, or else time, or else memory.
    pub quantity: Quantity,
    /// What was found.
    pub comparison: Comparison,
    /// Its run that was stopped after taking longer than the baseline does, if there is one.
    pub overrun: Option<Overrun>,
    /// Whether these are times from two machines, which says little of the code.
    pub is_across_machines: bool,
}

impl ComparisonResult {
    /// Whether the cost has changed. A run that had to be stopped is slower, whatever the others were.
    pub fn change(&self) -> Change {
        if self.overrun.is_some() { Change::Slower } else { self.comparison.change() }
    }
}

impl StudyResult {
    /// How all the tests came out.
    pub fn tests(&self) -> impl Iterator<Item = &TestResult> {
        self.claims.iter().flat_map(|claim| &claim.tests)
    }

    /// The series that says most of a variant: that of its first test, or else its count, its time
    /// or its memory, as far as they were measured.
    pub fn main_series(&self, experiment: &str, variant: &str) -> Option<&Series> {
        let is_own = |it: &&Series| {
            it.experiment == experiment && it.variant == variant && !it.points.is_empty()
        };
        let tested = self.tests().map(TestResult::shown).find(is_own);
        tested.or_else(|| self.measured(experiment, variant).into_iter().next())
    }

    /// A variant's series that have points: counts first, then time, then memory. Optional counts are
    /// left out, since they are only there for verdicts.
    pub(crate) fn measured(&self, experiment: &str, variant: &str) -> Vec<&Series> {
        let mut all = Vec::from_iter(self.series.iter().map(|it| &**it));
        all.retain(|it| {
            it.experiment == experiment && it.variant == variant && !it.points.is_empty()
        });
        let planned = self.study.find(experiment).and_then(|it| it.find(variant));
        let optional = planned.iter().flat_map(|variant| variant.optional_probes());
        let optional = Vec::from_iter(optional.flat_map(|probe| &probe.quantities));
        all.retain(|it| !optional.contains(&&it.quantity));
        all.sort_by_key(|it| {
            [Metric::Space, Metric::Seconds].map(|last| it.quantity.metric == last)
        });
        all
    }

    /// How the first test of a series came out.
    pub fn test_of(&self, series: &Series) -> Option<&TestResult> {
        self.tests()
            .find(|it| [&*it.series, it.shown()].iter().any(|own| std::ptr::eq(*own, series)))
    }

    /// The series of one variant and metric, if the experiment has both.
    pub fn find(&self, experiment: &str, variant: &str, metric: &Metric) -> Option<&Arc<Series>> {
        self.series.iter().find(|series| {
            series.variant == variant
                && series.experiment == experiment
                && series.quantity.metric == *metric
        })
    }
}
