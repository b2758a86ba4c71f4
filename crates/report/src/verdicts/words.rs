//! The one place where a claim's result is put into words.

use thetalab_growth::{Class, Model, TwoSizeJudgement, TwoSizeModel};
use thetalab_results::internal::{Quantity, TestResult};
use thetalab_results::{ClaimResult, Introduction, Metric, StudyResult, Unit, Verdict};

use crate::units::{counted, human};

pub(crate) const VERDICTS: [Verdict; 3] =
    [Verdict::Confirmed, Verdict::Refuted, Verdict::Inconclusive];

pub(crate) fn claims(studies: &[StudyResult]) -> impl Iterator<Item = &ClaimResult> + Clone {
    studies.iter().flat_map(|study| &study.claims)
}

/// Whether the table needs a column for the clock.
pub(crate) fn any_clock(studies: &[StudyResult]) -> bool {
    claims(studies).any(|claim| claim.clock.is_some())
}

/// What was measured, in a few words for each test.
pub(crate) fn figures(claim: &ClaimResult) -> Vec<String> {
    let figure = |test: &TestResult| match &test.two_sizes {
        Some(whole) => figure_in_two_sizes(&whole.judgement),
        None => test.judgement.figure(),
    };
    let of_tests = claim.tests.iter().filter_map(|it| Some(label(claim, it) + &figure(it)?));
    of_tests.chain(claim.ruling.iter().map(|ruling| ruling.measured.clone())).collect()
}

/// The class of an exact formula, or else the growth along the last line that bears the verdict out.
pub(crate) fn figure_in_two_sizes(judgement: &TwoSizeJudgement) -> Option<String> {
    if let Some(model) = judgement.model.as_ref().filter(|model| model.exact) {
        return Some(format!("exactly {}", model.class()));
    }
    let last = judgement.deciding().next_back()?;
    Some(format!("{} where {}", last.judgement.figure()?, last.line))
}

/// What the clock says beside a count, if it settles the claim.
pub(crate) fn clock(claim: &ClaimResult) -> Option<String> {
    claim.clock.filter(|&clock| clock != Verdict::Inconclusive)?;
    Some(format!("the clock {}", agreement(claim)))
}

/// One word for how the clock stands to the verdict. Nothing, if the claim was not timed.
pub(crate) fn agreement(claim: &ClaimResult) -> &'static str {
    match claim.clock {
        None => "",
        Some(Verdict::Inconclusive) => "unclear",
        Some(clock) if clock == claim.verdict => "agrees",
        Some(_) => "differs",
    }
}

/// Why the clock differs from the counts, if it does.
pub(crate) fn clock_remark(claim: &ClaimResult) -> Option<&str> {
    claim.tests.iter().find_map(|test| test.clock_remark.as_deref())
}

/// What has decided a test of time, and over which sizes.
pub(crate) fn grounds(test: &TestResult) -> Option<String> {
    let (from, to) =
        test.judgement.range.filter(|_| test.judgement.verdict != Verdict::Inconclusive)?;
    let [from, to] = [from, to].map(|size| human(size, Unit::Count));
    let decider = match &test.series.quantity {
        Quantity { metric: Metric::Space, .. } => return None,
        Quantity { unit: Unit::Seconds, .. } => "the clock",
        Quantity { metric: Metric::Seconds, .. } => return None,
        Quantity { label, .. } => label,
    };
    let mut text = format!("Decided by {decider}, at sizes from {from} to {to}.");
    if let Some((_, top)) = test.times.as_ref().and_then(|times| times.fit.range()) {
        text += &format!(" The clock checked up to {}.", human(top, Unit::Count));
    }
    Some(test.clock_remark.iter().fold(text, |text, remark| format!("{text} {remark}")))
}

/// The figures on one line.
pub(crate) fn measured(claim: &ClaimResult) -> String {
    figures(claim).join("; ")
}

/// Why the verdict is what it is.
pub(crate) fn reason(claim: &ClaimResult) -> String {
    let reasons = claim.tests.iter().map(|it| label(claim, it) + &it.judgement.reason);
    match &claim.ruling {
        Some(ruling) => ruling.reason.clone(),
        None if claim.tests.is_empty() => {
            "The work that decides this claim is not among these results.".to_owned()
        }
        None => Vec::from_iter(reasons).join(" "),
    }
}

/// What sets a test apart from its claim's other tests.
pub(crate) fn label(claim: &ClaimResult, TestResult { test, .. }: &TestResult) -> String {
    match claim.tests.iter().all(|other| other.test.experiment == test.experiment) {
        _ if claim.tests.len() == 1 => String::new(),
        true => format!("{}: ", test.variant),
        false => format!("{}: ", test.experiment),
    }
}

/// All that there is to say of one test, below its plot.
pub(crate) fn account(test: &TestResult) -> String {
    let TestResult { series, judgement, clock, two_sizes, .. } = test;
    let mut sentences = vec![judgement.reason.clone()];
    if let Some(whole) = two_sizes {
        let formula = |model| formula_in_two_sizes(model, series.quantity.unit);
        let formula = whole.judgement.model.as_ref().map(formula);
        sentences.extend(formula.map(|formula| format!("Over all points: {formula}.")));
    } else if let (Some(model), Some((from, to))) = (&judgement.model, judgement.range) {
        let [from, to] = [from, to].map(|size| human(size, Unit::Count));
        sentences.push(format!("From {from} to {to}: {}.", formula(model, series.quantity.unit)));
    }
    if let Some(clock) = clock {
        let whole = two_sizes.as_ref().and_then(|it| it.clock.as_ref());
        let figure = whole.map_or_else(|| clock.figure(), figure_in_two_sizes);
        let figure = figure.map(|figure| format!(", {figure}")).unwrap_or_default();
        sentences.push(format!("The clock alone: {}{figure}.", clock.verdict));
    }
    sentences.extend(test.clock_remark.clone());
    sentences.join(" ")
}

/// Such as `210 ms + 3.1 ns · n²`.
pub(crate) fn formula(model: &Model, unit: Unit) -> String {
    model.formula(|constant| human(constant, unit))
}

/// Such as `3.1 ns · nm + 210 ms`.
pub(crate) fn formula_in_two_sizes(model: &TwoSizeModel, unit: Unit) -> String {
    model.formula(|constant| human(constant, unit))
}

/// Such as `n = 1,000, m = 16`.
pub(crate) fn point(letters: [char; 2], sizes: [f64; 2]) -> String {
    [0, 1].map(|it| format!("{} = {}", letters[it], human(sizes[it], Unit::Count))).join(", ")
}

/// A long list of classes is shortened to its two ends.
pub(crate) fn classes(classes: &[Class]) -> String {
    match classes {
        [slowest, _, _, _, _, _, .., fastest] => format!("from {slowest} to {fastest}"),
        few => Vec::from_iter(few.iter().map(Class::to_string)).join(", "),
    }
}

/// A metric's name in JSON.
pub(crate) fn metric(metric: &Metric) -> String {
    match metric {
        Metric::Seconds => "seconds".to_owned(),
        Metric::Operations => "operations".to_owned(),
        Metric::Space => "space".to_owned(),
        Metric::Tally(kind) => format!("tally:{kind}"),
    }
}

/// The same without the prefix of a tally.
pub(crate) fn bare_metric(named: &Metric) -> String {
    match named {
        Metric::Tally(name) => name.clone(),
        _ => metric(named),
    }
}

/// How many of the claims have each verdict that any has.
pub(crate) fn verdicts<'a>(
    claims: impl Iterator<Item = &'a ClaimResult> + Clone,
) -> Vec<(usize, Verdict)> {
    let count =
        |verdict| (claims.clone().filter(|claim| claim.verdict == verdict).count(), verdict);
    VERDICTS.map(count).into_iter().filter(|count| count.0 > 0).collect()
}

/// Such as `13 claims: 12 confirmed, 1 refuted`.
pub(crate) fn tally<'a>(claims: impl Iterator<Item = &'a ClaimResult> + Clone) -> String {
    let counts =
        verdicts(claims.clone()).into_iter().map(|(count, verdict)| format!("{count} {verdict}"));
    format!("{}: {}", counted(claims.count(), "claim"), Vec::from_iter(counts).join(", "))
}

/// The tally of all studies, as a sentence.
pub(crate) fn summary(studies: &[StudyResult]) -> String {
    match claims(studies).next() {
        None => "No claim was made, so there is no verdict.".to_owned(),
        Some(_) => format!("{}, over the measured range.", tally(claims(studies))),
    }
}

/// What a study's results say to its question.
pub(crate) fn answer(introduction: &Introduction) -> &str {
    introduction.answer.as_deref().unwrap_or("These results do not hold enough to say.")
}
