//! How each variant stands over all families of input: a row for each variant and claim.

pub(crate) mod cost;
pub(crate) mod failure;

use thetalab_growth::{TwoSizeModel, Verdict};

use self::cost::{Cost, Sizes, common_sizes};
use self::failure::{Failure, FailureKind};
use crate::findings::evidence::jointly;
use crate::metric::Metric;
use crate::plan::experiment::{Experiment, Source};
use crate::results::Results;
use crate::series::Series;
use crate::verdicts::blame::Blame;
use crate::verdicts::result::{ClaimResult, StudyResult, TestResult};

/// The table of one study.
pub struct Standings<'a> {
    /// The study with its verdicts.
    pub study: &'a StudyResult,
    /// In the order of the variants.
    pub rows: Vec<Standing<'a>>,
    /// Where the costs are compared. Rust code has none, since its experiments differ in what a size is.
    pub sizes: Option<Sizes>,
}

/// One variant, on all the families of which the same is claimed, or nothing.
pub struct Standing<'a> {
    /// The variant's name.
    pub variant: &'a str,
    /// The worst comes first, and there is at least one.
    pub families: Vec<FamilyResult<'a>>,
}

/// How one variant did on one family of inputs.
pub struct FamilyResult<'a> {
    /// The family.
    pub experiment: &'a Experiment,
    /// What was claimed, if anything was.
    pub claim: Option<&'a ClaimResult>,
    /// How that came out on this family.
    pub test: Option<&'a TestResult>,
    /// The values that are shown, if there are any.
    pub series: Option<&'a Series>,
    /// The gravest way in which a run did not end well.
    pub failure: Option<Failure<'a>>,
    /// Where the growth of its time comes from.
    pub blame: Option<&'a Blame>,
    /// At the common sizes, or as near to them as it came.
    pub cost: Option<Cost>,
}

/// How badly a family went, from best to worst.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Severity {
    Sound,
    Inconclusive,
    Disputed,
    LateFailure,
    Refuted,
    Failure(FailureKind),
}

impl<'a> Standings<'a> {
    /// Where nothing is claimed, the `shown` metric is compared, or else the one that says most.
    pub fn new(results: &'a Results, study: &'a StudyResult, shown: Option<&Metric>) -> Self {
        let mut rows = Vec::<Standing>::new();
        for variant in study.study.variant_names() {
            let first_row = rows.len();
            for family in FamilyResult::all_of(results, study, variant, shown) {
                match rows[first_row..].iter_mut().find(|row| row.worst().shares_row(&family)) {
                    Some(row) => row.families.push(family),
                    None => rows.push(Standing { variant, families: vec![family] }),
                }
            }
        }
        rows.iter_mut().for_each(Standing::put_worst_first);
        let worsts = rows.iter().map(Standing::worst);
        let sizes = common_sizes(worsts.filter(|it| it.experiment.source != Source::Code));
        rows.iter_mut().for_each(|row| row.set_costs(sizes));
        Self { study, rows, sizes }
    }
}

impl StudyResult {
    /// How many pairs of a variant and a family a user has measured or imported.
    #[doc(hidden)]
    pub fn benchmarks(&self) -> usize {
        let experiments = self.study.experiments.iter();
        let judged =
            |it: &Experiment| it.variants.iter().filter(|own| !it.is_guest(&own.name)).count();
        experiments.filter(|it| it.source != Source::Code).map(judged).sum()
    }
}

impl<'a> Standing<'a> {
    /// The family on which it fared worst. Of equals, the one on which it fails soonest or costs most.
    pub fn worst(&self) -> &FamilyResult<'a> {
        &self.families[0]
    }

    fn put_worst_first(&mut self) {
        self.set_costs(common_sizes(self.families.iter()));
        let fails_at = |it: &FamilyResult| it.failure.map_or(f64::MAX, |failure| failure.row.size);
        let cost = |it: &FamilyResult| it.cost.map_or(0.0, |cost| cost.value);
        self.families.sort_by(|a, b| {
            (b.severity().cmp(&a.severity()))
                .then_with(|| a.intricacy().cmp(&b.intricacy()))
                .then(fails_at(a).total_cmp(&fails_at(b)))
                .then(cost(b).total_cmp(&cost(a)))
        });
    }

    fn set_costs(&mut self, sizes: Option<Sizes>) {
        for family in &mut self.families {
            family.cost = family.series.and_then(|series| Cost::near(series, sizes));
        }
    }

    /// The test of the worst family that has one.
    pub fn test(&self) -> Option<&'a TestResult> {
        self.families.iter().find_map(|family| family.test)
    }

    /// The verdict over all its families, if anything is claimed.
    pub fn verdict(&self) -> Option<Verdict> {
        self.test()?;
        Some(jointly(self.families.iter().filter_map(FamilyResult::verdict)))
    }
}

impl<'a> FamilyResult<'a> {
    /// One for each test of the variant, and one for each family of a user's that has no test.
    fn all_of(
        results: &'a Results,
        study: &'a StudyResult,
        variant: &str,
        shown: Option<&Metric>,
    ) -> Vec<Self> {
        let mut all = Vec::new();
        for experiment in study.study.experiments.iter().filter(|it| it.find(variant).is_some()) {
            let (id, before) = (&experiment.id, all.len());
            let measurements = results.measurements(&study.study.name, id, variant);
            let blame = study.blame.iter().find(|it| it.experiment == *id && it.variant == variant);
            let result = |claim, test: Option<&'a TestResult>, series| {
                let failure = Failure::of(results, &measurements, series);
                let blame = blame.filter(|_| test.is_none_or(|it| it.test.metric != Metric::Space));
                Self { experiment, claim, test, series, failure, blame, cost: None }
            };
            for claim in &study.claims {
                let is_own =
                    |it: &&TestResult| it.test.experiment == *id && it.test.variant == variant;
                let tests = claim.tests.iter().filter(is_own);
                all.extend(tests.map(|test| result(Some(claim), Some(test), Some(test.shown()))));
            }
            if experiment.is_guest(variant) {
                all.extend(Some(result(None, None, None)).filter(|it| it.failure.is_some()));
            } else if all.len() == before && experiment.source != Source::Code {
                let series = match shown {
                    Some(metric) => study.find(id, variant, metric).map(|series| &**series),
                    None => study.main_series(id, variant),
                };
                all.push(result(None, None, series));
            }
        }
        all
    }

    /// The verdict on this family, if anything is claimed.
    pub fn verdict(&self) -> Option<Verdict> {
        self.test.map(|test| test.judgement.verdict)
    }

    /// Whether it is about memory and not time.
    pub fn is_of_space(&self) -> bool {
        self.series.is_some_and(|series| series.quantity.metric == Metric::Space)
    }

    /// The class that fits best. There is none if the claim is inconclusive, or if the finished runs
    /// keep to a claim that a stopped one has refuted.
    pub fn best_fit(&self) -> Option<String> {
        let series = self.test.map(|test| &*test.series).or(self.series)?;
        if self.verdict() == Some(Verdict::Inconclusive) {
            return None;
        }
        if let Some(grid) = &series.two_sizes {
            return TwoSizeModel::of(grid).map(|model| model.class());
        }
        let best = series.survey().best_fit?;
        let Some(test) = self.test else { return Some(best.to_string()) };
        let best = best.in_variable(test.claim.class.variable());
        let is_misleading = test.is_outgrown() && best <= test.claim.class;
        (!is_misleading).then(|| best.to_string())
    }

    /// Rust code states each claim once. A user's claim is repeated for each family.
    fn shares_row(&self, other: &Self) -> bool {
        let id = |it: &Self| it.claim.map(|claim| &claim.id);
        let claimed = |it: &Self| it.test.map(|test| (test.stated(), it.is_of_space()));
        match self.experiment.source {
            Source::Code => id(self) == id(other),
            // A guest has only its failure to show, in the variant's first row.
            _ if other.experiment.ordinary().is_some() && other.series.is_none() => true,
            _ => claimed(self) == claimed(other),
        }
    }

    /// A failure is best shown on the user's own input, or else on the shape that is quickest told.
    fn intricacy(&self) -> usize {
        let is_on_shape = self.failure.is_some() && self.experiment.ordinary().is_some();
        if is_on_shape { self.experiment.family_name().len() } else { 0 }
    }

    fn severity(&self) -> Severity {
        let of_verdict = match self.verdict() {
            Some(Verdict::Refuted) => Severity::Refuted,
            Some(Verdict::Inconclusive) => Severity::Inconclusive,
            Some(Verdict::Confirmed) | None => Severity::Sound,
        };
        of_verdict.max(match &self.failure {
            None => Severity::Sound,
            Some(failure) if failure.kind == FailureKind::Disputed => Severity::Disputed,
            Some(failure) if self.has_only_failure() => Severity::Failure(failure.kind),
            Some(_) => Severity::LateFailure,
        })
    }

    /// Whether a failure is all that there is to say, since it left no verdict or class, or a shape
    /// caused it and so nothing is confirmed.
    pub fn has_only_failure(&self) -> bool {
        self.failure.is_some_and(|failure| match self.verdict() {
            Some(Verdict::Refuted) => false,
            Some(Verdict::Inconclusive) => true,
            Some(Verdict::Confirmed) => failure.is_due_to_shape,
            None => failure.is_due_to_shape || self.best_fit().is_none(),
        })
    }
}
