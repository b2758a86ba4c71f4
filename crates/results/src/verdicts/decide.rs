//! Which of a variant's series decides a test, and how the test comes out.

use std::sync::Arc;

use thetalab_growth::internal::{Check, LEAST_SIZES_IF_CUT_SHORT};
use thetalab_growth::{AnyClaim, Model, Verdict};

use super::clock_check::{Evidence, difference, outgrows};
use super::judge::{Judged, judge};
use super::result::{TestResult, TwoSizeResult};
use crate::measurements::Measurements;
use crate::metric::Metric;
use crate::plan::claim::Test;
use crate::plan::study::Study;
use crate::plan::variant::Variant;
use crate::series::Series;

/// Gives one variant's series of a metric.
type Find<'a> = &'a dyn Fn(&Metric) -> Option<Arc<Series>>;

/// Nothing, if the test's class or its metric is not in the plan.
pub(super) fn decide(test: &Test, variant: &Variant, find: Find) -> Option<TestResult> {
    let series = find(&test.metric)?;
    if test.clocked && variant.time_metric() == Metric::Seconds && series.points.is_empty() {
        return by_the_best_evidence(test, variant, find);
    }
    let result = TestResult::new(test, &series, judge(&series, &test.class)?);
    let times = test.clocked.then(|| find(&Metric::Seconds)).flatten();
    let times = times.filter(|times| !times.points.is_empty());
    Some(match times.and_then(|times| Some((judge(&times, &test.class)?, times))) {
        Some((by_clock, times)) => result.beside(&times, by_clock),
        None => result,
    })
}

/// The first of the optional counts that settles the claim and passes the clock's check, or else
/// the clock.
fn by_the_best_evidence(test: &Test, variant: &Variant, find: Find) -> Option<TestResult> {
    let (class, times): (&AnyClaim, _) = (&test.class, find(&Metric::Seconds)?);
    let mut by_clock = judge(&times, class)?;
    // A partial count cannot lay to rest a doubt that a whole one has raised.
    let mut is_in_doubt = false;
    let mut wants_more_counts = false;
    for probe in variant.optional_probes() {
        let counts = find(&probe.quantities.first()?.metric)?;
        let by_counts = judge(&counts, class)?;
        let is_outgrown = outgrows(&counts, class);
        let may_decide = match is_outgrown {
            true => !counts.is_cut_short || counts.points.len() >= LEAST_SIZES_IF_CUT_SHORT,
            false => !counts.is_cut_short && !is_in_doubt,
        };
        let is_settled = by_counts.judgement.verdict != Verdict::Inconclusive;
        if !(may_decide && is_settled) {
            is_in_doubt |= is_outgrown || (!is_settled && counts.fit.flaw().is_none());
            continue;
        }
        let (role, counts) = (probe.role, &counts);
        let evidence = Evidence {
            class,
            role,
            counts,
            by_counts: &by_counts,
            times: &times,
            by_clock: &by_clock,
        };
        let check = evidence.check();
        wants_more_counts = matches!(check, Check::NeedsMoreCounts(_));
        match check {
            Check::Stands { wants_larger_sizes } => {
                // A part that is only starting to outgrow the claim does not shape the times yet.
                let largest = times.points.last().map_or(0.0, |top| top.x);
                let steep = by_counts.judgement.parts.first();
                let is_leading = steep.is_none_or(|part| part.dominates_at <= 2.0 * largest);
                if let Some(best) =
                    counts.survey().best_fit.filter(|_| is_leading && times.line.is_none())
                {
                    let best = best.in_variable(by_clock.claim.class.variable());
                    by_clock.judgement.model = Model::in_class(&times.fit, best);
                }
                let result = TestResult::new(test, counts, by_counts).beside(&times, by_clock);
                return Some(TestResult { times: Some(times), wants_larger_sizes, ..result });
            }
            Check::Fails(cause) | Check::NeedsMoreCounts(cause) => {
                by_clock.judgement.reason += &format!(" {cause}");
                break;
            }
        }
    }
    let result = TestResult::new(test, &times, by_clock);
    let wants_larger_sizes =
        result.judgement.verdict == Verdict::Confirmed && result.judgement.is_still_rising;
    Some(TestResult { wants_larger_sizes, wants_more_counts, ..result })
}

impl TestResult {
    fn new(test: &Test, series: &Arc<Series>, judged: Judged) -> Self {
        let Judged { claim, judgement, doubt, two_sizes, .. } = judged;
        let metric = series.quantity.metric.clone();
        Self {
            test: Test {
                clocked: test.clocked && metric != Metric::Seconds,
                metric,
                ..test.clone()
            },
            claim,
            series: series.clone(),
            judgement,
            doubt,
            clock: None,
            clock_remark: None,
            times: None,
            wants_larger_sizes: false,
            wants_more_counts: false,
            two_sizes: two_sizes.map(|(claim, judgement)| TwoSizeResult {
                claim,
                judgement,
                clock: None,
            }),
        }
    }

    /// Whether the claim is refuted because the cost grows too fast.
    pub fn is_outgrown(&self) -> bool {
        self.judgement.verdict == Verdict::Refuted && outgrows(&self.series, &self.test.class)
    }

    /// Sets the clock's own result beside that of the counts.
    fn beside(mut self, times: &Series, by_clock: Judged) -> Self {
        self.clock_remark = difference(self.judgement.verdict, times, &by_clock);
        if let Some(whole) = &mut self.two_sizes {
            whole.clock = by_clock.two_sizes.map(|(_, judgement)| judgement);
        }
        Self { clock: Some(by_clock.judgement), ..self }
    }
}

impl Measurements<'_> {
    /// How these rows decide each of the study's tests that speaks of them.
    #[doc(hidden)]
    pub fn decide(&self, study: &Study) -> Vec<TestResult> {
        let find = |metric: &Metric| Some(Arc::new(Series::new(self, metric, None)));
        let tests = study.tests(&self.experiment.id, &self.variant.name);
        tests.filter_map(|test| decide(test, self.variant, &find)).collect()
    }
}
