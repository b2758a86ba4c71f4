//! What each problem's chapter teaches, and the pieces that its answer is made of.

use thetalab_growth::{Change, Kind, Ratio};
use thetalab_meter::Variants;
use thetalab_report::internal::human;
use thetalab_results::{
    ClaimResult, Exhibit, Introduction, Metric, Study, StudyResult, Table, Unit,
};

pub struct Lesson {
    pub question: &'static str,
    /// The answer in a sentence, from the run's own results.
    pub answer: fn(&StudyResult) -> Option<String>,
    /// What the recurrence's symbols mean.
    pub terms: &'static str,
    pub recurrence: &'static [&'static str],
    /// By name. A variant that is not here gets the few words of its crate's list.
    pub ideas: &'static [(&'static str, &'static str)],
    /// Why the result comes out as it does, by paragraph.
    pub explanation: &'static [&'static str],
    /// The figure that shows it best: its file's name, after the problem's.
    pub figure: &'static str,
}

impl Lesson {
    /// Has the study's chapter open with this lesson on the variants `V`.
    pub fn open<V: Variants>(&'static self, study: Study) -> Study {
        study.introduction(|result| {
            let mut methods = Table::new("", ["variant", "time", "space", "idea"]);
            for sheet in V::ALL.iter().map(|variant| variant.datasheet()) {
                let idea = self.ideas.iter().find(|idea| idea.0 == sheet.name);
                methods.push([
                    sheet.name,
                    sheet.time,
                    sheet.space,
                    idea.map_or(sheet.method, |it| it.1),
                ]);
            }
            let mut it = Introduction::default();
            (it.question, it.answer) = (self.question.into(), (self.answer)(result));
            (it.terms, it.figure) = (self.terms.into(), self.figure.into());
            it.recurrence.extend(self.recurrence.iter().map(|&line| line.into()));
            it.methods.push(methods.into());
            it.explanation.extend(self.explanation.iter().map(|&text| Exhibit::Text(text.into())));
            it
        })
    }
}

pub fn claim<'a>(result: &'a StudyResult, id: &str) -> Option<&'a ClaimResult> {
    result.claims.iter().find(|claim| claim.id == id)
}

/// The class of the formula that was fitted for a claim, whatever its verdict.
pub fn class(result: &StudyResult, id: &str) -> Option<String> {
    let test = claim(result, id)?.tests.first().filter(|test| test.doubt.is_none())?;
    match &test.two_sizes {
        Some(whole) => Some(whole.judgement.model.as_ref()?.class()),
        None => Some(test.judgement.model.as_ref()?.terms.first()?.class.to_string()),
    }
}

/// Such as `at n = 8,192, simd is 38× as fast as table`, if the times show a difference.
pub fn speed_up(result: &StudyResult, experiment: &str, one: &str, other: &str) -> Option<String> {
    let samples = |variant| Some(&result.find(experiment, variant, &Metric::Seconds)?.samples);
    let ratio = Ratio::at_largest(Kind::Timings, samples(one)?, samples(other)?)?;
    let (fast, slow, factor) = match ratio.change() {
        Change::Slower => (one, other, ratio.estimate),
        Change::Faster => (other, one, ratio.estimate.recip()),
        _ => return None,
    };
    let (size, factor) = (human(ratio.sizes.1, Unit::Count), human(factor, Unit::Ratio));
    Some(format!("at n\u{a0}=\u{a0}{size}, {fast} is {factor} as fast as {slow}"))
}
