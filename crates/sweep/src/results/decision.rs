//! From rows and findings to a verdict on each claim.

use thetalab_growth::{Judgement, Series, Verdict, judge};

use super::{Metric, Results, Track};
use crate::study::ILLUSTRATION;
use crate::{Claim, Exhibit, Ruling, Source, Study, Test};

/// A run that was stopped at this many times the claimed cost contradicts the claim. The margin
/// leaves room for a cache cliff or a busy machine.
const CONTRADICTION: f64 = 8.0;

/// One study with its verdicts: all that a report needs beside the curves.
#[derive(Clone)]
#[non_exhaustive]
pub struct Chapter<'a> {
    /// The study's outline.
    pub study: &'a Study,
    /// The pictures that open the chapter.
    pub illustration: Vec<Exhibit>,
    /// A decision for each claim, in the study's order.
    pub decisions: Vec<Decision>,
    /// What the conclusions, and then the inquiries, show.
    pub exhibits: Vec<Exhibit>,
    /// One sentence for each inquiry that did not finish.
    pub failures: Vec<String>,
}

/// The verdict on one claim.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decision {
    /// The claim's id.
    pub id: String,
    /// The claim in words.
    pub statement: String,
    /// The verdict, over the measured range.
    pub verdict: Verdict,
    /// The measured growth or figure, in a few words.
    pub measured: String,
    /// Why.
    pub reason: String,
    /// What the clock says of a claim that counts have decided.
    pub clock: Option<Verdict>,
    /// How each test of a growth claim came out.
    pub outcomes: Vec<Outcome>,
    /// The evidence for any other claim.
    pub exhibits: Vec<Exhibit>,
}

/// How one test came out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The curve and the class.
    pub test: Test,
    /// The class, parsed.
    pub claim: thetalab_growth::Claim,
    /// The judgement that decides.
    pub judgement: Judgement,
    /// The same class against the clock.
    pub clock: Option<Judgement>,
}

impl Results {
    /// Decides every claim.
    pub fn chapters(&self) -> Vec<Chapter<'_>> {
        self.manifest.studies.iter().map(|study| self.chapter(study)).collect()
    }

    /// Gives studies that were read from a folder their conclusions back, from the code that
    /// planned them. A study that has since changed, or was narrowed, gets none.
    pub fn adopt_conclusions(&mut self, catalogue: &[Study]) {
        for study in &mut self.manifest.studies {
            if let Some(known) = catalogue
                .iter()
                .find(|known| known.name == study.name && known.claims == study.claims)
            {
                study.conclusions.clone_from(&known.conclusions);
            }
        }
    }

    fn chapter<'a>(&self, study: &'a Study) -> Chapter<'a> {
        let mut findings: Vec<_> =
            study.conclusions.iter().map(|conclude| conclude(self)).collect();
        let (mut illustration, mut failures) = (Vec::new(), Vec::new());
        for inquiry in &study.inquiries {
            let stored = self
                .inquests
                .iter()
                .find(|inquest| inquest.study == study.name && inquest.inquiry == inquiry.id);
            match stored.map(|inquest| &inquest.findings) {
                Some(Ok(found)) if inquiry.id == ILLUSTRATION => {
                    illustration.clone_from(&found.exhibits)
                }
                Some(Ok(found)) => findings.push(found.clone()),
                Some(Err(cause)) => {
                    failures.push(format!("{}: inquiry '{}' {cause}", study.name, inquiry.id))
                }
                None => {}
            }
        }
        let decide = |claim: &Claim| match claim.tests.as_slice() {
            [] => ruled(
                claim,
                findings
                    .iter()
                    .flat_map(|found| &found.rulings)
                    .find(|ruling| ruling.claim == claim.id),
            ),
            _ => self.tested(study, claim),
        };
        let decisions = study.claims.iter().map(decide).collect();
        let exhibits = findings.into_iter().flat_map(|found| found.exhibits).collect();
        Chapter { study, illustration, decisions, exhibits, failures }
    }

    fn tested(&self, study: &Study, claim: &Claim) -> Decision {
        let Some(outcomes) =
            claim.tests.iter().map(|test| self.outcome(study, test)).collect::<Option<Vec<_>>>()
        else {
            return undecided(claim, "this version cannot read the claim's growth class");
        };
        let describe = |part: fn(&Judgement) -> Option<String>, separator: &str| {
            let labelled = |outcome: &Outcome| {
                let text = part(&outcome.judgement)?;
                let along = study.find(&outcome.test.experiment).filter(|_| outcomes.len() > 1);
                Some(along.map_or(text.clone(), |experiment| {
                    format!("{}: {text}", experiment.size_label)
                }))
            };
            outcomes.iter().filter_map(labelled).collect::<Vec<_>>().join(separator)
        };
        let clocks: Option<Vec<_>> = outcomes
            .iter()
            .map(|outcome| outcome.clock.as_ref().map(|clock| clock.verdict))
            .collect();
        Decision {
            verdict: jointly(outcomes.iter().map(|outcome| outcome.judgement.verdict).collect()),
            measured: describe(Judgement::figure, "; "),
            clock: clocks.map(jointly),
            outcomes: outcomes.clone(),
            ..undecided(claim, &describe(|judgement| Some(judgement.reason.clone()), " "))
        }
    }

    fn outcome(&self, study: &Study, test: &Test) -> Option<Outcome> {
        let claim: thetalab_growth::Claim = test.class.parse().ok()?;
        let track = self.track(&study.name, &test.experiment, &test.variant);
        let variant = study.find(&test.experiment).and_then(|found| found.find(&test.variant));
        let ladder = variant.map_or(&[][..], |variant| &variant.counted);
        let mut test = test.clone();
        let reports_count = variant
            .and_then(|variant| variant.command.as_ref())
            .is_some_and(|command| command.count_label.is_some());
        if test.clocked
            && ladder.is_empty()
            && !reports_count
            && track.samples(&test.metric).is_empty()
        {
            (test.metric, test.clocked) = (Metric::Seconds, false);
        }
        let timed = test.clocked && !track.samples(&Metric::Seconds).is_empty();
        Some(Outcome {
            judgement: track.judge(&test.metric, &claim, ladder),
            clock: timed.then(|| track.judge(&Metric::Seconds, &claim, &[])),
            test,
            claim,
        })
    }
}

impl Track<'_> {
    /// Judges the rows that finished, and withholds the verdict if the others cast doubt on it.
    fn judge(&self, metric: &Metric, claim: &thetalab_growth::Claim, ladder: &[u64]) -> Judgement {
        let series: Series = self.series(metric);
        let mut judgement = judge(&series, claim);
        let stopped = self.rows.iter().copied().find(|row| row.reading.status != super::Status::Ok);
        let unfitted =
            self.disqualified_by().or(stopped.filter(|_| self.samples(metric).is_empty()));
        let doubt = unfitted.map(|row| {
            format!("Not fitted: {} {} at size {}.", row.variant, row.reading.status, row.size)
        });
        let doubt = doubt.or_else(|| self.gap_in(metric, ladder));
        let doubt = doubt.or_else(|| {
            // A command that is stopped reports no count, so its time must speak for it.
            let reported = self.source == Source::Command && *metric == Metric::Operations;
            self.contradiction(if reported { &Metric::Seconds } else { metric }, claim)
                .filter(|_| judgement.verdict == Verdict::Confirmed)
        });
        if let Some(reason) = doubt {
            (judgement.verdict, judgement.reason) = (Verdict::Inconclusive, reason);
        }
        judgement
    }

    /// A counted verdict is the same on every machine only if the whole ladder was counted.
    fn gap_in(&self, metric: &Metric, ladder: &[u64]) -> Option<String> {
        if self.source != Source::Code || *metric == Metric::Seconds {
            return None;
        }
        let counted = |size: u64| {
            self.rows.iter().find(|row| row.mode == super::Mode::Count && row.size == size as f64)
        };
        ladder.iter().find_map(|&size| match counted(size) {
            None => Some(format!(
                "Size {size} has not been counted. Finish the run, or merge all of its shards."
            )),
            Some(row) if row.reading.status != super::Status::Ok => Some(format!(
                "{} {} at size {size}, so its ladder of sizes is incomplete.",
                row.variant, row.reading.status
            )),
            Some(_) => None,
        })
    }

    fn contradiction(&self, metric: &Metric, claim: &thetalab_growth::Claim) -> Option<String> {
        let last =
            self.points(metric).pop().filter(|_| claim.bound != thetalab_growth::Bound::Lower)?;
        let expected =
            |size: f64| last.y * (claim.class.ln_at(size) - claim.class.ln_at(last.x)).exp();
        let (size, _) = self
            .lower_bounds(metric)
            .into_iter()
            .find(|&(size, least)| least > CONTRADICTION * expected(size))?;
        Some(format!(
            "The finished sizes fit the claim, but the run at size {size} was stopped far above it. Measure around that size with a higher limit."
        ))
    }
}

fn jointly(verdicts: Vec<Verdict>) -> Verdict {
    [Verdict::Refuted, Verdict::Inconclusive]
        .into_iter()
        .find(|verdict| verdicts.contains(verdict))
        .unwrap_or(Verdict::Confirmed)
}

fn ruled(claim: &Claim, ruling: Option<&Ruling>) -> Decision {
    let Some(ruling) = ruling else {
        return undecided(claim, "The work that decides this claim is not among these results.");
    };
    Decision {
        verdict: ruling.verdict,
        measured: ruling.measured.clone(),
        exhibits: ruling.exhibits.clone(),
        ..undecided(claim, &ruling.reason)
    }
}

fn undecided(claim: &Claim, reason: &str) -> Decision {
    Decision {
        id: claim.id.clone(),
        statement: claim.statement.clone(),
        verdict: Verdict::Inconclusive,
        measured: String::new(),
        reason: reason.to_owned(),
        clock: None,
        outcomes: Vec::new(),
        exhibits: Vec::new(),
    }
}
