//! What `measure` and `fit` say of one series, in words and in JSON.

use serde::Serialize;
use thetalab_growth::{Claim, Class, Growth, Judgement, Model, Prediction};
use thetalab_results::{Metric, Series, Unit, Verdict, jointly};

use super::words;
use crate::units::human;

/// A series' verdict if it has a claim, its formula, and the classes that it allows.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    claim: Option<Claim>,
    verdict: Option<Verdict>,
    reason: Option<String>,
    metric: String,
    measured: Option<Growth>,
    range: Option<(f64, f64)>,
    best_fit: Option<Class>,
    not_ruled_out: Vec<Class>,
    model: Option<Formula>,
    predictions: Vec<Prediction>,
    start_up: f64,
    #[serde(skip)]
    figure: Option<String>,
    #[serde(skip)]
    unit: Unit,
}

#[derive(Clone, Debug, Serialize)]
struct Formula {
    formula: String,
    #[serde(flatten)]
    model: Model,
}

impl Summary {
    /// Sums up a series and the judgement that was made of it, and predicts its cost at `sizes`.
    pub fn new(series: &Series, judged: Option<(&Claim, &Judgement)>, sizes: &[f64]) -> Self {
        let (survey, unit) = (series.survey(), series.quantity.unit);
        let (claim, judgement) = judged.unzip();
        let lettered =
            |class: &Class| claim.map_or(*class, |it| class.in_variable(it.class.variable()));
        let model = judgement.map_or_else(|| Model::of(&series.fit), |it| it.model.clone());
        let measured = judgement.map_or(survey.measured, |it| it.measured);
        Self {
            claim: claim.copied(),
            verdict: judgement.map(|it| it.verdict),
            reason: judgement.map(|it| it.reason.clone()).or_else(|| series.fit.flaw()),
            metric: match &series.quantity.metric {
                Metric::Tally(name) => name.clone(),
                metric => words::metric(metric),
            },
            figure: judgement.map_or(measured.map(|it| it.to_string()), Judgement::figure),
            measured,
            range: series.fit.range(),
            best_fit: survey.best_fit.as_ref().map(lettered),
            not_ruled_out: survey.not_ruled_out.iter().map(lettered).collect(),
            predictions: model.iter().flat_map(|it| sizes.iter().map(|&n| it.predict(n))).collect(),
            model: model.map(|model| Formula { formula: words::formula(&model, unit), model }),
            start_up: series.start_up,
            unit,
        }
    }

    /// Of several, the one that speaks for all: the first whose verdict is their joint one.
    pub fn worst<'a>(mut all: impl Iterator<Item = &'a Self> + Clone) -> Option<&'a Self> {
        let joint = jointly(all.clone().filter_map(|summary| summary.verdict));
        all.clone().find(|summary| summary.verdict == Some(joint)).or_else(|| all.next())
    }

    /// Whether anything was claimed of the series, or it is seen to grow.
    pub fn is_of_interest(&self) -> bool {
        self.claim.is_some()
            || self.best_fit.is_some() && self.not_ruled_out.iter().all(Class::grows)
    }

    /// A headline after `subject`, and indented lines of detail.
    pub fn describe(&self, subject: &str) -> String {
        let headline = match (self.claim, self.verdict, self.best_fit) {
            (Some(claim), Some(verdict), _) => format!("{claim} is {verdict}"),
            (_, _, Some(class)) => format!("best fit {class}"),
            _ => "no class can be told from these measurements".into(),
        };
        let is_exact = self.model.as_ref().is_some_and(|it| it.model.exact);
        let is_open = self.verdict != Some(Verdict::Confirmed) && !is_exact;
        let mut lines = vec![format!("{subject}: {headline}")];
        lines.extend(self.reason.clone());
        lines.extend(self.figure.iter().filter(|_| !is_exact).map(|it| format!("Measured: {it}")));
        let label = if is_exact { "Exact formula" } else { "Formula" };
        lines.extend(self.model.iter().map(|it| format!("{label}: {}", it.formula)));
        lines.extend(self.predictions.iter().map(|it| self.prediction(it)));
        if is_open && !self.not_ruled_out.is_empty() {
            lines.push(format!("Not ruled out: {}", words::classes(&self.not_ruled_out)));
        }
        let wrapped = |line: &String| {
            textwrap::fill(
                line,
                textwrap::Options::new(96).initial_indent("  ").subsequent_indent("  "),
            )
        };
        lines[1..].iter().fold(lines[0].clone(), |text, line| format!("{text}\n{}", wrapped(line)))
    }

    fn prediction(&self, Prediction { size, value, interval, .. }: &Prediction) -> String {
        let [size, value] = [human(*size, Unit::Count), human(*value, self.unit)];
        match [interval.0, interval.1].map(|end| human(end, self.unit)) {
            _ if interval.0.is_infinite() => format!("At {size}: more than 10^308"),
            [low, high] if low == high => format!("At {size}: {value}"),
            [low, high] => format!("At {size}: {value} ({low} to {high})"),
        }
    }
}
